//! Strategies written in Rhai.

use rhai::{Array, Dynamic};

use super::{DiceCount, Pick, Strategy, Tiles};
use crate::script::Sandbox;
use crate::{Answer, Result};

/// A Rhai script with `fn choose(open, moves)`, and perhaps `fn one_die(open)`.
///
/// ```
/// use sim::tiles::{Greedy, Policy, Rules, Script};
///
/// let rules = Rules::shut_the_box();
/// let script = Script::new("fn choose(open, moves) { moves[0] }")?;
/// assert_eq!(Policy::new(&rules, &script)?, Policy::new(&rules, &Greedy)?);
/// # Ok::<(), sim::Error>(())
/// ```
pub struct Script(Sandbox);

impl Script {
    /// Compiles the text of a script.
    pub fn new(source: impl AsRef<[u8]>) -> Result<Self> {
        let sandbox = Sandbox::new(source.as_ref(), |_| {})?;
        sandbox.require("choose", &["open", "moves"])?;
        // With the wrong parameters it would be passed over in silence.
        if (0..8).any(|parameters| sandbox.defines("one_die", parameters)) {
            sandbox.require("one_die", &["open"])?;
        }
        Ok(Self(sandbox))
    }
}

fn array(tiles: Tiles) -> Array {
    tiles.iter().map(|tile| Dynamic::from_int(tile.into())).collect()
}

impl Strategy for Script {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        self.0.allow_for(moves.len());
        let moves: Array = moves.iter().map(|&tiles| array(tiles).into()).collect();
        let chosen = self.0.call("choose", (array(open), moves))?;
        let numbers =
            chosen.as_array_ref().ok().and_then(|items| items.iter().map(|item| item.as_int().ok()).collect());
        let numbers: Vec<i64> =
            numbers.ok_or_else(|| self.0.wrong_type("choose", "an array of tiles from `moves`", &chosen))?;
        let tiles = numbers.iter().map(|&tile| u8::try_from(tile).map_err(|_| format!("there is no tile {tile}")));
        let tiles =
            tiles.collect::<Result<Vec<u8>, _>>().and_then(|tiles| Tiles::new(tiles).map_err(|why| why.to_string()));
        Ok(Pick::Move(tiles.map_err(|why| format!("{numbers:?} is an illegal move: {why}"))?))
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        if !self.0.defines("one_die", 1) {
            return Ok(None);
        }
        Ok(Some(if self.0.call_for_bool("one_die", (array(open),))? { DiceCount::One } else { DiceCount::Two }))
    }
}

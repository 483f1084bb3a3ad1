//! Strategies written in Rhai.

use super::guest::take_numbers;
use super::{DiceCount, Pick, Strategy, Tiles};
use crate::guest::TurnView;
use crate::guest::rhai::{Arrays, Entry, Sandbox, Value};
use crate::{Answer, Remark, Result, ScriptOptions};

const CHOOSE: Entry =
    Entry { name: "choose", parameters: &["open", "moves"], returns: "an array of tiles from `moves`" };
const ONE_DIE: Entry = Entry { name: "one_die", parameters: &["open"], returns: "true or false" };

/// A Rhai script with `fn choose(open, moves)`, and perhaps `fn one_die(open)`.
///
/// ```
/// # use sim_engine as sim;
/// use sim::tiles::{Greedy, Policy, Rules, Script};
///
/// let rules = Rules::shut_the_box();
/// let script = Script::new("fn choose(open, moves) { moves[0] }")?;
/// assert_eq!(Policy::new(&rules, &script)?, Policy::new(&rules, &Greedy)?);
/// # Ok::<(), sim::Error>(())
/// ```
pub struct Script {
    sandbox: Sandbox,
    chooses_dice: bool,
}

impl Script {
    /// Compiles the text of a script.
    pub fn new(source: impl AsRef<[u8]>) -> Result<Self> {
        Self::with_options(source, &ScriptOptions::default())
    }

    /// The same, with other values for its constants.
    pub fn with_options(source: impl AsRef<[u8]>, options: &ScriptOptions) -> Result<Self> {
        let sandbox = Sandbox::new(source.as_ref(), options)?;
        sandbox.require(&CHOOSE)?;
        Ok(Self { chooses_dice: sandbox.offers(&ONE_DIE)?, sandbox })
    }

    /// The names of its top-level constants.
    pub fn constants(&self) -> &[String] {
        self.sandbox.constants()
    }

    /// What it has printed so far, and any warnings.
    pub fn remarks(&self) -> Vec<Remark> {
        self.sandbox.remarks()
    }
}

fn array(arrays: &mut Arrays, tiles: Tiles) -> Value {
    arrays.add(tiles.iter().map(|tile| Value::Whole(tile.into())))
}

impl crate::Guest for Script {
    fn constants(&self) -> &[String] {
        self.constants()
    }

    fn remarks(&self) -> Vec<Remark> {
        self.remarks()
    }
}

impl Strategy for Script {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        let arguments = |arrays: &mut Arrays| {
            let moves: Vec<Value> = moves.iter().map(|&tiles| array(arrays, tiles)).collect();
            [array(arrays, open), arrays.add(moves)]
        };
        let numbers = |answer, arrays: &Arrays| arrays.items(answer)?.iter().map(|item| item.whole()).collect();
        let numbers: Vec<i64> = self.sandbox.call(&CHOOSE, (TurnView::default(), moves.len()), arguments, numbers).0?;
        take_numbers(&numbers)
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        if !self.chooses_dice {
            return Ok(None);
        }
        let arguments = |arrays: &mut Arrays| [array(arrays, open)];
        let one_die = self.sandbox.call(&ONE_DIE, (TurnView::default(), 0), arguments, |answer, _| answer.truth()).0?;
        Ok(Some(if one_die { DiceCount::One } else { DiceCount::Two }))
    }
}

//! A tile game as numbers.

use super::{Observed, Played, Step};
use crate::tiles::{Action, Pause, Rules, Stepped};
use crate::{Dice, Result};

#[derive(Clone)]
pub struct Table {
    rules: Rules,
    actions: Vec<Action>,
    game: Stepped,
}

impl Table {
    pub fn new(rules: Rules) -> Self {
        Self { actions: Action::all(&rules), rules, game: Stepped::new(Dice::new(0, 0)) }
    }

    /// 1 for each open tile, and then the faces, where 0 is a die that was not thrown.
    pub fn fields(&self) -> Vec<Observed> {
        let tiles = self.rules.board().open().iter().map(|tile| Observed::new(format!("tile_{tile}"), 0, 1));
        tiles.chain(["die_1", "die_2"].map(|die| Observed::new(die, 0, self.rules.die().sides().into()))).collect()
    }

    pub fn actions(&self) -> Vec<String> {
        self.actions.iter().map(Action::to_string).collect()
    }

    pub fn begin(&mut self, dice: Dice) {
        self.game = Stepped::new(dice);
    }

    pub fn advance(&mut self, action: Option<usize>) -> Result<Step> {
        let Pause { open, throw, actions } = self.game.advance(&self.rules, action.map(|it| self.actions[it]))?;
        let tiles = self.rules.board().open().iter().map(|tile| open.contains(tile).into());
        let faces = throw.into_iter().flat_map(|throw| throw.faces()).chain([0, 0]).take(2).map(i32::from);
        let score = actions.is_empty().then(|| self.rules.score(open));
        Ok(Step {
            observation: tiles.chain(faces).collect(),
            allowed: actions.iter().filter_map(|action| self.actions.iter().position(|it| it == action)).collect(),
            reward: 0.0 - score.unwrap_or(0) as f64,
            end: score.map(Played::Tiles),
        })
    }
}

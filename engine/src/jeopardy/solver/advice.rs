//! What a solution says about one position.

use super::layers::Node;
use super::optimal::{Floor, Solution};
use super::rater::{KeepOutlook, Outlook, Rater};
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::policy::{Policy, TurnState};
use crate::jeopardy::rules::{HIGHEST_TOTAL, Keep, Position, Seat};
use crate::jeopardy::strategy::Strategy;
use crate::{Answer, Error, Field, FieldSet, Measure, Result};

impl Solution {
    /// What it plays for: the win rate, or for one player the turns still to come, this one included.
    pub fn measure(&self) -> Measure {
        if self.rules().players() == 1 { Measure::MeanTurns } else { Measure::WinRate }
    }

    /// Rates rolling and holding at a turn total, which may be 0 or enough to win. The best is first.
    pub fn advise(&self, position: Position, total: u32) -> Result<[Outlook; 2]> {
        self.rules().check_scores(position).map_err(Error::Position)?;
        self.with_rater(&Turn::new(self.rules(), position, total, 1), |rater| Ok(rater.both()))
    }

    /// Rates the choices that the rules leave in a turn: rolling, and holding where that is allowed. The best is first.
    pub fn advise_turn(&self, turn: &Turn) -> Result<Vec<Outlook>> {
        self.with_rater(turn, |rater| Ok(rater.choices()))
    }

    /// Rates the `options` of the throw just made, whose points are not yet in the total. The best is first.
    pub fn advise_keep(&self, turn: &Turn, options: &[Keep]) -> Result<Vec<KeepOutlook>> {
        self.with_rater(turn, |rater| rater.keeps(options))
    }

    /// Solves this one turn, and lets `read` rate its choices.
    pub fn with_rater<T>(&self, turn: &Turn, read: impl FnOnce(Rater) -> Result<T>) -> Result<T> {
        self.check(turn)?;
        let node = Node { seat: Seat::Player, spot: turn.spot() };
        // Totals past the one at which it must hold are all alike.
        let most = self.policy.book.limits(node.spot).most;
        if most > HIGHEST_TOTAL {
            return Err(Error::Position("no reply could catch up with such a lead".into()));
        }
        let at = TurnState { stage: turn.stage, total: turn.units().min(most), rolls: turn.rolls };
        let (hold, measured) = (self.values.held(node, at.total), &|worth| self.values.measured(node, worth));
        self.values
            .solve_turns(&[node], at.total, |solver| read(Rater { turn, solved: solver.turn(0), at, hold, measured }))
    }

    fn check(&self, turn: &Turn) -> Result<()> {
        turn.note(FieldSet::SPOT.with(Field::Total).with(Field::Dice).with(Field::Strikes));
        if turn.rules().stages != self.rules().stages && !(turn.rules().is_simple() && self.rules().is_simple()) {
            return Err(Error::setting("the solution was made for other rules"));
        }
        self.rules().check_turn_start(turn.position).map_err(Error::Position)?;
        if self.floor != Floor::NONE && !self.floor.admits(turn.spot()) {
            return Err(Error::setting("the solution was made only for higher scores"));
        }
        Ok(())
    }
}

impl Strategy for Solution {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        self.check(turn)?;
        Ok(self.policy.book.choice(turn)?)
    }

    fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
        let best = self.advise_keep(turn, options)?[0].option;
        Ok(Pick::Option(options.iter().take_while(|&&option| option != best).count()))
    }

    fn past_goal(&self) -> PastGoal {
        PastGoal::AskedBeforeReply
    }

    fn ready_policy(&self) -> Option<Policy> {
        (self.floor == Floor::NONE).then(|| self.policy.clone())
    }
}

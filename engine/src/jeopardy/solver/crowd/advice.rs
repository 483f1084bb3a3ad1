//! The choices of one turn, at a table where every score is known.

use std::sync::{Arc, PoisonError};

use super::ends::{self, Ends};
use super::{Care, Crowd, last_round};
use crate::jeopardy::play::{Scoreboard, Turn};
use crate::jeopardy::policy::TurnState;
use crate::jeopardy::rules::HIGHEST_TOTAL;
use crate::jeopardy::solver::Rater;
use crate::{Error, Result, Watcher};

/// What one turn is played for.
#[derive(Debug)]
pub struct Prospects {
    asked: (Scoreboard, Care),
    ends: Ends,
    /// The games behind its estimates. A reply needs none.
    games: Option<u64>,
}

impl Crowd {
    /// Solves a `turn` of the player at place `mover`, where these are the `scores` in the order of play. Then `read`
    /// rates its choices. It is told how many games the chances short of the goal were estimated from, if any were.
    pub fn with_rater<T>(
        &self,
        (scores, mover): (&[i32], usize),
        turn: &Turn,
        care: Care,
        watcher: &dyn Watcher,
        read: impl FnOnce(Rater, Option<u64>) -> Result<T>,
    ) -> Result<T> {
        let rules = self.rules();
        let prospects = self.prospects(Scoreboard::opening(rules).at(rules, scores, mover)?, care, watcher)?;
        let ends = &prospects.ends;
        let most =
            ends.limits(rules).most.max((rules.grid.span - ends.spot.mine) as u32 + ends.standing.0.len() as u32);
        if ends.limits(rules).most > HIGHEST_TOTAL {
            return Err(Error::Position("no reply could catch up with such a lead".into()));
        }
        // Totals past one that is sure to stand are all alike.
        let at = TurnState { stage: turn.stage, total: turn.units().min(most), rolls: turn.rolls };
        let (hold, measured) = (ends.after(rules, at.total), &|worth: f64| worth.clamp(0.0, 1.0));
        ends::solve(&self.for_two.values, std::slice::from_ref(ends), at.total, |solver| {
            read(Rater { turn, solved: solver.turn(0), at, hold, measured }, prospects.games)
        })
    }

    fn prospects(&self, board: Scoreboard, care: Care, watcher: &dyn Watcher) -> Result<Arc<Prospects>> {
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = latest().clone().filter(|known| known.asked == (board, care)) {
            return Ok(known);
        }
        let rules = self.rules();
        let spot = board.next_turn(rules).spot();
        let least_lead = spot.mine + rules.grid.need(spot) as i32;
        let (values, repliers) = (&self.for_two.values, self.repliers(board));
        let standing = match last_round::standing(values, &repliers, least_lead, watcher) {
            // Before the last round the figures are estimates in any case.
            Err(Error::TooLarge(_)) if !rules.grid.is_replying(spot) => last_round::rough_standing(values, &repliers)?,
            exact => exact?,
        };
        let mut ends = Ends::of_reply(spot, &standing);
        let mut games = None;
        if !rules.grid.is_replying(spot) {
            let estimates = self.estimate(board, spot, care, watcher)?;
            (ends.short, ends.wipe, games) = (estimates.short, estimates.wipe, Some(estimates.games));
        }
        let prospects = Arc::new(Prospects { asked: (board, care), ends, games });
        *latest() = Some(prospects.clone());
        Ok(prospects)
    }

    /// The scores of those who would reply, if the mover reached the goal and took the lead.
    fn repliers(&self, mut board: Scoreboard) -> Vec<i32> {
        let rules = self.rules();
        let need = rules.grid.need(board.next_turn(rules).spot());
        board.end_turn(rules, Some(need * rules.unit()));
        let mut scores = Vec::new();
        while board.goes_on(rules, u32::MAX) {
            scores.push(board.scores(rules)[board.mover()]);
            board.end_turn(rules, Some(0));
        }
        scores
    }
}

//! A game between two turns, with what its story so far has settled.

use crate::jeopardy::play::Scoreboard;
use crate::jeopardy::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Race {
    pub board: Scoreboard,
    /// The last to have led alone at the end of a turn.
    leader: Option<u8>,
    /// The first to have ended a turn at least halfway to the goal.
    first_halfway: Option<u8>,
}

/// How a race has ended.
pub(super) struct Finish {
    pub winner: usize,
    pub is_comeback: bool,
    /// In points.
    pub margin: i64,
}

impl Race {
    pub fn new(board: Scoreboard) -> Self {
        Self { board, leader: None, first_halfway: None }
    }

    /// Ends the mover's turn with this gain, or `None` for a wipe. Returns whether the lead has changed hands.
    #[inline]
    pub fn end_turn(&mut self, rules: &Rules, gain: Option<u32>) -> bool {
        let mover = self.board.mover();
        self.board.end_turn(rules, gain);
        let scores = self.board.scores(rules);
        let gained = i64::from(scores[mover]) * i64::from(rules.unit());
        if 2 * gained >= i64::from(rules.goal() - rules.start()) {
            self.first_halfway.get_or_insert(mover as u8);
        }
        let before = self.leader;
        self.leader = sole_leader(scores).or(before);
        before.is_some() && self.leader != before
    }

    /// `None` while the game goes on.
    pub fn finish(&self, rules: &Rules) -> Option<Finish> {
        let outcome = self.board.outcome(rules);
        outcome.winner?;
        let winner = usize::from(outcome.best_place);
        let scores = self.board.scores(rules);
        let others = (0..scores.len()).filter(|&place| place != winner).map(|place| scores[place]);
        Some(Finish {
            winner,
            is_comeback: self.first_halfway != Some(outcome.best_place),
            margin: i64::from(scores[winner] - others.max().unwrap_or(0)) * i64::from(rules.unit()),
        })
    }
}

#[inline]
fn sole_leader(scores: &[i32]) -> Option<u8> {
    let best = scores.iter().max()?;
    let mut leaders = (0..).zip(scores).filter(|(_, score)| *score == best);
    let (leader, _) = leaders.next()?;
    leaders.next().is_none().then_some(leader)
}

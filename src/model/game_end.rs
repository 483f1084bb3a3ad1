//! How one game ended.

use sim_engine::Logged;

use super::{Better, Facts};

/// The end of a game, as the player whose results are reported sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameEnd {
    /// The player's score. A scripted game that does not finish has none.
    pub score: Option<i64>,
    /// There is none in a game that is played for its score alone.
    pub contest: Option<Contest>,
}

/// The end of a game that can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contest {
    /// What came of it. One who plays alone wins by finishing.
    pub finish: Finish,
    /// Who moved first.
    pub first: Side,
    /// All players' turns together, in a game that has turns.
    pub turns: Option<u32>,
    /// The best of the others' scores.
    pub opponent_score: Option<i64>,
}

/// What came of a contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// The player won.
    Won,
    /// Another did.
    Lost,
    /// The player shares the win.
    Tied,
    /// It was given up after too many turns.
    Unfinished,
}

/// Whose strategy has a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The one whose results are reported.
    Player,
    /// The one in every other seat.
    Opponent,
}

impl Side {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Player { "player" } else { "opponent" }
    }
}

impl GameEnd {
    pub(crate) fn with_score(score: u64) -> Self {
        Self { score: Some(score as i64), contest: None }
    }

    /// The player's score, and then the best of the others' if there are any.
    pub fn scores(&self) -> Vec<i64> {
        self.score.into_iter().chain(self.contest.and_then(|contest| contest.opponent_score)).collect()
    }

    /// Whether it came to its end.
    pub fn is_finished(&self) -> bool {
        self.score.is_some() && self.contest.is_none_or(|contest| contest.finish != Finish::Unfinished)
    }

    /// What a learner gets for it.
    pub(crate) fn reward(&self, facts: &Facts) -> f64 {
        if let Some(target) = facts.target() {
            return target.at(self.score.unwrap_or(0));
        }
        let score = self.score.unwrap_or(0) as f64;
        match self.contest {
            None if facts.better_score == Better::Higher => score,
            None => -score,
            Some(Contest { opponent_score: None, turns: Some(turns), .. }) => -f64::from(turns),
            Some(Contest { finish: Finish::Won, .. }) => 1.0,
            Some(Contest { finish: Finish::Lost, .. }) => -1.0,
            Some(Contest { finish: Finish::Tied | Finish::Unfinished, .. }) => 0.0,
        }
    }

    /// The columns of a log, after the game's number.
    pub(crate) fn columns(&self) -> &'static [&'static str] {
        if self.contest.is_some() { &["score", "result", "first", "turns", "opponent_score"] } else { &["score"] }
    }

    /// Shows `read` a cell for each of those. A log has millions, so they own no text.
    pub(crate) fn log<T>(&self, read: impl FnOnce(&[Logged]) -> T) -> T {
        let logged = |number: Option<i64>| number.map_or(Logged::Empty, Logged::Number);
        let score = logged(self.score);
        let Some(Contest { finish, first, turns, opponent_score }) = self.contest else { return read(&[score]) };
        let result = match finish {
            Finish::Won => "won",
            Finish::Lost => "lost",
            Finish::Tied => "tied",
            Finish::Unfinished => "unfinished",
        };
        read(&[
            score,
            Logged::Word(result),
            Logged::Word(first.name()),
            logged(turns.map(i64::from)),
            logged(opponent_score),
        ])
    }
}

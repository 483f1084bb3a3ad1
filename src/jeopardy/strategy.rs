//! The strategy trait, and the simple strategies.

use std::cell::Cell;

use super::{Position, Rules};
use crate::{Answer, Chance};

/// What to do with a turn total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// Roll again.
    Roll,
    /// End the turn, and gain the total.
    Hold,
    /// Hold with this chance, and otherwise roll.
    HoldWith(Chance),
}

impl Choice {
    /// `Hold` if `holds`, and otherwise `Roll`.
    pub fn hold_if(holds: bool) -> Self {
        if holds { Self::Hold } else { Self::Roll }
    }

    pub(super) fn hold_chance(self) -> f64 {
        match self {
            Self::Roll => 0.0,
            Self::Hold => 1.0,
            Self::HoldWith(chance) => chance.probability(),
        }
    }
}

impl std::fmt::Display for Choice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Roll => f.pad("roll"),
            Self::Hold => f.pad("hold"),
            Self::HoldWith(chance) => write!(f, "hold with chance {}", chance.probability()),
        }
    }
}

/// A turn in progress.
///
/// It notes which of its parts are read. An answer that never read the scores holds for all
/// scores, so a strategy is asked only as often as it needs to be.
#[derive(Debug)]
pub struct Turn<'a> {
    rules: &'a Rules,
    position: Position,
    pub(super) total: u32,
    pub(super) rolls: u32,
    pub(super) read_position: Cell<bool>,
    pub(super) read_rolls: Cell<bool>,
}

impl<'a> Turn<'a> {
    /// The turn at `position` that has reached `total` in so many rolls.
    pub fn new(rules: &'a Rules, position: Position, total: u32, rolls: u32) -> Self {
        Self { rules, position, total, rolls, read_position: Cell::new(false), read_rolls: Cell::new(false) }
    }

    /// The rules of the game.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// Both scores at the start of the turn.
    pub fn position(&self) -> Position {
        self.read_position.set(true);
        self.position
    }

    /// The score of the player to move, without the turn total.
    pub fn score(&self) -> i32 {
        self.position().score
    }

    /// The other player's score.
    pub fn opponent(&self) -> i32 {
        self.position().opponent
    }

    /// The turn total: what holding would gain.
    pub fn total(&self) -> u32 {
        self.total
    }

    /// The rolls made in this turn.
    pub fn rolls(&self) -> u32 {
        self.read_rolls.set(true);
        self.rolls
    }

    /// Puts this turn to `strategy`, and names it in any error.
    pub(super) fn ask(&self, strategy: &dyn Strategy) -> crate::Result<Choice> {
        let Position { score, opponent } = self.position;
        let position = || format!("score {score}, opponent {opponent}, total {}", self.total);
        Ok(match strategy.choose(self).map_err(|cause| crate::Error::Strategy { position: position(), cause })? {
            sure if sure.hold_chance() == 0.0 => Choice::Roll,
            sure if sure.hold_chance() == 1.0 => Choice::Hold,
            gamble => gamble,
        })
    }
}

/// A way to play a jeopardy game. It must answer from the turn alone, and always alike.
///
/// It is asked only where there is a real choice: a total of 0 rolls, and one that wins holds.
/// A closure that says whether to hold is a strategy too.
pub trait Strategy: Sync {
    /// Chooses whether to roll again.
    fn choose(&self, turn: &Turn) -> Answer<Choice>;
}

impl<F: Fn(&Turn) -> bool + Sync> Strategy for F {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        Ok(Choice::hold_if(self(turn)))
    }
}

/// Holds at this turn total or more.
#[derive(Clone, Copy, Debug)]
pub struct HoldAt(pub u32);

impl Strategy for HoldAt {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        Ok(Choice::hold_if(turn.total() >= self.0))
    }
}

/// Holds after this many rolls.
#[derive(Clone, Copy, Debug)]
pub struct RollCount(pub u32);

impl Strategy for RollCount {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        Ok(Choice::hold_if(turn.rolls() >= self.0))
    }
}

/// Holds with chance ½ at each choice.
#[derive(Clone, Copy, Debug)]
pub struct Random;

impl Strategy for Random {
    fn choose(&self, _turn: &Turn) -> Answer<Choice> {
        Ok(Choice::HoldWith(Chance::HALF))
    }
}

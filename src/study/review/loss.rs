//! A position in which a strategy loses ground.

use std::cmp::Ordering;
use std::fmt;

use crate::tiles::{self, Decision, DiceCount, Removal, Throw, Tiles};

/// One wrong choice in one position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loss {
    /// The position.
    pub place: Place,
    /// What the strategy does there.
    pub choice: Action,
    /// What the yardstick does.
    pub best: Action,
    /// The mean number of times in a game that the strategy comes here and makes this choice.
    pub visits: f64,
    /// What doing so once costs, with the yardstick playing on.
    pub cost: f64,
    pub(crate) fault: Fault,
}

impl Loss {
    /// What it costs in the average game.
    pub fn loss(&self) -> f64 {
        self.visits * self.cost
    }

    pub(super) fn of_tiles(rules: &tiles::Rules, departure: &tiles::Departure) -> Self {
        let tiles::Departure { open, throw, best, chance, ref made } = *departure;
        let fault = match (made.decision, best) {
            (Decision::Take(taken), Decision::Take(best)) => {
                match (throw.and_then(|throw| rules.letter(throw, taken)), taken.len().cmp(&best.len())) {
                    (Some(removal), _) => Fault::Makes(removal),
                    (_, Ordering::Less) => Fault::TooFewTiles,
                    (_, Ordering::Greater) => Fault::TooManyTiles,
                    _ if taken > best => Fault::TileTooHigh,
                    _ => Fault::TileTooLow,
                }
            }
            (Decision::Throw(count), _) | (_, Decision::Throw(count)) => Fault::Throws(count),
        };
        let (choice, best) = (Action::Tiles(made.decision), Action::Tiles(best));
        Self { place: Place::Tiles { open, throw }, choice, best, visits: chance, cost: made.cost, fault }
    }
}

/// A position of either family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// In a tile game.
    #[non_exhaustive]
    Tiles {
        /// The open tiles.
        open: Tiles,
        /// The throw, or `None` where the number of dice is being chosen.
        throw: Option<Throw>,
    },
    /// In a roll-or-hold game.
    Turn(TurnPlace),
}

/// A position within a turn. What does not matter in its game is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurnPlace {
    /// The mover's score.
    pub score: i32,
    /// The other player's.
    pub opponent: i32,
    /// The turn total.
    pub total: u32,
    /// The dice of the next throw.
    pub dice: Option<u32>,
    /// The strikes so far.
    pub strikes: Option<u32>,
    /// Whether reaching the goal would give the opponent a reply.
    pub reply: Option<bool>,
}

/// Something that a player of either family can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A move or a number of dice in a tile game.
    Tiles(Decision),
    /// Throw again.
    Roll,
    /// End the turn.
    Hold,
    /// Set dice aside.
    #[non_exhaustive]
    Keep {
        /// What they score.
        points: u32,
        /// How many they are.
        kept: u32,
    },
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tiles(decision) => decision.fmt(f),
            Self::Roll => f.write_str("roll"),
            Self::Hold => f.write_str("hold"),
            Self::Keep { points, kept } => write!(f, "keep {kept} for {points}"),
        }
    }
}

/// The kind of a wrong choice. It reads as what the strategy does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(dead_code)]
pub enum Fault {
    HoldsEarly,
    RollsOn,
    KeepsTooMany,
    KeepsWrongDice,
    Throws(DiceCount),
    Makes(Removal),
    TooFewTiles,
    TooManyTiles,
    TileTooHigh,
    TileTooLow,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::HoldsEarly => "holds too early",
            Self::RollsOn => "rolls too long",
            Self::KeepsTooMany => "sets too many dice aside",
            Self::KeepsWrongDice => "sets the wrong dice aside",
            Self::Throws(DiceCount::One) => "throws one die where two are better",
            Self::Throws(_) => "throws two dice where one is better",
            Self::Makes(Removal::Sum) => "takes the sum where the faces are better",
            Self::Makes(Removal::Double) => "takes the faces where the sum is better",
            Self::TooFewTiles => "takes too few tiles",
            Self::TooManyTiles => "takes too many tiles",
            Self::TileTooHigh => "takes too high a tile",
            Self::TileTooLow => "takes too low a tile",
        })
    }
}

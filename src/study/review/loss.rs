//! A position in which a strategy loses ground.

use std::cmp::Ordering;
use std::fmt;

use crate::jeopardy::{Mistake, Moment, Slip};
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

    pub(super) fn of_turn(Mistake { moment, slip, visits, cost }: Mistake) -> Self {
        let (choice, best, fault) = match slip {
            Slip::Holds => (Action::Hold, Action::Roll, Fault::HoldsEarly),
            Slip::Rolls => (Action::Roll, Action::Hold, Fault::RollsOn),
            Slip::KeepsMore => (Action::KeepMore, Action::KeepFewer, Fault::KeepsTooMany),
            Slip::KeepsFewer => (Action::KeepFewer, Action::KeepMore, Fault::KeepsTooFew),
            Slip::KeepsOthers => (Action::KeepPoorer, Action::KeepRicher, Fault::KeepsWrongDice),
        };
        Self { place: Place::Turn(moment), choice, best, visits, cost, fault }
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
    Turn(Moment),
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
    /// Set more dice aside from the throw that follows, whatever it shows.
    KeepMore,
    /// The same with fewer.
    KeepFewer,
    /// Set as many dice aside for fewer points.
    KeepPoorer,
    /// The same for more.
    KeepRicher,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tiles(decision) => decision.fmt(f),
            Self::Roll => f.write_str("roll"),
            Self::Hold => f.write_str("hold"),
            Self::KeepMore => f.write_str("keep more dice"),
            Self::KeepFewer => f.write_str("keep fewer dice"),
            Self::KeepPoorer => f.write_str("keep fewer points"),
            Self::KeepRicher => f.write_str("keep more points"),
        }
    }
}

/// The kind of a wrong choice. It reads as what the strategy does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    HoldsEarly,
    RollsOn,
    KeepsTooMany,
    KeepsTooFew,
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
            Self::KeepsTooFew => "sets too few dice aside",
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

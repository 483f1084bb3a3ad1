//! What a player can decide.

use std::fmt;

use crate::jeopardy::rules::{Grid, Keep, Limits, Spot};
use crate::{Chance, Dice, Error, Result};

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

    /// Whether it holds this time.
    #[inline]
    pub(super) fn holds(self, dice: &mut Dice) -> bool {
        if let Self::HoldWith(chance) = self { dice.happens(chance) } else { self == Self::Hold }
    }

    #[inline]
    pub(crate) fn hold_chance(self) -> f64 {
        match self {
            Self::Roll => 0.0,
            Self::Hold => 1.0,
            Self::HoldWith(chance) => chance.probability(),
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll => f.pad("roll"),
            Self::Hold => f.pad("hold"),
            Self::HoldWith(chance) => write!(f, "hold with chance {}", chance.probability()),
        }
    }
}

/// A choice among the options of a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pick {
    /// The one at this place in the list.
    Option(usize),
    /// Any, each with the same chance.
    Any,
}

impl Pick {
    /// The option with the most points.
    pub const FIRST: Self = Self::Option(0);

    /// The option that it takes this time.
    #[inline]
    pub(super) fn among(self, options: &[Keep], dice: &mut Dice) -> Result<Keep> {
        let place = match self {
            Self::Option(place) => place,
            Self::Any => dice.pick_in_turn(options.len()),
        };
        options.get(place).copied().ok_or_else(|| Error::setting(format!("there is no option {place}")))
    }
}

/// Whether a strategy has a say on a total that reaches the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PastGoal {
    /// It holds there without being asked.
    Holds,
    /// It is asked where a reply would follow, since the win is then not sure.
    AskedBeforeReply,
    /// It is always asked, and may roll a sure win away. Only the last reply of a game holds as soon as it leads.
    Asked,
}

impl PastGoal {
    #[inline]
    pub(crate) fn is_asked(self, reply: bool) -> bool {
        self == Self::Asked || self == Self::AskedBeforeReply && reply
    }

    /// The totals between which such a strategy has a say in a turn.
    #[inline]
    pub(crate) fn limits(self, grid: &Grid, spot: Spot) -> Limits {
        let throws_on =
            if grid.is_replying(spot) { self == Self::Asked && spot.reply } else { self.is_asked(spot.reply) };
        grid.limits(spot, throws_on)
    }
}

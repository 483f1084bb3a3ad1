//! The words in which a tile game's rules are stated.

use crate::macros::named;

/// A tile game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Game {
    /// Twelve tiles. A move takes the sum's tile, or both faces' tiles.
    Elimination,
    /// Nine tiles. A move takes any tiles that add up to the throw.
    ShutTheBox,
}

/// How the open tiles become a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scoring {
    /// Added up.
    Sum,
    /// Written in rising order and read as one number.
    Digits,
    /// Counted.
    Count,
}

/// When Shut the Box is played with one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OneDie {
    /// Two dice, always.
    Never,
    /// One die must be thrown when the open tiles add up to no more than its sides.
    LowTotal,
    /// One die may be thrown once every tile above its sides is gone.
    HighShut,
    /// One die must be thrown once every tile above its sides is gone.
    HighForced,
    /// One die, always.
    Always,
}

named! {
    Game { Elimination = "elimination", ShutTheBox = "shut-the-box" }
    Scoring { Sum = "sum", Digits = "digits", Count = "count" }
    OneDie { Never = "never", LowTotal = "low-total", HighShut = "high-shut", HighForced = "high-forced", Always = "always" }
}

//! Where a strategy rolls and where it holds, ready to be drawn.

/// It has a panel for each part of a game, such as each number of dice.
pub struct StrategyMap {
    /// How many parts there are, with any that have no room.
    pub parts: usize,
    /// Every score and total is a multiple of this.
    pub unit: u32,
    pub panels: Panels,
}

pub enum Panels {
    /// One score tells the position, which leaves an axis for the turn total.
    ByTotal {
        /// The score of the first column, and how far apart the columns are.
        lowest: i32,
        width: u32,
        /// The total of the first row, and how far apart the rows are.
        rise: u32,
        /// What [`Region::Goal`] is called.
        at_the_goal: String,
        panels: Vec<Panel<Region>>,
    },
    /// With two scores on the axes, each cell has the total at which it first holds.
    ByScores { scores: Vec<i32>, panels: Vec<Panel<Threshold>> },
}

pub struct Panel<T> {
    pub name: String,
    /// From the left, and then from the bottom.
    pub columns: Vec<Vec<T>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Roll,
    Hold,
    /// The total reaches the goal.
    Goal,
    /// The strategy has no answer.
    Unknown,
}

/// Where a turn first stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threshold {
    At(u32),
    /// Not before it reaches the goal.
    Win,
    /// The strategy has no answer, since its own play never leads here.
    Unknown,
}

impl Threshold {
    pub fn total(self) -> Option<u32> {
        if let Self::At(total) = self { Some(total) } else { None }
    }
}

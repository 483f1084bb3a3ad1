//! Results as pictures.

mod axis;
mod canvas;
mod contours;
mod distribution;
mod hold_map;
mod ranking;
mod round_robin;
mod series;
mod shades;
mod side_by_side;

use crate::Result;
use crate::study::{Ranking, Solved, Summary};

/// A result that can be drawn.
pub trait Picture {
    /// What the command's `--plot` draws.
    fn svg(&self) -> Result<String>;
}

impl Picture for Summary {
    fn svg(&self) -> Result<String> {
        Ok(distribution::summary(self)?)
    }
}

impl Picture for Solved {
    fn svg(&self) -> Result<String> {
        self.map.as_ref().map_or_else(|| self.summary.svg(), |map| hold_map::hold_map(&self.summary, map))
    }
}

impl Picture for Ranking {
    fn svg(&self) -> Result<String> {
        Ok(ranking::ranking(self)?)
    }
}

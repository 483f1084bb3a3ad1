//! Results as pictures.

mod axis;
mod canvas;
mod card;
mod contours;
mod convergence;
mod distribution;
mod hold_map;
mod ranking;
mod review;
mod round_robin;
mod series;
mod shades;
mod side_by_side;
mod sweep;

use crate::study::{FoundCard, Ranking, Reviewed, Solved, Summary, Swept};
use crate::{Error, Result};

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

impl Picture for Reviewed {
    fn svg(&self) -> Result<String> {
        Ok(review::reviewed(self)?)
    }
}

impl Picture for Swept {
    fn svg(&self) -> Result<String> {
        Ok(sweep::swept(self)?)
    }
}

impl Picture for FoundCard {
    fn svg(&self) -> Result<String> {
        Ok(card::card(self)?)
    }
}

impl Summary {
    /// What `--convergence` draws, for a simulation that was asked to follow it.
    pub fn convergence_svg(&self) -> Result<String> {
        let none =
            || Error::Setting("there is no estimate to follow: no game was finished, or none was asked for".into());
        Ok(convergence::convergence(self, self.convergence.as_ref().ok_or_else(none)?)?)
    }
}

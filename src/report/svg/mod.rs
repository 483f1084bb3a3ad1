//! Results as pictures.

pub(crate) mod axis;
mod balance;
mod bars;
pub(crate) mod canvas;
mod card;
pub(crate) mod contours;
mod convergence;
mod distribution;

mod leaderboard;
mod ranking;
mod review;
mod round_robin;
mod series;
pub(crate) mod shades;
mod side_by_side;
mod sweep;

pub(crate) use self::review::Bearing;
use crate::study::{Balanced, FoundCard, Ranking, Reviewed, Solved, Summary, Swept};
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
        self.played.draw(&self.summary).unwrap_or_else(|| self.whole(&())?.svg())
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

impl Picture for Balanced {
    fn svg(&self) -> Result<String> {
        Ok(balance::balanced(self)?)
    }
}

impl Picture for FoundCard {
    fn svg(&self) -> Result<String> {
        Ok(card::card(self)?)
    }
}

impl Ranking {
    /// What `--leaderboard` draws: a plain bar for each strategy, in the order of their ranks.
    pub fn leaderboard_svg(&self) -> Result<String> {
        Ok(leaderboard::leaderboard(self)?)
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

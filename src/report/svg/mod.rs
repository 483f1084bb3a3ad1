//! Results as pictures.

mod axis;
mod balance;
mod bars;
mod canvas;
mod card;
mod contours;
mod convergence;
mod distribution;
mod leaderboard;
mod ranking;
mod review;
mod round_robin;
mod series;
mod shades;
mod side_by_side;
mod strategy_map;
mod summary;
mod sweep;

pub use self::canvas::Layout;
use super::output::Output;
use crate::study::{Balanced, FoundCard, Ranking, Reviewed, Solved, Summary, Swept};
use crate::{Error, Result};

/// A result that can be drawn.
pub trait Picture {
    /// What the command's `--plot` draws.
    fn svg(&self) -> Result<String> {
        self.draw(Output::Plot, Layout::Wide)
    }

    /// Any of its pictures.
    #[doc(hidden)]
    fn draw(&self, picture: Output, layout: Layout) -> Result<String>;
}

impl Picture for Summary {
    fn draw(&self, picture: Output, layout: Layout) -> Result<String> {
        if picture != Output::Convergence {
            return Ok(summary::summary(self, layout)?);
        }
        let none = || Error::setting("there is no estimate to follow: no game was finished, or none was asked for");
        Ok(convergence::convergence(self, self.convergence.as_ref().ok_or_else(none)?)?)
    }
}

impl Picture for Solved {
    fn draw(&self, picture: Output, layout: Layout) -> Result<String> {
        match self.strategy_map()? {
            Some(map) => Ok(strategy_map::strategy_map(&self.summary, &map, layout)?),
            None => self.whole(&())?.draw(picture, layout),
        }
    }
}

impl Picture for Ranking {
    fn draw(&self, picture: Output, layout: Layout) -> Result<String> {
        Ok(if picture == Output::Leaderboard {
            leaderboard::leaderboard(self)
        } else {
            ranking::ranking(self, layout)
        }?)
    }
}

macro_rules! one_picture_each {
    ($($result:ty: $draw:path;)*) => {$(
        impl Picture for $result {
            fn draw(&self, _picture: Output, layout: Layout) -> Result<String> {
                Ok($draw(self, layout)?)
            }
        }
    )*};
}

one_picture_each! {
    Reviewed: review::reviewed;
    Swept: sweep::swept;
    Balanced: balance::balanced;
    FoundCard: card::card;
}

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
mod summary;
mod sweep;

pub use self::canvas::Paper;
pub(crate) use self::review::Bearing;
use crate::study::{Balanced, FoundCard, Ranking, Reviewed, Solved, Summary, Swept};
use crate::{Error, Result};

/// A result that can be drawn.
pub trait Picture {
    /// What the command's `--plot` draws.
    fn svg(&self) -> Result<String>;

    /// The same, laid out for this paper.
    fn svg_on(&self, _paper: Paper) -> Result<String> {
        self.svg()
    }
}

macro_rules! pictures {
    ($($result:ty: $draw:path;)*) => {$(
        impl Picture for $result {
            fn svg(&self) -> Result<String> {
                self.svg_on(Paper::Wide)
            }

            fn svg_on(&self, paper: Paper) -> Result<String> {
                $draw(self, paper).map_err(Error::from)
            }
        }
    )*};
}

pictures! {
    Summary: summary::summary;
    Solved: solved;
    Ranking: ranking::ranking;
    Reviewed: review::reviewed;
    Swept: sweep::swept;
    Balanced: balance::balanced;
    FoundCard: card::card;
}

fn solved(solved: &Solved, paper: Paper) -> Result<String> {
    solved.played.draw(&solved.summary, paper).unwrap_or_else(|| solved.whole(&())?.svg_on(paper))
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

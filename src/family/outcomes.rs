//! What a family's engines hand to the studies.

use crate::report::Block;
use crate::study::{Finding, Loss, NoExact, Played, Subject};
use crate::{Distribution, Error, Estimate, Figures, Gaps, Message, Result};

/// Hears the number and the end of every game, in order.
pub type EachGame<'a> = &'a mut (dyn FnMut(u64, Played) -> Result<()> + Send);

/// The exact results of a match.
pub struct Exact {
    pub scores: Result<Distribution<f64>, NoExact>,
    /// By seat.
    pub figures: [Figures<f64>; 2],
    pub subject: Subject,
    /// The chance that a game never ends. That counts as half a win for each, and leaves the match with no means.
    pub endless: f64,
}

impl Exact {
    /// It is an error if a game may never end.
    pub fn ending(self) -> Result<Self> {
        if self.endless > 0.0 { Err(Error::Endless) } else { Ok(self) }
    }
}

/// What the games of one match gave.
pub struct Sampled {
    pub games: u64,
    pub unfinished: u64,
    pub figures: Figures<Estimate>,
    pub scores: Distribution<u64>,
    pub subject: Subject,
}

/// What the games of a comparison gave.
pub struct Compared {
    pub games: u64,
    pub unfinished: u64,
    /// Each strategy's figures over all its opponents, and its scores where they are counted.
    pub rows: Vec<(Figures<Estimate>, Option<Distribution<u64>>)>,
    /// By pairing, and then by seat.
    pub pairings: Vec<[Figures<Estimate>; 2]>,
    pub gaps: Gaps,
}

/// One match of a comparison.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    /// The places of the player and the opponent among the strategies.
    pub seats: [usize; 2],
    /// Whether the match counts for the opponent too.
    pub mutual: bool,
}

impl Pairing {
    /// The seats that the match counts for.
    pub fn counted_seats(self) -> std::ops::Range<usize> {
        0..1 + usize::from(self.mutual)
    }
}

/// Where a strategy loses.
pub struct Losses {
    /// The costliest first.
    pub positions: Vec<Loss>,
    pub findings: Vec<Finding>,
    /// Where the positions are only the worst that some games met, what those games gave.
    pub sampled: Option<SampledLosses>,
}

pub struct SampledLosses {
    pub games: u64,
    pub result: Estimate,
    pub gap: Estimate,
    /// All the losses, with like ones taken together under the position of their costliest.
    pub groups: Vec<Loss>,
}

impl Losses {
    /// Every position with a loss. `gather` puts them into a few plain statements.
    pub fn exact(mut positions: Vec<Loss>, gather: impl Fn(&[Loss]) -> Vec<Finding>) -> Self {
        positions.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
        Self { findings: gather(&positions), positions, sampled: None }
    }
}

/// How a person can play perfectly, on one screen.
pub struct Guide {
    pub words: Message,
    pub table: Option<Block>,
    /// The strategies, and any common opponent, of a comparison that shows what simple play loses.
    pub rivals: Vec<String>,
    pub opponent: Option<&'static str>,
}

//! What a family's engines hand to the studies.

use serde::Serialize;

use super::{Figure, NoExact};
use crate::{Distribution, Error, Estimate, Figures, Result};

/// The exact results of a match.
pub struct Exact {
    pub scores: Result<Distribution<f64>, NoExact>,
    /// The player's, and then the opponent's.
    pub figures: [Figures<f64>; 2],
    pub details: Details,
    /// The chance that a game never ends. That counts as half a win for each, and leaves the match with no means.
    pub endless: f64,
}

impl Exact {
    /// Those of one who plays alone.
    pub fn alone(scores: Result<Distribution<f64>, NoExact>, figures: Figures<f64>, details: Details) -> Self {
        Self { scores, figures: [figures, Figures::new()], details, endless: 0.0 }
    }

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
    pub details: Details,
}

/// Results that only some games have.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// The chance of clearing the board in lowest terms, if the strategy leaves nothing to chance.
    pub clear_fraction: Option<(u128, u128)>,
    /// The exact standard deviation of the score, where that can be known without the scores.
    pub spread: Option<f64>,
    /// The number of the first simulated game with the best score.
    pub best_game: Option<u64>,
    /// The lengths of the simulated games.
    pub turns: Option<Distribution<u64>>,
    /// With three players or more, the win rate of each seat in the order of play.
    pub seats: Vec<Figure>,
    /// In the order of the scorecard.
    pub boxes: Vec<BoxFigures>,
}

impl Details {
    /// These exact details, with those of some games beside them.
    pub fn with_games(&self, mut played: Self) -> Self {
        for (played, known) in played.boxes.iter_mut().zip(&self.boxes) {
            for (measure, figure) in &known.figures {
                played.figures.entry(*measure).or_default().exact = figure.exact;
            }
        }
        played.seats.iter_mut().zip(&self.seats).for_each(|(played, known)| played.exact = known.exact);
        Self { clear_fraction: self.clear_fraction, spread: self.spread, ..played }
    }
}

/// What goes into one box of a scorecard.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BoxFigures {
    pub name: String,
    /// Its mean score, and the chance that it holds 0.
    #[serde(flatten)]
    pub figures: Figures<Figure>,
}

/// What the games of a comparison gave.
pub struct Compared {
    pub games: u64,
    pub unfinished: u64,
    /// Each strategy's figures over all its opponents, and its scores where they are counted.
    pub rows: Vec<(Figures<Estimate>, Option<Distribution<u64>>)>,
    /// By pairing, and then by seat.
    pub pairings: Vec<[Figures<Estimate>; 2]>,
    pub gaps: sim_engine::Gaps,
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

/// How the games go when every seat plays alike.
pub struct Statistics {
    pub games: u64,
    pub unfinished: u64,
    pub seats: Vec<Figure>,
    pub figures: Figures<Figure>,
    /// The share of the games with each number of rounds.
    pub rounds: Distribution<f64>,
}

/// A proposal for the rule `head_start`.
#[derive(Clone, Debug)]
pub struct HeadStarts {
    /// For each seat in the order of play.
    pub points: Vec<u32>,
    /// The seats' win rates with them.
    pub seats: Vec<Figure>,
}

/// The games behind a result's estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Sampling {
    /// How many were played, for each pairing in a comparison.
    pub games: u64,
    /// What fixed their dice.
    pub seed: u64,
    /// The most turns in one. A tile game has no such limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_turns: Option<u32>,
    /// How many ran out of turns.
    pub unfinished: u64,
    /// The instructions that they were played with, on which no result depends.
    #[serde(skip)]
    pub backend: sim_engine::Backend,
}

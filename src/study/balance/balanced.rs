//! What a report on balance has found.

use crate::load::Setup;
use crate::model::{Entry, Figure, HeadStarts, Sampling};
use crate::{Distribution, Figures, Measure, Notice};

/// Seats whose win rates differ by less than this are as good as even.
const EVEN: f64 = 0.01;

/// The result of a [`Balance`](super::Balance).
#[derive(Clone, Debug)]
pub struct Balanced {
    /// The game.
    pub setup: Setup,
    /// What every seat plays.
    pub strategy: Entry,
    /// The games that were played.
    pub sampling: Sampling,
    /// The win rate of each seat in the order of play. One who plays alone has none.
    pub seats: Vec<Figure>,
    /// Those figures that have a meaning in this game.
    pub figures: Figures<Figure>,
    /// The share of the games with each number of rounds.
    pub rounds: Distribution<f64>,
    /// The same for the scores, in a game that is played for its score.
    pub scores: Option<Distribution<f64>>,
    /// What the ladder's results are measured in.
    pub measure: Measure,
    /// Steps of skill, from random play to perfect.
    pub ladder: Vec<Rung>,
    /// What would make uneven seats more even.
    pub head_starts: Option<HeadStarts>,
    /// A well-known game, for scale. Its ladder has only the first step.
    pub known: Option<Box<Balanced>>,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
}

/// One step of a ladder of skill.
#[derive(Clone, Debug)]
pub struct Rung {
    /// The strategy.
    pub strategy: Entry,
    /// What it gets in one seat, drawn at random, while the report's strategy has the others.
    pub result: Figure,
}

impl Balanced {
    /// Whether the best seat wins a percentage point more than the worst, and by more than chance would explain.
    pub fn is_uneven(&self) -> bool {
        let noise = 2.0 * self.seats.iter().map(|seat| seat.margin()).fold(0.0, f64::max);
        Figure::range(&self.seats) > EVEN.max(noise)
    }

    /// Whether too few games were played to tell.
    pub(crate) fn is_unclear(&self) -> bool {
        !self.is_uneven() && self.seats.iter().any(|seat| seat.margin() > EVEN)
    }

    pub(crate) fn best(&self, measure: Measure) -> Option<f64> {
        self.figures.get(&measure)?.best()
    }
}

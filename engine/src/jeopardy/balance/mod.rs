//! How the games go when every seat plays alike: their length, their suspense, and the choices in them.
//!
//! A [`Race`](race::Race) follows one game from turn to turn. `sample` runs it on real dice, and `exact` on the chance
//! of each gain. `head_starts` looks for those that even the seats.

mod exact;
mod head_starts;
mod race;
mod sample;

pub use self::exact::exact_statistics;
pub use self::head_starts::even_head_starts;
pub use self::sample::sample_statistics;
use crate::jeopardy::rules::Rules;
use crate::{Distribution, Figures, Measure};

/// What is known of how games go, exactly or as estimates.
#[derive(Clone, Debug, PartialEq)]
pub struct Statistics<T> {
    /// The win rate of each seat in the order of play. One who plays alone has none.
    pub seats: Vec<T>,
    /// Its figures.
    pub figures: Figures<T>,
    /// The share of the games with each number of rounds.
    pub rounds: Distribution<f64>,
}

impl<T> Statistics<T> {
    /// Leaves out what has no meaning under these rules.
    fn new(rules: &Rules, mut seats: Vec<T>, mut figures: Figures<T>, rounds: Distribution<f64>) -> Self {
        if rules.players() == 1 {
            seats.clear();
            figures.retain(|measure, _| matches!(measure, Measure::Rounds | Measure::BustRate | Measure::Choices));
        }
        Self { seats, figures, rounds }
    }
}

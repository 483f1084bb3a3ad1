//! Exact answers: the results of given strategies, and the best play.

use std::any::Any;
use std::sync::Arc;

use super::{AnyStrategy, Player, Seats};
use crate::model::{Exact, Guide, Losses, NoExact};
use crate::{Aim, Distribution, Figures, Result, RowSink, Run, Watcher};

/// The exact results of a match.
pub trait Evaluator {
    /// Why no match under these rules has any.
    fn exact_refusal(&self) -> Option<crate::Error> {
        None
    }

    /// Roughly the nanoseconds that [`Evaluator::evaluate`] takes, or why this match has none.
    fn evaluation_cost(&self, seats: Seats) -> Result<u64, NoExact>;

    fn evaluate(&self, seats: Seats, watcher: &dyn Watcher) -> Result<Exact>;

    /// Why [`Evaluator::distribution`] is out of reach under these rules.
    fn distribution_refusal(&self) -> Option<crate::Error> {
        None
    }

    /// The scores, for a family that may leave them out of [`Evaluator::evaluate`].
    fn distribution(&self, seats: Seats, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        Ok(self.evaluate(seats, watcher)?.scores.unwrap_or_default())
    }

    /// The chance of each number of turns.
    fn lengths(&self, seats: Seats, watcher: &dyn Watcher) -> Result<Distribution<f64>>;
}

/// The search for perfect play.
pub trait Solver {
    /// Roughly the nanoseconds that [`Solver::solve`] takes, or `None` if that is out of reach.
    fn solving_cost(&self) -> Option<u64>;

    fn solve(&self, aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>>;
}

/// Perfect play or a best response, with the value of every position.
pub trait BestPlay: Any + Send + Sync {
    fn strategy(self: Arc<Self>) -> AnyStrategy;

    /// What its own play gives.
    fn opening_figures(&self) -> Result<Figures<f64>>;

    /// Where the player does worse. Only a family that asks in play has a use for the run's games.
    fn losses(&self, seats: Seats, run: &Run) -> Result<Losses>;

    /// How a person can play as it does. The first of the `players` plays so.
    fn guide(&self, players: [&Player; 2], watcher: &dyn Watcher) -> Result<Guide>;

    /// Gives a row for every position.
    fn write_values(&self, out: &mut dyn RowSink, watcher: &dyn Watcher) -> Result<()>;
}

//! Elimination and Shut the Box: one player removes tiles, and the low score wins.
//!
//! ```
//! use sim::tiles::{self, Greedy, Policy, Rules};
//! use sim::{Measure, Run};
//!
//! let policy = Policy::new(&Rules::elimination(), &Greedy)?;
//! let simulated = tiles::simulate(&policy, &Run::new(100_000))?.figures()[&Measure::MeanScore];
//! let exact = tiles::evaluate(&policy).figures()[&Measure::MeanScore];
//! assert!((simulated.value - exact).abs() < 0.2);
//! # Ok::<(), sim::Error>(())
//! ```

// The engine is re-exported whole. These files make it a `Family`, and put its results into words.
mod advice;
mod builder;
pub(crate) mod card;
mod family;
mod guide;
mod review;
mod state;
mod strategies;
mod words;

pub use sim_engine::tiles::*;

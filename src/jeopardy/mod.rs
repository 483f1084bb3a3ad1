//! Games of roll or hold: Dirty Dice, Pig, and house rules from Two-Dice Pig to Farkle.
//!
//! A match is an array of two policies: the player's, whose results are reported, then the opponent's.
//! The second takes all the other seats in a game for three or more, and none in a game for one.
//!
//! ```
//! use sim::jeopardy::{self, Game, HoldAt, Policy};
//! use sim::{Measure, Run};
//!
//! let rules = Game::DirtyDice.rules().goal(150).build()?;
//! let (bold, timid) = (Policy::new(&rules, &HoldAt(21))?, Policy::new(&rules, &HoldAt(15))?);
//! let simulated = jeopardy::simulate([&bold, &timid], &Run::new(100_000))?.figures()[&Measure::WinRate];
//! let exact = jeopardy::evaluate([&bold, &timid], &())?.figures()[&Measure::WinRate];
//! assert!((simulated.value - exact).abs() < 0.01);
//! # Ok::<(), sim::Error>(())
//! ```

// The engine is re-exported whole. These files make it a `Family`, and put its results into words.
mod advice;
mod balance;
mod builder;
pub(crate) mod card;
mod family;
mod guide;
mod hold_map;
#[cfg(feature = "plot")]
mod picture;
mod review;
mod state;
mod story;
mod strategies;
mod thresholds;

pub use sim_engine::jeopardy::*;

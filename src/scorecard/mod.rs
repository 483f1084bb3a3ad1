//! Yahtzee and its kin: a few throws a turn, and then the dice go into one box of a scorecard. The high score wins.
//!
//! These games have too many positions to ask a strategy about them all. So your own [`Strategy`] is asked as the games
//! go, and only the built-in [`Player`]s have exact figures.
//!
//! ```
//! use std::sync::Arc;
//!
//! use sim::scorecard::{self, Player, Points, Policy, RulesBuilder, ScoreBox, Solution, Strategy, Turn};
//! use sim::{Answer, Run};
//!
//! struct Sixes;
//!
//! impl Strategy for Sixes {
//!     fn keep(&self, turn: &Turn) -> Answer<Vec<u8>> {
//!         Ok(turn.dice.iter().copied().filter(|&face| face == 6).collect())
//!     }
//! }
//!
//! let boxes = [ScoreBox::upper("sixes", 6), ScoreBox::lower("full-house", &["a a a b b"], Points::Fixed(25))];
//! let rules = RulesBuilder::default().boxes(boxes).build()?;
//! let best = Solution::optimal(&rules, &())?;
//! let mine = Policy::new(&rules, Player::Own(Arc::new(Sixes)))?;
//! let review = scorecard::review(&mine, &best, &Run::new(1000))?;
//! assert!(review.gap.is_some_and(|gap| gap.value > 1.0));
//! # Ok::<(), sim::Fault>(())
//! ```

// The engine is re-exported whole. These files make it a `Family`, and put its results into words.
mod advice;
mod builder;
mod drawing;
mod family;
mod guide;
mod reviewing;
mod state;
mod words;

pub use sim_engine::scorecard::*;

//! A simulator and exact solver for three families of dice games.
//!
//! - [`tiles`]: Elimination and Shut the Box, for one player.
//! - [`jeopardy`]: Dirty Dice and Pig, for two.
//! - [`scorecard`]: Yahtzee and its kin.
//!
//! Each command of the `sim` program is one request in [`study`]. [`load`] finds its game and strategies, and
//! [`report`] gives its result as text, JSON, CSV or a picture. Under them lie the families' engines.
//!
//! The first two have the same parts. A `Strategy` is asked once for each position that it can reach, and
//! its answers become a `Policy`. `simulate`, `compare` and `evaluate` read only the policy, so
//! your own strategy runs as fast as a built-in one, and is solved as exactly.
//!
//! ```
//! use sim::jeopardy::{self, HoldAt, Policy, Rules, Turn};
//! use sim::{Measure, Run};
//!
//! let rules = Rules::pig();
//! let bold_when_behind = |turn: &Turn| turn.total() >= if turn.score() < turn.opponent() { 25 } else { 20 };
//! let mine = Policy::new(&rules, &bold_when_behind)?;
//! let usual = Policy::new(&rules, &HoldAt(20))?;
//!
//! let estimate = jeopardy::simulate([&mine, &usual], &Run::new(100_000))?.figures()[&Measure::WinRate];
//! let exact = jeopardy::evaluate([&mine, &usual], &())?.figures()[&Measure::WinRate];
//! assert!(exact > 0.5 && (estimate.value - exact).abs() < 0.01);
//! # Ok::<(), sim::Error>(())
//! ```
//!
//! Work runs on the current rayon pool. A result never depends on its size, or on the [`Backend`].
//!
//! The Cargo features are all on by default: `script` for Rhai strategies, `plot` for pictures, `system` for
//! saving files and for random seeds, and `cli` for the program.

#![warn(missing_docs)]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod family;
pub mod jeopardy;
pub mod load;
mod notice;
mod released;
pub mod report;
#[cfg(feature = "system")]
pub mod save;
pub mod scorecard;
pub mod study;
pub mod tiles;
pub mod typed;
mod words;

pub use notice::Notice;
pub(crate) use sim_engine::message;
pub use sim_engine::{
    Accepts, Answer, Backend, Chance, Columns, Dice, Die, Distribution, Error, Estimate, Expense, Fault, Field,
    Figures, Gap, Gaps, Interval, Key, Measure, Message, Remark, Result, Run, ScriptOptions, Setting, Task, Value,
    Watcher,
};
#[doc(hidden)]
pub use sim_engine::{FieldSet, TurnView, draw_words};
pub use words::brief;

/// What a front end needs to run strategies in a language of its own, as [`Contender::Guest`](load::Contender::Guest).
pub mod guest {
    pub(crate) use sim_engine::Code;
    pub use sim_engine::{Argument, Class, Datum, Field, FieldSet, Function, Guesses, Guest, OPTION_FIELDS, Question};
    pub use sim_engine::{Returned, Returns, TurnView, until_failure};
}

/// The stack that each thread of a pool needs, since scripts recurse on it.
pub const STACK_BYTES: usize = 16 << 20;

/// Property tests draw the same cases every time.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases: 2000, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Runs the manual's Rust as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/strategies.md")]
struct Manual;

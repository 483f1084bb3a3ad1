//! A simulator and exact solver for three families of dice games.
//!
//! - [`tiles`]: Elimination and Shut the Box, for one player.
//! - [`jeopardy`]: Dirty Dice, Pig and other games of roll or hold.
//! - [`scorecard`]: Yahtzee and its kin.
//!
//! In the first two, a `Strategy` is asked once for each position that it can reach, and its answers become a `Policy`.
//! `simulate` and `evaluate` read only the policy, so your own strategy runs as fast as a built-in one, and is solved
//! as exactly.
//!
//! ```
//! use sim::jeopardy::{self, HoldAt, Policy, Rules, Turn};
//! use sim::{Measure, Run};
//!
//! let rules = Rules::pig();
//! let bold_when_behind = |turn: &Turn| {
//!     let enough = if turn.score() < turn.opponent() { 25 } else { 20 };
//!     turn.total() as i32 >= enough.min(100 - turn.score())
//! };
//! let mine = Policy::new(&rules, &bold_when_behind)?;
//! let usual = Policy::new(&rules, &HoldAt(20))?;
//!
//! let estimate = jeopardy::simulate([&mine, &usual], &Run::new(100_000))?.figures()[&Measure::WinRate];
//! let exact = jeopardy::evaluate([&mine, &usual], &())?.figures()[&Measure::WinRate];
//! assert!(exact > 0.5 && (estimate.value - exact).abs() < 0.01);
//! # Ok::<(), sim::Error>(())
//! ```
//!
//! To ask what the `sim` program asks, find a game with [`load`], run a request of [`study`] on it, and have [`report`]
//! give the result as text, JSON, CSV or a picture.
//!
//! Work runs on the current rayon pool, and a result never depends on its size.
//!
//! The Cargo features are all on by default: `script` for Rhai strategies, `plot` for pictures, `system` for
//! saving files and for random seeds, and `cli` for the program.

#![warn(missing_docs)]

// The layers, from the bottom up. None imports one that comes after it.
mod words;

mod typed;

mod model;

mod family;

pub mod load;

pub mod study;

pub mod report;

#[cfg(feature = "system")]
mod save;

mod command;

#[cfg(feature = "cli")]
mod cli;

#[doc(hidden)]
pub mod internal;

pub use model::{Figure, Notice};
pub use sim_engine::{
    Answer, Chance, Dice, Distribution, Error, Estimate, Figures, Interval, Measure, Result, Run, Task, Watcher,
};
// The engine's plain data, which every layer speaks in.
use sim_engine::{Aim, Cell, Key, Message, RowSink, Setting, Value, cells, message};

/// The stack that each thread of a pool needs, since scripts recurse on it.
#[doc(hidden)]
pub const STACK_BYTES: usize = 16 << 20;

/// Elimination and Shut the Box: one player removes tiles, and the low score wins.
///
/// ```
/// use sim::tiles::{self, Greedy, Policy, Rules};
/// use sim::{Measure, Run};
///
/// let policy = Policy::new(&Rules::elimination(), &Greedy)?;
/// let simulated = tiles::simulate(&policy, &Run::new(100_000))?.figures()[&Measure::MeanScore];
/// let exact = tiles::evaluate(&policy).figures()[&Measure::MeanScore];
/// assert!((simulated.value - exact).abs() < 0.2);
/// # Ok::<(), sim::Error>(())
/// ```
pub mod tiles {
    pub use sim_engine::tiles::{
        Board, DiceCount, Event, Greedy, Pick, Player, Policy, Removal, Rules, Strategy, Throw, Tiles, evaluate,
        loop_game, simulate,
    };

    pub use crate::family::tiles::own;
}

/// Games of roll or hold: Dirty Dice, Pig, and house rules from Two-Dice Pig to Farkle.
///
/// A match is an array of two policies: the player's, whose results are reported, then the opponent's.
/// The second takes all the other seats in a game for three or more, and none in a game for one.
///
/// ```
/// use sim::jeopardy::{self, HoldAt, Policy, Rules};
/// use sim::{Measure, Run, load::Game};
///
/// let rules: Rules = Game::find("dirty-dice")?.with("goal", "150")?.rules_as()?;
/// let (bold, timid) = (Policy::new(&rules, &HoldAt(21))?, Policy::new(&rules, &HoldAt(15))?);
/// let simulated = jeopardy::simulate([&bold, &timid], &Run::new(100_000))?.figures()[&Measure::WinRate];
/// let exact = jeopardy::evaluate([&bold, &timid], &())?.figures()[&Measure::WinRate];
/// assert!((simulated.value - exact).abs() < 0.01);
/// # Ok::<(), sim::Error>(())
/// ```
pub mod jeopardy {
    pub use sim_engine::jeopardy::{
        Choice, Event, HoldAt, Keep, Outcome, Pick, Players, Policy, Position, Roll, Rules, Seat, Strategy, Throw,
        Turn, evaluate, loop_game, one_turn, roll, simulate,
    };

    pub use crate::family::jeopardy::own;
}

/// Yahtzee and its kin: a few throws a turn, and then the dice go into one box of a scorecard. The high score wins.
///
/// These games have too many positions to ask a strategy about them all. So your own is asked as the games go, and has
/// no exact figures.
///
/// ```
/// use std::sync::Arc;
///
/// use sim::scorecard::{self, Player, Policy, Strategy, Turn};
/// use sim::{Answer, Measure, Run, load::Game};
///
/// struct Sixes;
///
/// impl Strategy for Sixes {
///     fn keep(&self, turn: &Turn) -> Answer<Vec<u8>> {
///         Ok(turn.dice.iter().copied().filter(|&face| face == 6).collect())
///     }
/// }
///
/// let policy = Policy::new(&Game::find("yacht")?.rules_as()?, Player::Own(Arc::new(Sixes)))?;
/// let mean = scorecard::simulate(&policy, &Run::new(1000))?.figures[&Measure::MeanScore];
/// assert!(mean.value > 50.0);
/// # Ok::<(), sim::Error>(())
/// ```
pub mod scorecard {
    pub use sim_engine::scorecard::{BoxOption, Player, Policy, Rules, Strategy, Turn, simulate};

    pub use crate::family::scorecard::own;
}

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

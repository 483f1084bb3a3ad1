//! Dirty Dice and Pig: two players roll or hold, and the first to the goal wins.
//!
//! A match is an array of two policies: the player's, whose results are reported, then the opponent's.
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

mod chain;
mod compare;
mod exact;
mod game;
mod guest;
mod kernel;
mod layers;
mod optimal;
mod plan;
mod policy;
mod positions;
mod python;
mod rules;
#[cfg(feature = "script")]
mod script;
mod settings;
mod simulate;
mod strategy;
mod table;
mod tally;

pub use compare::{Comparison, Field, MAX_FIELD, MAX_ROUND_ROBIN, Pairing, compare};
pub use exact::{Exact, evaluate, evaluation_cost, opening_turn};
pub use game::{Event, Outcome, Players, Roll, loop_game, one_turn, roll};
pub use optimal::{Outlook, Solution};
pub use policy::Policy;
pub use python::Python;
pub use rules::{First, Game, Position, Rules, RulesBuilder, Seat};
#[cfg(feature = "script")]
pub use script::Script;
pub use settings::SETTINGS;
pub use simulate::{Simulation, simulate, simulate_each};
pub use strategy::{Choice, HoldAt, Random, RollCount, Strategy, Turn};
pub use table::Table;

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

mod builder;
mod choice;
mod compare;
mod gains;
mod game;
mod grid;
mod guest;
mod interview;
mod kernel;
mod ledger;
mod plan;
mod playbook;
mod policy;
mod positions;
mod python;
mod rules;
#[cfg(feature = "script")]
mod script;
mod settings;
mod simulate;
mod solver;
mod stepped;
mod strategy;
mod survey;
mod table;
mod tally;
mod terms;
mod throws;
mod turn;

pub use builder::RulesBuilder;
pub use choice::{Choice, PastGoal, Pick};
pub use compare::{Comparison, Field, MAX_FIELD, MAX_ROUND_ROBIN, Pairing, compare};
pub use game::{Event, Outcome, Players, Roll, loop_game, one_turn, roll};
pub use policy::Policy;
pub use python::Python;
pub use rules::Rules;
#[cfg(feature = "script")]
pub use script::Script;
pub use settings::SETTINGS;
pub use simulate::{Simulation, simulate, simulate_each};
pub use solver::{BestTurn, Card, Exact, Moment, Outlook, Solution, evaluate, evaluation_cost, lengths, opening_turn};
pub(crate) use solver::{KeepOutlook, Mistake, Prospect, Slip, length_spread};
pub(crate) use stepped::{Pause, Stepped};
pub use strategy::{HoldAt, Random, RollCount, Strategy};
pub(crate) use table::Patched;
pub use table::Table;
pub use terms::{Ending, First, Game, Position, Seat};
pub(crate) use throws::Fault;
pub use throws::{Case, Effect, Face, Group, Keep, Stage, Strikes, Then, Throw};
pub use turn::Turn;

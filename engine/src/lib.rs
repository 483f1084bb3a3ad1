//! The engines of `sim`: dice, rules, policies, kernels and solvers, and the running of users' strategies.
//!
//! Nothing here knows a game's name on a command line, a report or a front end. Programs should depend on the `sim`
//! crate, which re-exports by name the few parts of this one that are promised to last.

#![warn(missing_docs)]

mod dice;
mod error;
mod fingerprint;
mod guest;
pub mod jeopardy;
mod macros;
mod message;
mod run;
pub mod scorecard;
#[cfg(feature = "script")]
pub mod scripted;
mod settings;
mod simd;
mod stats;
mod table;
pub mod tiles;

pub use dice::lanes::draw_words;
pub use dice::{Chance, Dice, Die};
pub use error::{Answer, Error, Result, if_answered, within};
pub use fingerprint::fingerprint;
pub use guest::sheet::{Columns, Holes, NoRow, decode, excerpt, not_text};
pub use guest::{
    Argument, Calls, Class, Code, Datum, Function, Guesses, Guest, OPTION_FIELDS, Question, Returned, Returns,
};
pub use guest::{Field, FieldSet, Remark, ScriptOptions, TurnView, can_confine, until_failure};
pub use message::{Key, Message};
pub use run::{Expense, Logged, Quiet, Run, Task, Team, Watcher, log_line, map, try_map};
pub use settings::{Accepts, Setting, Value, nearest};
pub use simd::Backend;
pub use stats::{Aim, Better, Distribution, Estimate, Figures, Gap, Gaps, Interval, Measure, Payoff};
pub use table::{Cell, RowSink, write_csv};

//! What our own bindings, for Python and for the page, need beyond the public interface. None of it is promised.

pub use clap::{ArgMatches, Args};
pub use sim_engine::{Accepts, Backend, Cell, Expense, Key, Message, RowSink, Setting, Team, Value, decode};
pub use sim_engine::{
    Argument, Calls, Class, Datum, Field, FieldSet, Function, Guesses, Guest, Question, Returned, Returns,
};
pub use sim_engine::{TurnView, until_failure};

#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use crate::command::{Arguments, Call, Command, Takes, filled};
pub use crate::family::{FAMILIES, Family, Solutions};
pub use crate::load::names::strategies;
pub use crate::model::{Block, Board, Colours, Depth, Due, GameEnd, Rated, Record, Scene};
pub use crate::report::log::Log;
pub use crate::report::output::Output;
pub use crate::report::shell::ShellLine;
#[cfg(feature = "plot")]
pub use crate::report::svg::Layout;
pub use crate::report::text::reasons;
#[cfg(feature = "system")]
pub use crate::save::Files;
pub use crate::study::env::{Env, Practice, Step};
pub use crate::study::play::{Account, Deal, GameTable, Grade, Mistake, Next, Opponents, Play, Seating, TableAdvice};
pub use crate::typed::{count, refusal, seed, suggestion, threads, whole};

//! Elimination and Shut the Box: one player removes tiles, and the low score wins.

mod board;
mod card;
mod compare;
mod exact;
mod game;
mod guest;
mod kernel;
mod languages;
mod machine;
mod moves;
mod optimal;
mod policy;
mod rules;
mod settings;
mod simulate;
mod state;
mod strategy;
mod table;
mod terms;
mod throw;

pub use board::{Board, Removal, Tiles};
pub use card::Card;
pub use compare::{Comparison, MAX_FIELD, compare};
pub use exact::{Exact, evaluate, lengths};
pub use game::{Event, Player, loop_game};
#[doc(hidden)]
pub use guest::GuestStrategy;
pub use languages::Python;
#[cfg(feature = "script")]
pub use languages::Script;
pub use moves::FaceMove;
pub use optimal::{Aim, Decision, Departure, Departures, Outlook, Solution, Worst};
pub use policy::Policy;
pub use rules::Rules;
pub use settings::{RulesBuilder, SETTINGS};
pub use simulate::{Simulation, simulate, simulate_each};
pub use state::{Due, State};
pub use strategy::{Greedy, HighestTile, Pick, PreferDouble, Random, Strategy};
#[doc(hidden)]
pub use table::Patched;
pub use table::Table;
pub use terms::{Game, OneDie, Scoring};
pub use throw::{DiceCount, Throw};

pub use crate::error::IllegalMove;

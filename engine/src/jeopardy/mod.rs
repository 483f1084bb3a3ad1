//! Games of roll or hold: Dirty Dice, Pig, and house rules from Two-Dice Pig to Farkle.

mod balance;
mod play;
mod policy;
mod rules;
mod simulate;
mod solver;
mod strategy;

pub use balance::{Statistics, even_head_starts, exact_statistics, sample_statistics};
pub use play::{Choice, Event, Outcome, PastGoal, Pick, Players, Roll, Turn, loop_game, one_turn, roll};
pub use play::{Due, State};
pub use policy::Policy;
pub use rules::{
    Case, Effect, Ending, Face, First, Game, Group, HotDice, Keep, Position, Rules, RulesBuilder, SETTINGS, Seat,
    Stage, Strikes, Then, Throw,
};

pub use simulate::{Comparison, Matches, Pairing, Simulation, compare, simulate, simulate_each};
pub use solver::{BestTurn, Card, Exact, Moment, Outlook, Solution, evaluate, evaluation_cost, lengths, opening_turn};
pub use solver::{
    Care, Crowd, Follows, KeepOutlook, Mistake, Prospect, Rater, Slip, evaluate_with_draws, length_spread,
};
pub use strategy::{GuestStrategy, Patched};
pub use strategy::{HoldAt, Random, RollCount, Strategy, Table};

//! Yahtzee and its kin: a few throws a turn, and then the dice go into one box of a scorecard.

mod guest;
mod policy;
mod rules;
mod simulate;
mod solver;
mod state;
mod strategy;

pub use guest::GuestStrategy;
pub use policy::{Player, Policy};
pub use rules::{Faces, Joker, Mark, Points, Rules, RulesBuilder, SETTINGS, ScoreBox, Scorecard, Summary};
pub use simulate::{Comparison, Gist, Mistake, MistakeGroup, Review, Simulation};
pub use simulate::{compare, review, simulate, simulate_each};
pub use solver::{Exact, Follows, Outlook, Solution, distribution, evaluate};
pub use solver::{
    distribution_expense, evaluation_expense, final_scores, final_scores_expense, payoff_expense, solving_expense,
};
pub use state::{Choice, Due, State};
pub use strategy::{BoxOption, Strategy, Turn};

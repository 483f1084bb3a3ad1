//! Exact answers.
//!
//! A turn's plan reduces to the chance of each gain, which makes the starts of turns a Markov chain.
//! `layers` orders them, and `chain` solves those that lead back to each other. `flow` follows the
//! chances forwards for a match's figures. `optimal` goes backwards for the best play: a `pass` takes turns at
//! working out the `values` of some plans, and at having `turn_solver` find better `plans` against those. A
//! `forecast` saves most of that where dice are chosen. `replies` settles
//! what follows the goal, and `wipes` and `anchors` close the loops that a fall to the start makes.
//!
//! `crowd` builds on the best play for two to play at a larger table. The rest explain an answer: `rater`,
//! `mistakes`, `close_calls`, `prospects`, `lengths` and `card`.

mod advice;
mod anchors;
mod best_turn;
mod card;
mod chain;
mod close_calls;
mod crowd;
mod exact;
mod flow;
mod forecast;
mod layers;
mod lengths;
mod mistakes;
mod moment;
mod odds;
mod optimal;
mod option_tree;
mod pass;
mod plans;
mod prospects;
mod rater;
mod replies;
mod turn_solver;
mod values;
mod wipes;

pub use best_turn::BestTurn;
pub use card::Card;
pub use crowd::{Care, Crowd};
pub use exact::{Exact, evaluate, evaluate_with_draws, evaluation_cost, opening_turn};
pub use lengths::{length_spread, lengths};
pub use mistakes::{Mistake, Slip};
pub use moment::Moment;
pub use optimal::Solution;
pub use prospects::Prospect;
pub use rater::{Follows, KeepOutlook, Outlook, Rater};

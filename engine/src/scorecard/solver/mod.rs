//! Exact results: the best play, worked out from the last turn back, and then any plan followed forwards.

pub(super) mod asked;
mod distribution;
mod exact;
mod expense;
mod lanes;
mod layout;
mod optimal;
mod planner;
mod spans;
mod table;
mod walk;

pub use distribution::{distribution, final_scores};
pub use exact::{Exact, evaluate};
pub use expense::{distribution_expense, evaluation_expense, final_scores_expense, payoff_expense, solving_expense};
pub(super) use lanes::LANES;
pub(super) use layout::Layout;
pub use optimal::{Follows, Outlook, Solution};
pub(super) use planner::Planner;

//! Exact results: the best play, worked out from the last turn back, and then any plan followed forwards.

pub(super) mod asked;
mod distribution;
mod exact;
mod expense;
mod lanes;
mod layout;
mod optimal;
mod planner;
mod walk;

pub use distribution::distribution;
pub use exact::{Exact, evaluate};
pub use expense::{distribution_expense, evaluation_expense, solving_expense};
pub(super) use lanes::LANES;
pub(super) use layout::Layout;
pub use optimal::{Outlook, Solution};
pub(super) use planner::Planner;

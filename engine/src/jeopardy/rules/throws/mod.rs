//! One description of a turn, for every game.
//!
//! Faces, cases, strikes and scoring groups are compiled into a few [`Stage`]s. Each lists what a
//! throw can lead to, with whole-number weights: a bust, a wipe, or options of points and a next
//! stage. The plain game, the solvers and the kernels read that, and know no rule by name.

mod compile;
mod judge;
mod spec;
mod stages;
mod survival;
mod throw;

pub(crate) use spec::Spec;
pub use spec::{Case, Face, Group, Strikes, Then};
pub use stages::{Effect, Keep, Stage};
pub(crate) use stages::{Stages, Verdict};
pub(crate) use survival::MOST_CIRCLES;
pub(crate) use throw::MOST_DICE;
pub use throw::Throw;

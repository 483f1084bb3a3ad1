//! The steps of a study, by name.

use crate::Watcher;

/// A step of a study. Progress counts from 0 again in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task<'a> {
    /// Asking the strategy with this label for its choices, or solving for them.
    Preparing(&'a str),
    /// Working out exact values.
    Solving,
    /// Playing games.
    Playing {
        /// Each unit of progress is one game in each of this many matches.
        matches: usize,
    },
    /// Other work, in these words.
    Working(&'a str),
}

/// A [`Watcher`] that also hears which step of a study its progress belongs to. `()` hears nothing.
pub trait Follower: Watcher {
    /// Called as each step begins.
    fn begin(&self, _task: Task) {}
}

impl Follower for () {}

//! One question in, one answer out.
//!
//! | Request | Result | Question |
//! | --- | --- | --- |
//! | [`Simulate`] | [`Summary`] | How does this strategy, or this match, turn out over many games? |
//! | [`Solve`] | [`Solved`] | What are its exact figures, and how does one play perfectly? |
//! | [`Compare`] | [`Ranking`] | Which of these strategies is best, and is that more than noise? |
//! | [`Review`] | [`Reviewed`] | Where does this strategy lose, and how much? |
//! | [`Sweep`] | [`Swept`] | Which rules are fairest, or which constants best? |
//! | [`Balance`] | [`Balanced`] | Is this game fair, tense, and worth playing well? |
//! | [`FindCard`] | [`FoundCard`] | What is the best strategy that a person can remember? |
//! | [`Advise`] | [`Advice`] | What is each choice worth in this position? |
//! | [`Replay`] | [`Replayed`] | What happened in this one game? |
//!
//! A request's fields are its command's flags, its `new` has the defaults, and its `run` gives the result. It prints
//! nothing and writes no file: warnings come back as [`Notice`](crate::Notice)s, a [`Watcher`](crate::Watcher) follows
//! the work and can stop it, and [`report`](crate::report) gives each result as text, JSON, CSV or a picture.
//!
//! ```
//! use sim::load::Game;
//! use sim::study::Compare;
//!
//! let mut compare = Compare::new(Game::find("pig")?);
//! compare.strategies = vec!["hold-at-10..30:10".into()];
//! compare.exact = true;
//! let ranking = compare.run(&())?;
//! assert_eq!(ranking.rows[ranking.order()[0]].entry.label, "hold-at-20");
//! # Ok::<(), sim::Error>(())
//! ```

mod advise;
mod balance;
mod card;
mod compare;
mod convergence;
mod entrants;
pub(crate) mod env;
mod flags;
mod in_play;
mod matches;
pub(crate) mod play;
mod ranking;
mod reliability;
mod replay;
mod review;
mod rivals;
mod shortfall;
mod simulate;
mod solve;
mod summary;
mod sweep;
mod trials;

pub use advise::{Advice, Advise};
pub use balance::{Balance, Balanced};
pub use card::{FindCard, FoundCard};
pub use compare::Compare;
pub(crate) use compare::PreparedComparison;
pub(crate) use convergence::Convergence;
pub(crate) use in_play::InPlay;
pub use ranking::Ranking;
pub(crate) use ranking::{HeadToHead, Skipped, Standing, worst_match};
pub use replay::{Replay, Replayed};
pub(crate) use review::ReviewSample;
pub use review::{Review, Reviewed};
pub(crate) use shortfall::Shortfall;
pub(crate) use simulate::PreparedSimulation;
pub use simulate::Simulate;
pub(crate) use solve::policy_tables;
pub use solve::{Solve, Solved};
pub use summary::Summary;
pub(crate) use sweep::{Merit, Point, Varied};
pub use sweep::{Sweep, Swept, Variable};
pub use trials::Trials;

pub use crate::model::Position;

//! One question in, one answer out.
//!
//! | Request | Result | Question |
//! | --- | --- | --- |
//! | [`Simulate`] | [`Summary`] | How does this strategy, or this match, turn out over many games? |
//! | [`Solve`] | [`Solved`] | What are its exact figures, and how does one play perfectly? |
//! | [`Compare`] | [`Ranking`] | Which of these strategies is best, and is that more than noise? |
//! | [`Review`] | [`Reviewed`] | Where does this strategy lose, and how much? |
//! | [`Sweep`] | [`Swept`] | Which rules are fairest, or which constants best? |
//! | [`FindCard`] | [`FoundCard`] | What is the best strategy that a person can remember? |
//! | [`Advise`] | [`Advice`] | What is each choice worth in this position? |
//! | [`Replay`] | [`Replayed`] | What happened in this one game? |
//! | [`Practice`] | [`Env`] | What happens if I make this choice, and then that one? |
//!
//! A request's fields are the command's flags, and its `new` has the command's defaults. A study prints
//! nothing and writes no file: warnings come back as [`Notice`](crate::Notice)s, a
//! [`Watcher`](crate::Watcher) follows the work and can stop it, and [`report`](crate::report) gives each
//! result as text, JSON, CSV or a picture.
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
mod card;
mod compare;
mod convergence;
mod env;
mod field;
mod figure;
mod forecast;
mod guide;
mod hold_map;
mod ranking;
mod reliability;
mod replay;
mod review;
mod setup;
mod shortfall;
mod simulate;
mod solve;
mod summary;
mod sweep;
mod trials;
mod values;
mod yardstick;

pub use advise::{Advice, Advise, Rated};
pub use card::{Card, FindCard, FoundCard};
pub use compare::Compare;
pub use convergence::Convergence;
pub use env::{Env, Observed, Practice, Step};
pub use figure::{Figure, NoExact};
pub use ranking::{Ranking, Skipped, Standing};
pub use replay::{Replay, Replayed};
pub use review::{Action, Finding, Loss, Place, Review, Reviewed};
pub use setup::Setup;
pub use shortfall::Shortfall;
pub use simulate::{Played, PreparedSimulation, Simulate};
pub use solve::{Solve, Solved};
pub use summary::{Subject, Summary};
pub use sweep::{Point, Sweep, Swept, Variable};
pub use trials::{Sampling, Trials};

#[cfg(feature = "cli")]
pub(crate) use advise::typed_faces;
pub(crate) use advise::{Detail, Situation, Standpoint, spoken};
pub(crate) use guide::{Chart, Grid, Guide, Thresholds};
pub(crate) use hold_map::Part;
#[cfg(feature = "plot")]
pub(crate) use hold_map::{HoldMap, Threshold};
pub(crate) use ranking::{HeadToHead, worst_match};
pub(crate) use replay::Recording;
#[cfg(feature = "plot")]
pub(crate) use review::Fault;
pub(crate) use sweep::{Knob, Merit};

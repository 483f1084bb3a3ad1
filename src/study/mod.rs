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
//! | [`Practice`] | [`Env`] | What happens if I make this choice, and then that one? |
//! | [`Play`] | [`Sitting`] | What is needed for people to play, with advice and a review? |
//!
//! Each request is a [`Study`]. Its fields are the command's flags, and its `new` has the command's defaults. A study prints
//! nothing and writes no file: warnings come back as [`Notice`](crate::Notice)s, a
//! [`Watcher`] follows the work and can stop it, and [`report`](crate::report) gives each
//! result as text, JSON, CSV or a picture.
//!
//! ```
//! use sim::load::Game;
//! use sim::study::{Compare, Study};
//!
//! let mut compare = Compare::new(Game::find("pig")?);
//! compare.strategies = vec!["hold-at-10..30:10".into()];
//! compare.exact = true;
//! let ranking = compare.answer(&())?;
//! assert_eq!(ranking.rows[ranking.order()[0]].entry.label, "hold-at-20");
//! # Ok::<(), sim::Fault>(())
//! ```

mod advise;
mod balance;
mod card;
mod compare;
mod convergence;
mod env;
mod field;
mod figure;
mod in_play;
mod matches;
mod play;
mod ranking;
mod reliability;
mod replay;
mod review;
mod scene;
mod setup;
mod shortfall;
mod simulate;
mod solve;
mod summary;
mod sweep;
mod tagged;
mod trials;

use std::path::PathBuf;

pub use advise::{Advice, Advise, Rated};
pub use balance::{Balance, Balanced, HeadStarts, Rung};
pub use card::{FindCard, FoundCard};
pub use compare::{Compare, PreparedComparison};
pub use convergence::Convergence;
pub use env::{Env, Observed, Practice, Step};
pub use figure::{Figure, NoExact};
pub use in_play::{Due, InPlay, Slip};
pub use play::{Company, Play, Sitting};
pub use ranking::{Ranking, Skipped, Standing};
pub use replay::{Replay, Replayed};
pub use review::{Finding, Loss, Review, ReviewSample, Reviewed};
pub use scene::{Arrangement, Board, CardLine, Offer, Scene, Verb};
pub use setup::Setup;
pub use shortfall::Shortfall;
pub use simulate::{PreparedSimulation, Simulate};
pub use solve::{Appendix, Solve, Solved};
pub use summary::Summary;
pub use sweep::{Point, Sweep, Swept, Variable};
pub use tagged::{Action, BoxFigures, Card, Place, Played, Subject};
pub use trials::{Sampling, Trials};

pub use crate::family::Record;

pub(crate) use ranking::{HeadToHead, worst_match};
pub(crate) use review::{Habit, gather};
pub(crate) use sweep::{Knob, Merit};

use crate::{Fault, Watcher};

/// A request: a question about one game.
pub trait Study {
    /// Its result.
    type Answer;

    /// Works the result out. If the watcher stops a run of games, it is that of a shorter run.
    fn answer(&self, watcher: &dyn Watcher) -> Result<Self::Answer, Fault>;

    /// The files that it will read, which no output may replace. A request that saves nothing lists none.
    fn inputs(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}

//! What a family of games must provide, so that every study, report and front end is written once for them all.
//!
//! A family's checked rules implement [`Family`]. Its unchecked rules are a [`Builder`], a position to be rated is a
//! [`Question`], and a game in progress is a [`State`]. [`registry`] lists the families.

mod course;
mod outcomes;
pub mod registry;
mod solutions;
mod state;
mod stock;

use std::fmt::{Debug, Display};
use std::io::Write;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use sim_engine::{Code, Guest, Holes};

pub use self::course::Course;
pub use self::outcomes::{Compared, EachGame, Exact, Guide, Losses, Pairing, Sampled, SampledLosses};
pub(crate) use self::registry::with_rules;
pub use self::registry::{AnyRules, Kind};
pub use self::solutions::Solutions;
pub use self::state::{Cast, Question, Rating, Record, State};
pub use self::stock::{BEST_RESPONSE, BEST_TURN, Dial, Maker, Making, OPTIMAL, RANDOM, Stock};
use crate::load::{Contender, Loaded, TomlTable};
use crate::report::{Binning, Cell, Print};
use crate::study::{Advise, Card, HeadStarts, NoExact, Place};
/// What "best" means, in a family that gives a choice of that.
pub use crate::tiles::Aim;
use crate::{
    Columns, Distribution, Error, Fault, Figures, Measure, Remark, Result, Run, ScriptOptions, Value, Watcher,
};

/// The player's policy and the opponent's. One who plays alone has both seats.
pub type Seats<'a, F> = [&'a <F as Family>::Policy; 2];

/// The checked rules of a game, and all that can be done under them.
///
/// A method with a default is one that a game for one player, or a family without some option, can do without.
pub trait Family: Clone + Display + PartialEq + Send + Sync + 'static {
    const KIND: &Kind;
    /// The built-in strategies, in the order in which they are listed.
    const STRATEGIES: &[(Stock, Maker<Self>)];

    type Strategy: ?Sized + Send + Sync;
    /// A strategy as the engines read it. Equal policies play identically.
    type Policy: Clone + Eq + Send + Sync;
    /// The best play, with the value of every position.
    type Solution: Send + Sync;

    // The rules.

    /// The built-in game that these rules start from.
    fn base(&self) -> &'static str;

    fn get(&self, key: &str) -> Option<Value>;

    fn players(&self) -> usize {
        1
    }

    /// What a good result is measured in.
    fn measure(&self, aim: Aim) -> Measure;

    fn binning(&self) -> Binning {
        Binning::Even
    }

    /// What the rules say that their author is unlikely to mean.
    fn doubts(&self) -> Vec<String> {
        Vec::new()
    }

    // Strategies. Built-in ones go by name.

    /// What plays unless another is named.
    fn usual(&self) -> &'static str;

    /// What is compared unless others are named.
    fn field(&self) -> Vec<String>;

    /// Perfect play, and the play against which the worth of skill is measured.
    fn extremes(&self, aim: Aim) -> [&'static str; 2];

    /// The caller's own strategy, if it is for this family.
    fn own(contender: &Contender) -> Option<Arc<Self::Strategy>>;

    /// Runs the top level of a script or a Python file.
    fn program(&self, code: Code, options: &ScriptOptions) -> Result<Program<Self>, Fault>;

    fn table(&self, _bytes: &[u8], _columns: &Columns) -> Result<Tabled<Self>, Fault> {
        Err(Self::KIND.unlistable("a policy table"))
    }

    fn policy(&self, strategy: &Self::Strategy) -> Result<Self::Policy, Fault>;

    /// The policy with the name of its file or its caller, if it can still fail once it is loaded.
    fn named(policy: Self::Policy, _name: String) -> Self::Policy {
        policy
    }

    /// A winning position in which the strategy would play on, were it asked.
    fn overruled(_policy: &Self::Policy, _strategy: &Self::Strategy) -> Option<String> {
        None
    }

    fn write_policy(&self, _strategy: &Self::Strategy, _out: &mut dyn Write) -> Result<(), Fault> {
        Err(Self::KIND.unlistable("a policy table"))
    }

    // Simulation.

    fn simulate(&self, seats: Seats<Self>, run: &Run, each: Option<EachGame>) -> Result<Sampled>;

    /// Who plays whom in a comparison of the first `strategies`. Any policy after them is their common opponent.
    fn pairings(&self, _policies: &[Self::Policy], strategies: usize) -> Result<Vec<Pairing>> {
        Ok((0..strategies).map(|place| Pairing { seats: [place; 2], mutual: false }).collect())
    }

    fn compare(&self, policies: &[Self::Policy], strategies: usize, aim: Aim, run: &Run) -> Result<Compared>;

    // Exact results of given strategies.

    /// Roughly the nanoseconds that [`Family::evaluate`] takes, or why it would refuse.
    fn evaluation_cost(&self, _seats: Seats<Self>) -> Result<u64, NoExact> {
        Ok(0)
    }

    /// Refuses rules under which no match has an exact result.
    fn check_exact(&self) -> Result<(), Fault> {
        Ok(())
    }

    fn evaluate(&self, seats: Seats<Self>, watcher: &dyn Watcher) -> Result<Exact>;

    /// Refuses rules under which [`Family::distribution`] is too large.
    fn check_distribution(&self) -> Result<()> {
        Ok(())
    }

    /// The scores, for a family that may leave them out of [`Family::evaluate`].
    fn distribution(&self, seats: Seats<Self>, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        Ok(self.evaluate(seats, watcher)?.scores.unwrap_or_default())
    }

    /// The gains of the opening turn, in a family that takes the option `turn`.
    fn opening_turn(&self, _policy: &Self::Policy) -> Result<Exact> {
        Err(Error::Setting("this game has no opening turn to solve".into()))
    }

    /// The chance of each number of turns.
    fn lengths(&self, seats: Seats<Self>, watcher: &dyn Watcher) -> Result<Distribution<f64>, Fault>;

    /// Their standard deviation.
    fn length_spread(&self, seats: Seats<Self>, watcher: &dyn Watcher) -> Result<f64, Fault> {
        Ok(self.lengths(seats, watcher)?.spread())
    }

    // The best play.

    /// Roughly the nanoseconds that [`Family::solve`] takes, or `None` if it would refuse.
    fn solving_cost(&self) -> Option<u64> {
        Some(0)
    }

    fn solve(&self, aim: Aim, watcher: &dyn Watcher) -> Result<Self::Solution, Fault>;

    /// The best play against a known opponent.
    fn respond(&self, _opponent: &Self::Policy, _watcher: &dyn Watcher) -> Result<Self::Solution, Fault> {
        Err(Fault::setting("this game has no opponent to respond to"))
    }

    /// What a solution's own play gives.
    fn value(&self, solution: &Self::Solution) -> Result<Figures<f64>>;

    /// Writes the value of every position as CSV.
    fn write_values(&self, solutions: &Solutions, out: &mut dyn Write, watcher: &dyn Watcher) -> Result<(), Fault>;

    // Explaining.

    /// How a person can play as `best` does.
    fn guide(&self, best: [&Loaded<Self>; 2], solutions: &Solutions, watcher: &dyn Watcher) -> Result<Guide, Fault>;

    /// A picture of how a strategy plays, where that says more than its scores do.
    #[cfg(feature = "plot")]
    fn draw(
        &self,
        _player: &Loaded<Self>,
        _summary: &crate::study::Summary,
        _paper: crate::report::Paper,
    ) -> Option<Result<String>> {
        None
    }

    /// Where the player does worse than `best`. Only a family that asks as it plays has a use for the run's games.
    fn losses(&self, best: &Self::Solution, seats: Seats<Self>, run: &Run) -> Result<Losses>;

    /// The fields of a position, by the names of a policy table's columns.
    fn columns(&self) -> Vec<&'static str>;

    /// A cell for each of those.
    fn cells(&self, place: Place) -> Vec<Cell>;

    /// A position in words, where its cells are too wide for a screen.
    fn situation(&self, _place: Place) -> Option<String> {
        None
    }

    /// The two directions in which a map of losses runs.
    #[cfg(feature = "plot")]
    fn bearings(&self, losses: &[crate::study::Loss]) -> [crate::report::Bearing; 2];

    /// Searches for the best strategy that a person can remember. One who plays alone has no opponent.
    fn card(&self, _search: CardSearch<Self>) -> Result<(Card, Self::Policy, Print), Fault> {
        Err(Self::KIND.unlistable("a card"))
    }

    /// The strategies of which the best is shown beside a card.
    fn rivals(&self) -> Vec<&'static str> {
        vec![self.usual()]
    }

    // Balance.

    /// Steps of skill, from random play to perfect. Of the strategies in one step, the best counts.
    fn ladder(&self) -> Vec<Vec<String>> {
        [RANDOM, self.usual(), OPTIMAL].map(|name| vec![name.into()]).into()
    }

    /// How the games go with `policy` in every seat. Close calls are told by the `best` play.
    fn course(&self, policy: &Self::Policy, _best: Option<&Self::Solution>, run: &Run) -> Result<Course, Fault> {
        Course::alone(self, policy, run)
    }

    /// The head starts that best even the seats. The player's `solution` is given if it is the best play.
    fn even_seats(
        &self,
        _player: &Loaded<Self>,
        _solution: Option<&Self::Solution>,
        _run: &Run,
    ) -> Result<HeadStarts, Fault> {
        Err(Fault::setting("this game has no seats to even"))
    }

    // Single positions and games.

    /// The position that a request for advice describes.
    fn question(&self, request: &Advise) -> Result<Box<dyn Question>, Fault>;

    /// A game in which these policies play, and a person has any seat without one.
    fn state(&self, seats: [Option<Self::Policy>; 2], max_turns: u32) -> Box<dyn State>;

    /// What a person is to do and how, in a heading and a few lines. `about` is the game's own line on its rules.
    fn instructions(&self, about: &str) -> [String; 2];

    /// The rules in a few sentences, with nothing on how a choice is entered.
    fn in_words(&self) -> Vec<String>;

    /// What each face is called, from face 1.
    fn face_names(&self) -> Vec<String>;

    /// Reads faces as a person types them.
    fn faces(&self, typed: &str) -> Result<Vec<u8>>;

    /// The mean length of a game between sensible players, if that is quick to find.
    fn typical_turns(&self) -> Option<f64> {
        None
    }
}

/// Rules that are not yet checked together, since a later change may still put them right.
pub trait Builder: Debug + Send + Sync + RefUnwindSafe {
    fn kind(&self) -> &'static Kind;

    /// The value has been checked against its setting.
    fn with(&self, key: &str, value: Value) -> Result<Arc<dyn Builder>>;

    /// Whether [`Builder::completed`] reads this setting as a game file has it.
    fn reads(&self, _key: &str, _file: &TomlTable) -> bool {
        false
    }

    /// With the game's name, and with any of its file's [lists](Kind::lists).
    fn completed(&self, name: &str, file: &TomlTable) -> Result<Arc<dyn Builder>>;

    /// The list that setting `key` would drop.
    fn dropped_by(&self, _key: &str) -> Option<&'static str> {
        None
    }

    fn checked(&self) -> Result<AnyRules, Fault>;
}

/// A script or a Python file whose top level has run.
pub struct Program<F: Family> {
    pub strategy: Arc<F::Strategy>,
    pub guest: Arc<dyn Guest>,
}

/// A policy table that has been read.
pub struct Tabled<F: Family> {
    pub strategy: Arc<F::Strategy>,
    pub remarks: Vec<Remark>,
    /// Lets a fallback play where it has no row. With none, only the count of holes means anything.
    pub fill: Box<Fill<F>>,
}

type Fill<F> = dyn Fn(Option<Arc<<F as Family>::Strategy>>) -> Result<Filled<F>, Fault>;

pub struct Filled<F: Family> {
    pub strategy: Arc<F::Strategy>,
    pub policy: F::Policy,
    pub holes: Holes,
}

pub struct CardSearch<'a, F: Family> {
    /// The best play against the opponent.
    pub best: &'a F::Solution,
    pub opponent: Option<&'a F::Policy>,
    pub aim: Aim,
    pub size: u32,
    pub loader: &'a crate::load::Loader<'a>,
}

//! Thin fronts for programs that were written against an earlier release.
//!
//! [`Family`] and [`Rules`] cannot grow, so [`Kind`](crate::load::Kind) and [`Game::values`] stand beside them. The
//! other methods here give an [`Error`], where their open-ended forms give a [`Fault`](crate::Fault).

use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::family::AnyRules;
use crate::load::{Game, Kind};
use crate::study::*;
use crate::{Distribution, Error, Result, Value, Watcher, jeopardy, scorecard, tiles};

/// The first two families of games. [`Game::kind`] tells of any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// One player removes tiles.
    Tiles,
    /// Players roll or hold.
    Jeopardy,
}

impl Family {
    pub(crate) fn of(kind: &Kind) -> Option<Self> {
        use crate::family::Family as _;
        let known = [(tiles::Rules::KIND, Self::Tiles), (jeopardy::Rules::KIND, Self::Jeopardy)];
        known.into_iter().find(|&(its, _)| its == kind).map(|(_, family)| family)
    }
}

/// The checked rules of a game of the first two families. [`Game::values`] gives those of any.
#[derive(Clone, Debug, PartialEq)]
pub enum Rules {
    /// Those of a tile game.
    Tiles(Box<tiles::Rules>),
    /// Those of a jeopardy game.
    Jeopardy(jeopardy::Rules),
}

impl Rules {
    /// The value of a setting, or `None` where this game has none.
    pub fn get(&self, key: &str) -> Option<Value> {
        match self {
            Self::Tiles(rules) => rules.get(key),
            Self::Jeopardy(rules) => rules.get(key),
        }
    }
}

impl Game {
    /// The built-in games of the first two families. [`Game::all_built_in`] gives those of all.
    pub fn built_in() -> Vec<Self> {
        Self::all_built_in().into_iter().filter(|game| Family::of(game.kind()).is_some()).collect()
    }

    /// Which of the first two families it is of. Any other game counts with the tile games, as a game for one.
    pub fn family(&self) -> Family {
        Family::of(self.kind()).unwrap_or(Family::Tiles)
    }

    /// Checks the settings together, and gives the rules as the family's engine takes them.
    pub fn rules(&self) -> Result<Rules> {
        Ok(match self.checked()? {
            AnyRules::Tiles(rules) => Rules::Tiles(Box::new((*rules).clone())),
            AnyRules::Jeopardy(rules) => Rules::Jeopardy(*rules),
            _ => return Err(Error::Setting(format!("{} is of neither of the first two families", self.name()))),
        })
    }

    /// The same for a scorecard game.
    pub fn scorecard_rules(&self) -> Result<scorecard::Rules> {
        match self.checked()? {
            AnyRules::Scorecard(rules) => Ok((*rules).clone()),
            _ => Err(Error::Setting(format!("{} is no scorecard game", self.name()))),
        }
    }

    /// The same game with one setting changed. `key` is as in a game file.
    pub fn with(self, key: &str, value: Value) -> Result<Self> {
        Ok(self.try_with(key, value)?)
    }
}

// These were released as safe to unwind past. What they hold as trait objects has no state that a panic could break.
impl UnwindSafe for Env {}
impl RefUnwindSafe for Env {}
impl UnwindSafe for Point {}
impl RefUnwindSafe for Point {}

macro_rules! run {
    ($($request:ident -> $result:ident,)*) => {$(
        impl $request {
            /// The same as [`Study::answer`], with a plain error.
            pub fn run(&self, watcher: &dyn Watcher) -> Result<$result> {
                Ok(self.answer(watcher)?)
            }
        }
    )*};
}

run! {
    Simulate -> Summary,
    Solve -> Solved,
    Compare -> Ranking,
    Review -> Reviewed,
    Sweep -> Swept,
    FindCard -> FoundCard,
    Advise -> Advice,
    Replay -> Replayed,
    Practice -> Env,
}

impl Simulate {
    /// The same as [`Simulate::try_prepare`], with a plain error.
    pub fn prepare(&self, watcher: &dyn Watcher) -> Result<PreparedSimulation> {
        Ok(self.try_prepare(watcher)?)
    }
}

impl Solved {
    /// Writes the strategy's choice in every position, as a policy table.
    pub fn write_policy(&self, mut out: impl io::Write) -> Result<()> {
        Ok(self.write_table(Appendix::Policy, &mut out, &())?)
    }

    /// Writes the value of every position under perfect play, whatever strategy was solved.
    pub fn write_values(&self, mut out: impl io::Write, watcher: &dyn Watcher) -> Result<()> {
        Ok(self.write_table(Appendix::Values, &mut out, watcher)?)
    }

    /// Writes the chance of each length as CSV.
    pub fn write_lengths(&self, mut out: impl io::Write, watcher: &dyn Watcher) -> Result<()> {
        Ok(self.write_table(Appendix::Lengths, &mut out, watcher)?)
    }

    /// The chance of each length of game, until under 1e-12 is left. In a tile game, a turn is a throw.
    pub fn lengths(&self, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        Ok(self.played.lengths(watcher)?)
    }
}

//! The rules of a game, and the strategies and simulations that they give.

use std::fmt::{self, Debug};
use std::ops::Deref;
use std::sync::Arc;

use sim_engine::{Code, Guest, ScriptOptions};

use super::{
    AnyPolicy, AnyStrategy, Cards, Census, Evaluator, Fallbacks, Family, Playable, Race, Responder, Same, Seats,
};
use super::{BuiltIn, OPTIMAL, Plays, Solver, Tables, TomlTable};
use crate::model::{Compared, Facts, GameEnd, Pairing, Sampled, Suggestions};
use crate::{Aim, Result, Run, Setting, Value, Watcher};

/// Rules that are not yet checked together, since a later change may still put them right.
pub trait Builder: Debug + Send + Sync {
    fn family(&self) -> &'static Family;

    /// Those of its family, or a program's own constants.
    fn settings(&self) -> Result<Vec<Setting>> {
        Ok(self.family().settings.to_vec())
    }

    /// The value has been checked against its setting.
    fn with(&self, key: &str, value: Value) -> Result<Arc<dyn Builder>>;

    /// Whether [`Builder::completed`] reads this setting as a game file has it.
    fn reads(&self, _key: &str, _file: &TomlTable) -> bool {
        false
    }

    /// With the game's name, and with any of its file's [lists](Family::lists).
    fn completed(&self, name: &str, file: &TomlTable) -> Result<Arc<dyn Builder>>;

    /// The list that setting `key` would drop.
    fn dropped_by(&self, _key: &str) -> Option<&'static str> {
        None
    }

    fn checked(&self) -> Result<Box<dyn GameRules>>;
}

/// The checked rules of a game, and all that can be done under them.
pub trait GameRules: Strategies + Simulator + Evaluator + Solver + Playable + Same {
    fn facts(&self) -> Facts;

    fn suggestions(&self, aim: Aim) -> Suggestions;

    /// What the rules say that their author is unlikely to mean.
    fn doubts(&self) -> Vec<String> {
        Vec::new()
    }

    // The extras.

    fn tables(&self) -> Option<&dyn Tables> {
        None
    }

    fn cards(&self) -> Option<&dyn Cards> {
        None
    }

    fn responder(&self) -> Option<&dyn Responder> {
        None
    }

    fn fallbacks(&self) -> Option<&dyn Fallbacks> {
        None
    }

    fn census(&self) -> Option<&dyn Census> {
        None
    }

    fn race(&self) -> Option<&dyn Race> {
        None
    }
}

/// From a user's program to a policy.
pub trait Strategies {
    /// Runs the top level of a script or a Python file.
    fn start_program(&self, code: Code, options: &ScriptOptions) -> Result<Arc<dyn Guest>>;

    /// Plays by a program that is running. Unless it plays `as_written`, it is not asked where it has won.
    fn guest(&self, guest: Arc<dyn Guest>, as_written: bool) -> AnyStrategy;

    /// A policy that can still fail once it is made will blame `name` for that.
    fn policy(&self, strategy: &AnyStrategy, name: &str, watcher: &dyn Watcher) -> Result<AnyPolicy>;
}

/// Hears the number and the end of every game, in order.
pub type EachGame<'a> = &'a mut (dyn FnMut(u64, GameEnd) -> Result<()> + Send);

/// Many games, with real dice.
pub trait Simulator {
    fn simulate(&self, seats: Seats, run: &Run, each: Option<EachGame>) -> Result<Sampled>;

    /// Roughly what a game takes on one thread, going by a count and not by the clock. It is 0 where all are quick.
    fn seconds_a_game(&self, _seats: Seats, _watcher: &dyn Watcher) -> Result<f64> {
        Ok(0.0)
    }

    /// Who plays whom in a comparison of the first `strategies`. Any policy after them is their common opponent.
    fn pairings(&self, _policies: &[AnyPolicy], strategies: usize) -> Result<Vec<Pairing>> {
        Ok((0..strategies).map(|place| Pairing { seats: [place; 2], mutual: false }).collect())
    }

    fn compare(&self, policies: &[AnyPolicy], strategies: usize, aim: Aim, run: &Run) -> Result<Compared>;
}

/// The checked rules of a game of any family, with their facts at hand.
#[derive(Clone)]
pub struct Rules {
    pub family: &'static Family,
    pub facts: Arc<Facts>,
    inner: Arc<dyn GameRules>,
}

impl Rules {
    pub fn new(builder: &dyn Builder) -> Result<Self> {
        let inner = builder.checked()?;
        Ok(Self { family: builder.family(), facts: inner.facts().into(), inner: inner.into() })
    }

    /// The name of the built-in strategy that plays best for this aim.
    pub fn perfect(&self, aim: Aim) -> &'static str {
        let is_perfect =
            |it: &&BuiltIn| matches!(it.plays, Plays::Perfectly(its) if its == aim && aim != self.facts.aim());
        self.family.strategies.iter().find(is_perfect).map_or(OPTIMAL, |it| it.name)
    }

    pub fn players(&self) -> usize {
        self.facts.players
    }
}

impl Deref for Rules {
    type Target = dyn GameRules;

    fn deref(&self) -> &Self::Target {
        &*self.inner
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Same::is_same(&*self.inner, &*other.inner)
    }
}

impl Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.facts.rules)
    }
}

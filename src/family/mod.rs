//! What a family of games provides, so that every study, report and front end is written once for them all.
//!
//! A [`Family`] says how its games are named and set up. Its [`Builder`] turns a game file into [`GameRules`], which is
//! a few small traits: [`Strategies`], [`Simulator`], [`Evaluator`], [`Solver`] and [`Playable`]. What only some
//! families can do is an extra, which a study asks the rules for.

mod built_in;
mod extras;
mod handles;
mod rules;
mod solutions;
mod solver;
mod state;
mod toml;

pub mod jeopardy;
pub mod scorecard;
#[cfg(feature = "script")]
pub mod scripted;
pub mod tiles;

use std::sync::Arc;

use sim_engine::Function;

pub use self::built_in::{BEST_RESPONSE, BEST_TURN, BuiltIn, OPTIMAL, OPTIMAL_MEAN, Plays, RANDOM};
pub use self::extras::{CardSearch, Cards, Census, Fallbacks, Filled, Race, ReadTable, Responder, Tables};
pub use self::handles::{AnyPolicy, AnyStrategy, Player, Same, Seats, downcast};
pub use self::rules::{Builder, EachGame, GameRules, Rules, Simulator, Strategies};
pub use self::solutions::Solutions;
pub use self::solver::{BestPlay, Evaluator, Solver};
pub use self::state::{Assumption, GameState, Narrator, Observable, Playable, Situation, Solo, Voice};
pub use self::toml::{TomlTable, TomlValue, parse as parse_toml};
use crate::{Error, Key, Setting, Value, message};

/// Every family.
pub static FAMILIES: &[&Family] = &[
    &tiles::FAMILY,
    &jeopardy::FAMILY,
    &scorecard::FAMILY,
    #[cfg(feature = "script")]
    &scripted::FAMILY,
];

/// What must be known of a family before any of its games is in hand: its flags, its files and its names.
#[derive(Debug)]
pub struct Family {
    /// Such as `Tile games`.
    pub title: &'static str,
    /// Its games, as a sentence names them.
    pub games: &'static str,
    /// The rules that take a single value.
    pub settings: &'static [Setting],
    /// The other keys of its game files, each with the setting whose place it takes.
    pub lists: &'static [(&'static str, Option<&'static str>)],
    /// Completes "this key is for …", in a game file of another family.
    pub game_files: &'static str,
    /// The options of a request that it takes, of those that not every family does.
    pub options: &'static [&'static str],
    /// What describes a position to `advise`.
    pub position: &'static [PositionKey],
    /// In the order in which they are listed.
    pub strategies: &'static [BuiltIn],
    /// The files that can be strategies, as the end of a list names them.
    pub strategy_files: &'static str,
    /// The function that a user's strategy must have, and one that it may have.
    pub functions: [&'static Function; 2],
    /// The rules that a game file starts from, if its `base`, or the lack of one, is of this family.
    pub base: Base,
    /// The rules of a game with this name and this text, if its games are programs.
    pub program: Option<Program>,
}

type Program = fn(&str, &[u8]) -> Arc<dyn Builder>;
type Base = fn(Option<&str>, &TomlTable) -> Option<Arc<dyn Builder>>;

/// One of the values that describe a position. Of families that share a key, the first gives its help.
#[derive(Debug)]
pub struct PositionKey {
    pub key: &'static str,
    pub form: Form,
    pub help: &'static str,
}

/// How a value is typed after its flag, with what stands for it in the help.
#[derive(Debug)]
pub enum Form {
    One(&'static str),
    Several(&'static str),
    Truth,
}

impl Family {
    /// The families that have a rule or take an option with this key.
    pub fn with_key(key: &str) -> impl Iterator<Item = &'static Self> {
        let has_rule = move |family: &Self| family.settings.iter().any(|setting| setting.key == key);
        FAMILIES.iter().copied().filter(move |family| family.takes(key) || has_rule(family))
    }

    /// Whether its requests take an option that not every family has, such as `opponent` or `rank_by`.
    pub fn takes(&self, option: &str) -> bool {
        self.options.contains(&option) || self.position.iter().any(|it| it.key == option)
    }

    /// Refuses `what`, such as a policy table, since positions are too many to be listed.
    pub fn too_many_positions(&self, what: &str) -> Error {
        let games = self.title.to_lowercase();
        if self.program.is_some() {
            let fact = format!("{games} cannot have {what}. For the value of each position, use `sim solve` with ");
            return Error::setting(message!(
                "{fact}",
                Key::Option("values"),
                "; a strategy of your own is a .py or .rhai file"
            ));
        }
        let main = self.functions[0].signature();
        Error::setting(format!(
            "{games} have too many positions for {what}. For the best move in any position, use `sim advise`; for \
             a strategy of your own, write `{main}` in a .py or .rhai file"
        ))
    }

    /// Each setting that has a value, with that.
    fn values(&self, get: impl Fn(&str) -> Option<Value>) -> Vec<(Setting, Value)> {
        self.settings.iter().filter_map(|&setting| Some((setting, get(setting.key)?))).collect()
    }
}

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.title == other.title
    }
}

/// Names in a list that owns them.
fn owned<const N: usize>(names: [&str; N]) -> [String; N] {
    names.map(String::from)
}

/// What the faces of a numbered die are called.
fn numbered_faces(die: sim_engine::Die) -> Vec<String> {
    (1..=die.sides()).map(|face| face.to_string()).collect()
}

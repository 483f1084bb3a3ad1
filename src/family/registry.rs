//! The list of the families. A new one adds a line to each of the three lists here.

use std::fmt;
use std::sync::Arc;

use super::{Builder, Family, Stock};
use crate::guest::Function;
use crate::load::TomlTable;
use crate::{Fault, Measure, Setting, Value, jeopardy, scorecard, tiles};

/// The checked rules of a game of any family.
#[derive(Clone, Debug)]
pub enum AnyRules {
    Tiles(Arc<tiles::Rules>),
    Jeopardy(Arc<jeopardy::Rules>),
    Scorecard(Arc<scorecard::Rules>),
}

/// Evaluates an expression that is generic over [`Family`], with the rules that an [`AnyRules`] holds.
macro_rules! with_rules {
    ($any:expr, |$rules:ident| $body:expr) => {
        $crate::family::with_rules!(@ $any, $rules, $body, Tiles, Jeopardy, Scorecard)
    };
    (@ $any:expr, $rules:ident, $body:expr, $($variant:ident),*) => {
        match &$any {
            $($crate::family::AnyRules::$variant(rules) => {
                let $rules = &**rules;
                $body
            })*
        }
    };
}
pub(crate) use with_rules;

impl Kind {
    /// Every family.
    pub const ALL: &[&Self] = &[tiles::Rules::KIND, jeopardy::Rules::KIND, scorecard::Rules::KIND];

    /// The families that have a rule or take an option with this key.
    pub fn with_key(key: &str) -> impl Iterator<Item = &'static Self> {
        let has = move |kind: &&Self| kind.takes(key) || kind.settings.iter().any(|setting| setting.key == key);
        Self::ALL.iter().copied().filter(has)
    }

    /// Whether its requests take an option that not every family has, such as `opponent` or `rank_by`.
    pub fn takes(&self, option: &str) -> bool {
        self.options.contains(&option)
    }

    /// 1 where more of this measure is better, and -1 where less is.
    pub(crate) fn direction(&self, measure: Measure) -> f64 {
        let is_cost = measure == Measure::MeanTurns || measure == Measure::MeanScore && !self.prefers_high_scores;
        if is_cost { -1.0 } else { 1.0 }
    }

    /// Refuses `what`, such as a policy table, where positions are too many to be listed.
    pub(crate) fn check_listable(&self, what: &str) -> Result<(), Fault> {
        if self.asks_as_it_plays { Err(self.unlistable(what)) } else { Ok(()) }
    }

    pub(super) fn unlistable(&self, what: &str) -> Fault {
        let games = self.title.to_lowercase();
        let main = self.functions[0].signature();
        Fault::setting(format!(
            "{games} have too many positions for {what}. For the best move in any position, use `sim advise`; for \
             a strategy of your own, write `{main}` in a .py or .rhai file"
        ))
    }
}

/// A family of games, as far as that can be told without one of its games in hand.
#[derive(Debug)]
#[non_exhaustive]
pub struct Kind {
    /// Such as `Tile games`.
    pub title: &'static str,
    /// Its games, as a sentence names them.
    pub games: &'static str,
    /// The rules that take a single value.
    pub settings: &'static [Setting],
    /// The function that a user's strategy must have, and one that it may have.
    pub functions: [&'static Function; 2],
    /// The other keys of its game files, each with the setting whose place it takes.
    pub(crate) lists: &'static [(&'static str, Option<&'static str>)],
    /// Completes "this key is for …", in a game file of another family.
    pub(crate) files: &'static str,
    pub(crate) options: &'static [&'static str],
    /// What a game's length is counted in.
    pub(crate) turns: &'static str,
    /// A well-known game to set beside another for scale, and one to set beside that.
    pub(crate) known: [&'static str; 2],
    pub(crate) prefers_high_scores: bool,
    /// Whether a user's strategy is asked as the games go, since there are too many positions to ask them all.
    pub(crate) asks_as_it_plays: bool,
    pub(crate) strategies: fn() -> Vec<Stock>,
    /// The rules that a game file starts from, if its `base`, or the lack of one, is of this family.
    pub(crate) base: Base,
}

type Base = fn(Option<&str>, &TomlTable) -> Option<Arc<dyn Builder>>;

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.title == other.title
    }
}

impl Eq for Kind {}

impl AnyRules {
    pub fn get(&self, key: &str) -> Option<Value> {
        with_rules!(self, |rules| Family::get(rules, key))
    }

    pub fn players(&self) -> usize {
        with_rules!(self, |rules| Family::players(rules))
    }
}

impl fmt::Display for AnyRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_rules!(self, |rules| rules.fmt(f))
    }
}

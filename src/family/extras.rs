//! What only some families can do. A study asks [`GameRules`](super::GameRules) for each.

use std::sync::Arc;

use sim_engine::{Columns, Holes, Remark};

use super::{AnyPolicy, AnyStrategy, BestPlay, Player, Seats};
use crate::model::{Card, Exact, HeadStarts, RollPastGoal, Statistics, StrategyMap};
use crate::{Aim, Result, RowSink, Run, Watcher};

/// Policy tables.
pub trait Tables {
    fn read_table(&self, bytes: &[u8], columns: &Columns) -> Result<ReadTable>;

    fn write_table(&self, strategy: &AnyStrategy, out: &mut dyn RowSink) -> Result<()>;
}

/// A policy table that has been read.
pub struct ReadTable {
    pub strategy: AnyStrategy,
    pub remarks: Vec<Remark>,
    /// Lets a fallback play where it has no row. With none, only the count of holes means anything.
    pub fill: Box<Fill>,
}

type Fill = dyn Fn(Option<&AnyStrategy>) -> Result<Filled>;

pub struct Filled {
    pub strategy: AnyStrategy,
    pub policy: AnyPolicy,
    pub holes: Holes,
}

/// Strategies that a person can remember.
pub trait Cards {
    /// The greatest size of a card, if it has a size.
    fn most_size(&self) -> Option<u32> {
        None
    }

    fn search_card(&self, search: CardSearch) -> Result<(Card, AnyPolicy)>;

    /// The built-in strategies of which the best is shown beside a card.
    fn card_rivals(&self) -> Vec<&'static str>;
}

pub struct CardSearch<'a> {
    /// The best play against the opponent. One who plays alone has no opponent.
    pub best: &'a dyn BestPlay,
    pub opponent: Option<&'a AnyPolicy>,
    pub aim: Aim,
    pub size: u32,
    pub watcher: &'a dyn Watcher,
}

/// The best play against a known opponent.
pub trait Responder {
    fn respond(&self, opponent: &AnyPolicy, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>>;
}

/// Programs that may leave some questions to another strategy.
pub trait Fallbacks {
    fn with_fallback(&self, strategy: &AnyStrategy, fallback: &AnyStrategy) -> AnyStrategy;
}

/// A family's own count of what happens in its games.
pub trait Census {
    /// How the games go with `policy` in every seat. Close calls are told by the `best` play.
    fn statistics(&self, policy: &AnyPolicy, best: Option<&dyn BestPlay>, run: &Run) -> Result<Statistics>;
}

/// A race to a goal, in as many turns as that takes.
pub trait Race: Sync {
    /// The gains of the first turn.
    fn opening_turn(&self, policy: &AnyPolicy) -> Exact;

    /// Somewhere that its play can lead to, where a policy rolls although holding would reach the goal.
    fn roll_past_goal(&self, policy: &AnyPolicy) -> Option<RollPastGoal>;

    /// The standard deviation of a game's length, which is far quicker to find than the lengths are.
    fn length_spread(&self, seats: Seats, watcher: &dyn Watcher) -> Result<f64>;

    /// The mean length of a game between sensible players, if that is quick to find.
    fn typical_turns(&self) -> Option<f64>;

    /// The head starts that best even the seats. `solution` is given if it is the player's own play.
    fn even_seats(&self, player: &Player, solution: Option<&dyn BestPlay>, run: &Run) -> Result<HeadStarts>;

    /// `None` for a strategy that does not go by the scores and the turn total.
    fn strategy_map(&self, player: &Player) -> Result<Option<StrategyMap>>;
}

//! The best play, as the yardstick of a strategy.

use std::sync::Arc;

use super::matches::Players;
use crate::family::{AnyPolicy, BestPlay, OPTIMAL, Rules};
use crate::load::{Contender, Loader};
use crate::model::{Entry, Figure};
use crate::{Aim, Error, Figures, Key, Measure, Result, Task, message};

/// A smaller share of the figure than this is rounding.
const ROUNDING: f64 = 1e-11;

/// In nanoseconds.
const QUICK: u64 = 2_000_000_000;

/// What perfect play would have got in a strategy's place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shortfall {
    /// What is compared.
    pub measure: Measure,
    /// The exact result of the best response to the opponent, or in a game for one of perfect play.
    pub perfect: f64,
    /// How much worse the strategy's is.
    pub gap: f64,
}

impl Shortfall {
    pub(super) fn new(measure: Measure, own: f64, perfect: f64) -> Self {
        let gap = (perfect - own).abs();
        Self { measure, perfect, gap: if gap > ROUNDING * perfect.abs() { gap } else { 0.0 } }
    }

    /// It is `None` for a built-in `strategy`, whose loss is well known. So it is where the match has no exact
    /// values, or the best play is not quickly worked out.
    pub(super) fn of(
        strategy: Option<&Contender>,
        figures: &Figures<Figure>,
        Players { rules, seats: [_, opponent] }: &Players,
        loader: &Loader,
    ) -> Result<Option<Self>> {
        let is_own = |it: &Contender| !matches!(it, Contender::Named(_)) || !it.files(rules.family).is_empty();
        let is_quick = opponent.entry.is(OPTIMAL) || rules.solving_cost().is_some_and(|cost| cost <= QUICK);
        let measure = rules.facts.measure;
        let own = figures.get(&measure).and_then(|figure| figure.exact);
        let Some(own) = own.filter(|_| is_quick && strategy.is_some_and(is_own)) else { return Ok(None) };
        let best = if_possible(yardstick(rules, &opponent.entry, &opponent.policy, rules.facts.aim(), loader))?;
        best.map(|best| Ok(Self::new(measure, own, best.opening_figures()?[&measure]))).transpose()
    }
}

/// Refuses a game for three or more, in which there is no best play.
pub(super) fn check_yardstick(rules: &Rules) -> Result<()> {
    let players = rules.players();
    if rules.facts.is_solved_for_two() {
        let remedy = "what suits two also plays in a larger game";
        let reason =
            message!("the best play is known only with ", Key::Rule("players"), " 1 or 2, not {players}; {remedy}");
        return Err(Error::setting(reason));
    }
    Ok(())
}

/// The best response to the `opponent` that has this `entry`, or for one who plays alone, perfect play.
pub(super) fn yardstick(
    rules: &Rules,
    entry: &Entry,
    opponent: &AnyPolicy,
    aim: Aim,
    loader: &Loader,
) -> Result<Arc<dyn BestPlay>> {
    loader.watcher.begin(Task::Solving);
    if rules.players() == 1 || entry.is(OPTIMAL) {
        loader.perfect(rules, aim)
    } else {
        loader.response(rules, Some(opponent))
    }
}

/// A figure that nobody asked for is left out where it cannot be had.
pub(super) fn if_possible<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_stop() => Err(error),
        result => Ok(result.ok()),
    }
}

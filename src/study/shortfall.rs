//! How far a user's own strategy is from perfect.

use super::{Figure, yardstick};
use crate::jeopardy::Solution;
use crate::load::{Contender, Game, JeopardyName, Loaded, Loader};
use crate::tiles::{self, Aim};
use crate::{Error, Figures, Measure, Result};

/// A smaller share of the figure than this is rounding.
const ROUNDING: f64 = 1e-11;

/// About two seconds, in the units of [`Solution::cost`].
const QUICK: u64 = 2_000_000_000;

/// What perfect play would have got in a strategy's place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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

    fn of(figures: &Figures<Figure>, measure: Measure, perfect: f64) -> Option<Self> {
        Some(Self::new(measure, figures.get(&measure)?.exact?, perfect))
    }

    pub(super) fn of_tiles(figures: &Figures<Figure>, rules: &tiles::Rules, loader: &Loader) -> Result<Option<Self>> {
        let perfect = loader.tile_solution(rules, Aim::Mean)?.value(rules.board().open())?;
        Ok(Self::of(figures, Measure::MeanScore, perfect[&Measure::MeanScore]))
    }

    /// It is `None` where the match has no exact values, or the best play is not quickly worked out.
    pub(super) fn of_match(
        figures: &Figures<Figure>,
        opponent: &Loaded<JeopardyName>,
        loader: &Loader,
    ) -> Result<Option<Self>> {
        let is_quick = yardstick::is_at_hand(opponent)
            || Solution::cost(opponent.policy.rules()).is_some_and(|cost| cost <= QUICK);
        if figures.values().all(|figure| figure.exact.is_none()) || !is_quick {
            return Ok(None);
        }
        match yardstick::against(opponent, loader) {
            Ok(best) => Ok(Self::of(figures, best.measure(), best.figures()[&best.measure()])),
            Err(Error::Stopped) => Err(Error::Stopped),
            Err(_) => Ok(None),
        }
    }
}

/// Whether the strategy is a file or the caller's own. What a built-in one loses is well known.
pub(super) fn is_wanted(game: &Game, strategy: Option<&Contender>) -> bool {
    strategy.is_some_and(|it| !matches!(it, Contender::Named(_)) || !it.files(game.family()).is_empty())
}

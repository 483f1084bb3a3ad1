//! The object of `sim GAME` and `sim solve`.

use serde::{Serialize, Serializer};

use super::{About, FigureKeys, Pairs};
use crate::model::{BoxFigures, Figure, Sampling, keys};
use crate::report::scores;
use crate::study::{Solved, Summary};
use crate::{Distribution, Figures};

keys! {
    struct SummaryKeys<'a> {
        ..about: About<'a>,
        ..sampling: Option<Sampling>,
        ..figures: &'a Figures<Figure>,
        gap_to_perfect?: Figure,
        seats?: &'a [Figure],
        clear_fraction?: String,
        best_game?: u64,
        turn_quantiles?: Pairs<'a, i64>,
        score_spread?: FigureKeys,
        score_quantiles?: Pairs<'a, i64>,
        boxes?: &'a [BoxFigures],
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (frequencies, exact) = (self.counts.as_ref().map(Distribution::frequencies), self.exact.as_ref().ok());
        let spread = frequencies.as_ref().filter(|scores| scores.iter().next().is_some()).map(Distribution::spread);
        let details = &self.details;
        let exact_spread = details.spread.or(exact.map(Distribution::spread));
        let keys = SummaryKeys {
            about: About::new(&self.setup, Some(&self.strategy), self.opponent.as_ref()),
            sampling: self.sampling,
            figures: &self.figures,
            gap_to_perfect: self.shortfall.map(|shortfall| Figure::exactly(shortfall.gap)),
            seats: Some(&details.seats[..]).filter(|seats| !seats.is_empty()),
            clear_fraction: details.clear_fraction.map(|(numerator, denominator)| format!("{numerator}/{denominator}")),
            best_game: details.best_game,
            turn_quantiles: details.turns.as_ref().and_then(|turns| quantiles(&turns.frequencies())),
            score_spread: spread.or(exact_spread).map(|_| FigureKeys::new(spread, None, exact_spread)),
            score_quantiles: frequencies.as_ref().or(exact).and_then(quantiles),
            boxes: Some(&details.boxes[..]).filter(|boxes| !boxes.is_empty()),
        };

        keys.serialize(out)
    }
}

impl Serialize for Solved {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.summary.serialize(out)
    }
}

pub(super) fn quantiles(values: &Distribution<f64>) -> Option<Pairs<'static, i64>> {
    scores::quantiles(values).into_iter().map(|(key, _, value)| Some((key, value?))).collect::<Option<_>>().map(Pairs)
}

//! The object of `sim GAME` and `sim solve`.

use serde::{Serialize, Serializer};

use super::{About, FigureKeys, Pairs, keys};
use crate::report::scores;
use crate::study::{Figure, Sampling, Solved, Subject, Summary};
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
        turn_quantiles?: Pairs<i64>,
        score_spread?: FigureKeys,
        score_quantiles?: Pairs<i64>,
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (frequencies, exact) = (self.counts.as_ref().map(Distribution::frequencies), self.exact.as_ref().ok());
        let spread = frequencies.as_ref().filter(|scores| scores.iter().next().is_some()).map(Distribution::spread);
        let has_spread = spread.is_some() || exact.is_some();
        let mut keys = SummaryKeys {
            about: About::new(&self.setup, Some(&self.strategy), self.opponent.as_ref()),
            sampling: self.sampling,
            figures: &self.figures,
            gap_to_perfect: self.shortfall.map(|shortfall| Figure::exactly(shortfall.gap)),
            seats: None,
            clear_fraction: None,
            best_game: None,
            turn_quantiles: None,
            score_spread: has_spread.then(|| FigureKeys::new(spread, None, exact.map(Distribution::spread))),
            score_quantiles: frequencies.as_ref().or(exact).and_then(quantiles),
        };
        match &self.subject {
            Subject::Tiles { clear_fraction, best_game } => {
                keys.clear_fraction =
                    clear_fraction.map(|(numerator, denominator)| format!("{numerator}/{denominator}"));
                keys.best_game = *best_game;
            }
            Subject::Match { turns, seats } => {
                keys.turn_quantiles = turns.as_ref().and_then(|it| quantiles(&it.frequencies()));
                keys.seats = (!seats.is_empty()).then_some(seats);
            }
            Subject::Turn => {}
        }
        keys.serialize(out)
    }
}

impl Serialize for Solved {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.summary.serialize(out)
    }
}

fn quantiles(values: &Distribution<f64>) -> Option<Pairs<i64>> {
    scores::quantiles(values).into_iter().map(|(key, _, value)| Some((key, value?))).collect::<Option<_>>().map(Pairs)
}

//! The object of `sim compare`.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::{About, FigureKeys};
use crate::model::{Figure, Sampling, keys};
use crate::report::Report;
use crate::study::{Ranking, worst_match};
use crate::{Figures, Measure};

keys! {
    struct RankingKeys<'a> {
        ..about: About<'a>,
        ..sampling: Option<Sampling>,
        ranked_by: Measure,
        rows: Vec<StandingKeys<'a>>,
        pairings?: Vec<PairingKeys<'a>>,
        unbeaten?: Vec<&'a str>,
        skipped?: Vec<SkippedKeys<'a>>,
        verdict: String,
    }
}

keys! {
    struct StandingKeys<'a> {
        strategy: &'a str,
        ..figures: &'a Figures<Figure>,
        gap: FigureKeys,
        gap_is_real?: bool,
        worst_opponent?: &'a str,
        identical_to?: &'a str,
        against_optimal?: Figure,
        outscores?: Figure,
    }
}

keys! {
    struct SkippedKeys<'a> {
        path: Cow<'a, str>,
        error: String,
    }
}

keys! {
    struct PairingKeys<'a> {
        strategy: &'a str,
        opponent: &'a str,
        ..figures: &'a Figures<Figure>,
    }
}

impl Serialize for Ranking {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (order, rates) = (self.order(), self.head_to_head());
        let rows = order.iter().map(|&place| {
            let (gap, twin) = (self.gap(place, order[0]), self.rows[place].twin);
            let worst = rates.as_ref().and_then(|rates| worst_match(&rates[place]));
            let exact_gap = self.exact_gap(place, order[0]);
            StandingKeys {
                strategy: self.label(place),
                figures: &self.rows[place].figures,
                gap: FigureKeys::new(gap.map(|gap| gap.value), gap.and_then(|gap| gap.interval), exact_gap),
                gap_is_real: gap.map(|gap| gap.is_real()),
                worst_opponent: worst.map(|(opponent, _)| self.label(opponent)),
                identical_to: (twin != place).then(|| self.label(twin)),
                against_optimal: self.against_optimal(place),
                outscores: self.outscores(place, order[0]),
            }
        });
        let pairings = self.pairings.iter().map(|(pairing, [figures, _])| {
            let [strategy, opponent] = pairing.seats.map(|place| self.label(place));
            PairingKeys { strategy, opponent, figures }
        });
        let keys = RankingKeys {
            about: About::new(&self.setup, None, self.opponent.as_ref()),
            sampling: self.sampling,
            ranked_by: self.measure,
            rows: rows.collect(),
            pairings: rates.is_some().then(|| pairings.collect()),
            unbeaten: rates.as_ref().map(|rates| self.unbeaten(rates).into_iter().map(|it| self.label(it)).collect()),
            skipped: self.skipped.as_ref().map(|files| {
                files
                    .iter()
                    .map(|file| SkippedKeys { path: file.path.to_string_lossy(), error: file.in_flags() })
                    .collect()
            }),
            verdict: self.verdict(),
        };
        keys.serialize(out)
    }
}

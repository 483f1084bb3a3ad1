//! The object of `sim balance`.

use serde::{Serialize, Serializer};

use super::summary::quantiles;
use super::{About, Pairs, keys};
use crate::Figures;
use crate::study::{Balanced, Figure, Sampling};

keys! {
    struct BalanceKeys<'a> {
        ..about: About<'a>,
        ..sampling: Sampling,
        seats?: &'a [Figure],
        ..figures: &'a Figures<Figure>,
        round_quantiles?: Pairs<i64>,
        score_quantiles?: Pairs<i64>,
        ladder: Vec<RungKeys<'a>>,
        head_starts?: HeadStartKeys<'a>,
        for_scale?: &'a Balanced,
        verdict: String,
    }
}

keys! {
    struct RungKeys<'a> {
        strategy: &'a str,
        ..result: Figures<Figure>,
    }
}

keys! {
    struct HeadStartKeys<'a> {
        points: &'a [u32],
        seats: &'a [Figure],
    }
}

impl Serialize for Balanced {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let ladder = self.ladder.iter();
        let keys = BalanceKeys {
            about: About::new(&self.setup, Some(&self.strategy), None),
            sampling: self.sampling,
            seats: Some(&self.seats[..]).filter(|seats| !seats.is_empty()),
            figures: &self.figures,
            round_quantiles: quantiles(&self.rounds),
            score_quantiles: self.scores.as_ref().and_then(quantiles),
            ladder: ladder
                .map(|it| RungKeys { strategy: &it.strategy.label, result: [(self.measure, it.result)].into() })
                .collect(),
            head_starts: self.head_starts.as_ref().map(|it| HeadStartKeys { points: &it.points, seats: &it.seats }),
            for_scale: self.known.as_deref(),
            verdict: self.verdict(),
        };
        keys.serialize(out)
    }
}

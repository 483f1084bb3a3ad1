//! The object of `sim balance`.

use serde::{Serialize, Serializer};

use super::summary::quantiles;
use super::{About, Pairs};
use crate::Figures;
use crate::model::{Figure, Sampling, keys};
use crate::report::Report;
use crate::study::Balanced;

keys! {
    struct BalanceKeys<'a> {
        ..about: About<'a>,
        ..sampling: Sampling,
        seats?: &'a [Figure],
        ..figures: &'a Figures<Figure>,
        round_quantiles?: Pairs<'a, i64>,
        score_quantiles?: Pairs<'a, i64>,
        ladder: Vec<RungKeys<'a>>,
        head_starts?: HeadStartKeys<'a>,
        for_scale?: Box<BalanceKeys<'a>>,
        verdict?: String,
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

impl<'a> BalanceKeys<'a> {
    /// It has no verdict, since the game that is shown for scale is only partly studied.
    fn of(balanced: &'a Balanced) -> Self {
        let Balanced { setup, strategy, seats, measure, ladder, head_starts, .. } = balanced;
        let rungs = ladder.iter();
        Self {
            about: About::new(setup, Some(strategy), None),
            sampling: balanced.sampling,
            seats: Some(&seats[..]).filter(|seats| !seats.is_empty()),
            figures: &balanced.figures,
            round_quantiles: quantiles(&balanced.rounds),
            score_quantiles: balanced.scores.as_ref().and_then(quantiles),
            ladder: rungs
                .map(|it| RungKeys { strategy: &it.strategy.label, result: [(*measure, it.result)].into() })
                .collect(),
            head_starts: head_starts.as_ref().map(|it| HeadStartKeys { points: &it.points, seats: &it.seats }),
            for_scale: balanced.known.as_deref().map(|known| Box::new(Self::of(known))),
            verdict: None,
        }
    }
}

impl Serialize for Balanced {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        BalanceKeys { verdict: Some(self.verdict()), ..BalanceKeys::of(self) }.serialize(out)
    }
}

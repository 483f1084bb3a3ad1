//! The object of `sim review`.

use serde::{Serialize, Serializer};

use super::{About, Pairs};
use crate::model::{Figure, Finding, Sampling, keys};
use crate::report::review;
use crate::study::Reviewed;
use crate::{Cell, Measure};

/// The CSV has them all.
const MOST_POSITIONS: usize = 1000;

keys! {
    struct ReviewKeys<'a> {
        ..about: About<'a>,
        ..sampling: Option<Sampling>,
        ranked_by: Measure,
        ..result: Pairs<'a, Figure>,
        yardstick: Figure,
        gap: Figure,
        exploitability?: Figure,
        findings: Vec<FindingKeys<'a>>,
        positions_in_all?: usize,
        positions: Vec<Pairs<'a, Cell>>,
    }
}

keys! {
    struct FindingKeys<'a> {
        finding: &'a str,
        loss: f64,
        example?: Pairs<'a, Cell>,
    }
}

impl Serialize for Reviewed {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let columns = review::columns(self);
        let position = |loss| Pairs(columns.iter().copied().zip(review::row(loss)).collect());
        let sample = self.sample.as_ref();
        let [result, gap] = review::figures(self);
        let example = |it: &Finding| sample.map(|_| position(it.example.clone()));
        let keys = ReviewKeys {
            about: About::new(&self.setup, Some(&self.strategy), self.opponent.as_ref()),
            sampling: sample.map(|sample| sample.sampling),
            ranked_by: self.measure,
            result: Pairs(vec![(self.measure.key(), result)]),
            yardstick: Figure::exactly(self.yardstick),
            gap,
            exploitability: self.exploitability.map(Figure::exactly),
            findings: self
                .losses
                .findings
                .iter()
                .map(|it| FindingKeys { finding: &it.words, loss: it.loss, example: example(it) })
                .collect(),
            positions_in_all: sample.is_none().then_some(self.losses.positions.len),
            positions: self.losses.positions.iter().take(MOST_POSITIONS).map(position).collect(),
        };
        keys.serialize(out)
    }
}

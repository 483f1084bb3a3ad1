//! The object of `sim review`.

use serde::{Serialize, Serializer};

use super::{About, Pairs, keys};
use crate::Measure;
use crate::report::{Cell, review};
use crate::study::{Figure, Finding, Reviewed, Sampling};

/// The CSV has them all.
const MOST_POSITIONS: usize = 1000;

keys! {
    struct ReviewKeys<'a> {
        ..about: About<'a>,
        ..sampling: Option<Sampling>,
        ranked_by: Measure,
        ..result: Pairs<Figure>,
        yardstick: Figure,
        gap: Figure,
        exploitability?: Figure,
        findings: Vec<FindingKeys<'a>>,
        positions_in_all?: usize,
        positions: Vec<Pairs<Cell>>,
    }
}

keys! {
    struct FindingKeys<'a> {
        finding: &'a str,
        loss: f64,
        example?: Pairs<Cell>,
    }
}

impl Serialize for Reviewed {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let columns = review::columns(self);
        let position = |loss: &_| Pairs(columns.iter().copied().zip(review::row(self, loss)).collect());
        let sample = self.sample.as_ref();
        let [result, gap] = review::figures(self);
        let example = |it: &Finding| sample.map(|_| position(&it.worst));
        let keys = ReviewKeys {
            about: About::new(&self.setup, Some(&self.strategy), self.opponent.as_ref()),
            sampling: sample.map(|sample| sample.sampling),
            ranked_by: self.measure,
            result: Pairs(vec![(self.measure.key(), result)]),
            yardstick: Figure::exactly(self.yardstick),
            gap,
            exploitability: self.exploitability.map(Figure::exactly),
            findings: self
                .findings
                .iter()
                .map(|it| FindingKeys { finding: &it.words, loss: it.loss, example: example(it) })
                .collect(),
            positions_in_all: sample.is_none().then_some(self.losses.len()),
            positions: self.losses.iter().take(MOST_POSITIONS).map(position).collect(),
        };
        keys.serialize(out)
    }
}

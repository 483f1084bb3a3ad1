//! The object of `sim sweep`.

use serde::{Serialize, Serializer};

use super::{About, Pairs};
use crate::model::{Figure, Sampling, keys};
use crate::report::Report;
use crate::report::sweep::{Statistic, typed};
use crate::study::{Point, Swept};

keys! {
    struct SweepKeys<'a> {
        ..about: About<'a>,
        ranked_by: &'a str,
        rows: Vec<RowKeys<'a>>,
        best?: Values<'a>,
        verdict: String,
    }
}

keys! {
    struct RowKeys<'a> {
        values: Values<'a>,
        error?: String,
        rules?: &'a String,
        ..sampling: Option<Sampling>,
        ..figures: Pairs<'a, Figure>,
        seats?: &'a [Figure],
    }
}

/// Each variable's value at a point, by its name.
struct Values<'a>(&'a Swept, &'a Point);

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(
            self.0.variables.iter().map(|variable| &variable.name).zip(self.1.values.iter().map(|value| typed(value))),
        )
    }
}

impl Serialize for Swept {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let rows = self.points.iter().map(|point| RowKeys {
            values: Values(self, point),
            error: point.failure(),
            rules: point.rules.as_ref(),
            sampling: point.sampling,
            figures: Pairs(Statistic::all(point).map(|(statistic, figure)| (statistic.key(), figure)).collect()),
            seats: Some(&point.seats[..]).filter(|seats| !seats.is_empty()),
        });
        let keys = SweepKeys {
            about: About::new(&self.setup, Some(&self.strategy), self.opponent.as_ref()),
            ranked_by: Statistic::deciding(self).key(),
            rows: rows.collect(),
            best: self.best().map(|point| Values(self, point)),
            verdict: self.verdict(),
        };
        keys.serialize(out)
    }
}

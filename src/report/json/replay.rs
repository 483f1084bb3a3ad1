//! The object of `sim replay`.

use serde::{Serialize, Serializer};

use super::{About, Pairs, keys};
use crate::report::{Cell, log};
use crate::study::Replayed;

keys! {
    struct ReplayKeys<'a> {
        ..about: About<'a>,
        seed: u64,
        number: u64,
        ..log: Pairs<Cell>,
    }
}

impl Serialize for Replayed {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let log = log::columns(&self.end).iter().copied().zip(log::row(self.number, &self.end));
        let keys = ReplayKeys {
            about: About::new(&self.setup, Some(&self.strategy), self.opponent.as_ref()),
            seed: self.seed,
            number: self.number,
            // The log's `game` is the `number`.
            log: Pairs(log.skip(1).collect()),
        };
        keys.serialize(out)
    }
}

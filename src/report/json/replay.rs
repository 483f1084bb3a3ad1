//! The object of `sim replay`.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::{About, Pairs};
use crate::model::keys;
use crate::report::log;
use crate::study::{InPlay, Replayed};
use crate::{Cell, Error};

keys! {
    struct ReplayKeys<'a> {
        ..about: About<'a>,
        seed: u64,
        number: u64,
        ..log: Pairs<'a, Cell>,
        events: Events<'a>,
    }
}

impl Serialize for Replayed {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // The log's `game` is the `number`.
        let log = log::columns(&self.end).into_iter().zip(log::row(self.number, &self.end)).skip(1);
        let keys = ReplayKeys {
            about: About::new(&self.setup, Some(&self.strategy), self.opponent.as_ref()),
            seed: self.seed,
            number: self.number,
            log: Pairs(log.filter(|(_, cell)| *cell != Cell::Empty).collect()),
            events: Events(&self.start),
        };
        keys.serialize(out)
    }
}

/// They are written as the game is played again, and never held all at once.
struct Events<'a>(&'a InPlay);

impl Serialize for Events<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut events = out.serialize_seq(None)?;
        let mut failure = None;
        let played = self.0.clone().play_out(&mut |game| {
            failure = game.records().iter().try_for_each(|record| events.serialize_element(record)).err();
            if failure.is_some() { Err(Error::Stopped) } else { Ok(()) }
        });
        played.map_err(|error| failure.unwrap_or_else(|| serde::ser::Error::custom(error)))?;
        events.end()
    }
}

//! The score sheet of a race: what each turn has gained.

use serde::Serialize;
use sim::internal::Record;
use tsify::Tsify;

use crate::failure::Failure;

#[derive(Serialize, Tsify)]
pub struct Sheet {
    /// Each seat's score before the first entry.
    before: Vec<i64>,
    entries: Vec<Entry>,
    #[serde(skip)]
    is_wiping: bool,
}

#[derive(Serialize, Tsify)]
struct Entry {
    seat: usize,
    gain: i64,
    is_wipe: bool,
}

impl Sheet {
    pub fn new(before: Vec<i64>) -> Self {
        Self { before, entries: Vec::new(), is_wiping: false }
    }

    /// Hears of an event of the player in this `seat`, with the scores on each side of it.
    pub fn note(&mut self, record: &Record, seat: usize, before: &[i64], after: &[i64]) {
        let is_wipe = std::mem::replace(&mut self.is_wiping, record.effect == Some("wipe"));
        if record.event == "end" {
            self.entries.push(Entry { seat, gain: after[seat] - before[seat], is_wipe });
        }
    }

    /// Gives an entry another gain. It returns its seat, and what that does to the score now.
    pub fn rewrite(&mut self, place: usize, gain: i64) -> Result<(usize, i64), Failure> {
        let Some([entry, later @ ..]) = self.entries.get_mut(place..) else {
            return Err(Failure::plain("the sheet has no such entry"));
        };
        let change = gain - entry.gain;
        *entry = Entry { gain, is_wipe: false, ..*entry };
        match later.iter_mut().find(|it| it.seat == entry.seat && it.is_wipe) {
            Some(wipe) => {
                wipe.gain -= change;
                Ok((entry.seat, 0))
            }
            None => Ok((entry.seat, change)),
        }
    }
}

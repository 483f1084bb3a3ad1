//! The gains of every turn of a playbook, worked out once for all the matches that it plays.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::gains::{Gains, Walker};
use super::playbook::{Places, Playbook};
use crate::jeopardy::rules::{Detail, Layout, Limits, Spot};
use crate::run::map_range_with;

/// About 250 MB. Any turns beyond that are worked out whenever they are needed.
const MOST_CHANCES: usize = 16_000_000;

const UNKNOWN: u32 = u32::MAX;

#[derive(Debug)]
pub(crate) struct Ledger {
    places: Places,
    gains: Vec<Arc<Gains>>,
    chances: usize,
}

impl Ledger {
    pub fn blank(layout: Layout) -> Self {
        Self { places: Places::filled(layout, UNKNOWN), gains: Vec::new(), chances: 0 }
    }

    /// Keeps gains that are known already, while there is room.
    pub fn note(&mut self, spot: Spot, gains: &Arc<Gains>) {
        if self.chances <= MOST_CHANCES {
            self.places.set(spot, self.gains.len() as u32);
            self.gains.push(gains.clone());
            self.chances += gains.chances.len();
        }
    }

    pub fn new(book: &Playbook) -> Self {
        let grid = book.rules.grid;
        let layout = grid.layout(if book.turns.layout.sizes[1] > 1 { Detail::Both } else { Detail::Mine });
        let mut ledger = Self::blank(layout);

        // Spots come by falling need, so each plan is first met in its widest turn. Most plans hold long
        // before the goal, and then narrower turns have the same gains.
        let kind = |spot: Spot| (book.place(spot), book.limits(spot).least, spot.reply);
        let widest = ledger.add(book, layout.spots(grid), kind);
        for spot in layout.spots(grid) {
            let Some(&(first, place)) = widest.get(&kind(spot)) else { continue };
            let (gains, most) = (&ledger.gains[place as usize], book.limits(spot).most);
            let holds_early = !gains.lossy && gains.highest < most;
            if holds_early || book.limits(first).most == most {
                ledger.places.set(spot, place);
            }
        }

        let rest: Vec<Spot> = layout.spots(grid).filter(|&spot| ledger.places.at(spot) == UNKNOWN).collect();
        let kind = |spot: Spot| (book.place(spot), book.limits(spot));
        let narrow = ledger.add(book, rest.iter().copied(), kind);
        rest.iter().for_each(|&spot| ledger.places.set(spot, narrow.get(&kind(spot)).map_or(UNKNOWN, |it| it.1)));
        ledger
    }

    /// Works out the first turn of each kind, while there is room. Returns it, with its place.
    fn add<K: Eq + std::hash::Hash>(
        &mut self,
        book: &Playbook,
        spots: impl Iterator<Item = Spot>,
        kind: impl Fn(Spot) -> K,
    ) -> FxHashMap<K, (Spot, u32)> {
        let (mut found, mut firsts) = (FxHashMap::default(), Vec::new());
        for spot in spots {
            found.entry(kind(spot)).or_insert_with(|| {
                firsts.push(spot);
                (spot, (self.gains.len() + firsts.len() - 1) as u32)
            });
        }
        for slice in firsts.chunks(1024) {
            if self.chances > MOST_CHANCES {
                break;
            }
            let before = self.gains.len();
            let walker = || Walker::new(&book.rules);
            self.gains
                .extend(map_range_with(slice.len(), walker, |walker, at| book.gains(slice[at], walker).clone().into()));
            self.chances += self.gains[before..].iter().map(|gains| gains.chances.len()).sum::<usize>();
        }
        found.retain(|_, (_, place)| (*place as usize) < self.gains.len());
        found
    }

    /// The gains of a turn that is no reply.
    #[inline]
    pub fn at<'a>(&'a self, book: &Playbook, spot: Spot) -> Cow<'a, Gains> {
        let known = self.gains.get(self.places.at(spot) as usize).map(Arc::as_ref);
        known.map_or_else(|| Cow::Owned(book.gains(spot, &mut Walker::new(&book.rules)).clone()), Cow::Borrowed)
    }
}

/// The gains of a playbook's replies, which mostly follow from the lead alone.
pub(crate) struct ReplyLedger<'a> {
    book: &'a Playbook,
    walker: Walker,
    known: FxHashMap<(u32, Limits), Gains>,
}

impl<'a> ReplyLedger<'a> {
    pub fn new(book: &'a Playbook) -> Self {
        Self { book, walker: Walker::new(&book.rules), known: FxHashMap::default() }
    }

    pub fn at(&mut self, spot: Spot) -> &Gains {
        let kind = (self.book.place(spot), self.book.limits(spot));
        self.known.entry(kind).or_insert_with(|| self.book.gains(spot, &mut self.walker).clone())
    }
}

impl Playbook {
    pub(crate) fn gains<'w>(&self, spot: Spot, walker: &'w mut Walker) -> &'w Gains {
        walker.follow(self.plan(spot), self.limits(spot), self.rules.grid.need(spot))
    }
}

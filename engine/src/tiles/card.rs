//! A strategy that a person can remember, and the search for a good one.
//!
//! The search climbs from a few cards that play as the simple strategies do. It changes one number
//! at a time, or all those from some tile up, and rates every card exactly. Nothing in it is random.

use std::cmp::Reverse;

use super::strategy::take;
use super::throw::Candidate;
use super::{Pick, Rules, Strategy, Tiles};
use crate::run::map;
use crate::{Aim, Answer, Error, Result, Watcher};

/// The search raises no number past this.
const SMALL: u32 = 30;

/// What it tries adding to one number.
const STEPS: [i32; 10] = [-1, 1, -2, 2, -3, 3, -5, 5, -8, 8];

/// On a larger board, rating a card takes so long that only the best start is climbed from.
const MOST_TILES_FOR_EVERY_START: u8 = 12;

/// A smaller share of the loss than this may be rounding.
const ROUNDING: f64 = 1e-12;

/// A whole number for each tile. It takes the move whose numbers add up highest, and in a tie
/// plays as [`Greedy`](super::Greedy).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    weights: Vec<u32>,
}

impl Card {
    /// The card with these numbers, from tile 1 up. Further tiles count 0.
    pub fn new(weights: impl IntoIterator<Item = u32>) -> Self {
        Self { weights: weights.into_iter().collect() }
    }

    /// The best card that the search finds, which is the same on every run. It is not proved best.
    pub fn search(rules: &Rules, aim: Aim, watcher: &dyn Watcher) -> Result<Self> {
        let search = Search { rules, aim, watcher };
        let by_tile = |weight: fn(u32) -> u32| Self::new((1..=rules.board().size().into()).map(weight));
        // Greedy-sum, as many tiles as can be, highest-tile, and two slopes that leave room to move.
        let starts =
            [by_tile(|_| 0), by_tile(|_| 1), Self::highest_tile(rules), by_tile(|n| n + 4), by_tile(|n| n * n / 6)];
        let mut starts = search.rate_all(starts.into())?;
        if rules.board().size() > MOST_TILES_FOR_EVERY_START {
            starts = best(starts).into_iter().collect();
        }
        let (total, mut peaks) = (starts.len() as u64, Vec::new());
        for (start, done) in starts.into_iter().zip(1..) {
            peaks.push(search.climb(start)?);
            watcher.progress(done, total);
        }
        Ok(best(peaks).expect("there is a start").card)
    }

    /// The numbers, from tile 1 up.
    pub fn weights(&self) -> &[u32] {
        &self.weights
    }

    fn worth(&self, tiles: Tiles) -> u64 {
        tiles.iter().filter_map(|tile| self.weights.get(usize::from(tile) - 1)).map(|&it| u64::from(it)).sum()
    }

    /// The card with the least numbers that plays as highest-tile. That strategy settles a choice
    /// by the highest tile that two moves do not share, so each number follows from those below it.
    fn highest_tile(rules: &Rules) -> Self {
        let mut contests = Vec::new();
        for moves in rules.kinds().iter().map(|kind| &kind.candidates) {
            for (place, winner) in moves.iter().enumerate() {
                let losers = moves.iter().enumerate().filter(|(_, loser)| loser.tiles < winner.tiles);
                // A tie goes to the earlier move, so a later one needs a lead.
                contests.extend(losers.map(|(other, loser)| (winner.tiles, loser.tiles, u64::from(other < place))));
            }
        }
        let mut card = Self::new([]);
        for tile in 1..=rules.board().size() {
            let settled =
                contests.iter().filter(|(winner, loser, _)| winner.without(*loser).iter().last() == Some(tile));
            let needs =
                settled.map(|&(winner, loser, lead)| (card.worth(loser) + lead).saturating_sub(card.worth(winner)));
            card.weights.push(needs.max().unwrap_or(0) as u32);
        }
        card
    }

    /// The cards that differ in this tile's number, alone or with all those above it.
    fn neighbours(&self, tile: usize) -> Vec<Self> {
        let alone = STEPS.map(|step| (tile..tile + 1, step));
        let with_higher = [-1, 1].map(|step| (tile..self.weights.len(), step));
        let changed = alone.into_iter().chain(with_higher).filter_map(|(tiles, step)| {
            let mut card = self.clone();
            for weight in &mut card.weights[tiles] {
                *weight = weight.checked_add_signed(step).filter(|&changed| changed <= SMALL || step < 0)?;
            }
            Some(card)
        });
        changed.collect()
    }
}

impl Strategy for Card {
    fn choose(&self, _open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        take(moves.iter().min_by_key(|&&tiles| Reverse(self.worth(tiles))))
    }
}

struct Rated {
    card: Card,
    /// The mean score, or minus the chance of clearing.
    loss: f64,
}

impl Rated {
    /// Between cards that do equally well, smaller numbers are easier to remember.
    fn beats(&self, other: &Self) -> bool {
        let size = |rated: &Self| rated.card.weights.iter().sum::<u32>();
        let is_level = (self.loss - other.loss).abs() <= ROUNDING * other.loss.abs();
        if is_level { size(self) < size(other) } else { self.loss < other.loss }
    }
}

fn best(cards: Vec<Rated>) -> Option<Rated> {
    cards.into_iter().reduce(|best, next| if next.beats(&best) { next } else { best })
}

struct Search<'a> {
    rules: &'a Rules,
    aim: Aim,
    watcher: &'a dyn Watcher,
}

impl Search<'_> {
    /// Goes round the tiles until a whole round finds nothing better.
    fn climb(&self, mut peak: Rated) -> Result<Rated> {
        let tiles = peak.card.weights.len();
        let (mut tile, mut in_vain) = (0, 0);
        while in_vain < tiles {
            match best(self.rate_all(peak.card.neighbours(tile))?).filter(|next| next.beats(&peak)) {
                Some(next) => (peak, in_vain) = (next, 0),
                None => in_vain += 1,
            }
            tile = (tile + 1) % tiles;
        }
        Ok(peak)
    }

    fn rate_all(&self, cards: Vec<Card>) -> Result<Vec<Rated>> {
        if self.watcher.should_stop() {
            return Err(Error::Stopped);
        }
        let losses = map(&cards, |card| self.loss(card));
        Ok(cards.into_iter().zip(losses).map(|(card, loss)| Rated { loss, card }).collect())
    }

    /// What [`evaluate`](super::evaluate) would give, without the cost of making a policy: each
    /// throw's moves are put in the card's order once, and on any board it makes the first that fits.
    fn loss(&self, card: &Card) -> f64 {
        let rules = self.rules;
        let mut preferred: Vec<Vec<Candidate>> = rules.kinds().iter().map(|kind| kind.candidates.clone()).collect();
        preferred.iter_mut().for_each(|moves| moves.sort_by_cached_key(|it| Reverse(card.worth(it.tiles))));

        let target = rules.target().filter(|_| self.aim == Aim::Target);
        let loss_at = |score: u64| target.as_ref().map_or(score as f64, |target| 1.0 - target.at(score as i64));
        let (mut visits, mut mean_loss) = (vec![0.0; rules.board_count()], 0.0);
        visits[rules.board().open().index()] = 1.0;
        for open in rules.all_boards().rev().filter(|open| !open.is_empty()) {
            let each_way = visits[open.index()] / f64::from(rules.pairs());
            if each_way == 0.0 {
                continue;
            }
            let (count, mut stuck) = (rules.forced_dice(open).unwrap_or(rules.dice_by_total(open)), 0);
            for (number, kind) in rules.kinds_with(count) {
                match preferred[number].iter().find(|candidate| candidate.fits(open)) {
                    Some(made) => visits[open.without(made.tiles).index()] += each_way * f64::from(kind.ways(count)),
                    None => stuck += kind.ways(count),
                }
            }
            mean_loss += each_way * f64::from(stuck) * loss_at(rules.score(open));
        }
        if self.aim == Aim::Clear { -visits[0] } else { mean_loss }
    }
}

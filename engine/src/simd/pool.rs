//! Games in play, stored by column and kept dense, so that no lane idles on a finished game.

use super::lanes::{BATCH, MOST_LANES};
use super::{Register, Words};

/// Room to read or write whole vectors past the last game.
const CAPACITY: usize = BATCH + 2 * MOST_LANES;

#[derive(Clone)]
#[repr(align(64))]
struct Column([u32; CAPACITY]);

pub(crate) struct Pool<const COLUMNS: usize> {
    columns: Box<[Column; COLUMNS]>,
}

impl<const COLUMNS: usize> Default for Pool<COLUMNS> {
    fn default() -> Self {
        let columns = vec![Column([0; CAPACITY]); COLUMNS].try_into();
        Self { columns: columns.unwrap_or_else(|_| unreachable!("the vector has that many columns")) }
    }
}

#[expect(clippy::needless_range_loop, reason = "an adapter that is not inlined sends every vector through memory")]
impl<const COLUMNS: usize> Pool<COLUMNS> {
    /// One column of the games from `at` on.
    #[inline(always)]
    pub fn load<R: Register>(&self, column: usize, at: usize) -> Words<R> {
        Words::load(&self.columns[column].0[at.min(BATCH)..])
    }

    #[inline(always)]
    pub fn store<R: Register>(&mut self, column: usize, at: usize, words: Words<R>) {
        words.store(&mut self.columns[column].0[at.min(BATCH)..]);
    }

    /// The games from `at` on, and a bit for each lane that lies before `end`.
    #[inline(always)]
    pub fn read<R: Register>(&self, at: usize, end: usize) -> ([Words<R>; COLUMNS], u64) {
        let mut games = [Words::splat(0); COLUMNS];
        for column in 0..COLUMNS {
            games[column] = self.load(column, at);
        }
        (games, Words::<R>::lanes_before(end - at))
    }

    /// Overwrites the first columns of the games from `at` on.
    #[inline(always)]
    pub fn write<R: Register, const FIRST: usize>(&mut self, at: usize, games: [Words<R>; FIRST]) {
        for column in 0..FIRST {
            self.store(column, at, games[column]);
        }
    }

    /// Appends the first columns of the games whose bit is set in `keep` at `end`, and moves `end` on.
    /// A pass may write to the pool that it reads, since `end` never overtakes the reading.
    #[inline(always)]
    pub fn append<R: Register, const FIRST: usize>(&mut self, end: &mut usize, games: [Words<R>; FIRST], keep: u64) {
        for column in 0..FIRST {
            games[column].pack(keep, &mut self.columns[column].0[(*end).min(BATCH)..]);
        }
        *end += keep.count_ones() as usize;
    }

    /// Appends the first `count` games of `other` at `end`, and moves `end` on.
    pub fn extend(&mut self, end: &mut usize, other: &Self, count: usize) {
        for column in 0..COLUMNS {
            self.columns[column].0[*end..][..count].copy_from_slice(other.column(column, count));
        }
        *end += count;
    }

    /// Fills the first column with the places of the set bits, one mask to a vector, and returns their number.
    #[inline(always)]
    pub fn list<R: Register>(&mut self, masks: &[u64]) -> usize {
        let (total, mut count) = (masks.iter().map(|mask| mask.count_ones() as usize).sum::<usize>(), 0);
        if total > masks.len() {
            for (&mask, at) in masks.iter().zip(Words::<R>::vectors(BATCH)) {
                self.append(&mut count, [Words::<R>::count_from(at as u32)], mask);
            }
        } else if total > 0 {
            let places = &mut self.columns[0].0;
            for (&mask, at) in masks.iter().zip(Words::<R>::vectors(BATCH)) {
                // Two places are written whether they are set or not, which leaves few branches to guess.
                let (mut left, mut next) = (mask, count.min(BATCH));
                loop {
                    for place in &mut places[next..][..2] {
                        (*place, left) = (at as u32 + left.trailing_zeros(), left & left.wrapping_sub(1));
                    }
                    if left == 0 {
                        break;
                    }
                    next += 2;
                }
                count += mask.count_ones() as usize;
            }
        }
        total
    }

    /// Takes out one game, and moves the last into its place, in the first columns. That beats [`Pool::append`] where few end.
    #[inline(always)]
    pub fn swap_remove<const FIRST: usize>(&mut self, at: usize, end: &mut usize) -> [u32; FIRST] {
        *end -= 1;
        let mut game = [0; FIRST];
        for column in 0..FIRST {
            game[column] = self.columns[column].0[at];
            self.columns[column].0[at] = self.columns[column].0[*end];
        }
        game
    }

    #[inline(always)]
    pub fn game(&self, at: usize) -> [u32; COLUMNS] {
        self.columns.each_ref().map(|column| column.0[at])
    }

    /// Overwrites the first columns of one game.
    #[inline(always)]
    pub fn set_game<const FIRST: usize>(&mut self, at: usize, game: [u32; FIRST]) {
        for column in 0..FIRST {
            self.columns[column].0[at] = game[column];
        }
    }

    /// One column of the first `count` games.
    #[inline(always)]
    pub fn column(&self, column: usize, count: usize) -> &[u32] {
        &self.columns[column].0[..count]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, column: usize) -> &mut [u32] {
        &mut self.columns[column].0
    }
}

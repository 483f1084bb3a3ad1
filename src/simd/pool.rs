//! Games in play, stored by column and kept dense, so that no lane idles on a finished game.

use super::lanes::MOST_LANES;
use super::{Register, Words};

/// The most games that a kernel plays together.
pub(crate) const BATCH: usize = 4096;

/// Room to read or write whole vectors past the last game.
const CAPACITY: usize = BATCH + 2 * MOST_LANES;

#[repr(align(64))]
pub(crate) struct Pool<const COLUMNS: usize> {
    columns: [[u32; CAPACITY]; COLUMNS],
}

#[expect(clippy::needless_range_loop, reason = "an adapter that is not inlined sends every vector through memory")]
impl<const COLUMNS: usize> Pool<COLUMNS> {
    pub fn new() -> Box<Self> {
        Box::new(Self { columns: [[0; CAPACITY]; COLUMNS] })
    }

    /// The games from `at` on, and a bit for each lane that lies before `end`.
    #[inline(always)]
    pub fn read<R: Register>(&self, at: usize, end: usize) -> ([Words<R>; COLUMNS], u64) {
        let mut games = [Words::splat(0); COLUMNS];
        for column in 0..COLUMNS {
            games[column] = Words::load(&self.columns[column][at.min(BATCH)..]);
        }
        (games, Words::<R>::lanes_before(end - at))
    }

    /// Appends the games whose bit is set in `keep` at `end`, and moves `end` on. A pass may
    /// write to the pool that it reads, since `end` never overtakes the reading.
    #[inline(always)]
    pub fn append<R: Register>(&mut self, end: &mut usize, games: [Words<R>; COLUMNS], keep: u64) {
        for column in 0..COLUMNS {
            games[column].pack(keep, &mut self.columns[column][(*end).min(BATCH)..]);
        }
        *end += keep.count_ones() as usize;
    }

    /// Overwrites the first columns of the games from `at` on.
    #[inline(always)]
    pub fn write<R: Register, const FIRST: usize>(&mut self, at: usize, games: [Words<R>; FIRST]) {
        for column in 0..FIRST {
            games[column].store(&mut self.columns[column][at.min(BATCH)..]);
        }
    }

    /// Takes out one game, and moves the last into its place. That beats [`Pool::append`] where few end.
    #[inline(always)]
    pub fn swap_remove(&mut self, at: usize, end: &mut usize) -> [u32; COLUMNS] {
        *end -= 1;
        let mut game = [0; COLUMNS];
        for column in 0..COLUMNS {
            game[column] = self.columns[column][at];
            self.columns[column][at] = self.columns[column][*end];
        }
        game
    }

    /// Zeroes the lanes that a read of the last games takes along.
    #[inline(always)]
    pub fn clear_after(&mut self, end: usize) {
        for column in 0..COLUMNS {
            self.columns[column][end..][..MOST_LANES].fill(0);
        }
    }

    /// One column of the first `count` games.
    #[inline(always)]
    pub fn column(&self, column: usize, count: usize) -> &[u32] {
        &self.columns[column][..count]
    }
}

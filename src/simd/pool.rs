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

impl<const COLUMNS: usize> Pool<COLUMNS> {
    pub fn new() -> Box<Self> {
        Box::new(Self { columns: [[0; CAPACITY]; COLUMNS] })
    }

    /// The games from `at` on, and a bit for each lane that lies before `end`.
    #[inline(always)]
    pub fn read<R: Register>(&self, at: usize, end: usize) -> ([Words<R>; COLUMNS], u32) {
        let mut games = [Words::splat(0); COLUMNS];
        for (lanes, column) in games.iter_mut().zip(&self.columns) {
            *lanes = Words::load(&column[at.min(BATCH)..]);
        }
        (games, Words::<R>::lanes_before(end - at))
    }

    /// Appends the games whose bit is set in `keep` at `end`, and moves `end` on. A pass may
    /// write to the pool that it reads, since `end` never overtakes the reading.
    #[inline(always)]
    pub fn append<R: Register>(&mut self, end: &mut usize, games: [Words<R>; COLUMNS], keep: u32) {
        for (lanes, column) in games.iter().zip(&mut self.columns) {
            lanes.pack(keep, &mut column[(*end).min(BATCH)..]);
        }
        *end += keep.count_ones() as usize;
    }

    /// Zeroes the lanes that a read of the last games takes along.
    #[inline(always)]
    pub fn clear_after(&mut self, end: usize) {
        self.columns.iter_mut().for_each(|column| column[end..][..MOST_LANES].fill(0));
    }

    /// The first `count` games, one at a time.
    #[inline(always)]
    pub fn games(&self, count: usize) -> impl Iterator<Item = [u32; COLUMNS]> {
        (0..count.min(BATCH)).map(|at| std::array::from_fn(|column| self.columns[column][at]))
    }
}

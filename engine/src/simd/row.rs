//! Vectors at rest, in a form that fits any back end.

use super::lanes::MOST_LANES;
use super::{Halves, Register, Words};

/// The lanes of a [`Words`].
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct WordsRow(pub [u32; MOST_LANES]);

/// The lanes of a [`Halves`]: the first half of them in the words' low bits, and the rest in their high bits.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct HalvesRow([u32; MOST_LANES / 2]);

impl Default for WordsRow {
    fn default() -> Self {
        Self([0; MOST_LANES])
    }
}

impl WordsRow {
    #[inline(always)]
    pub fn load<R: Register>(&self) -> Words<R> {
        Words::load(&self.0)
    }

    #[inline(always)]
    pub fn store<R: Register>(&mut self, words: Words<R>) {
        words.store(&mut self.0);
    }
}

impl HalvesRow {
    #[inline(always)]
    pub fn of<R: Register>(halves: Halves<R>) -> Self {
        let mut row = Self::default();
        row.store(halves);
        row
    }

    #[inline(always)]
    pub fn load<R: Register>(&self) -> Halves<R> {
        Halves::load(&self.0)
    }

    #[inline(always)]
    pub fn store<R: Register>(&mut self, halves: Halves<R>) {
        halves.store(&mut self.0);
    }

    #[inline(always)]
    pub fn get<R: Register>(&self, lane: usize) -> u16 {
        let (word, shift) = Self::locate::<R>(lane);
        (self.0[word] >> shift) as u16
    }

    #[inline(always)]
    pub fn clear<R: Register>(&mut self, lane: usize) {
        let (word, shift) = Self::locate::<R>(lane);
        self.0[word] &= !(0xffff << shift);
    }

    #[inline(always)]
    fn locate<R: Register>(lane: usize) -> (usize, usize) {
        let words = Words::<R>::LANES / 2;
        (lane % words, lane / words % 2 * 16)
    }
}

//! A value for each of many games: 32 bits in four registers, 16 bits in two, or 8 in one.
//!
//! A mask is a value of the same type with every bit of a lane set or clear.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use super::Register;
use super::lookup::{Lookup, Shuffles};
use super::twin::Twin;

/// The most games that a kernel plays together.
pub(crate) const BATCH: usize = 4096;

/// The most games in a [`Words`], on any back end.
pub(super) const MOST_LANES: usize = 64;

const LANE_NUMBERS: [u32; MOST_LANES] = {
    let (mut numbers, mut lane) = ([0; MOST_LANES], 0);
    while lane < MOST_LANES {
        numbers[lane] = lane as u32;
        lane += 1;
    }
    numbers
};

/// The lanes whose bit is set, rising.
#[inline(always)]
pub(crate) fn lanes_of(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lane = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lane)
    })
}

/// A 32-bit word for each game.
#[derive(Clone, Copy)]
pub(crate) struct Words<R>(Twin<R>, Twin<R>);

/// A signed 16-bit number for each game.
#[derive(Clone, Copy)]
pub(crate) struct Halves<R>(Twin<R>);

/// A byte for each game.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<R>(R);

macro_rules! operators {
    ($($trait:ident::$method:ident => $method16:ident, $method32:ident;)*) => {$(
        impl<R: Register> $trait for Words<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method32(other.0), self.1.$method32(other.1))
            }
        }

        impl<R: Register> $trait for Halves<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method16(other.0))
            }
        }
    )*};
}

operators! {
    Add::add => add16, add;
    Sub::sub => sub16, sub;
    Mul::mul => mul16, mul;
    BitAnd::bitand => and, and;
    BitOr::bitor => or, or;
    BitXor::bitxor => xor, xor;
}

impl<R: Register> Shl<u32> for Words<R> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0.shl(bits), self.1.shl(bits))
    }
}

impl<R: Register> Shr<u32> for Words<R> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0.shr(bits), self.1.shr(bits))
    }
}

impl<R: Register> Not for Words<R> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u32::MAX)
    }
}

impl<R: Register> Not for Halves<R> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(-1)
    }
}

impl<R: Register> Words<R> {
    pub const LANES: usize = 2 * Twin::<R>::LANES;

    #[inline(always)]
    pub fn splat(value: u32) -> Self {
        Self(Twin::splat(value), Twin::splat(value))
    }

    /// `first`, `first + 1` and so on.
    #[inline(always)]
    pub fn count_from(first: u32) -> Self {
        Self::load(&LANE_NUMBERS) + Self::splat(first)
    }

    /// The place of the first game in each vector, of so many games.
    #[inline(always)]
    pub fn vectors(games: usize) -> impl Iterator<Item = usize> {
        // The bound spares a pool's columns their checks.
        (0..games.min(BATCH).div_ceil(Self::LANES)).map(|vector| vector * Self::LANES)
    }

    /// A bit for each of the first `count` lanes, which are at least one.
    #[inline(always)]
    pub fn lanes_before(count: usize) -> u64 {
        u64::MAX >> (64 - count.clamp(1, Self::LANES))
    }

    #[inline(always)]
    pub fn load(from: &[u32]) -> Self {
        Self(Twin::load(from), Twin::load(&from[Twin::<R>::LANES..]))
    }

    #[inline(always)]
    pub fn store(self, to: &mut [u32]) {
        self.0.store(to);
        self.1.store(&mut to[Twin::<R>::LANES..]);
    }

    #[inline(always)]
    pub fn to_array(self) -> [u32; MOST_LANES] {
        let mut lanes = [0; MOST_LANES];
        self.store(&mut lanes);
        lanes
    }

    /// See [`Register::pack`].
    #[inline(always)]
    pub fn pack(self, keep: u64, to: &mut [u32]) {
        let (to, first) = (&mut to[..Self::LANES], keep & ((1 << Twin::<R>::LANES) - 1));
        self.0.pack(first, to);
        self.1.pack(keep >> Twin::<R>::LANES, &mut to[first.count_ones() as usize..]);
    }

    /// See [`Register::gather`].
    #[inline(always)]
    pub fn gather(self, table: &[u32]) -> Self {
        Self(self.0.gather(table), self.1.gather(table))
    }

    /// See [`Register::gather16`].
    #[inline(always)]
    pub fn gather16(self, table: &[u16]) -> Self {
        Self(self.0.gather16(table), self.1.gather16(table))
    }

    /// The top bit of each lane.
    #[inline(always)]
    pub fn signs(self) -> u64 {
        self.0.signs() | self.1.signs() << Twin::<R>::LANES
    }

    #[inline(always)]
    pub fn rotate_right(self, bits: Self) -> Self {
        Self(self.0.rotate_right(bits.0), self.1.rotate_right(bits.1))
    }

    /// See [`Register::mul_add_wide`].
    #[inline(always)]
    pub fn mul_add_wide(self, factor: u32, addend: u64) -> (Self, Self) {
        let factor = Twin::splat(factor);
        let (first, last) = (self.0.mul_add_wide(factor, addend), self.1.mul_add_wide(factor, addend));
        (Self(first.0, last.0), Self(first.1, last.1))
    }

    /// The high and low words of the product.
    #[inline(always)]
    pub fn mul_wide(self, other: Self) -> (Self, Self) {
        let (first, last) = (self.0.mul_add_wide(other.0, 0), self.1.mul_add_wide(other.1, 0));
        (Self(first.0, last.0), Self(first.1, last.1))
    }

    /// A place past the end of the table reads any of its words.
    #[inline(always)]
    pub fn look_up(self, table: &Lookup) -> Self {
        match table {
            Lookup::Short(words) => Self(self.0.permute(words), self.1.permute(words)),
            Lookup::Long(words) => self.gather(words),
        }
    }

    /// A place past the end of the table reads any number.
    #[inline(always)]
    pub fn shuffle(self, table: &Shuffles) -> Self {
        let (place, [mut low, mut high]) = (self.low_halves().narrow(), [R::splat(0); 2]);
        let in_slice = place.and(Bytes::splat(15));
        for ([lows, highs], last_before) in table.slices.iter().zip((-1_i8..).step_by(16)) {
            let is_reached = Bytes::splat(last_before as u8).less(place);
            low = low.xor(in_slice.shuffle(lows).and(is_reached).0);
            high = high.xor(in_slice.shuffle(highs).and(is_reached).0);
        }
        (Bytes(low).widen() + Bytes(high).widen() * Halves::splat(256)).widen()
    }

    #[inline(always)]
    pub fn equal(self, other: Self) -> Self {
        Self(self.0.equal(other.0), self.1.equal(other.1))
    }

    /// Signed.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }

    /// The unsigned minimum of the low halves, and of the high halves.
    #[inline(always)]
    pub fn min_halves(self, other: Self) -> Self {
        Self(self.0.min16(other.0), self.1.min16(other.1))
    }

    /// Signed.
    #[inline(always)]
    pub fn less(self, other: Self) -> Self {
        Self(self.0.less(other.0), self.1.less(other.1))
    }

    /// Unsigned.
    #[inline(always)]
    pub fn below(self, other: Self) -> Self {
        let sign = Self::splat(1 << 31);
        (self ^ sign).less(other ^ sign)
    }

    #[inline(always)]
    pub fn select(self, set: Self, clear: Self) -> Self {
        self & set | !self & clear
    }

    #[inline(always)]
    pub fn join(low: Halves<R>, high: Halves<R>) -> Self {
        let halves = Self(low.0, high.0);
        Self(halves.low_halves().0, halves.high_halves().0)
    }

    #[inline(always)]
    pub fn low_halves(self) -> Halves<R> {
        Halves(self.0.and(Twin::splat(0xffff)).or(self.1.shl(16)))
    }

    #[inline(always)]
    pub fn high_halves(self) -> Halves<R> {
        Halves(self.0.shr(16).or(self.1.and(Twin::splat(0xffff_0000))))
    }
}

impl<R: Register> Halves<R> {
    #[inline(always)]
    pub fn splat(value: i16) -> Self {
        Self(Twin::splat(u32::from(value as u16) * 0x1_0001))
    }

    #[inline(always)]
    pub(super) fn load(from: &[u32]) -> Self {
        Self(Twin::load(from))
    }

    #[inline(always)]
    pub(super) fn store(self, to: &mut [u32]) {
        self.0.store(to);
    }

    /// Signed.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.less(other).select(other, self)
    }

    /// Fills with zeros.
    #[inline(always)]
    pub fn widen(self) -> Words<R> {
        Words(self.0.and(Twin::splat(0xffff)), self.0.shr(16))
    }

    /// The high half of the unsigned product.
    #[inline(always)]
    pub fn mul_high(self, other: Self) -> Self {
        Self(self.0.mul_high16(other.0))
    }

    #[inline(always)]
    pub fn less(self, other: Self) -> Self {
        Self(self.0.less16(other.0))
    }

    #[inline(always)]
    pub fn equal(self, other: Self) -> Self {
        Self(self.0.equal16(other.0))
    }

    /// Unsigned, so any negative number is above all the others.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min16(other.0))
    }

    #[inline(always)]
    pub fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add16(other.0))
    }

    /// See [`Register::narrow`].
    #[inline(always)]
    pub fn narrow(self) -> Bytes<R> {
        Bytes(self.0.0.narrow(self.0.1))
    }

    /// See [`Register::first_digits`].
    #[inline(always)]
    pub fn first_digits(self, base: Self) -> Bytes<R> {
        Bytes(self.0.0.first_digits(self.0.1, base.0.0))
    }

    /// The top bit of each lane.
    #[inline(always)]
    pub fn signs(self) -> u64 {
        Words(self.0.shl(16), self.0).signs()
    }

    /// Whether any lane is below zero, as a set lane of a mask is.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.any_negative16()
    }

    #[inline(always)]
    pub fn select(self, set: Self, clear: Self) -> Self {
        self & set | !self & clear
    }
}

/// Each method is the [`Register`]'s for bytes.
impl<R: Register> Bytes<R> {
    #[inline(always)]
    pub fn splat(value: u8) -> Self {
        Self(R::splat(u32::from_ne_bytes([value; 4])))
    }

    #[inline(always)]
    pub fn widen(self) -> Halves<R> {
        let (first, last) = self.0.widen();
        Halves(Twin(first, last))
    }

    #[inline(always)]
    pub fn shuffle(self, table: &[u8; 16]) -> Self {
        Self(self.0.shuffle8(table))
    }

    #[inline(always)]
    pub fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add8(other.0))
    }

    #[inline(always)]
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub8(other.0))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min8(other.0))
    }

    #[inline(always)]
    pub fn less(self, other: Self) -> Self {
        Self(self.0.less8(other.0))
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0))
    }
}

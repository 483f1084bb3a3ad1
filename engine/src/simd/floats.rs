//! A float for each of the turns that are solved together.
//!
//! These are plain loops, which the compiler turns into the vectors of whichever [`Job`](super::Job) they are
//! inlined into. No multiplication is fused with an addition, so every back end rounds alike.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

/// A bit for each lane of [`Floats`].
pub(crate) type LaneSet = u16;

/// The lanes of the roll-or-hold solvers.
pub(crate) type Floats = FloatLanes<{ LaneSet::BITS as usize }>;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct FloatLanes<const N: usize>(pub [f64; N]);

impl<const N: usize> FloatLanes<N> {
    pub const LANES: usize = N;

    #[inline(always)]
    pub fn splat(value: f64) -> Self {
        Self([value; N])
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| if a < b { a } else { b })
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        self.map(f64::abs)
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        self.zip(self, |a, _| change(a))
    }

    /// The lanes in which this is the greater.
    #[inline(always)]
    pub fn above(self, other: Self) -> LaneSet {
        let mut lanes = 0;
        for lane in 0..Self::LANES {
            lanes |= LaneSet::from(self.0[lane] > other.0[lane]) << lane;
        }
        lanes
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(f64, f64) -> f64) -> Self {
        for lane in 0..Self::LANES {
            self.0[lane] = join(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl<const N: usize> Default for FloatLanes<N> {
    #[inline(always)]
    fn default() -> Self {
        Self::splat(0.0)
    }
}

impl<const N: usize> FromIterator<f64> for FloatLanes<N> {
    /// Lanes that are left over are 0.
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut values = values.into_iter();
        Self(from_fn(|_| values.next().unwrap_or(0.0)))
    }
}

impl<const N: usize> Add for FloatLanes<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl<const N: usize> Sub for FloatLanes<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl<const N: usize> Mul<f64> for FloatLanes<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        self.zip(self, |a, _| a * factor)
    }
}

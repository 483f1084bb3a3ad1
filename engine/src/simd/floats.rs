//! A float for each of the turns that a solver sweeps together.
//!
//! These are plain loops, which the compiler turns into the vectors of whichever [`Job`](super::Job) they are
//! inlined into. No multiplication is fused with an addition, so every back end rounds alike.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

/// A bit for each lane of [`Floats`].
pub(crate) type LaneSet = u16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Floats(pub [f64; Floats::LANES]);

impl Floats {
    pub const LANES: usize = LaneSet::BITS as usize;

    #[inline(always)]
    pub fn splat(value: f64) -> Self {
        Self([value; Self::LANES])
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
        self.zip(self, |a, _| a.abs())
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

impl FromIterator<f64> for Floats {
    /// Lanes that are left over are 0.
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut values = values.into_iter();
        Self(from_fn(|_| values.next().unwrap_or(0.0)))
    }
}

impl Add for Floats {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Sub for Floats {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul<f64> for Floats {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        self.zip(self, |a, _| a * factor)
    }
}

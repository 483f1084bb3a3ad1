//! The worths of eight cards side by side, and the passes over the sets of dice that work a turn out.
//!
//! A set of kept dice is worth the mean of the sets that have one more die, so one pass from the larger sets to the
//! smaller values every way to keep. The best part of a set is the set itself or the best part of one with a die fewer,
//! so one pass the other way gives each throw its worth with one more throw in hand. Neither needs a matrix of chances.
//!
//! A plan needs the best choice, and not just its worth. So the choice's number is written over the last twelve bits
//! of the worth, as a tag, and the same `max` carries it along. That also settles ties, which rounding would otherwise
//! do: the higher tag wins.

use crate::scorecard::rules::{Lattice, Tier};
use crate::simd::FloatLanes;

pub const LANES: usize = 8;

pub type Lanes = FloatLanes<LANES>;

const TAG: u64 = (1 << 12) - 1;

/// Rounds a worth to what a plan can tell apart.
#[inline(always)]
pub fn coarse(worth: f64) -> f64 {
    f64::from_bits((worth.to_bits() + TAG.div_ceil(2)) & !TAG)
}

#[inline(always)]
pub fn tagged<const IS_PLAN: bool>(worth: f64, tag: usize) -> f64 {
    if IS_PLAN { f64::from_bits(coarse(worth).to_bits() | tag as u64) } else { worth }
}

/// Takes the tags off.
#[inline(always)]
pub fn untag(worths: &mut Lanes) -> [u16; LANES] {
    // Without this, LLVM vectorises the caller's loop across sets, with gathers, and is far slower.
    std::hint::black_box(());
    let mut tags = [0; LANES];
    for (tag, worth) in tags.iter_mut().zip(worths.0) {
        *tag = (worth.to_bits() & TAG) as u16;
    }
    *worths = worths.map(|worth| f64::from_bits(worth.to_bits() & !TAG));
    tags
}

/// Calls a function whose first constant is a width from 1 to 8. A loop of so few steps costs more than its work
/// unless it is unrolled.
macro_rules! unrolled {
    ($width:expr, $function:ident $(::<$other:ident>)? ($($argument:expr),*)) => {
        match $width {
            1 => $function::<1, $($other)?>($($argument),*),
            2 => $function::<2, $($other)?>($($argument),*),
            3 => $function::<3, $($other)?>($($argument),*),
            4 => $function::<4, $($other)?>($($argument),*),
            5 => $function::<5, $($other)?>($($argument),*),
            6 => $function::<6, $($other)?>($($argument),*),
            7 => $function::<7, $($other)?>($($argument),*),
            _ => $function::<8, $($other)?>($($argument),*),
        }
    };
}

/// From the worth of each throw to that of each smaller set, if it is kept and the other dice are thrown.
#[inline(always)]
pub fn throw(lattice: &Lattice, sets: &mut [Lanes]) {
    #[inline(always)]
    fn means<const SIDES: usize>(lattice: &Lattice, sets: &mut [Lanes]) {
        for (set, larger) in lattice.larger.as_chunks::<SIDES>().0.iter().enumerate().rev() {
            let mut sum = sets[larger[0].index()];
            for larger in &larger[1..] {
                sum = sum + sets[larger.index()];
            }
            sets[set] = sum * (1.0 / SIDES as f64);
        }
    }
    unrolled!(lattice.sides, means(lattice, sets));
}

/// From those to the worth of each set's best part. In a plan, it is tagged with that part.
#[inline(always)]
pub fn keep<const IS_PLAN: bool>(lattice: &Lattice, sets: &mut [Lanes]) {
    #[inline(always)]
    fn best_parts<const WIDTH: usize, const IS_PLAN: bool>(tier: &Tier, sets: &mut [Lanes]) {
        for (smaller, set) in tier.smaller.as_chunks::<WIDTH>().0.iter().zip(tier.first..) {
            let mut best = sets[set].map(|worth| tagged::<IS_PLAN>(worth, set));
            for smaller in smaller {
                best = best.max(sets[smaller.index()]);
            }
            sets[set] = best;
        }
    }
    sets[0] = sets[0].map(|worth| tagged::<IS_PLAN>(worth, 0));
    for tier in &lattice.tiers {
        unrolled!(tier.width, best_parts::<IS_PLAN>(tier, sets));
    }
}

/// The other way round: from the chance of keeping each smaller set to that of each throw that follows.
#[inline(always)]
pub fn spread(lattice: &Lattice, sets: &mut [Lanes]) {
    #[inline(always)]
    fn sums<const WIDTH: usize>(tier: &Tier, sets: &mut [Lanes], chance: f64) {
        for (smaller, set) in tier.smaller.as_chunks::<WIDTH>().0.iter().zip(tier.first..) {
            let mut sum = sets[smaller[0].index()];
            for smaller in &smaller[1..] {
                sum = sum + sets[smaller.index()];
            }
            sets[set] = sets[set] + sum * chance;
        }
    }
    for tier in &lattice.tiers {
        unrolled!(tier.width, sums(tier, sets, 1.0 / lattice.sides as f64));
    }
}

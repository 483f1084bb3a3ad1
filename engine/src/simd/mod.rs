//! Vector arithmetic for the kernels, with the width picked at run time.
//!
//! A kernel is written once, against [`Register`]. The types that implement it are private to
//! this module, and [`Backend::run`] names one only after the CPU has shown its instructions.
//! That is why their methods are safe to call, and why the kernels hold no `unsafe`.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod floats;
mod lanes;
mod lookup;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pool;
#[cfg(not(target_feature = "simd128"))]
mod portable;
mod row;
#[cfg(target_feature = "simd128")]
mod simd128;
mod twin;

pub use backend::Backend;
pub(crate) use floats::{FloatLanes, Floats, LaneSet};
pub(crate) use lanes::{BATCH, Bytes, Halves, Words, lanes_of};
pub(crate) use lookup::{Lookup, Shuffles};
pub(crate) use pool::Pool;
pub(crate) use row::{HalvesRow, WordsRow};

/// Work that can be compiled for any register. `run` must be `#[inline(always)]`, like all that
/// it calls, or it is compiled without the register's instructions.
pub(crate) trait Job {
    type Output;

    fn run<R: Register>(self) -> Self::Output;
}

/// One vector register of 32-bit lanes. Methods ending in 16 see twice as many 16-bit lanes,
/// and those ending in 8 see bytes.
/// Arithmetic wraps. A comparison is signed, and sets every bit of a lane where it holds.
pub(crate) trait Register: Copy {
    const LANES: usize;
    /// Whether [`Register::shuffle8`] is one instruction.
    const SHUFFLES: bool = true;

    fn splat(value: u32) -> Self;
    fn load(from: &[u32]) -> Self;
    fn store(self, to: &mut [u32]);
    /// Stores the lanes whose bit is set in `keep`, in order. Up to `LANES` words are overwritten.
    fn pack(self, keep: u64, to: &mut [u32]);
    /// Looks up `table[lane]`. An index past the end reads the last entry.
    fn gather(self, table: &[u32]) -> Self;
    /// The same, in a table whose last entry is spare, since each is read together with its successor.
    fn gather16(self, table: &[u16]) -> Self;
    /// Looks up `table[lane % 8]`.
    fn permute(self, table: &[u32; 8]) -> Self;
    /// The top bit of each lane.
    fn signs(self) -> u64;
    /// Whether the top bit of any 16-bit lane is set.
    fn any_negative16(self) -> bool;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// By fewer than 32 bits.
    fn rotate_right(self, bits: Self) -> Self;

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// The high and low words of `self * factor + addend`, taken in 64 bits.
    fn mul_add_wide(self, factor: Self, addend: u64) -> (Self, Self);
    fn less(self, other: Self) -> Self;
    fn equal(self, other: Self) -> Self;
    /// Signed.
    fn max(self, other: Self) -> Self;

    fn add16(self, other: Self) -> Self;
    /// Signed, and stops at the largest value.
    fn saturating_add16(self, other: Self) -> Self;
    /// Unsigned.
    fn min16(self, other: Self) -> Self;
    fn sub16(self, other: Self) -> Self;
    fn mul16(self, other: Self) -> Self;
    fn mul_high16(self, other: Self) -> Self;
    fn less16(self, other: Self) -> Self;
    fn equal16(self, other: Self) -> Self;

    /// The 16-bit lanes of both as bytes, where all above 255 are 255. None may be negative. Their order is the
    /// register's own affair.
    fn narrow(self, other: Self) -> Self;
    /// Undoes [`Register::narrow`].
    fn widen(self) -> (Self, Self);
    /// The first digit of the 16-bit fractions in both, narrowed. Every lane of `base` is the same, and at most 16.
    #[inline(always)]
    fn first_digits(self, other: Self, base: Self) -> Self {
        self.mul_high16(base).narrow(other.mul_high16(base))
    }
    /// Looks each byte up in `table`. Only bytes below 16 give a defined result.
    fn shuffle8(self, table: &[u8; 16]) -> Self;
    /// Unsigned, and stops at the largest value.
    fn saturating_add8(self, other: Self) -> Self;
    /// Unsigned, and stops at 0.
    fn saturating_sub8(self, other: Self) -> Self;
    /// Signed.
    fn min8(self, other: Self) -> Self;
    fn less8(self, other: Self) -> Self;
}

/// Defines methods of [`Register`] that are one instruction each.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! instructions {
    ($($method:ident($a:ident, $b:ident) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
            // SAFETY: this touches no memory, and the CPU has the instruction (see the module).
            Self(unsafe { $body })
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use instructions;

/// Defines a function as one bare instruction, where LLVM 22 makes several of the intrinsic.
#[cfg(target_arch = "x86_64")]
macro_rules! bare {
    ($name:ident = $instruction:literal, $feature:literal, $vector:ty, $class:ident) => {
        #[inline]
        #[target_feature(enable = $feature)]
        fn $name(a: $vector, b: $vector) -> $vector {
            let result;
            // SAFETY: this touches no memory, and the function enables the instruction.
            unsafe {
                std::arch::asm!(
                    concat!($instruction, " {}, {}, {}"), lateout($class) result, in($class) a, in($class) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    };
}
#[cfg(target_arch = "x86_64")]
use bare;

/// The highest index that a gather may read, in a table with so many `spare` entries.
#[inline(always)]
fn last_index<T>(table: &[T], spare: usize) -> u32 {
    assert!((spare + 1..=i32::MAX as usize).contains(&table.len()));
    (table.len() - spare - 1) as u32
}

/// A gather for one lane.
#[inline(always)]
fn read<T: Copy + Into<u32>>(table: &[T], spare: usize, index: u32) -> u32 {
    table[index.min(last_index(table, spare)) as usize].into()
}

/// For each `keep` of [`Register::pack`], the shuffle that does it: lane i is `base + i * step`.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
const fn kept_lanes<const LANES: usize, const MASKS: usize>(base: u32, step: u32) -> [[u32; LANES]; MASKS] {
    let mut shuffles = [[0; LANES]; MASKS];
    let mut keep = 0;
    while keep < MASKS {
        let (mut left, mut slot) = (keep, 0);
        while left != 0 {
            shuffles[keep][slot] = base + left.trailing_zeros() * step;
            left &= left - 1;
            slot += 1;
        }
        keep += 1;
    }
    shuffles
}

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
mod lanes;
mod lookup;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pool;
mod portable;
mod twin;

pub use backend::Backend;
pub(crate) use lanes::{Halves, Words};
pub(crate) use lookup::{Lookup, pairs};
pub(crate) use pool::{BATCH, Pool};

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
    /// Looks up `table[lane]` as the low half and its successor as the high half.
    /// An index past the last pair reads the last pair.
    fn gather(self, table: &[u16]) -> Self;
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

    /// Looks each byte up in `table`. Only bytes below 16 give a defined result.
    fn shuffle8(self, table: &[u8; 16]) -> Self;
    /// Unsigned, and stops at the largest value.
    fn saturating_add8(self, other: Self) -> Self;
    /// Signed.
    fn min8(self, other: Self) -> Self;
}

/// Defines methods of [`Register`] that are one instruction each.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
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
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use instructions;

/// Defines `mul_high` as the bare instruction. Given the intrinsic and a factor that is the same all
/// through a loop, LLVM 22 widens both sides to 32 bits, which takes five instructions.
#[cfg(target_arch = "x86_64")]
macro_rules! mul_high {
    ($feature:literal, $vector:ty, $class:ident) => {
        #[inline]
        #[target_feature(enable = $feature)]
        fn mul_high(a: $vector, b: $vector) -> $vector {
            let product;
            // SAFETY: this touches no memory, and the function enables the instruction.
            unsafe {
                std::arch::asm!(
                    "vpmulhuw {}, {}, {}", lateout($class) product, in($class) a, in($class) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            product
        }
    };
}
#[cfg(target_arch = "x86_64")]
use mul_high;

/// The highest index at which [`Register::gather`] can read a pair.
#[inline(always)]
fn last_pair(table: &[u16]) -> u32 {
    assert!((2..=i32::MAX as usize).contains(&table.len()));
    table.len() as u32 - 2
}

/// [`Register::gather`] for one lane.
#[inline(always)]
fn read_pair(table: &[u16], index: u32) -> u32 {
    let at = index.min(last_pair(table)) as usize;
    u32::from(table[at]) | u32::from(table[at + 1]) << 16
}

/// For each `keep` of [`Register::pack`], the shuffle that does it: lane i is `base + i * step`.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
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

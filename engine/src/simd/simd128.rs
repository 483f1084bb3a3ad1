//! WebAssembly's 128-bit registers. The module is compiled with them, so nothing is checked at run time.

use std::arch::wasm32::*;
use std::hint::black_box;

use super::{Register, instructions, kept_lanes, read};

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

/// The shuffle works on bytes, so each entry names the four bytes of a lane.
static KEPT_LANES: [[u32; 4]; 16] = kept_lanes(0x0302_0100, 0x0404_0404);

impl Simd128 {
    #[inline(always)]
    fn map(self, change: impl Fn(u32) -> u32) -> Self {
        let lanes = self.0;
        let [a, b] = [u32x4_extract_lane::<0>(lanes), u32x4_extract_lane::<1>(lanes)];
        let [c, d] = [u32x4_extract_lane::<2>(lanes), u32x4_extract_lane::<3>(lanes)];
        Self(u32x4(change(a), change(b), change(c), change(d)))
    }
}

/// The high and the low words of the four 64-bit lanes in two registers.
#[inline(always)]
fn words(first: v128, last: v128) -> (v128, v128) {
    (u32x4_shuffle::<1, 3, 5, 7>(first, last), u32x4_shuffle::<0, 2, 4, 6>(first, last))
}

/// No instruction shifts each lane by its own count, so the lanes are multiplied by powers of two. The two halves of
/// such a product are the two parts of the rotated word. The powers are built a byte at a time, from a table.
#[inline(always)]
fn rotate_right(word: v128, bits: v128) -> v128 {
    let in_each_byte = u32x4_mul(bits, u32x4_splat(0x0101_0101));
    // How far the power's bit lies below the top of each byte, going round the word.
    let depths = v128_and(u8x16_add(in_each_byte, u32x4_splat(0x1f17_0f07)), u8x16_splat(31));
    let power = u8x16_swizzle(u8x16(128, 64, 32, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0), depths);
    let (high, low) = words(u64x2_extmul_low_u32x4(word, power), u64x2_extmul_high_u32x4(word, power));
    v128_or(high, low)
}

#[allow(unused_unsafe, reason = "the macro is shared with back ends whose instructions are unsafe")]
impl Register for Simd128 {
    const LANES: usize = 4;

    instructions! {
        and(a, b) => v128_and(a, b);
        or(a, b) => v128_or(a, b);
        xor(a, b) => v128_xor(a, b);
        rotate_right(a, b) => rotate_right(a, b);
        add(a, b) => u32x4_add(a, b);
        sub(a, b) => u32x4_sub(a, b);
        mul(a, b) => u32x4_mul(a, b);
        less(a, b) => i32x4_lt(a, b);
        equal(a, b) => u32x4_eq(a, b);
        max(a, b) => i32x4_max(a, b);
        narrow(a, b) => u8x16_narrow_i16x8(a, b);
        saturating_sub8(a, b) => u8x16_sub_sat(a, b);
        less8(a, b) => i8x16_lt(a, b);
        saturating_add8(a, b) => u8x16_add_sat(a, b);
        min8(a, b) => i8x16_min(a, b);
        add16(a, b) => u16x8_add(a, b);
        saturating_add16(a, b) => i16x8_add_sat(a, b);
        min16(a, b) => u16x8_min(a, b);
        sub16(a, b) => u16x8_sub(a, b);
        mul16(a, b) => u16x8_mul(a, b);
        mul_high16(a, b) => {
            u16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(u32x4_extmul_low_u16x8(a, b), u32x4_extmul_high_u16x8(a, b))
        };
        less16(a, b) => i16x8_lt(a, b);
        equal16(a, b) => u16x8_eq(a, b);
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(u32x4_splat(value))
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        // SAFETY: the slice is checked to hold a whole register, and the load needs no alignment.
        Self(unsafe { v128_load(from[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: as above.
        unsafe { v128_store(to[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn pack(self, keep: u64, to: &mut [u32]) {
        Self(u8x16_swizzle(self.0, Self::load(&KEPT_LANES[keep as usize % KEPT_LANES.len()]).0)).store(to);
    }

    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        self.map(|index| read(table, 0, index))
    }

    #[inline(always)]
    fn gather16(self, table: &[u16]) -> Self {
        self.map(|index| read(table, 1, index))
    }

    #[inline(always)]
    fn permute(self, table: &[u32; 8]) -> Self {
        let first = self.and(Self::splat(7)).shl(2).0;
        let firsts = u8x16_shuffle::<0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12>(first, first);
        let bytes = v128_or(firsts, u32x4_splat(0x0302_0100));
        // A byte that is out of one half's range reads 0 there.
        let low = u8x16_swizzle(Self::load(table).0, bytes);
        Self(v128_or(low, u8x16_swizzle(Self::load(&table[4..]).0, u8x16_sub(bytes, u8x16_splat(16)))))
    }

    #[inline(always)]
    fn widen(self) -> (Self, Self) {
        (Self(u16x8_extend_low_u8x16(self.0)), Self(u16x8_extend_high_u8x16(self.0)))
    }

    /// The high half of a product takes nine instructions, so this works on top nibbles. If a fraction's is `top`, and
    /// that of the product's low half is `next`, then `top × base + carry = 16 × digit + next`, with a carry below 16.
    #[inline(always)]
    fn first_digits(self, other: Self, base: Self) -> Self {
        let nibbles = |a: Self, b: Self| u8x16_narrow_i16x8(u16x8_shr(a.0, 12), u16x8_shr(b.0, 12));
        let (top, next) = (nibbles(self, other), nibbles(self.mul16(base), other.mul16(base)));
        // No product is above 240, so the 16-bit instructions, which are quicker, serve two bytes each.
        let with_most_carry = u8x16_add(u16x8_mul(top, base.0), u8x16_splat(15));
        Self(v128_and(u16x8_shr(u8x16_sub(with_most_carry, next), 4), u8x16_splat(15)))
    }

    #[inline(always)]
    fn shuffle8(self, table: &[u8; 16]) -> Self {
        // SAFETY: the array holds the 16 bytes that are read.
        Self(u8x16_swizzle(unsafe { v128_load(table.as_ptr().cast()) }, self.0))
    }

    #[inline(always)]
    fn signs(self) -> u64 {
        u32x4_bitmask(self.0).into()
    }

    #[inline(always)]
    fn any_negative16(self) -> bool {
        v128_any_true(v128_and(self.0, u16x8_splat(0x8000)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(u32x4_shl(self.0, bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(u32x4_shr(self.0, bits))
    }

    #[inline(always)]
    fn mul_add_wide(self, factor: Self, addend: u64) -> (Self, Self) {
        // Given a constant, LLVM makes this a full 64-bit multiplication, which takes three times the instructions.
        let factor = black_box(factor);
        let first = u64x2_add(u64x2_extmul_low_u32x4(self.0, factor.0), u64x2_splat(addend));
        let last = u64x2_add(u64x2_extmul_high_u32x4(self.0, factor.0), u64x2_splat(addend));
        let (high, low) = words(first, last);
        (Self(high), Self(low))
    }
}

//! 128-bit registers. Every aarch64 CPU has them, which is all that most `unsafe` blocks rely on.

use std::arch::aarch64::*;

use super::{Register, instructions, kept_lanes, read};

#[derive(Clone, Copy)]
pub(super) struct Neon(uint32x4_t);

/// The shuffle works on bytes, so each entry names the four bytes of a lane.
static KEPT_LANES: [[u32; 4]; 16] = kept_lanes(0x0302_0100, 0x0404_0404);

macro_rules! in_halves {
    ($instruction:ident, $view:ident, $a:expr, $b:expr) => {
        vreinterpretq_u32_u16($instruction($view($a), $view($b)))
    };
}

macro_rules! in_bytes {
    ($instruction:ident, $view:ident, $a:expr, $b:expr) => {
        vreinterpretq_u32_u8($instruction($view($a), $view($b)))
    };
}

impl Neon {
    #[inline(always)]
    fn to_array(self) -> [u32; Self::LANES] {
        let mut lanes = [0; Self::LANES];
        self.store(&mut lanes);
        lanes
    }
}

impl Register for Neon {
    const LANES: usize = 4;

    instructions! {
        and(a, b) => vandq_u32(a, b);
        or(a, b) => vorrq_u32(a, b);
        xor(a, b) => veorq_u32(a, b);
        rotate_right(a, b) => {
            let bits = vreinterpretq_s32_u32(b);
            vorrq_u32(vshlq_u32(a, vnegq_s32(bits)), vshlq_u32(a, vsubq_s32(vdupq_n_s32(32), bits)))
        };
        add(a, b) => vaddq_u32(a, b);
        sub(a, b) => vsubq_u32(a, b);
        mul(a, b) => vmulq_u32(a, b);
        less(a, b) => vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b));
        equal(a, b) => vceqq_u32(a, b);
        max(a, b) => vreinterpretq_u32_s32(vmaxq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)));
        narrow(a, b) => vreinterpretq_u32_u8(vqmovn_high_u16(vqmovn_u16(vreinterpretq_u16_u32(a)), vreinterpretq_u16_u32(b)));
        saturating_sub8(a, b) => in_bytes!(vqsubq_u8, vreinterpretq_u8_u32, a, b);
        less8(a, b) => in_bytes!(vcltq_s8, vreinterpretq_s8_u32, a, b);
        saturating_add8(a, b) => in_bytes!(vqaddq_u8, vreinterpretq_u8_u32, a, b);
        min8(a, b) => vreinterpretq_u32_s8(vminq_s8(vreinterpretq_s8_u32(a), vreinterpretq_s8_u32(b)));
        add16(a, b) => in_halves!(vaddq_u16, vreinterpretq_u16_u32, a, b);
        saturating_add16(a, b) => vreinterpretq_u32_s16(vqaddq_s16(vreinterpretq_s16_u32(a), vreinterpretq_s16_u32(b)));
        min16(a, b) => in_halves!(vminq_u16, vreinterpretq_u16_u32, a, b);
        sub16(a, b) => in_halves!(vsubq_u16, vreinterpretq_u16_u32, a, b);
        mul16(a, b) => in_halves!(vmulq_u16, vreinterpretq_u16_u32, a, b);
        mul_high16(a, b) => {
            let (a, b) = (vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b));
            let (first, last) = (vmull_u16(vget_low_u16(a), vget_low_u16(b)), vmull_high_u16(a, b));
            in_halves!(vuzp2q_u16, vreinterpretq_u16_u32, first, last)
        };
        less16(a, b) => in_halves!(vcltq_s16, vreinterpretq_s16_u32, a, b);
        equal16(a, b) => in_halves!(vceqq_u16, vreinterpretq_u16_u32, a, b);
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(unsafe { vdupq_n_u32(value) })
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        // SAFETY: the slice is checked to hold a whole register.
        Self(unsafe { vld1q_u32(from[..Self::LANES].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: the slice is checked to hold a whole register.
        unsafe { vst1q_u32(to[..Self::LANES].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn pack(self, keep: u64, to: &mut [u32]) {
        let order = Self::load(&KEPT_LANES[keep as usize % KEPT_LANES.len()]);
        let packed = unsafe { vqtbl1q_u8(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(order.0)) };
        Self(unsafe { vreinterpretq_u32_u8(packed) }).store(to);
    }

    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        Self::load(&self.to_array().map(|index| read(table, 0, index)))
    }

    #[inline(always)]
    fn gather16(self, table: &[u16]) -> Self {
        Self::load(&self.to_array().map(|index| read(table, 1, index)))
    }

    #[inline(always)]
    fn permute(self, table: &[u32; 8]) -> Self {
        let bytes = self.and(Self::splat(7)).mul(Self::splat(0x0404_0404)).add(Self::splat(0x0302_0100));
        unsafe {
            let table = uint8x16x2_t(
                vreinterpretq_u8_u32(Self::load(table).0),
                vreinterpretq_u8_u32(Self::load(&table[4..]).0),
            );
            Self(vreinterpretq_u32_u8(vqtbl2q_u8(table, vreinterpretq_u8_u32(bytes.0))))
        }
    }

    #[inline(always)]
    fn widen(self) -> (Self, Self) {
        unsafe {
            let bytes = vreinterpretq_u8_u32(self.0);
            (
                Self(vreinterpretq_u32_u16(vmovl_u8(vget_low_u8(bytes)))),
                Self(vreinterpretq_u32_u16(vmovl_high_u8(bytes))),
            )
        }
    }

    #[inline(always)]
    fn shuffle8(self, table: &[u8; 16]) -> Self {
        // SAFETY: the array holds the 16 bytes that are read.
        Self(unsafe { vreinterpretq_u32_u8(vqtbl1q_u8(vld1q_u8(table.as_ptr()), vreinterpretq_u8_u32(self.0))) })
    }

    #[inline(always)]
    fn signs(self) -> u64 {
        unsafe { vaddvq_u32(self.less(Self::splat(0)).and(Self::load(&[1, 2, 4, 8])).0).into() }
    }

    #[inline(always)]
    fn any_negative16(self) -> bool {
        unsafe { vminvq_s16(vreinterpretq_s16_u32(self.0)) < 0 }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(unsafe { vshlq_u32(self.0, vdupq_n_s32(bits as i32)) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(unsafe { vshlq_u32(self.0, vdupq_n_s32(-(bits as i32))) })
    }

    #[inline(always)]
    fn mul_add_wide(self, factor: Self, addend: u64) -> (Self, Self) {
        unsafe {
            let addend = vdupq_n_u64(addend);
            let first = vreinterpretq_u32_u64(vmlal_u32(addend, vget_low_u32(self.0), vget_low_u32(factor.0)));
            let last = vreinterpretq_u32_u64(vmlal_high_u32(addend, self.0, factor.0));
            (Self(vuzp2q_u32(first, last)), Self(vuzp1q_u32(first, last)))
        }
    }
}

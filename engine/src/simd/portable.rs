//! Registers as plain arrays: the meaning of each operation, and the back end of last resort.
//!
//! They need no special instructions, so inlining is left to the compiler, which then builds them far sooner.

use std::array::from_fn;

use super::{Register, read};

#[derive(Clone, Copy)]
pub(super) struct Portable([u32; Portable::LANES]);

impl Portable {
    #[inline]
    fn zip(self, other: Self, op: impl Fn(u32, u32) -> u32) -> Self {
        Self(from_fn(|lane| op(self.0[lane], other.0[lane])))
    }

    #[inline]
    fn zip8(self, other: Self, op: impl Fn(u8, u8) -> u8) -> Self {
        let [a, b]: [[u8; 4 * Self::LANES]; 2] = bytemuck::cast([self.0, other.0]);
        Self(bytemuck::cast::<[u8; 4 * Self::LANES], _>(from_fn(|lane| op(a[lane], b[lane]))))
    }

    #[inline]
    fn zip16(self, other: Self, op: impl Fn(u16, u16) -> u16) -> Self {
        let [a, b]: [[u16; 2 * Self::LANES]; 2] = bytemuck::cast([self.0, other.0]);
        Self(bytemuck::cast::<[u16; 2 * Self::LANES], _>(from_fn(|lane| op(a[lane], b[lane]))))
    }
}

macro_rules! lane_by_lane {
    ($($method:ident => $zip:ident($op:expr);)*) => {$(
        #[inline]
        fn $method(self, other: Self) -> Self {
            self.$zip(other, $op)
        }
    )*};
}

impl Register for Portable {
    const LANES: usize = 4;
    const SHUFFLES: bool = false;

    lane_by_lane! {
        and => zip(|a, b| a & b);
        or => zip(|a, b| a | b);
        xor => zip(|a, b| a ^ b);
        rotate_right => zip(u32::rotate_right);
        add => zip(u32::wrapping_add);
        sub => zip(u32::wrapping_sub);
        mul => zip(u32::wrapping_mul);
        less => zip(|a, b| u32::from((a as i32) < b as i32).wrapping_neg());
        equal => zip(|a, b| u32::from(a == b).wrapping_neg());
        max => zip(|a, b| (a as i32).max(b as i32) as u32);
        narrow => zip16(|a, b| a.min(255) | b.min(255) << 8);
        saturating_sub8 => zip8(u8::saturating_sub);
        less8 => zip8(|a, b| u8::from((a as i8) < b as i8).wrapping_neg());
        saturating_add8 => zip8(u8::saturating_add);
        min8 => zip8(|a, b| (a as i8).min(b as i8) as u8);
        add16 => zip16(u16::wrapping_add);
        saturating_add16 => zip16(|a, b| (a as i16).saturating_add(b as i16) as u16);
        min16 => zip16(u16::min);
        sub16 => zip16(u16::wrapping_sub);
        mul16 => zip16(u16::wrapping_mul);
        mul_high16 => zip16(|a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16);
        less16 => zip16(|a, b| u16::from((a as i16) < b as i16).wrapping_neg());
        equal16 => zip16(|a, b| u16::from(a == b).wrapping_neg());
    }

    #[inline]
    fn splat(value: u32) -> Self {
        Self([value; Self::LANES])
    }

    #[inline]
    fn load(from: &[u32]) -> Self {
        let from = &from[..Self::LANES];
        Self(from_fn(|lane| from[lane]))
    }

    #[inline]
    fn store(self, to: &mut [u32]) {
        to[..Self::LANES].copy_from_slice(&self.0);
    }

    #[inline]
    fn pack(self, keep: u64, to: &mut [u32]) {
        let (to, mut slot) = (&mut to[..Self::LANES], 0);
        for lane in 0..Self::LANES {
            to[slot] = self.0[lane];
            slot += (keep >> lane & 1) as usize;
        }
    }

    #[inline]
    fn gather(self, table: &[u32]) -> Self {
        Self(from_fn(|lane| read(table, 0, self.0[lane])))
    }

    #[inline]
    fn gather16(self, table: &[u16]) -> Self {
        Self(from_fn(|lane| read(table, 1, self.0[lane])))
    }

    #[inline]
    fn permute(self, table: &[u32; 8]) -> Self {
        self.zip(self, |lane, _| table[lane as usize % 8])
    }

    #[inline]
    fn widen(self) -> (Self, Self) {
        (self.zip16(self, |lane, _| lane & 0xff), self.zip16(self, |lane, _| lane >> 8))
    }

    #[inline]
    fn shuffle8(self, table: &[u8; 16]) -> Self {
        self.zip8(self, |byte, _| table[usize::from(byte % 16)])
    }

    #[inline]
    fn signs(self) -> u64 {
        (0..Self::LANES).fold(0, |signs, lane| signs | u64::from(self.0[lane] >> 31) << lane)
    }

    #[inline]
    fn any_negative16(self) -> bool {
        self.0.iter().fold(0, |any, lane| any | lane) & 0x8000_8000 != 0
    }

    #[inline]
    fn shl(self, bits: u32) -> Self {
        self.zip(self, |lane, _| lane << bits)
    }

    #[inline]
    fn shr(self, bits: u32) -> Self {
        self.zip(self, |lane, _| lane >> bits)
    }

    #[inline]
    fn mul_add_wide(self, factor: Self, addend: u64) -> (Self, Self) {
        let wide = |lane: u32, factor: u32| (u64::from(lane) * u64::from(factor)).wrapping_add(addend);
        (self.zip(factor, |a, b| (wide(a, b) >> 32) as u32), self.zip(factor, |a, b| wide(a, b) as u32))
    }
}

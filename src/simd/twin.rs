//! Two registers worked side by side, so that one computes while the other waits on a result.

use super::Register;

#[derive(Clone, Copy)]
pub(super) struct Twin<R>(R, R);

macro_rules! on_both {
    ($($method:ident)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(self.0.$method(other.0), self.1.$method(other.1))
        }
    )*};
}

impl<R: Register> Register for Twin<R> {
    const LANES: usize = 2 * R::LANES;

    on_both! { and or xor rotate_right add sub mul less equal max }
    on_both! { add16 saturating_add16 min16 sub16 mul16 mul_high16 less16 equal16 }
    on_both! { saturating_add8 min8 }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(R::splat(value), R::splat(value))
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        Self(R::load(from), R::load(&from[R::LANES..]))
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        self.0.store(to);
        self.1.store(&mut to[R::LANES..]);
    }

    #[inline(always)]
    fn pack(self, keep: u64, to: &mut [u32]) {
        let (to, first) = (&mut to[..Self::LANES], keep & ((1 << R::LANES) - 1));
        self.0.pack(first, to);
        self.1.pack(keep >> R::LANES, &mut to[first.count_ones() as usize..]);
    }

    #[inline(always)]
    fn gather(self, table: &[u16]) -> Self {
        Self(self.0.gather(table), self.1.gather(table))
    }

    #[inline(always)]
    fn permute(self, table: &[u32; 8]) -> Self {
        Self(self.0.permute(table), self.1.permute(table))
    }

    #[inline(always)]
    fn shuffle8(self, table: &[u8; 16]) -> Self {
        Self(self.0.shuffle8(table), self.1.shuffle8(table))
    }

    #[inline(always)]
    fn signs(self) -> u64 {
        self.0.signs() | self.1.signs() << R::LANES
    }

    #[inline(always)]
    fn any_negative16(self) -> bool {
        self.0.or(self.1).any_negative16()
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0.shl(bits), self.1.shl(bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0.shr(bits), self.1.shr(bits))
    }

    #[inline(always)]
    fn mul_add_wide(self, factor: Self, addend: u64) -> (Self, Self) {
        let (first, last) = (self.0.mul_add_wide(factor.0, addend), self.1.mul_add_wide(factor.1, addend));
        (Self(first.0, last.0), Self(first.1, last.1))
    }
}

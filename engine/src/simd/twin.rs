//! Two registers worked side by side, so that one computes while the other waits on a result.

use super::Register;

#[derive(Clone, Copy)]
pub(super) struct Twin<R>(pub R, pub R);

macro_rules! on_both {
    ($($method:ident)*) => {$(
        #[inline(always)]
        pub fn $method(self, other: Self) -> Self {
            Self(self.0.$method(other.0), self.1.$method(other.1))
        }
    )*};
}

/// The methods are those of [`Register`].
impl<R: Register> Twin<R> {
    pub const LANES: usize = 2 * R::LANES;

    on_both! { and or xor rotate_right add sub mul less equal max }
    on_both! { add16 saturating_add16 min16 sub16 mul16 mul_high16 less16 equal16 }

    #[inline(always)]
    pub fn splat(value: u32) -> Self {
        Self(R::splat(value), R::splat(value))
    }

    #[inline(always)]
    pub fn load(from: &[u32]) -> Self {
        Self(R::load(from), R::load(&from[R::LANES..]))
    }

    #[inline(always)]
    pub fn store(self, to: &mut [u32]) {
        self.0.store(to);
        self.1.store(&mut to[R::LANES..]);
    }

    #[inline(always)]
    pub fn pack(self, keep: u64, to: &mut [u32]) {
        let (to, first) = (&mut to[..Self::LANES], keep & ((1 << R::LANES) - 1));
        self.0.pack(first, to);
        self.1.pack(keep >> R::LANES, &mut to[first.count_ones() as usize..]);
    }

    #[inline(always)]
    pub fn gather(self, table: &[u32]) -> Self {
        Self(self.0.gather(table), self.1.gather(table))
    }

    #[inline(always)]
    pub fn gather16(self, table: &[u16]) -> Self {
        Self(self.0.gather16(table), self.1.gather16(table))
    }

    #[inline(always)]
    pub fn permute(self, table: &[u32; 8]) -> Self {
        Self(self.0.permute(table), self.1.permute(table))
    }

    #[inline(always)]
    pub fn signs(self) -> u64 {
        self.0.signs() | self.1.signs() << R::LANES
    }

    #[inline(always)]
    pub fn any_negative16(self) -> bool {
        self.0.or(self.1).any_negative16()
    }

    #[inline(always)]
    pub fn shl(self, bits: u32) -> Self {
        Self(self.0.shl(bits), self.1.shl(bits))
    }

    #[inline(always)]
    pub fn shr(self, bits: u32) -> Self {
        Self(self.0.shr(bits), self.1.shr(bits))
    }

    #[inline(always)]
    pub fn mul_add_wide(self, factor: Self, addend: u64) -> (Self, Self) {
        let (first, last) = (self.0.mul_add_wide(factor.0, addend), self.1.mul_add_wide(factor.1, addend));
        (Self(first.0, last.0), Self(first.1, last.1))
    }
}

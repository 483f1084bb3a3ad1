//! 512-bit registers. Every `unsafe` block relies on [`is_available`], as the parent explains.

use std::arch::x86_64::*;

use super::{Job, Register, bare, instructions, last_index};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,popcnt")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Avx512>()
}

bare!(mul_high = "vpmulhuw", "avx512bw", __m512i, zmm_reg);

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Register for Avx512 {
    const LANES: usize = 16;

    instructions! {
        and(a, b) => _mm512_and_si512(a, b);
        or(a, b) => _mm512_or_si512(a, b);
        xor(a, b) => _mm512_xor_si512(a, b);
        rotate_right(a, b) => _mm512_rorv_epi32(a, b);
        add(a, b) => _mm512_add_epi32(a, b);
        sub(a, b) => _mm512_sub_epi32(a, b);
        mul(a, b) => _mm512_mullo_epi32(a, b);
        less(a, b) => _mm512_movm_epi32(_mm512_cmplt_epi32_mask(a, b));
        equal(a, b) => _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b));
        max(a, b) => _mm512_max_epi32(a, b);
        narrow(a, b) => _mm512_packus_epi16(a, b);
        saturating_sub8(a, b) => _mm512_subs_epu8(a, b);
        less8(a, b) => _mm512_movm_epi8(_mm512_cmplt_epi8_mask(a, b));
        saturating_add8(a, b) => _mm512_adds_epu8(a, b);
        min8(a, b) => _mm512_min_epi8(a, b);
        add16(a, b) => _mm512_add_epi16(a, b);
        saturating_add16(a, b) => _mm512_adds_epi16(a, b);
        min16(a, b) => _mm512_min_epu16(a, b);
        sub16(a, b) => _mm512_sub_epi16(a, b);
        mul16(a, b) => _mm512_mullo_epi16(a, b);
        mul_high16(a, b) => mul_high(a, b);
        less16(a, b) => _mm512_movm_epi16(_mm512_cmplt_epi16_mask(a, b));
        equal16(a, b) => _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(a, b));
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        // SAFETY: the slice is checked to hold a whole register.
        Self(unsafe { _mm512_loadu_si512(from[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: the slice is checked to hold a whole register.
        unsafe { _mm512_storeu_si512(to[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn pack(self, keep: u64, to: &mut [u32]) {
        // Compressing straight to memory is microcoded on AMD Zen 4.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, keep as u16, self.0) }).store(to);
    }

    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        let last = Self::splat(last_index(table, 0)).0;
        // SAFETY: each index is clamped to the table.
        Self(unsafe { _mm512_i32gather_epi32::<4>(_mm512_min_epu32(self.0, last), table.as_ptr().cast()) })
    }

    #[inline(always)]
    fn gather16(self, table: &[u16]) -> Self {
        let last = Self::splat(last_index(table, 1)).0;
        // SAFETY: each index is clamped so that the four bytes read lie in the table.
        let pairs = unsafe { _mm512_i32gather_epi32::<2>(_mm512_min_epu32(self.0, last), table.as_ptr().cast()) };
        Self(pairs).and(Self::splat(0xffff))
    }

    #[inline(always)]
    fn permute(self, table: &[u32; 8]) -> Self {
        // SAFETY: the array holds the 32 bytes that are read.
        Self(unsafe {
            _mm512_permutexvar_epi32(self.0, _mm512_broadcast_i32x8(_mm256_loadu_si256(table.as_ptr().cast())))
        })
    }

    #[inline(always)]
    fn widen(self) -> (Self, Self) {
        let zero = Self::splat(0).0;
        unsafe { (Self(_mm512_unpacklo_epi8(self.0, zero)), Self(_mm512_unpackhi_epi8(self.0, zero))) }
    }

    #[inline(always)]
    fn shuffle8(self, table: &[u8; 16]) -> Self {
        // SAFETY: the array holds the 16 bytes that are read.
        Self(unsafe { _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast())), self.0) })
    }

    #[inline(always)]
    fn signs(self) -> u64 {
        u64::from(unsafe { _mm512_movepi32_mask(self.0) })
    }

    #[inline(always)]
    fn any_negative16(self) -> bool {
        unsafe { _mm512_movepi16_mask(self.0) != 0 }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(unsafe { _mm512_sllv_epi32(self.0, Self::splat(bits).0) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(unsafe { _mm512_srlv_epi32(self.0, Self::splat(bits).0) })
    }

    #[inline(always)]
    fn mul_add_wide(self, factor: Self, addend: u64) -> (Self, Self) {
        unsafe {
            let (factor, addend) = (factor.0, _mm512_set1_epi64(addend as i64));
            let even = _mm512_add_epi64(_mm512_mul_epu32(self.0, factor), addend);
            let odd = _mm512_mul_epu32(_mm512_srli_epi64::<32>(self.0), _mm512_srli_epi64::<32>(factor));
            let odd = _mm512_add_epi64(odd, addend);
            let high = _mm512_mask_shuffle_epi32::<_MM_PERM_CDAB>(odd, 0x5555, even);
            let low = _mm512_mask_shuffle_epi32::<_MM_PERM_CDAB>(even, 0xaaaa, odd);
            (Self(high), Self(low))
        }
    }
}

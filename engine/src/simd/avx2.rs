//! 256-bit registers. Every `unsafe` block relies on [`is_available`], as the parent explains.

use std::arch::x86_64::*;

use super::{Job, Register, bare, instructions, kept_lanes, last_index};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run::<Avx2>()
}

bare!(mul_high = "vpmulhuw", "avx2", __m256i, ymm_reg);
bare!(shift_left = "vpsllvd", "avx2", __m256i, ymm_reg);

#[derive(Clone, Copy)]
struct Avx2(__m256i);

static KEPT_LANES: [[u32; 8]; 256] = kept_lanes(0, 1);

impl Register for Avx2 {
    const LANES: usize = 8;

    instructions! {
        and(a, b) => _mm256_and_si256(a, b);
        or(a, b) => _mm256_or_si256(a, b);
        xor(a, b) => _mm256_xor_si256(a, b);
        rotate_right(a, b) => _mm256_or_si256(
            _mm256_srlv_epi32(a, b),
            shift_left(a, _mm256_sub_epi32(_mm256_set1_epi32(32), b)),
        );
        add(a, b) => _mm256_add_epi32(a, b);
        sub(a, b) => _mm256_sub_epi32(a, b);
        mul(a, b) => _mm256_mullo_epi32(a, b);
        less(a, b) => _mm256_cmpgt_epi32(b, a);
        equal(a, b) => _mm256_cmpeq_epi32(a, b);
        max(a, b) => _mm256_max_epi32(a, b);
        narrow(a, b) => _mm256_packus_epi16(a, b);
        saturating_sub8(a, b) => _mm256_subs_epu8(a, b);
        less8(a, b) => _mm256_cmpgt_epi8(b, a);
        saturating_add8(a, b) => _mm256_adds_epu8(a, b);
        min8(a, b) => _mm256_min_epi8(a, b);
        add16(a, b) => _mm256_add_epi16(a, b);
        saturating_add16(a, b) => _mm256_adds_epi16(a, b);
        min16(a, b) => _mm256_min_epu16(a, b);
        sub16(a, b) => _mm256_sub_epi16(a, b);
        mul16(a, b) => _mm256_mullo_epi16(a, b);
        mul_high16(a, b) => mul_high(a, b);
        less16(a, b) => _mm256_cmpgt_epi16(b, a);
        equal16(a, b) => _mm256_cmpeq_epi16(a, b);
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(unsafe { _mm256_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        // SAFETY: the slice is checked to hold a whole register.
        Self(unsafe { _mm256_loadu_si256(from[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: the slice is checked to hold a whole register.
        unsafe { _mm256_storeu_si256(to[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn pack(self, keep: u64, to: &mut [u32]) {
        let order = Self::load(&KEPT_LANES[keep as usize % KEPT_LANES.len()]);
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, order.0) }).store(to);
    }

    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        let last = Self::splat(last_index(table, 0)).0;
        // SAFETY: each index is clamped to the table.
        Self(unsafe { _mm256_i32gather_epi32::<4>(table.as_ptr().cast(), _mm256_min_epu32(self.0, last)) })
    }

    #[inline(always)]
    fn gather16(self, table: &[u16]) -> Self {
        let last = Self::splat(last_index(table, 1)).0;
        // SAFETY: each index is clamped so that the four bytes read lie in the table.
        let pairs = unsafe { _mm256_i32gather_epi32::<2>(table.as_ptr().cast(), _mm256_min_epu32(self.0, last)) };
        Self(pairs).and(Self::splat(0xffff))
    }

    #[inline(always)]
    fn permute(self, table: &[u32; 8]) -> Self {
        Self(unsafe { _mm256_permutevar8x32_epi32(Self::load(table).0, self.0) })
    }

    #[inline(always)]
    fn widen(self) -> (Self, Self) {
        let zero = Self::splat(0).0;
        unsafe { (Self(_mm256_unpacklo_epi8(self.0, zero)), Self(_mm256_unpackhi_epi8(self.0, zero))) }
    }

    #[inline(always)]
    fn shuffle8(self, table: &[u8; 16]) -> Self {
        // SAFETY: the array holds the 16 bytes that are read.
        Self(unsafe {
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())), self.0)
        })
    }

    #[inline(always)]
    fn signs(self) -> u64 {
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u8 as u64 }
    }

    #[inline(always)]
    fn any_negative16(self) -> bool {
        unsafe { _mm256_movemask_epi8(self.0) as u32 & 0xaaaa_aaaa != 0 }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(unsafe { _mm256_sllv_epi32(self.0, Self::splat(bits).0) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(unsafe { _mm256_srlv_epi32(self.0, Self::splat(bits).0) })
    }

    #[inline(always)]
    fn mul_add_wide(self, factor: Self, addend: u64) -> (Self, Self) {
        unsafe {
            let (factor, addend) = (factor.0, _mm256_set1_epi64x(addend as i64));
            let even = _mm256_add_epi64(_mm256_mul_epu32(self.0, factor), addend);
            let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(self.0), _mm256_srli_epi64::<32>(factor));
            let odd = _mm256_add_epi64(odd, addend);
            let high = _mm256_blend_epi32::<0xaa>(_mm256_srli_epi64::<32>(even), odd);
            let low = _mm256_blend_epi32::<0xaa>(even, _mm256_slli_epi64::<32>(odd));
            (Self(high), Self(low))
        }
    }
}

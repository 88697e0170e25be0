//! AVX2, which most x86-64 CPUs have.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::isa::{Isa, per_register};

/// AVX2 with BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Isa for Avx2 {
    const NAME: &'static str = "avx2";
    type Vector = [__m256i; 2];
    type Bytes = [__m256i; 1];

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: only `detect` makes an `Avx2`, after it has found each of these features.
        unsafe { with_features(body) }
    }

    per_register! {
        fn add(a, b) -> Vector = _mm256_add_epi16(a, b);
        fn saturating_add(a, b) -> Vector = _mm256_adds_epi16(a, b);
        fn sub(a, b) -> Vector = _mm256_sub_epi16(a, b);
        fn min(a, b) -> Vector = _mm256_min_epi16(a, b);
        fn max(a, b) -> Vector = _mm256_max_epi16(a, b);
        fn rounded_product(a, b) -> Vector = _mm256_mulhrs_epi16(a, b);
        fn add_products(sums, a, b) -> Vector = _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
        fn add_wide(a, b) -> Vector = _mm256_add_epi32(a, b);
        fn saturating_add_bytes(a, b) -> Bytes = _mm256_adds_epi8(a, b);
    }

    #[inline(always)]
    fn add_neighbours(self, [a, b]: Self::Vector, [c, d]: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let (low, high) = (_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            // That interleaves its two sources.
            [_mm256_permute4x64_epi64::<0xd8>(low), _mm256_permute4x64_epi64::<0xd8>(high)]
        }
    }

    #[inline(always)]
    fn total(self, [low, high]: Self::Vector) -> i32 {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let eight = _mm256_add_epi32(low, high);
            let four =
                _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64::<32>(two)))
        }
    }

    #[inline(always)]
    fn narrow(self, [[a, b], [c, d]]: [Self::Vector; 2], shift: u32) -> Self::Vector {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let shift = _mm256_set1_epi32(shift.cast_signed());
            let low = _mm256_packs_epi32(_mm256_srav_epi32(a, shift), _mm256_srav_epi32(b, shift));
            let high = _mm256_packs_epi32(_mm256_srav_epi32(c, shift), _mm256_srav_epi32(d, shift));
            // Packing interleaves its two sources.
            [_mm256_permute4x64_epi64::<0xd8>(low), _mm256_permute4x64_epi64::<0xd8>(high)]
        }
    }

    #[inline(always)]
    fn bytes_above(self, [low, high]: Self::Vector, limit: i8) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let low = _mm256_movemask_epi8(_mm256_cmpgt_epi8(low, _mm256_set1_epi8(limit)));
            let high = _mm256_movemask_epi8(_mm256_cmpgt_epi8(high, _mm256_set1_epi8(limit)));
            u64::from(low.cast_unsigned()) | u64::from(high.cast_unsigned()) << 32
        }
    }

    #[inline(always)]
    fn swap_halves_if(self, should: bool, [bytes]: Self::Bytes) -> Self::Bytes {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let places = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
            let places = _mm256_xor_si256(places, _mm256_set1_epi32(4 * i32::from(should)));
            [_mm256_permutevar8x32_epi32(bytes, places)]
        }
    }

    #[inline(always)]
    fn widen_positive(self, [bytes]: Self::Bytes) -> Self::Vector {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let positive = _mm256_max_epi8(bytes, _mm256_setzero_si256());
            let low = _mm256_cvtepu8_epi16(_mm256_castsi256_si128(positive));
            [low, _mm256_cvtepu8_epi16(_mm256_extracti128_si256::<1>(positive))]
        }
    }
}

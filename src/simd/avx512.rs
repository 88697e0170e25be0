//! AVX-512, as Intel has had it since Ice Lake and AMD since Zen 4.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, bytes_of, must_cast};

use super::avx2::Avx2;
use super::isa::{Isa, per_register};

/// AVX-512 with VBMI2, VNNI and VPOPCNTDQ. The earlier CPUs that lack those also slow down for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| present).map(Self)
    }

    pub const fn avx2(self) -> Avx2 {
        self.0
    }
}

impl Isa for Avx512 {
    const NAME: &'static str = "avx512";
    type Vector = [__m512i; 1];
    type Bytes = [__m256i; 1];

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
        #[target_feature(enable = "avx512vbmi2,avx512vnni,avx512vpopcntdq")]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: only `detect` makes an `Avx512`, after it has found each of these features.
        unsafe { with_features(body) }
    }

    per_register! {
        fn add(a, b) -> Vector = _mm512_add_epi16(a, b);
        fn saturating_add(a, b) -> Vector = _mm512_adds_epi16(a, b);
        fn sub(a, b) -> Vector = _mm512_sub_epi16(a, b);
        fn min(a, b) -> Vector = _mm512_min_epi16(a, b);
        fn max(a, b) -> Vector = _mm512_max_epi16(a, b);
        fn rounded_product(a, b) -> Vector = _mm512_mulhrs_epi16(a, b);
        fn add_products(sums, a, b) -> Vector = _mm512_dpwssd_epi32(sums, a, b);
        fn add_wide(a, b) -> Vector = _mm512_add_epi32(a, b);
        fn saturating_add_bytes(a, b) -> Bytes = _mm256_adds_epi8(a, b);
    }

    #[inline(always)]
    fn add_neighbours(self, [a]: Self::Vector, [b]: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
            let odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
            [_mm512_add_epi32(
                _mm512_permutex2var_epi32(a, even, b),
                _mm512_permutex2var_epi32(a, odd, b),
            )]
        }
    }

    #[inline(always)]
    fn total(self, [wide]: Self::Vector) -> i32 {
        // SAFETY: `self` proves the instructions.
        unsafe {
            self.avx2().total([_mm512_castsi512_si256(wide), _mm512_extracti64x4_epi64::<1>(wide)])
        }
    }

    #[inline(always)]
    fn narrow(self, [[a], [b]]: [Self::Vector; 2], shift: u32) -> Self::Vector {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let shift = _mm512_set1_epi32(shift.cast_signed());
            let packed =
                _mm512_packs_epi32(_mm512_srav_epi32(a, shift), _mm512_srav_epi32(b, shift));
            // Packing interleaves its two sources.
            [_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed)]
        }
    }

    #[inline(always)]
    fn bytes_above(self, [bytes]: Self::Vector, limit: i8) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_cmpgt_epi8_mask(bytes, _mm512_set1_epi8(limit)) }
    }

    #[inline(always)]
    fn list_bits(self, words: &[u64; 8], places: &mut [u16; 512]) -> usize {
        let mut lanes: __m512i = must_cast::<[u16; 32], _>(std::array::from_fn(|lane| lane as u16));
        let mut count = 0;
        for half in must_cast::<_, [u32; 16]>(*words) {
            // SAFETY: `self` proves the instructions.
            let (listed, next) = unsafe {
                (
                    _mm512_maskz_compress_epi16(half, lanes),
                    _mm512_add_epi16(lanes, _mm512_set1_epi16(32)),
                )
            };
            places[count..][..32].copy_from_slice(&must_cast::<_, [u16; 32]>(listed));
            count += half.count_ones() as usize;
            lanes = next;
        }
        count
    }

    #[inline(always)]
    fn look_up<T: Pod + Into<i16>, const N: usize>(
        self,
        table: &[T; N],
        indices: &[u16; 32],
        _count: usize,
    ) -> [i16; 32] {
        let (indices, is_bytes) = (must_cast(*indices), size_of::<T>() == 1);
        // SAFETY: `self` proves the instructions.
        unsafe {
            let words = if is_bytes { _mm512_srli_epi16::<1>(indices) } else { indices };
            // A permutation chooses among 64 words, and each higher bit between two results.
            let blocks = bytes_of(table).as_chunks::<128>().0;
            let mut found = [words; 8];
            for (found, block) in found.iter_mut().zip(blocks) {
                let [low, high] = must_cast(*block);
                *found = _mm512_permutex2var_epi16(low, words, high);
            }
            for level in 0..blocks.len().ilog2() {
                let is_odd = _mm512_test_epi16_mask(words, _mm512_set1_epi16(64 << level));
                for at in 0..blocks.len() >> (level + 1) {
                    found[at] = _mm512_mask_blend_epi16(is_odd, found[2 * at], found[2 * at + 1]);
                }
            }
            if is_bytes {
                let is_odd = _mm512_test_epi16_mask(indices, _mm512_set1_epi16(1));
                let low = _mm512_and_si512(found[0], _mm512_set1_epi16(255));
                found[0] = _mm512_mask_srli_epi16::<8>(low, is_odd, found[0]);
            }
            must_cast(found[0])
        }
    }

    #[inline(always)]
    fn swap_halves_if(self, should: bool, bytes: Self::Bytes) -> Self::Bytes {
        self.avx2().swap_halves_if(should, bytes)
    }

    #[inline(always)]
    fn widen_positive(self, [bytes]: Self::Bytes) -> Self::Vector {
        // SAFETY: `self` proves the instructions.
        unsafe { [_mm512_cvtepu8_epi16(_mm256_max_epi8(bytes, _mm256_setzero_si256()))] }
    }
}

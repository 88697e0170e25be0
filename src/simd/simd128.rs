//! WebAssembly's 128-bit vectors.
#![allow(unsafe_code)]

use std::arch::wasm32::*;

use super::isa::{Isa, per_register};

/// WebAssembly cannot ask what it runs on, so this is built only with `+simd128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128;

impl Isa for Simd128 {
    const NAME: &'static str = "simd128";
    type Vector = [v128; 4];
    type Bytes = [v128; 2];

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    per_register! {
        fn add(a, b) -> Vector = i16x8_add(a, b);
        fn saturating_add(a, b) -> Vector = i16x8_add_sat(a, b);
        fn sub(a, b) -> Vector = i16x8_sub(a, b);
        fn min(a, b) -> Vector = i16x8_min(a, b);
        fn max(a, b) -> Vector = i16x8_max(a, b);
        fn rounded_product(a, b) -> Vector = i16x8_q15mulr_sat(a, b);
        fn add_products(sums, a, b) -> Vector = i32x4_add(sums, i32x4_dot_i16x8(a, b));
        fn add_wide(a, b) -> Vector = i32x4_add(a, b);
        fn saturating_add_bytes(a, b) -> Bytes = i8x16_add_sat(a, b);
    }

    #[inline(always)]
    fn add_neighbours(
        self,
        [a, b, c, d]: Self::Vector,
        [e, f, g, h]: Self::Vector,
    ) -> Self::Vector {
        let sums =
            |a, b| i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_shuffle::<1, 3, 5, 7>(a, b));
        [sums(a, b), sums(c, d), sums(e, f), sums(g, h)]
    }

    #[inline(always)]
    fn total(self, [a, b, c, d]: Self::Vector) -> i32 {
        let four = i32x4_add(i32x4_add(a, b), i32x4_add(c, d));
        let two = i32x4_add(four, i32x4_shuffle::<2, 3, 2, 3>(four, four));
        i32x4_extract_lane::<0>(i32x4_add(two, i32x4_shuffle::<1, 1, 1, 1>(two, two)))
    }

    #[inline(always)]
    fn narrow(self, [[a, b, c, d], [e, f, g, h]]: [Self::Vector; 2], shift: u32) -> Self::Vector {
        let pack = |a, b| i16x8_narrow_i32x4(i32x4_shr(a, shift), i32x4_shr(b, shift));
        [pack(a, b), pack(c, d), pack(e, f), pack(g, h)]
    }

    #[inline(always)]
    fn bytes_above(self, [a, b, c, d]: Self::Vector, limit: i8) -> u64 {
        let above = |bytes| u64::from(i8x16_bitmask(i8x16_gt(bytes, i8x16_splat(limit))));
        above(a) | above(b) << 16 | above(c) << 32 | above(d) << 48
    }

    #[inline(always)]
    fn swap_halves_if(self, should: bool, [low, high]: Self::Bytes) -> Self::Bytes {
        if should { [high, low] } else { [low, high] }
    }

    #[inline(always)]
    fn widen_positive(self, [low, high]: Self::Bytes) -> Self::Vector {
        let (low, high) = (i8x16_max(low, i8x16_splat(0)), i8x16_max(high, i8x16_splat(0)));
        let (first, second) = (i16x8_extend_low_u8x16, i16x8_extend_high_u8x16);
        [first(low), second(low), first(high), second(high)]
    }
}

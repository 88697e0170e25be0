//! NEON, which every ARM64 CPU has.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::must_cast;

use super::isa::{Isa, per_register};

/// NEON. This file is built only for targets that promise it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon;

impl Isa for Neon {
    const NAME: &'static str = "neon";
    type Vector = [int16x8_t; 4];
    type Bytes = [int8x16_t; 2];

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    per_register! {
        fn add(a, b) -> Vector = vaddq_s16(a, b);
        fn saturating_add(a, b) -> Vector = vqaddq_s16(a, b);
        fn sub(a, b) -> Vector = vsubq_s16(a, b);
        fn min(a, b) -> Vector = vminq_s16(a, b);
        fn max(a, b) -> Vector = vmaxq_s16(a, b);
        fn rounded_product(a, b) -> Vector = vqrdmulhq_s16(a, b);
        fn add_products(sums, a, b) -> Vector = {
            let low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
            must_cast(vaddq_s32(must_cast(sums), vpaddq_s32(low, vmull_high_s16(a, b))))
        };
        fn add_wide(a, b) -> Vector = must_cast(vaddq_s32(must_cast(a), must_cast(b)));
        fn saturating_add_bytes(a, b) -> Bytes = vqaddq_s8(a, b);
    }

    #[inline(always)]
    fn add_neighbours(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: the target has NEON.
        unsafe {
            must_cast(must_cast::<_, [[int32x4_t; 2]; 4]>([a, b]).map(|[a, b]| vpaddq_s32(a, b)))
        }
    }

    #[inline(always)]
    fn total(self, wide: Self::Vector) -> i32 {
        // SAFETY: the target has NEON.
        unsafe {
            let [a, b, c, d]: [int32x4_t; 4] = must_cast(wide);
            vaddvq_s32(vaddq_s32(vaddq_s32(a, b), vaddq_s32(c, d)))
        }
    }

    #[inline(always)]
    fn narrow(self, wide: [Self::Vector; 2], shift: u32) -> Self::Vector {
        // SAFETY: the target has NEON.
        unsafe {
            let shift = vdupq_n_s32(-shift.cast_signed());
            let half = |wide| vqmovn_s32(vshlq_s32(wide, shift));
            must_cast::<_, [[int32x4_t; 2]; 4]>(wide).map(|[a, b]| vcombine_s16(half(a), half(b)))
        }
    }

    #[inline(always)]
    fn bytes_above(self, bytes: Self::Vector, limit: i8) -> u64 {
        // Each byte keeps its own bit of eight, and sums of pairs gather them.
        let bits: uint8x16_t = must_cast([[1u8, 2, 4, 8, 16, 32, 64, 128]; 2]);
        // SAFETY: the target has NEON.
        unsafe {
            let above = |bytes| vandq_u8(vcgtq_s8(must_cast(bytes), vdupq_n_s8(limit)), bits);
            let [a, b, c, d] = bytes.map(above);
            let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            must_cast(vget_low_u8(vpaddq_u8(fours, fours)))
        }
    }

    #[inline(always)]
    fn swap_halves_if(self, should: bool, [low, high]: Self::Bytes) -> Self::Bytes {
        if should { [high, low] } else { [low, high] }
    }

    #[inline(always)]
    fn widen_positive(self, [low, high]: Self::Bytes) -> Self::Vector {
        // SAFETY: the target has NEON.
        unsafe {
            let (low, high) = (vmaxq_s8(low, vdupq_n_s8(0)), vmaxq_s8(high, vdupq_n_s8(0)));
            let first = |bytes| vmovl_s8(vget_low_s8(bytes));
            [first(low), vmovl_high_s8(low), first(high), vmovl_high_s8(high)]
        }
    }
}

//! The network's arithmetic in AVX2, beside its portable twin. Both give the same bits.
#![allow(unsafe_code)]

use super::features::CHANNELS;
use crate::games::gomoku::board;
use crate::nn::Layers;
use crate::simd::Portable;

/// Quantised channels: a pattern's, or their sum over a region.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [i16; CHANNELS]);

/// An instruction set that can run the network. Whole numbers wrap unless it says otherwise.
pub trait Kernel: board::Kernel + Layers {
    /// A [`Row`] in registers.
    type Vector: Copy;

    #[inline(always)]
    fn prefetch(self, _row: &Row) {}

    fn load(self, row: &Row) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Row;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The products, rounded to drop their low 15 bits.
    fn multiply(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn dot(self, a: Self::Vector, b: Self::Vector) -> i32;
}

macro_rules! portable_lanes {
    ($($name:ident => $operation:expr,)*) => {$(
        #[inline(always)]
        fn $name(self, mut a: Row, b: Row) -> Row {
            for lane in 0..CHANNELS {
                a.0[lane] = $operation(a.0[lane], b.0[lane]);
            }
            a
        }
    )*};
}

#[inline(always)]
fn product(a: i16, b: i16) -> i32 {
    i32::from(a) * i32::from(b)
}

impl Kernel for Portable {
    type Vector = Row;

    #[inline(always)]
    fn load(self, row: &Row) -> Row {
        *row
    }

    #[inline(always)]
    fn store(self, vector: Row) -> Row {
        vector
    }

    portable_lanes! {
        add => i16::wrapping_add,
        saturating_add => i16::saturating_add,
        sub => i16::wrapping_sub,
        min => i16::min,
        max => i16::max,
        multiply => |a, b| ((product(a, b) + (1 << 14)) >> 15) as i16,
    }

    #[inline(always)]
    fn dot(self, a: Row, b: Row) -> i32 {
        a.0.iter().zip(&b.0).map(|(&a, &b)| product(a, b)).fold(0, i32::wrapping_add)
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::*;
    use crate::simd::Avx2;

    type Vector = [__m256i; 2];

    macro_rules! lanes {
        ($($name:ident => $instruction:ident,)*) => {$(
            #[inline(always)]
            fn $name(self, a: Vector, b: Vector) -> Vector {
                // SAFETY: an `Avx2` proves the instruction.
                unsafe { [$instruction(a[0], b[0]), $instruction(a[1], b[1])] }
            }
        )*};
    }

    impl Kernel for Avx2 {
        type Vector = Vector;

        #[inline(always)]
        fn prefetch(self, row: &Row) {
            // SAFETY: an `Avx2` proves the instruction, which changes nothing that a program sees.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(row.0.as_ptr().cast()) }
        }

        #[inline(always)]
        fn load(self, row: &Row) -> Vector {
            let halves = row.0.as_chunks::<16>().0;
            // SAFETY: an `Avx2` proves the instruction, and each half is 32 bytes long.
            unsafe {
                [
                    _mm256_loadu_si256(halves[0].as_ptr().cast()),
                    _mm256_loadu_si256(halves[1].as_ptr().cast()),
                ]
            }
        }

        #[inline(always)]
        fn store(self, vector: Vector) -> Row {
            // SAFETY: both types are 64 bytes in which every pattern is valid.
            unsafe { transmute(vector) }
        }

        lanes! {
            add => _mm256_add_epi16,
            saturating_add => _mm256_adds_epi16,
            sub => _mm256_sub_epi16,
            min => _mm256_min_epi16,
            max => _mm256_max_epi16,
            multiply => _mm256_mulhrs_epi16,
        }

        #[inline(always)]
        fn dot(self, a: Vector, b: Vector) -> i32 {
            // SAFETY: an `Avx2` proves the instructions.
            unsafe {
                let eight =
                    _mm256_add_epi32(_mm256_madd_epi16(a[0], b[0]), _mm256_madd_epi16(a[1], b[1]));
                let four = _mm_add_epi32(
                    _mm256_castsi256_si128(eight),
                    _mm256_extracti128_si256::<1>(eight),
                );
                let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
                _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64::<32>(two)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::simd::{Simd, with_isa};

    fn results<I: Kernel>(isa: I, seed: u64) -> ([Row; 6], i32) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut whole =
            || if rng.bool() { rng.i16(..) } else { [i16::MIN, i16::MAX][rng.usize(..2)] };
        let rows: [Row; 2] = from_fn(|_| Row(from_fn(|_| whole())));
        let [a, b] = rows.map(|row| isa.load(&row));
        let operations = [I::add, I::saturating_add, I::sub, I::min, I::max, I::multiply];
        let lanes = operations.map(|operation| isa.store(operation(isa, a, b)));
        (lanes, isa.dot(a, b))
    }

    #[test]
    fn every_instruction_set_gives_the_same_bits_even_on_overflow() {
        let Some(simd) = Simd::vector_or_skip() else { return };
        for seed in 0..50 {
            assert_eq!(with_isa!(simd, isa => results(isa, seed)), results(Portable, seed));
        }
    }
}

//! The arithmetic that the games' networks share, in AVX2 beside its portable twin.
#![allow(unsafe_code)]

use std::array::from_fn;

use super::vector::add_scaled;
use crate::simd::{Isa, Portable};

/// The inputs of a layer, and its outputs.
pub const LAYER_WIDTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct ByteRow(pub [i8; LAYER_WIDTH]);

/// A layer's weights: for each pair of inputs, the pair for each output.
#[repr(align(64))]
pub struct Matrix([[[i16; 2]; LAYER_WIDTH]; LAYER_WIDTH / 2]);

impl Matrix {
    /// From the weight for each input and output.
    pub fn new(weight: impl Fn(usize, usize) -> i16) -> Self {
        Self(from_fn(|pair| from_fn(|output| from_fn(|odd| weight(2 * pair + odd, output)))))
    }
}

/// An instruction set that can run a network's layers. Each gives the same bits.
pub trait Layers: Isa {
    /// A [`ByteRow`] in registers.
    type Bytes: Copy;

    fn load_bytes(self, row: &ByteRow) -> Self::Bytes;
    /// The sums saturate.
    fn add_bytes(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn swap_halves_if(self, should: bool, row: Self::Bytes) -> Self::Bytes;
    /// In each lane, the sum of the positive bytes.
    fn rectified_sum(self, rows: [Self::Bytes; 4]) -> [i16; LAYER_WIDTH];

    /// Adds `matrix` times `inputs` to `sums`, which wrap.
    fn add_product(
        self,
        sums: &mut [i32; LAYER_WIDTH],
        matrix: &Matrix,
        inputs: &[i16; LAYER_WIDTH],
    );

    /// `bias`, plus each row times its input. `M` is even, and `N` a multiple of eight, up to 32.
    ///
    /// Even and odd rows have a sum each, so that an addition need not wait for the last.
    fn affine<const M: usize, const N: usize>(
        self,
        inputs: &[f32; M],
        rows: &[[f32; N]; M],
        bias: [f32; N],
    ) -> [f32; N];
}

impl Layers for Portable {
    type Bytes = ByteRow;

    #[inline(always)]
    fn load_bytes(self, row: &ByteRow) -> ByteRow {
        *row
    }

    #[inline]
    fn rectified_sum(self, rows: [ByteRow; 4]) -> [i16; LAYER_WIDTH] {
        let mut sums = [0; LAYER_WIDTH];
        // Without `black_box` the compiler handles the rows one lane at a time.
        for row in std::hint::black_box(&rows[..]) {
            for (sum, byte) in sums.iter_mut().zip(&row.0) {
                *sum += i16::from((*byte).max(0));
            }
        }
        sums
    }

    #[inline]
    fn add_bytes(self, mut a: ByteRow, b: ByteRow) -> ByteRow {
        for lane in 0..LAYER_WIDTH {
            a.0[lane] = a.0[lane].saturating_add(b.0[lane]);
        }
        a
    }

    #[inline]
    fn swap_halves_if(self, should: bool, mut row: ByteRow) -> ByteRow {
        if should {
            let (low, high) = row.0.split_at_mut(LAYER_WIDTH / 2);
            low.swap_with_slice(high);
        }
        row
    }

    #[inline]
    fn add_product(
        self,
        sums: &mut [i32; LAYER_WIDTH],
        matrix: &Matrix,
        inputs: &[i16; LAYER_WIDTH],
    ) {
        let product = |a: i16, b: i16| i32::from(a) * i32::from(b);
        for (&[a, b], weights) in inputs.as_chunks().0.iter().zip(&matrix.0) {
            for (sum, &[x, y]) in sums.iter_mut().zip(weights) {
                *sum = sum.wrapping_add(product(a, x).wrapping_add(product(b, y)));
            }
        }
    }

    #[inline]
    fn affine<const M: usize, const N: usize>(
        self,
        inputs: &[f32; M],
        rows: &[[f32; N]; M],
        bias: [f32; N],
    ) -> [f32; N] {
        let mut even = bias;
        let mut odd = [0.0; N];
        for ([a, b], [row_a, row_b]) in inputs.as_chunks().0.iter().zip(rows.as_chunks().0) {
            add_scaled(&mut even, row_a, *a);
            add_scaled(&mut odd, row_b, *b);
        }
        add_scaled(&mut even, &odd, 1.0);
        even
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::*;
    use crate::simd::Avx2;

    impl Layers for Avx2 {
        type Bytes = __m256i;

        #[inline(always)]
        fn load_bytes(self, row: &ByteRow) -> __m256i {
            // SAFETY: an `Avx2` proves the instruction, and a row is 32 bytes long and so aligned.
            unsafe { _mm256_load_si256(row.0.as_ptr().cast()) }
        }

        #[inline(always)]
        fn rectified_sum(self, rows: [__m256i; 4]) -> [i16; LAYER_WIDTH] {
            // SAFETY: an `Avx2` proves the instructions, and any 64 bytes are valid sums.
            unsafe {
                let [mut low, mut high] = [_mm256_setzero_si256(); 2];
                for row in rows {
                    let row = _mm256_max_epi8(row, _mm256_setzero_si256());
                    let upper = _mm256_extracti128_si256::<1>(row);
                    low = _mm256_add_epi16(low, _mm256_cvtepu8_epi16(_mm256_castsi256_si128(row)));
                    high = _mm256_add_epi16(high, _mm256_cvtepu8_epi16(upper));
                }
                transmute([low, high])
            }
        }

        #[inline(always)]
        fn add_bytes(self, a: __m256i, b: __m256i) -> __m256i {
            // SAFETY: an `Avx2` proves the instruction.
            unsafe { _mm256_adds_epi8(a, b) }
        }

        #[inline(always)]
        fn swap_halves_if(self, should: bool, row: __m256i) -> __m256i {
            // SAFETY: an `Avx2` proves the instructions.
            unsafe {
                let places = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
                let shift = 4 * should as i32;
                _mm256_permutevar8x32_epi32(row, _mm256_xor_si256(places, _mm256_set1_epi32(shift)))
            }
        }

        #[inline(always)]
        fn add_product(
            self,
            sums: &mut [i32; LAYER_WIDTH],
            matrix: &Matrix,
            inputs: &[i16; LAYER_WIDTH],
        ) {
            // SAFETY: an `Avx2` proves the instructions, every chunk is 32 bytes long, and any bits
            // are valid in the types that are exchanged.
            unsafe {
                let mut parts = transmute::<[i32; LAYER_WIDTH], [__m256i; LAYER_WIDTH / 8]>(*sums);
                // Broadcasts from memory beat extracting lanes from registers.
                let inputs = std::hint::black_box(inputs);
                for (&pair, weights) in inputs.as_chunks().0.iter().zip(&matrix.0) {
                    let pair = _mm256_set1_epi32(transmute::<[i16; 2], i32>(pair));
                    for (part, chunk) in parts.iter_mut().zip(weights.as_chunks::<8>().0) {
                        let weights = _mm256_loadu_si256(chunk.as_ptr().cast());
                        *part = _mm256_add_epi32(*part, _mm256_madd_epi16(pair, weights));
                    }
                }
                *sums = transmute::<[__m256i; LAYER_WIDTH / 8], [i32; LAYER_WIDTH]>(parts);
            }
        }

        #[inline(always)]
        fn affine<const M: usize, const N: usize>(
            self,
            inputs: &[f32; M],
            rows: &[[f32; N]; M],
            mut bias: [f32; N],
        ) -> [f32; N] {
            // SAFETY: an `Avx2` proves the instructions, and every chunk is eight numbers long.
            unsafe {
                let mut parts = [[_mm256_setzero_ps(); 2]; 4];
                for (part, chunk) in parts.iter_mut().zip(bias.as_chunks::<8>().0) {
                    part[0] = _mm256_loadu_ps(chunk.as_ptr());
                }
                for (inputs, rows) in inputs.as_chunks::<2>().0.iter().zip(rows.as_chunks::<2>().0)
                {
                    for odd in 0..2 {
                        let input = _mm256_set1_ps(inputs[odd]);
                        for (part, chunk) in parts.iter_mut().zip(rows[odd].as_chunks::<8>().0) {
                            let product = _mm256_mul_ps(_mm256_loadu_ps(chunk.as_ptr()), input);
                            part[odd] = _mm256_add_ps(part[odd], product);
                        }
                    }
                }
                for (&[even, odd], chunk) in parts.iter().zip(bias.as_chunks_mut::<8>().0) {
                    _mm256_storeu_ps(chunk.as_mut_ptr(), _mm256_add_ps(even, odd));
                }
            }
            bias
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{Simd, with_isa};

    fn results(isa: impl Layers, seed: u64) -> ([i16; LAYER_WIDTH], [i32; LAYER_WIDTH], [f32; 32]) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut whole =
            || if rng.bool() { rng.i16(..) } else { [i16::MIN, i16::MAX][rng.usize(..2)] };
        let rows: [[i16; LAYER_WIDTH]; LAYER_WIDTH + 1] = from_fn(|_| from_fn(|_| whole()));
        let matrix = Matrix::new(|input, output| rows[input][output]);
        let mut sums = [7; _];
        isa.add_product(&mut sums, &matrix, &rows[LAYER_WIDTH]);
        let [a, b] = [0, 1].map(|row| isa.load_bytes(&ByteRow(rows[row].map(|x| (x >> 8) as i8))));
        let turned = isa.swap_halves_if(seed % 2 == 1, a);
        let floats: [[f32; 32]; 32] = from_fn(|_| from_fn(|_| rng.f32() - 0.5));
        let affine = isa.affine(&floats[0], &floats, floats[1]);
        (isa.rectified_sum([turned, b, isa.add_bytes(a, b), isa.add_bytes(a, a)]), sums, affine)
    }

    #[test]
    fn every_instruction_set_gives_the_same_bits_even_on_overflow() {
        let Some(simd) = Simd::vector_or_skip() else { return };
        for seed in 0..50 {
            assert_eq!(with_isa!(simd, isa => results(isa, seed)), results(Portable, seed));
        }
    }
}

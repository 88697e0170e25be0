//! The network's loops in AVX2, each beside its portable twin.
#![allow(unsafe_code)]

use super::layout::CHANNELS;
use super::vector::add_scaled;
use super::weights::{QUANTISED_CEILING, Row, Rows};
use crate::games::gomoku::board::{self, Change, PatternIds};
use crate::search::Portable;

/// An instruction set that can run the network.
pub trait Kernel: board::Kernel {
    /// How the accumulator changes when a stone covers one point and changes others.
    fn accumulator_change(
        self,
        rows: &Rows,
        covered: PatternIds,
        changes: &[Change],
    ) -> [i16; CHANNELS];

    /// The product of a point's clipped channels and `policy`.
    fn logit(self, rows: &Rows, ids: PatternIds, policy: &[i16; CHANNELS]) -> i32;

    /// `bias`, plus each row times its input. `M` is even, and `N` a multiple of eight.
    ///
    /// Even and odd rows have a sum each, so that an addition need not wait for the last.
    fn affine<const M: usize, const N: usize>(
        self,
        inputs: &[f32; M],
        rows: &[[f32; N]],
        bias: [f32; N],
    ) -> [f32; N];
}

#[inline(always)]
fn row(rows: &Rows, id: u16) -> &Row {
    &rows[usize::from(id) % rows.len()]
}

#[inline(always)]
fn summed(rows: &Rows, ids: PatternIds) -> [i16; CHANNELS] {
    let [a, b, c, d] = ids.map(|id| &row(rows, id).0);
    std::array::from_fn(|channel| a[channel] + b[channel] + c[channel] + d[channel])
}

#[inline(always)]
fn clipped(channel: i16) -> i16 {
    channel.clamp(0, QUANTISED_CEILING)
}

impl Kernel for Portable {
    #[inline]
    fn accumulator_change(
        self,
        rows: &Rows,
        covered: PatternIds,
        changes: &[Change],
    ) -> [i16; CHANNELS] {
        let mut total = summed(rows, covered).map(|channel| -clipped(channel));
        for change in changes {
            let (old, new) = (&row(rows, change.old).0, &row(rows, change.new).0);
            for (channel, before) in summed(rows, change.before).into_iter().enumerate() {
                total[channel] += clipped(before - old[channel] + new[channel]) - clipped(before);
            }
        }
        total
    }

    #[inline]
    fn logit(self, rows: &Rows, ids: PatternIds, policy: &[i16; CHANNELS]) -> i32 {
        let channels = summed(rows, ids).into_iter().zip(policy);
        channels.map(|(channel, &policy)| i32::from(clipped(channel)) * i32::from(policy)).sum()
    }

    #[inline]
    fn affine<const M: usize, const N: usize>(
        self,
        inputs: &[f32; M],
        rows: &[[f32; N]],
        bias: [f32; N],
    ) -> [f32; N] {
        let (mut even, mut odd) = (bias, [0.0; N]);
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

    use super::*;
    use crate::search::Avx2;

    const LANES: usize = 16;
    const VECTORS: usize = CHANNELS / LANES;

    impl Avx2 {
        #[inline(always)]
        fn load(self, channels: &[i16; CHANNELS], vector: usize) -> __m256i {
            let lanes = &channels.as_chunks::<LANES>().0[vector];
            // SAFETY: an `Avx2` proves the instructions, and `lanes` is 32 bytes long.
            unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) }
        }

        #[inline(always)]
        fn summed(self, rows: &Rows, [a, b, c, d]: PatternIds, vector: usize) -> __m256i {
            let (a, b) = (self.load(&row(rows, a).0, vector), self.load(&row(rows, b).0, vector));
            let (c, d) = (self.load(&row(rows, c).0, vector), self.load(&row(rows, d).0, vector));
            // SAFETY: an `Avx2` proves the instructions.
            unsafe { _mm256_add_epi16(_mm256_add_epi16(a, b), _mm256_add_epi16(c, d)) }
        }

        #[inline(always)]
        fn clipped(self, channels: __m256i) -> __m256i {
            // SAFETY: an `Avx2` proves the instructions.
            unsafe {
                let positive = _mm256_max_epi16(channels, _mm256_setzero_si256());
                _mm256_min_epi16(positive, _mm256_set1_epi16(QUANTISED_CEILING))
            }
        }
    }

    impl Kernel for Avx2 {
        #[inline(always)]
        fn affine<const M: usize, const N: usize>(
            self,
            inputs: &[f32; M],
            rows: &[[f32; N]],
            bias: [f32; N],
        ) -> [f32; N] {
            let (mut sums, rows) = (bias, &rows[..M]);
            for (index, sum) in sums.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                // SAFETY: an `Avx2` proves the instructions, and every chunk is eight numbers long.
                unsafe {
                    let mut parts = [_mm256_loadu_ps(sum.as_ptr()), _mm256_setzero_ps()];
                    for row in 0..M {
                        let weights = _mm256_loadu_ps(rows[row].as_chunks::<8>().0[index].as_ptr());
                        let product = _mm256_mul_ps(weights, _mm256_set1_ps(inputs[row]));
                        parts[row % 2] = _mm256_add_ps(parts[row % 2], product);
                    }
                    _mm256_storeu_ps(sum.as_mut_ptr(), _mm256_add_ps(parts[0], parts[1]));
                }
            }
            sums
        }

        #[inline(always)]
        fn accumulator_change(
            self,
            rows: &Rows,
            covered: PatternIds,
            changes: &[Change],
        ) -> [i16; CHANNELS] {
            // SAFETY: an `Avx2` proves the instructions, and any bits are valid channels.
            unsafe {
                let mut totals = [_mm256_setzero_si256(); VECTORS];
                for (vector, total) in totals.iter_mut().enumerate() {
                    *total =
                        _mm256_sub_epi16(*total, self.clipped(self.summed(rows, covered, vector)));
                }
                for change in changes {
                    for (vector, total) in totals.iter_mut().enumerate() {
                        let before = self.summed(rows, change.before, vector);
                        let rest =
                            _mm256_sub_epi16(before, self.load(&row(rows, change.old).0, vector));
                        let after =
                            _mm256_add_epi16(rest, self.load(&row(rows, change.new).0, vector));
                        let gain = _mm256_sub_epi16(self.clipped(after), self.clipped(before));
                        *total = _mm256_add_epi16(*total, gain);
                    }
                }
                std::mem::transmute::<[__m256i; VECTORS], [i16; CHANNELS]>(totals)
            }
        }

        #[inline(always)]
        fn logit(self, rows: &Rows, ids: PatternIds, policy: &[i16; CHANNELS]) -> i32 {
            // SAFETY: an `Avx2` proves the instructions.
            unsafe {
                let mut sums = _mm256_setzero_si256();
                for vector in 0..VECTORS {
                    let channels = self.clipped(self.summed(rows, ids, vector));
                    sums = _mm256_add_epi32(
                        sums,
                        _mm256_madd_epi16(channels, self.load(policy, vector)),
                    );
                }
                let four = _mm_add_epi32(
                    _mm256_castsi256_si128(sums),
                    _mm256_extracti128_si256::<1>(sums),
                );
                let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
                _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64::<32>(two)))
            }
        }
    }
}

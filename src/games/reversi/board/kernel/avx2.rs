//! Moves and flips in AVX2: the four lines through a square, one in each 64-bit lane.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_add_epi64 as add,
    _mm256_and_si256 as and, _mm256_andnot_si256 as not_and, _mm256_castsi256_si128,
    _mm256_cmpeq_epi64 as equal, _mm256_cmpgt_epi64 as greater, _mm256_extracti128_si256,
    _mm256_or_si256 as or, _mm256_sllv_epi64 as shift_up, _mm256_srlv_epi64 as shift_down,
    _mm256_xor_si256 as xor,
};

use super::Kernel;
use crate::games::reversi::board::bits::{Bits, Square};
use crate::simd::Avx2;

pub(super) const SHIFTS: [u64; 4] = [1, 8, 9, 7];
pub(super) const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

#[inline(always)]
pub(super) fn lanes(words: [u64; 4]) -> __m256i {
    bytemuck::must_cast(words)
}

impl Avx2 {
    /// The four lanes, joined by `or`.
    #[inline(always)]
    pub(super) fn union(self, lanes: __m256i) -> u64 {
        // SAFETY: an `Avx2` exists only on a CPU that has AVX2.
        unsafe {
            let two =
                _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
        }
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn pseudo_moves(self, player: u64, opponent: u64) -> u64 {
        let player = lanes([player; 4]);
        let one = lanes(SHIFTS);
        let turnable = lanes([INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS]);
        // SAFETY: an `Avx2` exists only on a CPU that has AVX2.
        unsafe {
            let open = and(lanes([opponent; 4]), turnable);
            let two = add(one, one);
            let mut up = and(open, shift_up(player, one));
            let mut down = and(open, shift_down(player, one));
            up = or(up, and(open, shift_up(up, one)));
            down = or(down, and(open, shift_down(down, one)));
            let pairs_up = and(open, shift_up(open, one));
            let pairs_down = shift_down(pairs_up, one);
            for _ in 0..2 {
                up = or(up, and(pairs_up, shift_up(up, two)));
                down = or(down, and(pairs_down, shift_down(down, two)));
            }
            self.union(or(shift_up(up, one), shift_down(down, one)))
        }
    }

    #[inline(always)]
    fn flips(self, player: u64, opponent: u64, square: Square) -> u64 {
        let masks = u64::masks(square);
        let (up, down) = (lanes(masks.up), lanes(masks.down));
        let player = lanes([player; 4]);
        let opponent = lanes([opponent; 4]);
        let one = lanes(SHIFTS);
        // SAFETY: an `Avx2` exists only on a CPU that has AVX2.
        unsafe {
            // Upwards, subtracting one finds the nearest square that is not the opponent's.
            let before = add(not_and(opponent, up), lanes([u64::MAX; 4]));
            let unclosed = equal(not_and(before, and(up, player)), lanes([0; 4]));
            let flips_up = not_and(unclosed, and(before, and(up, opponent)));

            // Downwards that square is the highest, so it is the player's if the player's
            // squares make the larger number. Smearing it down the ray leaves the run.
            let mut beyond = not_and(opponent, down);
            let own = and(down, player);
            let closed = and(down, greater(own, xor(beyond, own)));
            let two = add(one, one);
            for shift in [one, two, add(two, two)] {
                beyond = or(beyond, shift_down(beyond, shift));
            }
            self.union(or(flips_up, not_and(beyond, closed)))
        }
    }
}

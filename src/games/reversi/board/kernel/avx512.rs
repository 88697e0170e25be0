//! Flips in AVX-512: by counting leading zeros for one move, and with a move in each lane for many.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::avx2::{INNER_COLUMNS, SHIFTS, lanes};
use super::ranking::{NUMBER_BITS, TAKEN};
use super::{Costs, Kernel, Ranking, StableGain, rank_in_turn};
use crate::games::reversi::board::bits::{Bits, Square};
use crate::games::reversi::board::stability::Interiors;
use crate::simd::Avx512;

const LANES: usize = 8;
/// For each of the shifts, the seven squares that it leads to from the first.
const RAYS: [u64; 4] = [0xfe, 0x0101_0101_0101_0100, 0x8040_2010_0804_0200, 0x0002_0408_1020_4080];

impl Kernel for Avx512 {
    #[inline(always)]
    fn pseudo_moves(self, player: u64, opponent: u64) -> u64 {
        self.avx2().pseudo_moves(player, opponent)
    }

    #[inline(always)]
    fn flips(self, player: u64, opponent: u64, square: Square) -> u64 {
        let masks = u64::masks(square);
        let (up, down) = (lanes(masks.up), lanes(masks.down));
        let player = lanes([player; 4]);
        let opponent = lanes([opponent; 4]);
        // SAFETY: `self` proves the instructions.
        unsafe {
            // Along each ray, the nearest square that is not the opponent's must be the player's.
            // Upwards, subtracting one finds it.
            let before = _mm256_add_epi64(_mm256_andnot_si256(opponent, up), lanes([u64::MAX; 4]));
            let own = _mm256_and_si256(up, player);
            let is_closed = _mm256_test_epi64_mask(_mm256_andnot_si256(before, own), own);
            let run = _mm256_and_si256(before, _mm256_and_si256(up, opponent));
            let flips_up = _mm256_maskz_mov_epi64(is_closed, run);

            // Downwards it is the highest, so it is the player's if those make the larger number.
            let others = _mm256_andnot_si256(opponent, down);
            let own = _mm256_and_si256(down, player);
            let closed =
                _mm256_and_si256(down, _mm256_cmpgt_epi64(own, _mm256_xor_si256(others, own)));
            let beyond = _mm256_srlv_epi64(lanes([u64::MAX; 4]), _mm256_lzcnt_epi64(others));
            self.avx2().union(_mm256_or_si256(flips_up, _mm256_andnot_si256(beyond, closed)))
        }
    }

    #[inline(always)]
    fn rank(self, sets: [u64; 3], moves: u64, costs: &Costs<u64>, ranking: &mut Ranking<u64>) {
        if moves.count() > LANES as i32 {
            std::hint::cold_path();
            return rank_in_turn(self, sets, moves, costs, ranking);
        }
        let all = |set: u64| Lanes::new(self, [set; LANES]);
        let [player, opponent, empty] = [all(sets[0]), all(sets[1]), all(sets[2])];
        let numbers = Lanes::one_number_each(self, moves);
        let squares = all(1).up_by(numbers);
        let flips = numbers.flips(player, opponent);
        let mut replies = all(0);
        for shift in SHIFTS {
            let [up, down] = opponent.xor(flips).runs(player.xor(flips).xor(squares), shift);
            replies = replies.or(up.up(shift)).or(down.down(shift));
        }
        replies = replies.and(empty.xor(squares));

        let key = |cost: i32| all((cost << NUMBER_BITS) as u64);
        let mut keys = key(costs.base).or(Lanes::new(self, [0, 1, 2, 3, 4, 5, 6, 7]));
        for (set, each) in costs.by_square {
            keys = keys.add_if(key(each), squares, all(set));
        }
        for (set, each) in costs.by_reply {
            keys = keys.add(replies.and(all(set)).counts().times(key(each)));
        }
        if let Some(StableGain { interiors, per_disc, needed, per_flip }) = costs.by_stability {
            let stable =
                player.or(squares).or(flips).stable(empty.xor(squares), interiors).counts();
            let gain = stable.min(all(needed as u64)).times(all(per_disc as u64)).down(4);
            keys = keys.add(flips.counts().times(key(per_flip))).sub(gain.up(NUMBER_BITS.into()));
            // The lanes past the last move count the board as it is, which has no more.
            ranking.most_stable =
                (u16::MAX - least(stable.xor(all(u64::MAX)).low_16_bits(), self)).into();
        }
        let keys = all(TAKEN.into()).replace_if(keys, squares).low_16_bits();
        ranking.squares[..LANES].copy_from_slice(&squares.words());
        ranking.flips[..LANES].copy_from_slice(&flips.words());
        ranking.replies[..LANES].copy_from_slice(&replies.words());
        ranking.keys = must_cast([must_cast(keys), [TAKEN; LANES]]);
        ranking.least = least(keys, self);
    }
}

/// Of eight 16-bit numbers.
#[inline(always)]
fn least(numbers: __m128i, _: Avx512) -> u16 {
    // SAFETY: an `Avx512` proves the instructions.
    unsafe { _mm_cvtsi128_si32(_mm_minpos_epu16(numbers)) as u16 }
}

/// Eight words, one for each move. It can be made only where the CPU has AVX-512.
#[derive(Clone, Copy)]
struct Lanes(__m512i);

macro_rules! operations {
    ($($(#[$doc:meta])* fn $name:ident($self:ident $(, $argument:ident: $type:ty)*) = $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        fn $name($self $(, $argument: $type)*) -> Self {
            // SAFETY: `self` proves the instructions.
            Self(unsafe { $body })
        }
    )*};
}

impl Lanes {
    #[inline(always)]
    fn new(_: Avx512, words: [u64; LANES]) -> Self {
        Self(must_cast(words))
    }

    #[inline(always)]
    fn words(self) -> [u64; LANES] {
        must_cast(self.0)
    }

    #[inline(always)]
    fn low_16_bits(self) -> __m128i {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm512_cvtepi64_epi16(self.0) }
    }

    operations! {
        fn and(self, other: Self) = _mm512_and_si512(self.0, other.0);
        fn or(self, other: Self) = _mm512_or_si512(self.0, other.0);
        fn xor(self, other: Self) = _mm512_xor_si512(self.0, other.0);
        fn add(self, other: Self) = _mm512_add_epi64(self.0, other.0);
        fn sub(self, other: Self) = _mm512_sub_epi64(self.0, other.0);
        fn min(self, other: Self) = _mm512_min_epu32(self.0, other.0);
        fn without(self, other: Self) = _mm512_andnot_si512(other.0, self.0);
        fn leading_zeros(self) = _mm512_lzcnt_epi64(self.0);
        fn up_by(self, shifts: Self) = _mm512_sllv_epi64(self.0, shifts.0);
        fn down_by(self, shifts: Self) = _mm512_srlv_epi64(self.0, shifts.0);
        /// The same word in every lane.
        fn all(self, word: u64) = _mm512_set1_epi64(word as i64);
        /// Only the low 16 bits of the products are right.
        fn times(self, other: Self) = _mm512_mullo_epi16(self.0, other.0);
        fn counts(self) = _mm512_popcnt_epi64(self.0);
        fn up(self, shift: u64) = _mm512_sllv_epi64(self.0, must_cast([shift; LANES]));
        fn down(self, shift: u64) = _mm512_srlv_epi64(self.0, must_cast([shift; LANES]));
        /// Adds `other` in the lanes where `a` and `b` share a bit.
        fn add_if(self, other: Self, a: Self, b: Self) =
            _mm512_mask_add_epi64(self.0, _mm512_test_epi64_mask(a.0, b.0), self.0, other.0);
        /// Clears the lanes where `a` and `b` share no bit.
        fn keep_if(self, a: Self, b: Self) =
            _mm512_maskz_mov_epi64(_mm512_test_epi64_mask(a.0, b.0), self.0);
        /// Takes `other` in the lanes where `any` is not zero.
        fn replace_if(self, other: Self, any: Self) =
            _mm512_mask_mov_epi64(self.0, _mm512_test_epi64_mask(any.0, any.0), other.0);
    }

    /// The number of the lowest square of `set` in the first lane, and so on. Past its last is 64.
    #[inline(always)]
    fn one_number_each(_: Avx512, set: u64) -> Self {
        const NUMBERS: [u8; 64] = {
            let mut numbers = [0; 64];
            let mut number = 0;
            while number < 64 {
                numbers[number] = number as u8;
                number += 1;
            }
            numbers
        };
        // SAFETY: an `Avx512` proves the instructions.
        unsafe {
            let numbers = _mm512_mask_compress_epi8(_mm512_set1_epi8(64), set, must_cast(NUMBERS));
            Self(_mm512_cvtepu8_epi64(_mm512_castsi512_si128(numbers)))
        }
    }

    /// The discs that are turned by playing on the squares with these numbers.
    #[inline(always)]
    fn flips(self, player: Self, opponent: Self) -> Self {
        let mut flips = self.all(0);
        for (shift, ray) in SHIFTS.into_iter().zip(RAYS) {
            // A ray wraps round the side of the board, but no run does.
            let open = opponent.and(self.all(turnable(shift)));
            let up = self.all(ray).up_by(self);
            let before = up.without(open).add(self.all(u64::MAX));
            let run = before.and(up).and(open);
            flips = flips.or(run.keep_if(up.and(player).without(before), player));

            let down = self.all(ray.reverse_bits()).down_by(self.xor(self.all(63)));
            let stops = down.without(open);
            let zeros = stops.leading_zeros();
            let run = down.without(self.all(u64::MAX).down_by(zeros));
            flips = flips.or(run.keep_if(self.all(1 << 63).down_by(zeros), player));
        }
        flips
    }

    /// As [`stable_discs`](crate::games::reversi::board::stability::stable_discs), of these discs.
    #[inline(always)]
    fn stable(self, empty: Self, interiors: Interiors<u64>) -> Self {
        let mut exposed = [empty; 4];
        for (line, exposed) in exposed.iter_mut().enumerate() {
            let (mut up, mut down) = (empty, empty);
            let (mut open_up, mut open_down) = (interiors[line], interiors[line]);
            for doubling in 0..3 {
                let shift = SHIFTS[line] << doubling;
                up = up.or(self.all(open_up).and(up.up(shift)));
                down = down.or(self.all(open_down).and(down.down(shift)));
                open_up &= open_up << shift;
                open_down &= open_down >> shift;
            }
            *exposed = self.all(interiors[line]).and(up.or(down));
        }
        let mut stable = self.all(0);
        loop {
            let mut grown = self;
            for (exposed, shift) in exposed.into_iter().zip(SHIFTS) {
                grown = grown.without(exposed.without(stable.up(shift).or(stable.down(shift))));
            }
            // SAFETY: `self` proves the instruction.
            if unsafe { _mm512_cmpneq_epu64_mask(grown.0, stable.0) } == 0 {
                return stable;
            }
            stable = grown;
        }
    }

    /// The runs of `discs` that start beside these squares, up a line and down it.
    #[inline(always)]
    fn runs(self, discs: Self, shift: u64) -> [Self; 2] {
        let open = discs.and(self.all(turnable(shift)));
        let mut up = open.and(self.up(shift));
        let mut down = open.and(self.down(shift));
        up = up.or(open.and(up.up(shift)));
        down = down.or(open.and(down.down(shift)));
        let pairs_up = open.and(open.up(shift));
        let pairs_down = pairs_up.down(shift);
        for _ in 0..2 {
            up = up.or(pairs_up.and(up.up(2 * shift)));
            down = down.or(pairs_down.and(down.down(2 * shift)));
        }
        [up, down]
    }
}

/// The squares whose discs can be turned along the line with this shift.
const fn turnable(shift: u64) -> u64 {
    if shift == 8 { u64::MAX } else { INNER_COLUMNS }
}

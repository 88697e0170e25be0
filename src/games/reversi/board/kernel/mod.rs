//! Moves and flips on a 64-bit board, once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod last_flips;
mod portable;
mod ranking;

use ranking::Played;
pub use ranking::{Costs, Ranking, StableGain};

use super::bits::{Bits, Square};
use crate::simd::{self, Isa};

/// Move generation for one instruction set. With 128-bit vectors the plain code is the faster.
pub trait Kernel: Isa {
    /// The squares from which `player` outflanks a run of `opponent`, whether empty or not.
    #[inline(always)]
    fn pseudo_moves(self, player: u64, opponent: u64) -> u64 {
        portable::pseudo_moves(player, opponent)
    }

    /// The discs that `player` turns by playing on `square`.
    #[inline(always)]
    fn flips(self, player: u64, opponent: u64, square: Square) -> u64 {
        portable::flips(player, opponent, square)
    }

    /// Plays each of `moves` and ranks them. `sets` are the player, the opponent and the empty squares.
    #[inline(always)]
    fn rank(self, sets: [u64; 3], moves: u64, costs: &Costs<u64>, ranking: &mut Ranking<u64>) {
        rank_in_turn(self, sets, moves, costs, ranking);
    }
}

#[inline(always)]
fn rank_in_turn<B: Bitboard>(
    kernel: impl Kernel,
    sets @ [player, opponent, empty]: [B; 3],
    moves: B,
    costs: &Costs<B>,
    ranking: &mut Ranking<B>,
) {
    ranking.fill(
        sets,
        moves,
        costs,
        #[inline(always)]
        |square| {
            let flips = B::flips(kernel, player, opponent, square);
            let replies = B::pseudo_moves(kernel, opponent ^ flips, player ^ flips ^ B::of(square));
            Played { square, flips, replies: replies & (empty ^ B::of(square)) }
        },
    );
}

impl Kernel for simd::Portable {}
#[cfg(target_arch = "aarch64")]
impl Kernel for simd::Neon {}
#[cfg(target_feature = "simd128")]
impl Kernel for simd::Simd128 {}

/// A set of squares with move generation. Only `u64` has vector kernels.
pub trait Bitboard: Bits {
    /// The squares from which `player` outflanks a run of `opponent`, whether empty or not.
    #[inline(always)]
    fn pseudo_moves(_: impl Kernel, player: Self, opponent: Self) -> Self {
        portable::pseudo_moves(player, opponent)
    }

    /// The discs that `player` turns by playing on `square`.
    #[inline(always)]
    fn flips(_: impl Kernel, player: Self, opponent: Self, square: Square) -> Self {
        portable::flips(player, opponent, square)
    }

    /// As [`Kernel::rank`].
    #[inline(always)]
    fn rank(
        kernel: impl Kernel,
        sets: [Self; 3],
        moves: Self,
        costs: &Costs<Self>,
        ranking: &mut Ranking<Self>,
    ) {
        rank_in_turn(kernel, sets, moves, costs, ranking);
    }

    /// How many discs `player` turns by playing on the only empty square.
    #[inline(always)]
    fn last_flips(player: Self, square: Square) -> i32 {
        portable::flips(player, !player, square).count()
    }
}

impl Bitboard for u64 {
    #[inline(always)]
    fn pseudo_moves(kernel: impl Kernel, player: u64, opponent: u64) -> u64 {
        kernel.pseudo_moves(player, opponent)
    }

    #[inline(always)]
    fn flips(kernel: impl Kernel, player: u64, opponent: u64, square: Square) -> u64 {
        kernel.flips(player, opponent, square)
    }

    #[inline(always)]
    fn rank(
        kernel: impl Kernel,
        sets: [u64; 3],
        moves: u64,
        costs: &Costs<u64>,
        ranking: &mut Ranking<u64>,
    ) {
        kernel.rank(sets, moves, costs, ranking);
    }

    #[inline(always)]
    fn last_flips(player: u64, square: Square) -> i32 {
        last_flips::count(player, square)
    }
}

impl Bitboard for u128 {}

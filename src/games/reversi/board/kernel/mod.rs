//! Moves and flips on a 64-bit board, once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod last_flips;
mod portable;

use super::bits::{Bits, Square};
use crate::simd::{Isa, Portable};

/// Move generation for one instruction set.
pub trait Kernel: Isa {
    /// The squares from which `player` outflanks a run of `opponent`, whether empty or not.
    fn pseudo_moves(self, player: u64, opponent: u64) -> u64;

    /// The discs that `player` turns by playing on `square`.
    fn flips(self, player: u64, opponent: u64, square: Square) -> u64;
}

impl Kernel for Portable {
    #[inline(always)]
    fn pseudo_moves(self, player: u64, opponent: u64) -> u64 {
        portable::pseudo_moves(player, opponent)
    }

    #[inline(always)]
    fn flips(self, player: u64, opponent: u64, square: Square) -> u64 {
        portable::flips(player, opponent, square)
    }
}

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
    fn last_flips(player: u64, square: Square) -> i32 {
        last_flips::count(player, square)
    }
}

impl Bitboard for u128 {}

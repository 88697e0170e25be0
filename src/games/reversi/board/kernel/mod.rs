//! Moves and flips on a 64-bit board, once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod last_flips;
pub mod portable;

use super::Square;
use crate::search::{Isa, Portable};

/// An instruction set that can play Reversi.
pub trait Kernel: Isa {
    /// The squares that close a run of `opponent` against `player`, taken or not.
    fn closers(self, player: u64, opponent: u64) -> u64;

    /// The discs that `player` turns by playing on `square`.
    fn flips(self, player: u64, opponent: u64, square: Square) -> u64;
}

impl Kernel for Portable {
    #[inline(always)]
    fn closers(self, player: u64, opponent: u64) -> u64 {
        portable::closers(player, opponent)
    }

    #[inline(always)]
    fn flips(self, player: u64, opponent: u64, square: Square) -> u64 {
        portable::flips(player, opponent, square)
    }
}

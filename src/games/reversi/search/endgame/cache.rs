//! A small table for one thread, that keeps results near the leaves out of the shared one.

use crate::games::reversi::board::{Bits, Board, Discs, Geometry, Ranking};

/// 96 KiB on 8x8, well within the second-level cache.
const INDEX_BITS: u32 = 12;

#[derive(Clone, Copy)]
pub struct Slot<G: Geometry> {
    pub board: Board<G>,
    pub lower: i8,
    pub upper: i8,
}

impl<G: Geometry> Slot<G> {
    /// The result of a search against `bound`.
    #[inline(always)]
    pub fn new(board: Board<G>, bound: Discs, score: Discs) -> Self {
        let (lower, upper) =
            if score > bound { (score as i8, i8::MAX) } else { (i8::MIN, score as i8) };
        Self { board, lower, upper }
    }
}

pub struct Cache<G: Geometry> {
    slots: [Slot<G>; 1 << INDEX_BITS],
    /// By the empty squares. A new one for each node would have to be cleared.
    rankings: [Ranking<G::Bits>; 16],
}

impl<G: Geometry> Cache<G> {
    /// It is built on the stack, so inlined it would swell every frame of the search.
    #[cold]
    #[inline(never)]
    pub fn new() -> Box<Self> {
        let board = Board { player: G::Bits::NONE, opponent: G::Bits::NONE };
        let unused = Slot { board, lower: i8::MIN, upper: i8::MAX };
        Box::new(Self { slots: [unused; _], rankings: [Ranking::EMPTY; _] })
    }

    #[inline(always)]
    pub fn ranking(&mut self, empties: i32) -> &mut Ranking<G::Bits> {
        &mut self.rankings[empties as usize % 16]
    }

    /// The only slot that can hold `board`.
    #[inline(always)]
    pub fn slot(&mut self, board: Board<G>) -> &mut Slot<G> {
        let word = |[low, high]: [u64; 2]| low ^ high.rotate_left(29);
        let hash = word(board.player.halves()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ word(board.opponent.halves()).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        &mut self.slots[(hash >> (64 - INDEX_BITS)) as usize]
    }
}

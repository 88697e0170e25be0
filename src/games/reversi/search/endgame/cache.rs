//! A small table for one thread, that keeps results near the leaves out of the shared one.

use crate::games::reversi::board::{Bits, Board, Discs, Geometry, Square};

/// 96 KiB on 8x8, well within the second-level cache.
const INDEX_BITS: u32 = 12;

#[derive(Clone, Copy)]
pub struct Slot<G: Geometry> {
    pub board: Board<G>,
    pub lower: i8,
    pub upper: i8,
    pub best: Square,
}

impl<G: Geometry> Slot<G> {
    /// The result of a search against `bound`.
    #[inline(always)]
    pub fn new(board: Board<G>, bound: Discs, score: Discs, best: Square) -> Self {
        let (lower, upper) =
            if score > bound { (score as i8, i8::MAX) } else { (i8::MIN, score as i8) };
        Self { board, lower, upper, best }
    }
}

pub struct Cache<G: Geometry>(Box<[Slot<G>; 1 << INDEX_BITS]>);

impl<G: Geometry> Cache<G> {
    /// It is built on the stack, so inlined it would swell every frame of the search.
    #[cold]
    #[inline(never)]
    pub fn new() -> Self {
        let board = Board { player: G::Bits::NONE, opponent: G::Bits::NONE };
        let unused = Slot { board, lower: i8::MIN, upper: i8::MAX, best: Square::new(0) };
        Self(Box::new([unused; 1 << INDEX_BITS]))
    }

    /// The only slot that can hold `board`.
    #[inline(always)]
    pub fn slot(&mut self, board: Board<G>) -> &mut Slot<G> {
        let word = |[low, high]: [u64; 2]| low ^ high.rotate_left(29);
        let hash = word(board.player.halves()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ word(board.opponent.halves()).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        &mut self.0[(hash >> (64 - INDEX_BITS)) as usize]
    }
}

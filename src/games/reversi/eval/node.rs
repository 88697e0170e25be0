//! A board with its incrementally updated pattern indices.

use super::patterns::Indices;
use super::sizes::Evaluated;
use crate::games::reversi::board::{Board, Kernel, Square};

/// A board with its patterns' indices. Searches copy it from ply to ply, and never undo.
#[derive(Clone, Copy)]
pub struct Node<G: Evaluated> {
    pub indices: Indices,
    pub board: Board<G>,
    pub empties: i32,
}

impl<G: Evaluated> Node<G> {
    #[inline(always)]
    pub fn new(board: Board<G>) -> Self {
        Self { indices: G::PATTERNS.indices(board), board, empties: board.empties() }
    }

    #[inline(always)]
    pub fn after(&self, square: Square, flips: G::Bits) -> Self {
        Self {
            indices: G::PATTERNS.updated(&self.indices, self.empties, square, flips),
            board: self.board.after(square, flips),
            empties: self.empties - 1,
        }
    }

    #[inline(always)]
    pub fn play(&self, kernel: impl Kernel, square: Square) -> Self {
        self.after(square, self.board.flips(kernel, square))
    }

    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self::new(self.board.passed())
    }
}

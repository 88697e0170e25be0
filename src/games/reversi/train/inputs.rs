//! A sample as the fit reads it. The patterns' sum and the network share the work of looking it up.

use super::game::Sample;
use crate::games::reversi::board::{Bits, Kernel};
use crate::games::reversi::eval::Evaluated;
use crate::games::reversi::eval::fold::{Fold, mobility_row};
use crate::games::reversi::eval::patterns::LANES;

pub struct Inputs<G: Evaluated> {
    patterns: [[u32; 2]; LANES],
    pub mobility_row: usize,
    pub empty: G::Bits,
    /// Of the side to move, and of the other.
    pub moves: [G::Bits; 2],
    /// In discs.
    pub label: f32,
}

impl<G: Evaluated> Inputs<G> {
    #[inline(always)]
    pub fn new(kernel: impl Kernel, fold: &Fold, &Sample { board, label }: &Sample<G>) -> Self {
        let mut patterns = [[0; 2]; LANES];
        for (rows, row) in patterns.iter_mut().zip(fold.rows_of(board)) {
            rows[0] = row;
        }
        if G::HAS_NETWORK {
            for [row, twin] in &mut patterns[..G::PATTERNS.count] {
                *twin = fold.twins[*row as usize];
            }
        }
        let moves = [board.moves(kernel), board.passed().moves(kernel)];
        let mobility_row = mobility_row::<G>([moves[0].count(), moves[1].count()]);
        Self { patterns, mobility_row, empty: board.empty(), moves, label }
    }

    /// Each pattern's row, and on a size with a network its twin.
    #[inline(always)]
    pub fn patterns(&self) -> &[[u32; 2]] {
        &self.patterns[..const { G::PATTERNS.count }]
    }
}

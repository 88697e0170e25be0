//! The order in which moves are tried: by the evaluation's move scores and by what has worked.

use arrayvec::ArrayVec;

use super::history::History;
use super::parameters::{KILLER_BONUS, log2};
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{CELLS, Cell, Set};
use crate::games::gomoku::eval::{Evaluator, SCORE_PER_BIT};
use crate::simd::Isa;

/// Moves with scores, taken from the best down.
pub struct MovePicker {
    /// Each is a score in the high bits and a cell in the low, so that the greatest number is the best move.
    moves: ArrayVec<i32, CELLS>,
    /// The score that a sure move would have.
    certain: f32,
}

impl MovePicker {
    #[inline(always)]
    pub fn new() -> Self {
        Self { moves: ArrayVec::new(), certain: 0.0 }
    }

    #[inline(always)]
    pub fn fill<I: Isa>(
        &mut self,
        moves: Set,
        board: &Board<I>,
        evaluator: &mut Evaluator,
        history: &History,
        killer: Option<Cell>,
    ) {
        evaluator.score_moves(
            board,
            moves,
            #[inline(always)]
            |mut batch| {
                history.add_to(board, &mut batch);
                for (packed, &cell) in batch.scores.iter_mut().zip(batch.cells) {
                    *packed = *packed * CELLS as i32 + i32::from(cell);
                }
                // A copy of a fixed length is quicker.
                let length = self.moves.len() + batch.count;
                self.moves
                    .try_extend_from_slice(&batch.scores)
                    .expect("no board has so many points");
                self.moves.truncate(length);
            },
        );
        if let Some(killer) = killer {
            self.favour(killer, KILLER_BONUS);
        }
        // A softmax in whole numbers, interpolated linearly between powers of two.
        let top = self.top();
        let mut total = 0;
        for &packed in &self.moves {
            let behind = (top - packed) as u32 / CELLS as u32;
            let bits = behind / SCORE_PER_BIT as u32;
            let part = behind % SCORE_PER_BIT as u32;
            total += (2 * SCORE_PER_BIT as u32 - part) << 8 >> bits.min(31);
        }
        let share = total as f32 / ((2 * SCORE_PER_BIT) << 8) as f32;
        self.certain = top as f32 / (CELLS as i32 * SCORE_PER_BIT) as f32 + log2(share);
    }

    /// Adds so many bits to each move's -log p.
    #[inline(always)]
    pub fn penalise(&mut self, bits: impl Fn(Cell) -> f32) {
        for packed in &mut self.moves {
            let score = (bits(Cell::new(*packed as usize)) * SCORE_PER_BIT as f32) as i32;
            *packed -= score * CELLS as i32;
        }
    }

    /// How many moves are left.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// This is vectorised, which a test while scoring each move would not be.
    #[inline(always)]
    fn favour(&mut self, cell: Cell, bonus: i32) {
        for packed in &mut self.moves {
            let is_it = *packed & (CELLS as i32 - 1) == cell.index() as i32;
            *packed += if is_it { bonus * CELLS as i32 } else { 0 };
        }
    }

    #[inline(always)]
    fn top(&self) -> i32 {
        let mut top = i32::MIN;
        for &packed in &self.moves {
            top = top.max(packed);
        }
        top
    }

    /// The best move left, and -log p in bits, where p is its probability of being best.
    #[inline(always)]
    pub fn take(&mut self) -> Option<(Cell, f32)> {
        let top = self.top();
        // The sum finds the one match without a branch, so it is vectorised.
        let mut index = 0;
        for (at, &packed) in self.moves.iter().enumerate() {
            index += if packed == top { at as u32 } else { 0 };
        }
        self.moves.swap_pop(index as usize)?;
        Some(self.unpacked(top))
    }

    /// What [`Self::take`] would give in turn, for less than taking them all costs.
    pub fn sorted(&mut self) -> impl Iterator<Item = (Cell, f32)> {
        self.moves.sort_unstable();
        self.moves.iter().rev().map(|&packed| self.unpacked(packed))
    }

    #[inline(always)]
    fn unpacked(&self, packed: i32) -> (Cell, f32) {
        let neg_log_p = self.certain - packed as f32 / (CELLS as i32 * SCORE_PER_BIT) as f32;
        (Cell::new(packed as usize), neg_log_p)
    }
}

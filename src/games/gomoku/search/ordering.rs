//! The order in which moves are tried: by the evaluation's move scores and by what has worked.

use arrayvec::ArrayVec;

use super::parameters::{Parameters, log2};
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{CELLS, Cell, PerCell, Set};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::eval::{Evaluator, SCORE_PER_BIT, ScoredMoves};
use crate::simd::Isa;

/// What has caused cut-offs so far in this search: the history, counter-move and killer heuristics.
pub struct History {
    /// By the side to move, and by whether it was answering a threat.
    butterfly: [[PerCell<i16>; 2]; 2],
    /// By the side to move and the stone before.
    counter_moves: [PerCell<Option<Cell>>; 2],
    /// By ply.
    killers: [Option<Cell>; CELLS],
    bonus_per_ply: f32,
    counter_move_bonus: i32,
    killer_bonus: i32,
}

impl History {
    /// A history score tends to this, which the shift turns into four bits of move score.
    const LIMIT: i32 = 4096;
    const SHIFT: u32 = 4;

    pub const fn new(parameters: &Parameters) -> Self {
        Self {
            bonus_per_ply: parameters.history_per_ply,
            counter_move_bonus: parameters.counter_move_bonus,
            killer_bonus: parameters.killer_bonus,
            killers: [None; _],
            butterfly: [const { [const { PerCell::filled(0) }; 2] }; 2],
            counter_moves: [const { PerCell::filled(None) }; 2],
        }
    }

    #[inline(always)]
    fn context<I: Isa>(board: &Board<I>) -> (usize, usize) {
        (board.side().index(), usize::from(board.best(!board.side()) >= Threat::UNSTOPPABLE))
    }

    /// Notes that `best` caused a cut-off after `failed` did not.
    #[inline(always)]
    pub fn reward<I: Isa>(&mut self, board: &Board<I>, best: Cell, failed: &[Cell], depth: f32) {
        let (side, threatened) = Self::context(board);

        let bonus = (depth * self.bonus_per_ply).min(Self::LIMIT as f32 / 4.0) as i32;
        let mut update = |cell: Cell, by: i32| {
            let butterfly = &mut self.butterfly[side][threatened][cell];
            *butterfly += (by - i32::from(*butterfly) * by.abs() / Self::LIMIT) as i16;
        };
        update(best, bonus);
        failed.iter().for_each(|&cell| update(cell, -bonus));
        self.killers[board.ply() % CELLS] = Some(best);
        if let Some(last) = board.recent(1) {
            self.counter_moves[side][last] = Some(best);
        }
    }
}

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
    ) {
        let (side, threatened) = History::context(board);
        let butterfly = &history.butterfly[side][threatened];
        evaluator.score_moves(
            board,
            moves,
            #[inline(always)]
            |ScoredMoves { cells, mut scores, count }| {
                let history = board.isa.look_up(&butterfly.0, cells, count);
                for (lane, packed) in scores.iter_mut().enumerate() {
                    let score = *packed + i32::from(history[lane] >> History::SHIFT);
                    *packed = score * CELLS as i32 + i32::from(cells[lane]);
                }
                // A copy of a fixed length is quicker.
                let length = self.moves.len() + count;
                self.moves.try_extend_from_slice(&scores).expect("no board has so many points");
                self.moves.truncate(length);
            },
        );
        let counter_move = board.recent(1).and_then(|last| history.counter_moves[side][last]);
        self.favour(counter_move, history.counter_move_bonus);
        self.favour(history.killers[board.ply() % CELLS], history.killer_bonus);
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
    fn favour(&mut self, cell: Option<Cell>, bonus: i32) {
        let Some(cell) = cell else { return };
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

//! The history heuristic: how each move has fared so far in this search.
//!
//! A move is known by its side, its point and the point's four patterns. Stones on other lines seldom
//! change what it is worth, so this carries over between positions better than the point alone.

use super::parameters::Parameters;
use super::value::Value;
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::eval::{SCORE_PER_BIT, ScoredMoves};
use crate::simd::Isa;
use crate::types::Colour;

const KEY_BITS: u32 = 15;

pub struct History {
    /// What each move gains in its score. Moves whose keys collide share one.
    bonuses: Box<[i16; 1 << KEY_BITS]>,
    parameters: Parameters,
}

impl History {
    pub fn new(parameters: &Parameters) -> Self {
        let bonuses = vec![0; 1 << KEY_BITS].try_into().expect("the lengths agree");
        Self { bonuses, parameters: *parameters }
    }

    /// Notes that `best` caused a cut-off after `failed` did not.
    #[inline(always)]
    pub fn cut_off<I: Isa>(&mut self, board: &Board<I>, best: Cell, failed: &[Cell], depth: f32) {
        let side = board.side();
        let share = self.parameters.history_share(depth);
        // A good point for one side is often one that the other should take first.
        self.shift(key(board, best, !side), self.parameters.history_opponent * share);
        self.shift(key(board, best, side), share);
        for &cell in failed {
            self.shift(key(board, cell, side), -share);
        }
    }

    /// Notes that the table gave a cut-off by `best`.
    #[inline(always)]
    pub fn table_cut_off<I: Isa>(&mut self, board: &Board<I>, best: Cell, depth: f32) {
        let share = self.parameters.history_table_cut * self.parameters.history_share(depth);
        self.shift(key(board, best, board.side()), share);
    }

    /// Notes that a move's value was `deficit` below alpha.
    #[inline(always)]
    pub fn fall_short<I: Isa>(&mut self, board: &Board<I>, cell: Cell, deficit: Value, depth: f32) {
        let weight = self.parameters.history_per_deficit * (deficit as f32 / 100.0).min(2.0);
        self.shift(key(board, cell, board.side()), -weight * self.parameters.history_share(depth));
    }

    /// Notes that no move of a node reached alpha.
    #[inline(always)]
    pub fn fail_low<I: Isa>(&mut self, board: &Board<I>, failed: &[Cell], depth: f32) {
        let share = self.parameters.history_fail_low * self.parameters.history_share(depth);
        for &cell in failed {
            self.shift(key(board, cell, board.side()), -share);
        }
    }

    /// Takes a bonus this share of the way to its limit: the upper one, or the lower if the share is negative.
    #[inline(always)]
    fn shift(&mut self, key: usize, share: f32) {
        let limit = (self.parameters.history_bits * SCORE_PER_BIT as f32).copysign(share);
        let bonus = &mut self.bonuses[key];
        *bonus += ((limit - f32::from(*bonus)) * share.abs().min(1.0)) as i16;
    }

    /// Adds each move's bonus to its score.
    #[inline(always)]
    pub fn add_to<I: Isa>(&self, board: &Board<I>, moves: &mut ScoredMoves) {
        for (score, &cell) in moves.scores.iter_mut().zip(moves.cells).take(moves.count) {
            *score += i32::from(self.bonuses[key(board, Cell::new(cell.into()), board.side())]);
        }
    }
}

#[inline(always)]
fn key<I: Isa>(board: &Board<I>, cell: Cell, side: Colour) -> usize {
    let patterns: u64 = bytemuck::must_cast(board.ids(cell));
    let point = (2 * cell.index() + side.index()) as u64;
    let mixed = (patterns ^ point << 23).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> (u64::BITS - KEY_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gomoku::rule_table::Rule;
    use crate::simd::Portable;
    use crate::types::{Grid, Point};

    fn bonus(history: &History, board: &Board<Portable>, cell: Cell) -> i32 {
        let cells = &[cell.index() as u16; _];
        let mut moves = ScoredMoves { cells, scores: [0; _], count: 1 };
        history.add_to(board, &mut moves);
        moves.scores[0]
    }

    #[test]
    fn a_bonus_is_bounded_and_lasts_until_a_line_of_its_point_changes() {
        let [best, failed, off_line, on_line] =
            [(7, 7), (3, 4), (8, 9), (8, 7)].map(|(x, y)| Cell::from(Point::new(x, y).unwrap()));
        let mut board = Board::new(Portable, Rule::Renju, &Grid::new(15), Colour::Black);
        let parameters = Parameters::default();
        let mut history = History::new(&parameters);
        for _ in 0..100 {
            history.cut_off(&board, best, &[failed], 50.0);
            history.fall_short(&board, failed, 30_000, 50.0);
        }
        let limit = (parameters.history_bits * SCORE_PER_BIT as f32) as i32;
        let gained = bonus(&history, &board, best);
        assert!((limit - 5..=limit).contains(&gained), "{gained}");
        assert!((-limit..=5 - limit).contains(&bonus(&history, &board, failed)));

        board.play(off_line);
        assert!(bonus(&history, &board, best) > 0, "the opponent wants the point too");
        board.pass();
        assert_eq!(bonus(&history, &board, best), gained);
        board.play(on_line);
        board.pass();
        assert_eq!(bonus(&history, &board, best), 0);
    }
}

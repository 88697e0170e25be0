//! The history heuristic: how each move has fared in the search.

use super::keys::{move_key, slot};
use super::parameters::Parameters;
use super::value::Value;
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::eval::{SCORE_PER_BIT, ScoredMoves};
use crate::simd::Isa;
use crate::types::Colour;

const KEY_BITS: u32 = 15;

#[derive(Clone)]
pub struct History {
    /// What each move gains in its score. Moves whose keys collide share one.
    bonuses: Box<[i16; 1 << KEY_BITS]>,
}

/// Changes the history of the moves of one position.
pub struct HistoryAt<'a, I> {
    history: &'a mut History,
    board: &'a Board<I>,
    parameters: &'a Parameters,
}

impl History {
    pub fn new() -> Self {
        Self { bonuses: vec![0; 1 << KEY_BITS].try_into().expect("the lengths agree") }
    }

    pub fn halved(mut self) -> Self {
        self.bonuses.iter_mut().for_each(|bonus| *bonus /= 2);
        self
    }

    #[inline(always)]
    pub fn at<'a, I>(
        &'a mut self,
        board: &'a Board<I>,
        parameters: &'a Parameters,
    ) -> HistoryAt<'a, I> {
        HistoryAt { history: self, board, parameters }
    }

    /// Adds each move's bonus to its score.
    #[inline(always)]
    pub fn add_to<I: Isa>(&self, board: &Board<I>, moves: &mut ScoredMoves) {
        for (score, &cell) in moves.scores.iter_mut().zip(moves.cells).take(moves.count) {
            let key = move_key(board, Cell::new(cell.into()), board.side());
            *score += i32::from(self.bonuses[slot(key, KEY_BITS)]);
        }
    }
}

impl<I: Isa> HistoryAt<'_, I> {
    /// Notes that `best` caused a cut-off after `failed` did not.
    #[inline(always)]
    pub fn cut_off(&mut self, best: Cell, failed: &[Cell], depth: f32) {
        let side = self.board.side();
        let share = self.parameters.history_share(depth);
        // A good point for one side is often one that the other should take first.
        self.shift(best, !side, self.parameters.history_opponent * share);
        self.shift(best, side, share);
        for &cell in failed {
            self.shift(cell, side, -share);
        }
    }

    /// Notes that the table gave a cut-off by `best`.
    #[inline(always)]
    pub fn table_cut_off(&mut self, best: Cell, depth: f32) {
        let share = self.parameters.history_table_cut * self.parameters.history_share(depth);
        self.shift(best, self.board.side(), share);
    }

    /// Notes that a move's value was `deficit` below alpha.
    #[inline(always)]
    pub fn fall_short(&mut self, cell: Cell, deficit: Value, depth: f32) {
        let weight = self.parameters.history_per_deficit * (deficit as f32 / 100.0).min(2.0);
        self.shift(cell, self.board.side(), -weight * self.parameters.history_share(depth));
    }

    /// Notes that no move of a node reached alpha.
    #[inline(always)]
    pub fn fail_low(&mut self, failed: &[Cell], depth: f32) {
        let share = self.parameters.history_fail_low * self.parameters.history_share(depth);
        for &cell in failed {
            self.shift(cell, self.board.side(), -share);
        }
    }

    /// Takes a bonus this share of the way to its limit: the upper one, or the lower if the share is negative.
    #[inline(always)]
    fn shift(&mut self, cell: Cell, side: Colour, share: f32) {
        let limit = (self.parameters.history_bits * SCORE_PER_BIT as f32).copysign(share);
        let bonus = &mut self.history.bonuses[slot(move_key(self.board, cell, side), KEY_BITS)];
        *bonus += ((limit - f32::from(*bonus)) * share.abs().min(1.0)) as i16;
    }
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
        let mut history = History::new();
        for _ in 0..100 {
            history.at(&board, &parameters).cut_off(best, &[failed], 50.0);
            history.at(&board, &parameters).fall_short(failed, 30_000, 50.0);
        }
        let limit = (parameters.history_bits * SCORE_PER_BIT as f32) as i32;
        let gained = bonus(&history, &board, best);
        assert!((limit - 5..=limit).contains(&gained), "{gained}");
        assert!((-limit..=5 - limit).contains(&bonus(&history, &board, failed)));
        assert_eq!(bonus(&history.clone().halved(), &board, best), gained / 2);

        board.play(off_line);
        assert!(bonus(&history, &board, best) > 0, "the opponent wants the point too");
        board.pass();
        assert_eq!(bonus(&history, &board, best), gained);
        board.play(on_line);
        board.pass();
        assert_eq!(bonus(&history, &board, best), 0);
    }
}

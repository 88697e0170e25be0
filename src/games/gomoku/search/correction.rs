//! Correction history (Reckless): how far searches have ended from their estimates after the same stones.

use super::parameters::Parameters;
use super::value::Value;
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{CELLS, Cell, PerCell};
use crate::simd::Isa;

/// A stored correction of one point.
const UNIT: f32 = 16.0;
/// A correction tends to at most this many points.
const LIMIT: f32 = 170.0;
const PAIR_KEY_BITS: u32 = 13;

pub struct Corrections {
    /// By the side to move.
    by_last_stone: [PerCell<i16>; 2],
    /// By a hash of the side and the last two stones.
    by_two_stones: Box<[i16; 1 << PAIR_KEY_BITS]>,
}

impl Corrections {
    pub fn new() -> Self {
        Self { by_last_stone: [const { PerCell::filled(0) }; 2], by_two_stones: Box::new([0; _]) }
    }

    /// What to add to the network's value.
    #[inline(always)]
    pub fn of<I: Isa>(&self, board: &Board<I>, parameters: &Parameters) -> Value {
        let Some((last, pair)) = keys(board) else { return 0 };
        let by_last_stone = f32::from(self.by_last_stone[board.side().index()][last]);
        let sum = parameters.last_stone_correction * by_last_stone
            + parameters.two_stone_correction * f32::from(self.by_two_stones[pair]);
        (sum / UNIT) as Value
    }

    /// Raises this position's corrections by `points`, and by less as they near the limit.
    #[inline(always)]
    pub fn add<I: Isa>(&mut self, board: &Board<I>, points: f32) {
        let Some((last, pair)) = keys(board) else { return };
        let points = points.clamp(-LIMIT, LIMIT);
        let by_last_stone = &mut self.by_last_stone[board.side().index()][last];
        for stored in [by_last_stone, &mut self.by_two_stones[pair]] {
            *stored = (f32::from(*stored) * (1.0 - points.abs() / LIMIT) + points * UNIT) as i16;
        }
    }
}

/// The last stone, and the hash of the last two. The root and its moves have no corrections.
#[inline(always)]
fn keys<I: Isa>(board: &Board<I>) -> Option<(Cell, usize)> {
    let (last, before) = (board.recent(1)?, board.recent(2)?);
    let pair = (2 * (last.index() * CELLS + before.index()) + board.side().index()) as u32;
    Some((last, (pair.wrapping_mul(0x9e37_79b9) >> (u32::BITS - PAIR_KEY_BITS)) as usize))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gomoku::rule_table::Rule;
    use crate::simd::Portable;
    use crate::types::{Colour, Grid, Point};

    fn after(columns: &[u8]) -> Board<Portable> {
        let mut board = Board::new(Portable, Rule::Renju, &Grid::new(15), Colour::Black);
        columns.iter().for_each(|&column| board.play(Point::new(column, 7).unwrap().into()));
        board
    }

    #[test]
    fn a_correction_is_bounded_and_follows_the_last_stones() {
        let parameters =
            Parameters { last_stone_correction: 1.0, two_stone_correction: 0.5, ..<_>::default() };
        for sign in [1.0, -1.0] {
            let mut corrections = Corrections::new();
            (0..10).for_each(|_| corrections.add(&after(&[1, 2]), sign * 1e6));
            let of = |columns| corrections.of(&after(columns), &parameters) as f32 * sign / LIMIT;
            assert_eq!([of(&[1, 2]), of(&[5, 6, 1, 2]), of(&[3, 2])], [1.5, 1.5, 1.0]);
            assert_eq!([of(&[2, 1]), of(&[5, 1, 2]), of(&[2])], [0.0; 3]);
        }
    }
}

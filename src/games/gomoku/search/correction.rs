//! Correction history (Reckless): how far searches have ended from their estimates after the same stones.

use super::parameters::Parameters;
use super::value::Value;
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::CELLS;
use crate::simd::Isa;

/// A stored correction of one point.
const UNIT: f32 = 16.0;
/// A correction tends to at most this many points.
const LIMIT: f32 = 170.0;
/// A position has a correction for its last stone, for its last two, and so on up to this many.
const STONES: usize = 3;
const KEY_BITS: u32 = 13;

pub struct Corrections {
    /// By the number of stones, and a hash of them and the side to move.
    tables: Box<[[i16; 1 << KEY_BITS]; STONES]>,
}

impl Corrections {
    pub fn new() -> Self {
        Self { tables: Box::new([[0; _]; _]) }
    }

    /// What to add to the network's value.
    #[inline(always)]
    pub fn of<I: Isa>(&self, board: &Board<I>, parameters: &Parameters) -> Value {
        let weights: [f32; STONES] = [
            parameters.last_stone_correction,
            parameters.two_stone_correction,
            parameters.three_stone_correction,
        ];
        let keys = keys(board);
        let mut sum = 0.0;
        for at in 0..STONES {
            sum += weights[at] * f32::from(self.tables[at][keys[at]]);
        }
        (sum / UNIT) as Value
    }

    /// Raises this position's corrections by `points`, and by less as they near the limit.
    #[inline(always)]
    pub fn add<I: Isa>(&mut self, board: &Board<I>, points: f32) {
        // The root and its moves are not corrected.
        if board.ply() < 2 {
            return;
        }
        let points = points.clamp(-LIMIT, LIMIT);
        for (table, key) in self.tables.iter_mut().zip(keys(board)) {
            let kept = f32::from(table[key]) * (1.0 - points.abs() / LIMIT);
            table[key] = (kept + points * UNIT) as i16;
        }
    }
}

#[inline(always)]
fn keys<I: Isa>(board: &Board<I>) -> [usize; STONES] {
    let mut stones = board.side().index() as u64;
    let mut keys = [0; STONES];
    for (ago, key) in (1..).zip(&mut keys) {
        stones = stones * CELLS as u64 + board.recent(ago).map_or(0, |cell| cell.index() as u64);
        *key = (stones.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - KEY_BITS)) as usize;
    }
    keys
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
        let parameters = Parameters {
            last_stone_correction: 1.0,
            two_stone_correction: 2.0,
            three_stone_correction: 4.0,
            ..Parameters::default()
        };
        for sign in [1.0, -1.0] {
            let mut corrections = Corrections::new();
            (0..10).for_each(|_| corrections.add(&after(&[1, 2, 3]), sign * 1e6));
            let of = |columns| corrections.of(&after(columns), &parameters) as f32 * sign / LIMIT;
            assert_eq!([of(&[5, 6, 1, 2, 3]), of(&[5, 2, 3]), of(&[1, 5, 3])], [7.0, 3.0, 1.0]);
            assert_eq!([of(&[3, 2, 1]), of(&[5, 1, 2, 3])], [0.0; 2]);
        }
    }
}

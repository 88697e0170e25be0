//! Correction history (Reckless): how far searches have ended from their estimates after the same stones.

use super::keys::{move_key, slot};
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
/// It has one more for its last stone with that point's patterns.
const TABLES: usize = STONES + 1;
const KEY_BITS: u32 = 13;

#[derive(Clone)]
pub struct Corrections {
    tables: Box<[[i16; 1 << KEY_BITS]; TABLES]>,
}

impl Corrections {
    pub fn new() -> Self {
        Self { tables: Box::new([[0; _]; _]) }
    }

    /// What to add to the network's value.
    #[inline(always)]
    pub fn of<I: Isa>(&self, board: &Board<I>, parameters: &Parameters) -> Value {
        let weights: [f32; TABLES] = [
            parameters.last_stone_correction,
            parameters.two_stone_correction,
            parameters.three_stone_correction,
            parameters.pattern_correction,
        ];
        let slots = slots(board);
        let mut sum = 0.0;
        for at in 0..TABLES {
            sum += weights[at] * f32::from(self.tables[at][slots[at]]);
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
        for (table, slot) in self.tables.iter_mut().zip(slots(board)) {
            let kept = f32::from(table[slot]) * (1.0 - points.abs() / LIMIT);
            table[slot] = (kept + points * UNIT) as i16;
        }
    }
}

#[inline(always)]
fn slots<I: Isa>(board: &Board<I>) -> [usize; TABLES] {
    let stone = |ago| board.recent(ago).unwrap_or_default();
    let mut slots = [slot(move_key(board, stone(1), !board.side()), KEY_BITS); TABLES];
    let mut stones = board.side().index() as u64;
    for ago in 1..=STONES {
        stones = stones * CELLS as u64 + stone(ago).index() as u64;
        slots[ago - 1] = slot(stones, KEY_BITS);
    }
    slots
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
            pattern_correction: 8.0,
            ..Parameters::default()
        };
        for sign in [1.0, -1.0] {
            let mut corrections = Corrections::new();
            (0..10).for_each(|_| corrections.add(&after(&[1, 2, 3]), sign * 1e6));
            let of = |columns| corrections.of(&after(columns), &parameters) as f32 * sign / LIMIT;
            assert_eq!([of(&[5, 6, 1, 2, 3]), of(&[5, 2, 3]), of(&[1, 5, 3])], [7.0, 3.0, 1.0]);
            // Stones out of its sight leave the last one's patterns as they were.
            assert_eq!([of(&[13, 14, 1, 2, 3]), of(&[1, 2, 13, 14, 3])], [15.0, 9.0]);
            assert_eq!([of(&[3, 2, 1]), of(&[5, 1, 2, 3])], [0.0; 2]);
        }
    }
}

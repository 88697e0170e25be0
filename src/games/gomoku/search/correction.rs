//! Correction history (Reckless): how far searches have ended from the network's value after each
//! stone. The network misjudges a shape in the same way wherever the tree meets it.

use super::value::Value;
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::PerCell;
use crate::games::gomoku::eval::Kernel;

/// By how many plies ago the stone was played, and by the side to move.
pub struct Corrections([[PerCell<i16>; 2]; 2]);

impl Corrections {
    /// An entry tends to this.
    const LIMIT: i32 = 4096;

    pub const fn new() -> Self {
        Self([const { [const { PerCell::filled(0) }; 2] }; 2])
    }

    /// What to add to the network's value, where an entry at its limit is worth `most` points.
    #[inline(always)]
    pub fn of<I: Kernel>(&self, board: &Board<I>, most: Value) -> Value {
        let mut sum = 0;
        for (table, ago) in self.0.iter().zip(1..) {
            sum += board.recent(ago).map_or(0, |cell| i32::from(table[board.side().index()][cell]));
        }
        sum * most / Self::LIMIT
    }

    /// Notes that a search to `depth` ended `error` points above the estimate.
    #[inline(always)]
    pub fn learn<I: Kernel>(&mut self, board: &Board<I>, error: Value, depth: f32) {
        let by = ((error as f32 * depth) as i32).clamp(-Self::LIMIT / 8, Self::LIMIT / 8);
        for (table, ago) in self.0.iter_mut().zip(1..) {
            if let Some(cell) = board.recent(ago) {
                let entry = &mut table[board.side().index()][cell];
                *entry += (by - i32::from(*entry) * by.abs() / Self::LIMIT) as i16;
            }
        }
    }
}

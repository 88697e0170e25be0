//! How the histories know a move, and where in their tables they look for it.

use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::Cell;
use crate::simd::Isa;
use crate::types::Colour;

/// A side, a point and the point's four patterns. Stones on other lines seldom change what a move
/// is worth, so this carries over between positions better than the point alone.
#[inline(always)]
pub fn move_key<I: Isa>(board: &Board<I>, cell: Cell, side: Colour) -> u64 {
    let patterns: u64 = bytemuck::must_cast(board.ids(cell));
    patterns ^ ((2 * cell.index() + side.index()) as u64) << 23
}

/// A key's place in a table with an index of so many bits.
#[inline(always)]
pub fn slot(key: u64, bits: u32) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - bits)) as usize
}

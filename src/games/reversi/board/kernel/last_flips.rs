//! Counts the flips of the last move by table. The board is full, so one side's discs tell all.

use crate::games::reversi::board::bits::{Bits, Square};

const COLUMN_A: u64 = 0x0101_0101_0101_0101;
/// Multiplying by this brings column A into the top byte, row 1 lowest.
const COLUMN_TO_BYTE: u64 = 0x0102_0408_1020_4080;

/// By place in a line of eight, then by the player's discs in that line.
static COUNTS: [[u8; 256]; 8] = {
    let mut counts = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let place = entry / 256;
        let line = entry % 256;
        let (above, below) = (line >> (place + 1), line & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { usize::trailing_zeros(above) };
        let down = if below == 0 { 0 } else { place as u32 - 1 - usize::ilog2(below) };
        counts[place][line] = (up + down) as u8;
        entry += 1;
    }
    counts
};

/// How many discs `player` turns by playing on the only empty square.
#[inline(always)]
pub fn count(player: u64, square: Square) -> i32 {
    let (column, row) = (square.index() % 8, square.index() / 8 % 8);
    let top_byte = |bits: u64, gather: u64| (bits.wrapping_mul(gather) >> 56) as usize;
    let [falling, rising] = u64::masks(square).diagonals;
    let by_column = &COUNTS[column];
    i32::from(by_column[usize::from((player >> (8 * row)) as u8)])
        + i32::from(by_column[top_byte(player & falling, COLUMN_A)])
        + i32::from(by_column[top_byte(player & rising, COLUMN_A)])
        + i32::from(COUNTS[row][top_byte((player >> column) & COLUMN_A, COLUMN_TO_BYTE)])
}

//! What lies around each square, worked out at compile time.

/// Column and row steps towards higher bits: along a row, a column and the two diagonals.
pub const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// The bit shifts that make the steps of [`DIRECTIONS`].
pub const fn shifts(stride: usize) -> [usize; 4] {
    [1, stride, stride + 1, stride - 1]
}

/// The masks of one square.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct SquareMasks<B> {
    /// The squares in each of [`DIRECTIONS`], to the edge.
    pub up: [B; 4],
    /// The squares in each opposite direction.
    pub down: [B; 4],
    /// The neighbours that a move here could turn: those with a square beyond them.
    pub neighbours: B,
    /// The quarter of the board that holds the square.
    pub quadrant: B,
    /// The whole diagonals through the square.
    pub diagonals: [B; 2],
}

/// The squares from `square`, exclusive, in one direction, for at most `steps`.
const fn ray(stride: i32, square: i32, (dx, dy): (i32, i32), mut steps: i32) -> u128 {
    let mut x = square % stride + dx;
    let mut y = square / stride + dy;
    let mut mask = 0;
    while steps > 0 && x >= 0 && x < stride && y >= 0 && y < stride {
        mask |= 1 << (y * stride + x);
        x = x + dx;
        y = y + dy;
        steps = steps - 1;
    }
    mask
}

/// The rectangle with these columns and rows, each from the first up to the second.
pub const fn rectangle(stride: usize, columns: (usize, usize), rows: (usize, usize)) -> u128 {
    let mut row = rows.0;
    let mut mask = 0;
    while row < rows.1 {
        mask |= ((1 << columns.1) - (1 << columns.0)) << (row * stride);
        row += 1;
    }
    mask
}

const fn quadrant(stride: usize, square: usize) -> u128 {
    let half = stride / 2;
    let (column, row) = (square % stride / half * half, square / stride / half * half);
    rectangle(stride, (column, column + half), (row, row + half))
}

macro_rules! table {
    ($bits:ty, $stride:literal) => {{
        let none =
            SquareMasks { up: [0; 4], down: [0; 4], neighbours: 0, quadrant: 0, diagonals: [0; 2] };
        let mut table = [none; <$bits>::BITS as usize];
        let mut step = 0;
        while step < $stride * $stride * 8 {
            let square = step / 8;
            let line = step as usize % 4;
            let sign = 1 - step / 4 % 2 * 2;
            let direction = (DIRECTIONS[line].0 * sign, DIRECTIONS[line].1 * sign);
            let whole = ray($stride, square, direction, $stride) as $bits;
            let masks = &mut table[square as usize];
            *(if sign > 0 { &mut masks.up[line] } else { &mut masks.down[line] }) = whole;
            if whole.count_ones() >= 2 {
                masks.neighbours |= ray($stride, square, direction, 1) as $bits;
            }
            if line >= 2 {
                masks.diagonals[line - 2] |= whole;
            }
            masks.quadrant = quadrant($stride, square as usize) as $bits;
            step += 1;
        }
        table
    }};
}

pub static NARROW: [SquareMasks<u64>; 64] = table!(u64, 8);
pub static WIDE: [SquareMasks<u128>; 128] = table!(u128, 10);

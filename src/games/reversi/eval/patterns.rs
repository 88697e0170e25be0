//! The groups of squares that the 8x8 evaluation looks up, and their indices.
//!
//! A pattern's squares are the digits of a base-3 number: 0 if empty, 1 for the side that moves
//! when an even number of squares is empty, 2 for the other. Naming the sides that way lets a
//! move change only the digits of the discs that it turns. A pass renames them, and is rare.

use crate::games::reversi::board::{Bits, Board, Eight, Square, reflect};

/// Each shape once, as column-row pairs; its copies come from the board's symmetries.
const SHAPE_NAMES: [&str; 14] = [
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2", // an edge and its X-squares
    "a1 b1 a2 b2 c1 c2 d1 d2 e1 e2", // 2x5 from a corner
    "a1 h1 c1 d1 e1 f1 c2 d2 e2 f2", // the middle of an edge, and its corners
    "a1 b1 a2 b2 c1 a3 c2 b3 d1 a4", // a corner's triangle
    "a1 b1 a2 b2 c1 a3 c2 b3 c3",    // a corner's 3x3
    "b2 c2 d2 b3 c3 d3 b4 c4 d4",    // the 3x3 inside it
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "c2 d2 e2 f2 c3 d3 e3 f3",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
];

const MAX_SQUARES: usize = 10;
/// Indices are `u16`, so a table of this length needs no bounds check.
pub const BLOCK: usize = 1 << 16;

/// Some squares in order, and where their weights lie.
#[derive(Clone, Copy)]
pub struct Pattern {
    squares: [usize; MAX_SQUARES],
    pub length: usize,
    pub block: usize,
    /// Where in the block index 0 is.
    pub offset: usize,
}

impl Pattern {
    pub const fn configurations(&self) -> usize {
        3usize.pow(self.length as u32)
    }

    pub fn squares(&self) -> &[usize] {
        &self.squares[..self.length]
    }

    pub const fn reflected(mut self, symmetry: usize) -> Self {
        let mut digit = 0;
        while digit < self.length {
            self.squares[digit] = reflect(8, self.squares[digit], symmetry);
            digit += 1;
        }
        self
    }

    pub const fn mask(&self) -> u64 {
        let (mut digit, mut mask) = (0, 0);
        while digit < self.length {
            mask |= 1 << self.squares[digit];
            digit += 1;
        }
        mask
    }
}

/// The shapes, packed into as few blocks as their order allows.
pub const SHAPES: [Pattern; SHAPE_NAMES.len()] = {
    let mut shape = Pattern { squares: [0; MAX_SQUARES], length: 0, block: 0, offset: 0 };
    let mut shapes = [shape; SHAPE_NAMES.len()];
    let mut index = 0;
    while index < shapes.len() {
        let name = SHAPE_NAMES[index].as_bytes();
        shape.length = 0;
        while shape.length * 3 < name.len() {
            let (column, row) = (name[shape.length * 3] - b'a', name[shape.length * 3 + 1] - b'1');
            shape.squares[shape.length] = (row * 8 + column) as usize;
            shape.length += 1;
        }
        if shape.offset + shape.configurations() > BLOCK {
            (shape.block, shape.offset) = (shape.block + 1, 0);
        }
        shapes[index] = shape;
        shape.offset += shape.configurations();
        index += 1;
    }
    shapes
};

pub const BLOCKS: usize = SHAPES[SHAPES.len() - 1].block + 1;

/// Every distinct copy of every shape, and how many there are.
const COPIES: ([Pattern; 8 * SHAPES.len()], usize) = {
    let (mut copies, mut count) = ([SHAPES[0]; 8 * SHAPES.len()], 0);
    let mut candidate = 0;
    while candidate < copies.len() {
        let copy = SHAPES[candidate / 8].reflected(candidate % 8);
        let mut earlier = 0;
        while earlier < count && copies[earlier].mask() != copy.mask() {
            earlier += 1;
        }
        if earlier == count {
            copies[count] = copy;
            count += 1;
        }
        candidate += 1;
    }
    (copies, count)
};

pub const PATTERNS: usize = COPIES.1;
/// Whole 256-bit vectors.
const LANES: usize = PATTERNS.next_multiple_of(16);

/// The block that each pattern indexes.
pub const BLOCK_OF: [usize; PATTERNS] = {
    let mut blocks = [0; PATTERNS];
    let mut pattern = 0;
    while pattern < PATTERNS {
        blocks[pattern] = COPIES.0[pattern].block;
        pattern += 1;
    }
    blocks
};

/// Each pattern's place in its block. Loops over it compile to a few vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Indices(pub [u16; LANES]);

/// The indices of the empty board, and what a digit of 1 on each square adds to them.
static STEPS: (Indices, [Indices; 64]) = {
    let (mut empty, mut steps) = (Indices([0; LANES]), [Indices([0; LANES]); 64]);
    let mut lane = 0;
    while lane < PATTERNS {
        let pattern = COPIES.0[lane];
        empty.0[lane] = pattern.offset as u16;
        let mut digit = 0;
        while digit < pattern.length {
            steps[pattern.squares[digit]].0[lane] = 3u16.pow(digit as u32);
            digit += 1;
        }
        lane += 1;
    }
    (empty, steps)
};

impl Indices {
    #[inline(always)]
    pub fn new(board: Board<Eight>) -> Self {
        let odd_mover = if board.empties() % 2 == 0 { board.opponent } else { board.player };
        STEPS.0.plus(1, &Self::sum(board.player | board.opponent)).plus(1, &Self::sum(odd_mover))
    }

    /// The indices after a move made with `empties` empty squares.
    #[inline(always)]
    pub fn updated(&self, empties: i32, square: Square, flips: u64) -> Self {
        let (digit, turn) = if empties % 2 == 0 { (1, u16::MAX) } else { (2, 1) };
        self.plus(digit, Self::step(square)).plus(turn, &Self::sum(flips))
    }

    #[inline(always)]
    fn step(square: Square) -> &'static Self {
        &STEPS.1[square.index() % 64]
    }

    #[inline(always)]
    fn sum(set: u64) -> Self {
        let mut sum = Self([0; LANES]);
        for square in set.squares() {
            sum = sum.plus(1, Self::step(square));
        }
        sum
    }

    #[inline(always)]
    fn plus(mut self, times: u16, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane].wrapping_mul(times));
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::reversi::board::tests::{random_game, seeded};
    use crate::search::Portable;

    /// Reads one pattern off the board, a square at a time.
    fn read(pattern: &Pattern, board: Board<Eight>) -> usize {
        let even = if board.empties() % 2 == 0 { board } else { board.passed() };
        let digit = |square: usize| (even.player >> square & 1) + 2 * (even.opponent >> square & 1);
        let digits = pattern.squares().iter().rev().map(|&square| digit(square) as usize);
        pattern.offset + digits.fold(0, |number, digit| number * 3 + digit)
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn incremental_indices_equal_rebuilt_ones(empties in 1..=60usize, seed: u64) {
            let (grid, side) = random_game(8, empties, seed);
            let board = Board::<Eight>::new(&grid, side);
            for square in board.moves(Portable).squares() {
                let flips = board.flips(Portable, square);
                let indices = Indices::new(board).updated(board.empties(), square, flips);
                let child = board.after(square, flips);
                prop_assert_eq!(indices, Indices::new(child));
                for (pattern, &index) in COPIES.0[..PATTERNS].iter().zip(&indices.0) {
                    prop_assert_eq!(usize::from(index), read(pattern, child));
                }
            }
        }
    }
}

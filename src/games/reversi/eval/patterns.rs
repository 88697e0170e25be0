//! The groups of squares that the evaluation looks up, and their indices.
//!
//! A pattern's squares are the digits of a base-3 number: 0 if empty, 1 for the side that moves
//! when an even number of squares is empty, 2 for the other. Naming the sides that way lets a
//! move change only the digits of the discs that it turns. A pass renames them, and is rare.

use crate::games::reversi::board::{Bits, Board, Geometry, Square, reflect};

const MAX_SQUARES: usize = 10;
const MAX_SHAPES: usize = 16;
/// The most patterns of a board: four 256-bit vectors of indices.
pub const LANES: usize = 64;
/// Indices are `u16`, so a table of this length needs no bounds check.
pub const BLOCK: usize = 1 << 16;

/// Some squares in order, and where their weights lie.
#[derive(Clone, Copy)]
pub struct Pattern {
    squares: [usize; MAX_SQUARES],
    /// Which digit of an index each square is.
    digits: [usize; MAX_SQUARES],
    /// Bits from one row of the board to the next.
    stride: usize,
    pub length: usize,
    pub block: usize,
    /// Where in the block index 0 is.
    pub offset: usize,
}

impl Pattern {
    const NONE: Self =
        Self { squares: [0; _], digits: [0; _], stride: 0, length: 0, block: 0, offset: 0 };

    /// The squares that `name` lists, as pairs of a column and a row.
    const fn named<G: Geometry>(name: &str) -> Self {
        let name = name.as_bytes();
        let stride = G::Bits::STRIDE;
        let mut pattern = Self { stride, ..Self::NONE };
        while let at = pattern.length * 3
            && at < name.len()
        {
            let (column, row) = ((name[at] - b'a') as usize, (name[at + 1] - b'1') as usize);
            pattern.squares[pattern.length] = (row + G::MARGIN) * stride + column + G::MARGIN;
            pattern.length += 1;
        }
        pattern.with_inner_squares_lowest()
    }

    /// The squares near the centre change most often. As the low digits, they keep the weights that
    /// a search reads in fewer cache lines and pages.
    const fn with_inner_squares_lowest(mut self) -> Self {
        let mut pair = 0;
        while pair < self.length.pow(2) {
            let (a, b) = (pair / self.length, pair % self.length);
            self.digits[a] += (self.outwards(b) < self.outwards(a)) as usize;
            pair += 1;
        }
        self
    }

    /// A key that sorts the squares by their distance from the centre.
    const fn outwards(&self, at: usize) -> usize {
        let (square, last) = (self.squares[at], self.stride - 1);
        let (across, down) =
            (last.abs_diff(square % self.stride * 2), last.abs_diff(square / self.stride * 2));
        (across * across + down * down) * MAX_SQUARES + at
    }

    const fn configurations(&self) -> usize {
        3usize.pow(self.length as u32)
    }

    pub fn squares(&self) -> &[usize] {
        &self.squares[..self.length]
    }

    pub fn digits(&self) -> &[usize] {
        &self.digits[..self.length]
    }

    pub const fn reflected(mut self, symmetry: usize) -> Self {
        let mut digit = 0;
        while digit < self.length {
            self.squares[digit] = reflect(self.stride, self.squares[digit], symmetry);
            digit += 1;
        }
        self
    }

    pub const fn mask(&self) -> u128 {
        let mut digit = 0;
        let mut mask = 0;
        while digit < self.length {
            mask |= 1 << self.squares[digit];
            digit += 1;
        }
        mask
    }
}

/// Each pattern's place in its block. Loops over it compile to a few vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Indices(pub [u16; LANES]);

impl Indices {
    const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn plus(mut self, times: u16, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane].wrapping_mul(times));
        }
        self
    }
}

/// The patterns of one board size, worked out when the program is compiled.
pub struct Patterns {
    shapes: [Pattern; MAX_SHAPES],
    shape_count: usize,
    /// Every distinct copy of every shape, one for each lane of the indices.
    pub copies: [Pattern; LANES],
    pub count: usize,
    /// The shapes are packed into as few blocks as their order allows.
    pub blocks: usize,
    /// Where each lane's block starts, with the blocks laid end to end.
    pub block_starts: [usize; LANES],
    /// The indices of the empty board, and what a digit of 1 on each square adds to them. The
    /// square after the last adds nothing.
    empty: Indices,
    steps: [Indices; 129],
}

impl Patterns {
    pub const fn new<G: Geometry>(names: &[&str]) -> Self {
        let mut all = Self {
            shapes: [Pattern::NONE; _],
            shape_count: 0,
            copies: [Pattern::NONE; _],
            count: 0,
            blocks: 1,
            block_starts: [0; _],
            empty: Indices::ZERO,
            steps: [Indices::ZERO; _],
        };
        let mut offset = 0;
        while all.shape_count < names.len() {
            let shape = Pattern::named::<G>(names[all.shape_count]);
            if offset + shape.configurations() > BLOCK {
                all.blocks = all.blocks + 1;
                offset = 0;
            }
            all.add_shape(Pattern { block: all.blocks - 1, offset, ..shape });
            offset += shape.configurations();
        }
        all
    }

    const fn add_shape(&mut self, shape: Pattern) {
        self.shapes[self.shape_count] = shape;
        self.shape_count += 1;
        let mut symmetry = 0;
        while symmetry < 8 {
            let copy = shape.reflected(symmetry);
            if self.lane_of(&copy).is_none() {
                self.add_copy(copy);
            }
            symmetry += 1;
        }
    }

    const fn add_copy(&mut self, copy: Pattern) {
        let lane = self.count;
        let mut at = 0;
        self.copies[lane] = copy;
        self.block_starts[lane] = copy.block * BLOCK;
        self.empty.0[lane] = copy.offset as u16;
        while at < copy.length {
            self.steps[copy.squares[at]].0[lane] = 3u16.pow(copy.digits[at] as u32);
            at += 1;
        }
        self.count += 1;
    }

    /// The lane of the copy that has the same squares as `pattern`.
    pub const fn lane_of(&self, pattern: &Pattern) -> Option<usize> {
        let mut lane = 0;
        while lane < self.count && self.copies[lane].mask() != pattern.mask() {
            lane += 1;
        }
        if lane < self.count { Some(lane) } else { None }
    }

    pub const fn shapes(&self) -> &[Pattern] {
        self.shapes.split_at(self.shape_count).0
    }

    #[inline(always)]
    pub fn indices<G: Geometry>(&self, board: Board<G>) -> Indices {
        self.indices_for_mover(if board.empties() % 2 == 0 { board } else { board.passed() })
    }

    /// The indices in which the side to move has the digit 1, whatever the parity.
    #[inline(always)]
    pub fn indices_for_mover<G: Geometry>(&self, board: Board<G>) -> Indices {
        self.empty.plus(1, &self.sum(board.player)).plus(2, &self.sum(board.opponent))
    }

    /// The indices after a move made with `empties` empty squares.
    #[inline(always)]
    pub fn updated(
        &self,
        old: &Indices,
        empties: i32,
        square: Square,
        flips: impl Bits,
    ) -> Indices {
        let (digit, turn) = if empties % 2 == 0 { (1, u16::MAX) } else { (2, 1) };
        // Most moves turn few discs, and a loop over them would end unpredictably.
        let (mut turned, mut left) = (Indices::ZERO, flips);
        for _ in 0..4 {
            turned = turned.plus(1, self.step(left.first()));
            left &= left.decremented();
        }
        for square in left.squares() {
            turned = turned.plus(1, self.step(square));
        }
        old.plus(digit, self.step(square)).plus(turn, &turned)
    }

    #[inline(always)]
    fn step(&self, square: Square) -> &Indices {
        &self.steps[square.index()]
    }

    #[inline(always)]
    fn sum(&self, set: impl Bits) -> Indices {
        let mut sum = Indices::ZERO;
        for square in set.squares() {
            sum = sum.plus(1, self.step(square));
        }
        sum
    }
}

/// Runs `$body` for each `$lane` below `$count`, in loops short enough for the compiler to unroll.
/// What depends only on the lane is then a constant.
macro_rules! for_each_lane {
    ($lane:ident < $count:expr => $body:block) => {
        for_each_lane!($lane < $count => $body, 0 8 16 24 32 40 48 56)
    };
    ($lane:ident < $count:expr => $body:block, $($first:literal)*) => {
        $(#[allow(clippy::needless_range_loop)] for $lane in $first..usize::min($count, $first + 8) $body)*
    };
}
pub(crate) use for_each_lane;

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::reversi::board::tests::{random_game, seeded};
    use crate::games::reversi::board::{Eight, Four, Six, Ten};
    use crate::games::reversi::eval::{Evaluated, Node};
    use crate::simd::Portable;

    /// Reads one pattern off the board, a square at a time.
    fn read<G: Geometry>(pattern: &Pattern, board: Board<G>) -> usize {
        let even = if board.empties() % 2 == 0 { board } else { board.passed() };
        let terms = pattern.squares().iter().zip(pattern.digits()).map(|(&square, &digit)| {
            let has = |discs: G::Bits| usize::from(discs.has(Square::new(square as u8)));
            (has(even.player) + 2 * has(even.opponent)) * 3usize.pow(digit as u32)
        });
        pattern.offset + terms.sum::<usize>()
    }

    fn check_every_move<G: Evaluated>(empties: usize, seed: u64) {
        let (grid, side) = random_game(G::SIZE, 1 + empties % (G::SIZE.pow(2) - 4), seed);
        let node = Node::new(Board::<G>::new(&grid, side));
        for square in node.board.moves(Portable).squares() {
            let Node { indices, board, .. } = node.play(Portable, square);
            assert_eq!(indices, G::PATTERNS.indices(board));
            for (pattern, index) in G::PATTERNS.copies[..G::PATTERNS.count].iter().zip(indices.0) {
                assert_eq!(usize::from(index), read(pattern, board));
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn incremental_indices_equal_rebuilt_ones(empties in 0..1000usize, seed: u64) {
            check_every_move::<Four>(empties, seed);
            check_every_move::<Six>(empties, seed);
            check_every_move::<Eight>(empties, seed);
            check_every_move::<Ten>(empties, seed);
        }
    }
}

//! Folding by symmetry: which stored weight each pattern index uses.
//!
//! A stored weight is called a row, since it has a value for each phase of the game. Rows see
//! the board from the side to move, and a configuration shares one with its mirror image.

use std::sync::OnceLock;

use super::patterns::{BLOCK, Pattern, Patterns};
use super::sizes::Evaluated;
use crate::games::reversi::board::Board;

/// Move counts from here up share a row.
const MAX_MOVES: usize = 15;
/// The first rows hold a weight for each pair of move counts, the mover's first.
pub const MOBILITY_ROWS: usize = (MAX_MOVES + 1) * (MAX_MOVES + 1);

#[inline(always)]
pub fn mobility_row<G: Evaluated>([own, other]: [i32; 2]) -> usize {
    // The largest board has half as many moves again.
    let class = |count: i32| (count as usize * if G::SIZE > 8 { 2 } else { 3 } / 3).min(MAX_MOVES);
    class(own) * (MAX_MOVES + 1) + class(other)
}

pub struct Fold {
    /// The row of each place in the blocks, laid end to end, with an even number of empty squares.
    pub rows: Vec<u32>,
    /// For each row, the one with the colours swapped. With an odd number of empty squares, the
    /// side to move has the digit 2, so a place has the twin of its row.
    pub twins: Vec<u32>,
}

impl Fold {
    pub fn of<G: Evaluated>() -> &'static Self {
        static BY_SIZE: [OnceLock<Fold>; 11] = [const { OnceLock::new() }; _];
        BY_SIZE[G::SIZE].get_or_init(|| Self::new(G::PATTERNS))
    }

    pub const fn row_count(&self) -> usize {
        self.twins.len()
    }

    /// The row of each of a board's patterns.
    #[inline(always)]
    pub fn rows_of<G: Evaluated>(&self, board: Board<G>) -> impl Iterator<Item = u32> {
        let indices = G::PATTERNS.indices_for_mover(board);
        let place =
            move |lane: usize| G::PATTERNS.block_starts[lane] + usize::from(indices.0[lane]);
        (0..G::PATTERNS.count).map(move |lane| self.rows[place(lane)])
    }

    fn new(patterns: &Patterns) -> Self {
        let mut all = vec![0; patterns.blocks * BLOCK];
        let mut twins = Vec::from_iter(0..MOBILITY_ROWS as u32);
        for shape in patterns.shapes() {
            // Rows are numbered as if the squares were digits in the order that they are named.
            let mirrors = renumbered(mirror_places(shape), [0, 1, 2]);
            let mut rows = vec![0; mirrors.len()];
            for (index, mirror) in mirrors.into_iter().enumerate() {
                if mirror < index {
                    rows[index] = rows[mirror];
                } else {
                    rows[index] = twins.len() as u32;
                    twins.push(0);
                }
            }
            for (index, swapped) in renumbered(0..shape.length, [0, 2, 1]).into_iter().enumerate() {
                twins[rows[index] as usize] = rows[swapped];
            }
            let indices = renumbered(shape.digits().iter().copied(), [0, 1, 2]);
            for (index, row) in indices.into_iter().zip(rows) {
                all[shape.block * BLOCK + shape.offset + index] = row;
            }
        }
        Self { rows: all, twins }
    }
}

/// Where each digit goes under the symmetry that maps the shape onto itself, if it has one.
fn mirror_places(shape: &Pattern) -> impl Iterator<Item = usize> {
    let images = (1..8).map(|symmetry| shape.reflected(symmetry));
    let mut mirrors = images.filter(|image| image.mask() == shape.mask());
    let mirror = mirrors.find(|image| image.squares() != shape.squares()).unwrap_or(*shape);
    (0..shape.length).filter_map(move |digit| {
        shape.squares().iter().position(|&square| square == mirror.squares()[digit])
    })
}

/// For each base-3 number, the one with its digits moved to `places` and replaced by `digits`.
fn renumbered(places: impl Iterator<Item = usize>, digits: [usize; 3]) -> Vec<usize> {
    places.fold(vec![0], |lower, place| {
        let with =
            |digit: usize| lower.iter().map(move |low| low + digit * 3usize.pow(place as u32));
        digits.into_iter().flat_map(with).collect()
    })
}

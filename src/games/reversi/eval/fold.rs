//! Folding by symmetry: which stored weight each pattern index uses.
//!
//! A stored weight is called a row, since it has a value for each stage of the game. Rows see
//! the board from the side to move, and a configuration shares one with its mirror image.

use std::sync::LazyLock;

use super::patterns::{BLOCK, BLOCKS, Pattern, SHAPES};

/// Move counts from here up share a row.
pub const MOST_MOVES: usize = 15;
/// The first rows hold a weight for each pair of move counts, the mover's first.
pub const MOBILITY_ROWS: usize = (MOST_MOVES + 1) * (MOST_MOVES + 1);

#[inline(always)]
pub fn mobility_row(counts: [i32; 2]) -> usize {
    let [own, other] = counts.map(|count| (count as usize).min(MOST_MOVES));
    own * (MOST_MOVES + 1) + other
}

pub struct Fold {
    /// By parity of the empty squares, the row of each place in the blocks, laid end to end.
    pub rows: [Vec<u32>; 2],
    pub row_count: usize,
}

pub static FOLD: LazyLock<Fold> = LazyLock::new(|| {
    let (mut even, mut odd) = (vec![0; BLOCKS * BLOCK], vec![0; BLOCKS * BLOCK]);
    let mut row_count = MOBILITY_ROWS;
    for shape in &SHAPES {
        let base = shape.block * BLOCK + shape.offset;
        for (index, mirror) in renumbered(mirror_places(shape), [0, 1, 2]).into_iter().enumerate() {
            even[base + index] =
                if mirror < index { even[base + mirror] } else { row_count as u32 };
            row_count += usize::from(mirror >= index);
        }
        // With an odd number of empty squares, the side to move has the digit 2.
        for (index, swapped) in renumbered(0..shape.length, [0, 2, 1]).into_iter().enumerate() {
            odd[base + index] = even[base + swapped];
        }
    }
    Fold { rows: [even, odd], row_count }
});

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

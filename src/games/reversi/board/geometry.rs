//! Board sizes as types.
//!
//! 4x4 and 6x6 sit in the middle of an 8x8 word. The ring around them stays empty, so they use
//! the same kernels and only mask the moves.

use std::fmt::Debug;
use std::hash::Hash;

use super::bits::{Bits, Square};
use super::kernel::Bitboard;
use super::rays::rectangle;
use super::stability::Interiors;
use crate::types::Point;

/// A board size.
pub trait Geometry: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    type Bits: Bitboard;
    const SIZE: usize;

    const SQUARES: i32 = (Self::SIZE * Self::SIZE) as i32;
    /// Unused rows, and columns, before the first.
    const MARGIN: usize = (Self::Bits::STRIDE - Self::SIZE) / 2;

    /// The squares at least `columns` from the sides and `rows` from the top and bottom.
    #[inline(always)]
    fn inset<const COLUMNS: usize, const ROWS: usize>() -> Self::Bits {
        Self::Bits::from_mask(
            const {
                let (first, end) = (Self::MARGIN, Self::MARGIN + Self::SIZE);
                let (columns, rows) =
                    ((first + COLUMNS, end - COLUMNS), (first + ROWS, end - ROWS));
                rectangle(Self::Bits::STRIDE, columns, rows)
            },
        )
    }

    #[inline(always)]
    fn all() -> Self::Bits {
        Self::inset::<0, 0>()
    }

    #[inline(always)]
    fn corners() -> Self::Bits {
        Self::all() & !Self::inset::<1, 0>() & !Self::inset::<0, 1>()
    }

    #[inline(always)]
    fn interiors() -> Interiors<Self::Bits> {
        let inner = Self::inset::<1, 1>();
        [Self::inset::<1, 0>(), Self::inset::<0, 1>(), inner, inner]
    }

    /// The squares that touch a corner diagonally.
    #[inline(always)]
    fn x_squares() -> Self::Bits {
        Self::inset::<1, 1>() & !Self::inset::<2, 1>() & !Self::inset::<1, 2>()
    }

    /// The squares that touch any of `set`.
    #[inline(always)]
    fn around(set: Self::Bits) -> Self::Bits {
        let stride = Self::Bits::STRIDE;
        let all = Self::all();
        let (left, right) = (all & !Self::column(0), all & !Self::column(Self::SIZE - 1));
        let sideways = ((set << 1) & left) | ((set >> 1) & right);
        let row = sideways | set;
        (sideways | (row << stride) | (row >> stride)) & all
    }

    #[inline(always)]
    fn column(column: usize) -> Self::Bits {
        let first = const { rectangle(Self::Bits::STRIDE, (0, 1), (0, Self::Bits::STRIDE)) };
        (Self::Bits::from_mask(first) << (Self::MARGIN + column)) & Self::all()
    }

    fn square(point: Point) -> Square {
        let stride = Self::Bits::STRIDE;
        Square::new((point.index(stride) + Self::MARGIN * (stride + 1)) as u8)
    }

    fn point(square: Square) -> Point {
        let stride = Self::Bits::STRIDE;
        Point::from_index(square.index() - Self::MARGIN * (stride + 1), stride)
    }

    /// Where `square` goes under one of the board's eight symmetries; 0 leaves it.
    fn reflect(square: Square, symmetry: usize) -> Square {
        Square::new(reflect(Self::Bits::STRIDE, square.index(), symmetry) as u8)
    }
}

/// Where a square goes under one of the eight symmetries of a board `stride` wide.
pub const fn reflect(stride: usize, square: usize, symmetry: usize) -> usize {
    let (column, row) = (square % stride, square / stride);
    let column = if symmetry & 1 == 0 { column } else { stride - 1 - column };
    let row = if symmetry & 2 == 0 { row } else { stride - 1 - row };
    if symmetry & 4 == 0 { row * stride + column } else { column * stride + row }
}

macro_rules! sizes {
    ($($name:ident: $size:literal in $bits:ty),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name;

        impl Geometry for $name {
            type Bits = $bits;
            const SIZE: usize = $size;
        }
    )*};
}

sizes!(Four: 4 in u64, Six: 6 in u64, Eight: 8 in u64, Ten: 10 in u128);

//! Sets of squares as machine words: `u64` for boards up to 8x8, `u128` for 10x10.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

use super::rays::{self, SquareMasks};

/// The number of a bit in a bitboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    /// Only the low seven bits count.
    #[inline(always)]
    pub const fn new(index: u8) -> Self {
        Self(index & 127)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of squares, one bit each, row after row.
pub trait Bits:
    Copy
    + Debug
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// Bits from one row to the next.
    const STRIDE: usize;
    const NONE: Self;

    /// Masks are worked out as `u128`, since a `const fn` cannot be generic over a trait.
    fn from_mask(mask: u128) -> Self;
    /// The low and the high 64 bits.
    fn halves(self) -> [u64; 2];
    fn of(square: Square) -> Self;
    fn count(self) -> i32;
    /// The lowest square, or for an empty set the one after the last.
    fn first(self) -> Square;
    /// The highest square of a set that is not empty.
    fn last(self) -> Square;
    /// The set as a number, less one.
    fn decremented(self) -> Self;
    fn masks(square: Square) -> &'static SquareMasks<Self>;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    fn has(self, square: Square) -> bool {
        !(self & Self::of(square)).is_empty()
    }

    /// This set, unless it is empty.
    #[inline(always)]
    fn or_else(self, other: Self) -> Self {
        std::hint::select_unpredictable(self.is_empty(), other, self)
    }

    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }
}

/// The squares of a set, from the lowest.
pub struct Squares<B>(B);

impl<B: Bits> Iterator for Squares<B> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0.is_empty() {
            return None;
        }
        let square = self.0.first();
        self.0 &= self.0.decremented();
        Some(square)
    }
}

macro_rules! word_operations {
    ($stride:literal, $masks:path) => {
        const STRIDE: usize = $stride;
        const NONE: Self = 0;

        #[inline(always)]
        fn from_mask(mask: u128) -> Self {
            mask as Self
        }
        #[inline(always)]
        fn halves(self) -> [u64; 2] {
            [self as u64, (self as u128 >> 64) as u64]
        }
        #[inline(always)]
        fn of(square: Square) -> Self {
            Self::wrapping_shl(1, square.0.into())
        }
        #[inline(always)]
        fn count(self) -> i32 {
            self.count_ones() as i32
        }
        #[inline(always)]
        fn first(self) -> Square {
            Square(self.trailing_zeros() as u8)
        }
        #[inline(always)]
        fn last(self) -> Square {
            Square((self | 1).ilog2() as u8)
        }
        #[inline(always)]
        fn decremented(self) -> Self {
            self.wrapping_sub(1)
        }
        #[inline(always)]
        fn masks(square: Square) -> &'static SquareMasks<Self> {
            &$masks[square.index() % Self::BITS as usize]
        }
    };
}

impl Bits for u64 {
    word_operations!(8, rays::NARROW);
}

impl Bits for u128 {
    word_operations!(10, rays::WIDE);
}

//! A node's moves, as the search keeps them.

use arrayvec::ArrayVec;

use crate::games::reversi::board::Square;
use crate::games::reversi::eval::{Evaluated, INFINITE, Value};

/// The legal moves of a position and its static value. The parent works them out to sort by.
#[derive(Clone, Copy)]
pub struct StaticEval<G: Evaluated> {
    pub moves: G::Bits,
    pub value: Value,
}

#[derive(Clone, Copy)]
pub struct Child<G: Evaluated> {
    pub square: Square,
    pub flips: G::Bits,
    pub eval: StaticEval<G>,
    /// Higher goes first.
    pub priority: i32,
}

/// It holds a move for every empty square of 10x10; with fewer than four discs, few of them are moves.
pub type Children<G> = ArrayVec<Child<G>, 96>;

/// A value and the move that has it, ordered by value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Best(pub i32);

impl Best {
    pub const NONE: Self = Self::new(-INFINITE, Square::new(0));

    #[inline(always)]
    pub const fn new(value: Value, square: Square) -> Self {
        Self(value << 8 | square.index() as i32)
    }

    #[inline(always)]
    pub const fn value(self) -> Value {
        self.0 >> 8
    }

    #[inline(always)]
    pub const fn square(self) -> Square {
        Square::new(self.0 as u8)
    }
}

//! A node's moves, as the search keeps them.

use arrayvec::ArrayVec;

use super::parameters::ln;
use crate::games::reversi::board::{Bits, Square};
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

/// A move for every empty square of 10x10; with fewer than four discs, few of them are moves.
pub type MoveList<T> = ArrayVec<T, 96>;
pub type Children<G> = MoveList<Child<G>>;

/// The count of `replies`, with corners counted twice.
#[inline(always)]
pub fn weighted_replies<G: Evaluated>(replies: G::Bits) -> i32 {
    replies.count() + (replies & G::corners()).count()
}

/// In 128ths. A proof's size is about proportional to the replies that it must meet.
#[inline(always)]
pub fn ln_replies<G: Evaluated>(replies: G::Bits) -> i32 {
    ln(2 + weighted_replies::<G>(replies))
}

/// Highest first. An insertion sort is the fastest for so few.
#[inline(always)]
pub fn sort_by_priority<G: Evaluated>(children: &mut [Child<G>]) {
    for sorted in 1..children.len() {
        let child = children[sorted];
        let mut place = sorted;
        while place > 0 && children[place - 1].priority < child.priority {
            children[place] = children[place - 1];
            place -= 1;
        }
        children[place] = child;
    }
}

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

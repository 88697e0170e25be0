//! The moves of a position near the end, each played and given a cost, to be taken cheapest first.

use crate::games::reversi::board::bits::{Bits, Square};

/// The most moves that can be ranked.
const CAPACITY: usize = 16;
/// A key is a cost, with the move's number in this many low bits, so that a minimum finds both.
pub(super) const NUMBER_BITS: u32 = CAPACITY.ilog2();
pub(super) const TAKEN: u16 = u16::MAX;

/// What a move costs. The total must be from 0 to 4,000.
#[derive(Clone, Copy)]
pub struct Costs<B> {
    pub base: i32,
    /// For each reply in each of these sets.
    pub by_reply: [(B, i32); 2],
    /// For lying in each of these sets.
    pub by_square: [(B, i32); 4],
}

/// A move, the discs that it turns, and the replies that it leaves.
pub struct Played<B> {
    pub square: Square,
    pub flips: B,
    pub replies: B,
}

#[repr(C, align(64))]
pub struct Ranking<B> {
    /// Each move's own square, as a set.
    pub(super) squares: [B; CAPACITY],
    pub(super) flips: [B; CAPACITY],
    pub(super) replies: [B; CAPACITY],
    pub(super) keys: [u16; CAPACITY],
    /// The least key, which is found while the keys are still in registers.
    pub(super) least: u16,
}

impl<B: Bits> Ranking<B> {
    pub const EMPTY: Self = Self {
        squares: [B::NONE; _],
        flips: [B::NONE; _],
        replies: [B::NONE; _],
        keys: [TAKEN; _],
        least: TAKEN,
    };

    /// Fills an empty ranking with `moves`, one after another.
    #[inline(always)]
    pub(super) fn fill(&mut self, moves: B, costs: &Costs<B>, play: impl Fn(Square) -> Played<B>) {
        let mut least = TAKEN;
        for (number, square) in moves.squares().enumerate() {
            let number = number % CAPACITY;
            let Played { flips, replies, .. } = play(square);
            let mut cost = costs.base;
            for (set, each) in costs.by_reply {
                cost += each * (replies & set).count();
            }
            for (set, each) in costs.by_square {
                cost += each * i32::from(set.has(square));
            }
            let key = (cost << NUMBER_BITS) as u16 | number as u16;
            self.squares[number] = B::of(square);
            self.flips[number] = flips;
            self.replies[number] = replies;
            self.keys[number] = key;
            least = least.min(key);
        }
        self.least = least;
    }

    /// Adds to the costs of the first `count` moves. `extra` is given the squares and the flips of
    /// eight moves at a time, and past the last move both are empty.
    #[inline(always)]
    pub fn add_costs(&mut self, count: i32, mut extra: impl FnMut([B; 8], [B; 8]) -> [i16; 8]) {
        for chunk in 0..if count > 8 { CAPACITY / 8 } else { 1 } {
            let costs = extra(self.squares.as_chunks().0[chunk], self.flips.as_chunks().0[chunk]);
            for (key, cost) in self.keys.as_chunks_mut::<8>().0[chunk].iter_mut().zip(costs) {
                *key =
                    key.saturating_add_signed(if *key == TAKEN { 0 } else { cost << NUMBER_BITS });
            }
        }
        self.advance();
    }

    /// Takes the cheapest move, of which there must be one. Call [`Self::advance`] before the next.
    #[inline(always)]
    pub fn take(&mut self) -> Played<B> {
        let number = usize::from(self.least) % CAPACITY;
        self.keys[number] = TAKEN;
        Played {
            square: self.squares[number].first(),
            flips: self.flips[number],
            replies: self.replies[number],
        }
    }

    /// Finds the cheapest move that is left. Most nodes are cut before they need to.
    #[inline(always)]
    pub fn advance(&mut self) {
        self.least = self.keys.into_iter().fold(TAKEN, u16::min);
    }
}

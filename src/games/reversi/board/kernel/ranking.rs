//! The moves of a position near the end, each played and given a cost, to be taken cheapest first.

use crate::games::reversi::board::bits::{Bits, Square};
use crate::games::reversi::board::stability::{Interiors, stable_discs};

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
    pub by_square: [(B, i32); 3],
    /// Stable discs take time to count, so this is only for where they matter.
    pub by_stability: Option<StableGain<B>>,
}

/// What a move gains by the stable discs that its player then has.
#[derive(Clone, Copy)]
pub struct StableGain<B> {
    pub interiors: Interiors<B>,
    /// In sixteenths, for each disc up to `needed`.
    pub per_disc: i32,
    pub needed: i32,
    /// A cost for each disc that the move turns.
    pub per_flip: i32,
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
    /// The most stable discs after any move, if they were counted.
    pub most_stable: i32,
}

impl<B: Bits> Ranking<B> {
    pub const EMPTY: Self = Self {
        squares: [B::NONE; _],
        flips: [B::NONE; _],
        replies: [B::NONE; _],
        keys: [TAKEN; _],
        least: TAKEN,
        most_stable: 0,
    };

    /// Replaces the moves with `moves`, one after another.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        [player, _, empty]: [B; 3],
        moves: B,
        costs: &Costs<B>,
        play: impl Fn(Square) -> Played<B>,
    ) {
        let mut least = TAKEN;
        (self.keys, self.most_stable) = ([TAKEN; _], 0);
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
            if let Some(StableGain { interiors, per_disc, needed, per_flip }) = costs.by_stability {
                let placed = B::of(square);
                let stable =
                    stable_discs(player | placed | flips, empty ^ placed, interiors).count();
                self.most_stable = self.most_stable.max(stable);
                cost += per_flip * flips.count() - stable.min(needed) * per_disc / 16;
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

//! The proven bounds on the length of a position's win, as the table stores them.

use super::{Attempt, Breadth, PuzzleSolver};
use crate::games::gomoku::eval::Kernel;
use crate::games::gomoku::search::solver::ProofNumbers;

/// Lengths count the attacker's moves, so that each fits a byte. Zero is "not known".
#[derive(Clone, Copy, Debug, Default)]
pub struct LengthBounds {
    /// The shortest win found by fours alone, and of any kind.
    won: [u8; 2],
    /// By breadth, the greatest length within which there is no win.
    failed: [u8; 4],
}

const fn moves(plies: u32) -> u8 {
    plies.div_ceil(2) as u8
}

impl Breadth {
    /// Its index in `failed`. No attack uses both of the widest two, so they share one.
    #[inline(always)]
    fn index(self) -> usize {
        self.min(Self::Threats) as usize
    }
}

impl LengthBounds {
    /// The answer for `plies`, whose parity tells who is to move.
    #[inline(always)]
    pub fn lookup(self, breadth: Breadth, plies: u32) -> Attempt {
        let won = self.won[usize::from(breadth != Breadth::Fours)];
        if won != 0 && won <= moves(plies) {
            Attempt::Won(2 * u32::from(won) - plies % 2)
        } else if self.failed[breadth.index()] >= moves(plies) {
            Attempt::Failed
        } else {
            Attempt::Open
        }
    }

    /// Grows with the length that the defender is known to hold out for.
    pub fn resistance(self) -> [u8; 3] {
        [self.failed[3], self.failed[2], self.failed[1]]
    }

    #[inline(always)]
    fn record(&mut self, breadth: Breadth, plies: u32, won: Option<u32>) {
        let failed = &mut self.failed[breadth.index()];
        let Some(length) = won.map(moves) else { return *failed = moves(plies).max(*failed) };
        for won in &mut self.won[usize::from(breadth != Breadth::Fours)..] {
            *won = if *won == 0 { length } else { length.min(*won) };
        }
    }
}

impl<I: Kernel> PuzzleSolver<'_, I> {
    /// Keeps these entries apart from the search's, and from those of other puzzles.
    #[inline(always)]
    pub(super) fn key(&self, hash: u64) -> u64 {
        let kind = 1 + self.attacker.index() as u64 + 2 * self.attack as u64;
        hash ^ kind.wrapping_mul(0xa076_1d64_78bd_642f)
    }

    #[inline(always)]
    pub(super) fn length_bounds(&self, hash: u64) -> LengthBounds {
        let bits = self.searcher.table.get(self.key(hash)).unwrap_or(0);
        let [a, b, c, d, e, f, ..] = bits.to_le_bytes();
        LengthBounds { won: [a, b], failed: [c, d, e, f] }
    }

    /// Remembers the length of the win from here, or that there is none within `plies`. The search
    /// began at node `since`, and the longer it took, the longer its result is kept.
    #[inline(always)]
    pub(super) fn store_result(&self, breadth: Breadth, plies: u32, won: Option<u32>, since: u64) {
        if self.searcher.halted && won.is_none() {
            return;
        }
        let hash = self.searcher.board.hash();
        let mut bounds = self.length_bounds(hash);
        bounds.record(breadth, plies, won);
        let LengthBounds { won: [a, b], failed: [c, d, e, f] } = bounds;
        let bits = u64::from_le_bytes([a, b, c, d, e, f, 0, 0]);
        self.searcher.table.put(self.key(hash), bits, self.work(since) + 1);
    }

    /// The numbers of an unsettled position. Only low bits differ in their key, so they share a
    /// cache line with its bounds.
    #[inline(always)]
    pub(super) fn numbers(&self, hash: u64, breadth: Breadth) -> Option<ProofNumbers> {
        self.searcher.table.get(self.key(hash) ^ breadth as u64).map(ProofNumbers::unpack)
    }

    #[inline(always)]
    pub(super) fn store_numbers(&self, breadth: Breadth, numbers: ProofNumbers, since: u64) {
        let key = self.key(self.searcher.board.hash()) ^ breadth as u64;
        self.searcher.table.put(key, numbers.pack(), self.work(since));
    }

    #[inline(always)]
    fn work(&self, since: u64) -> u8 {
        (self.searcher.nodes - since + 1).ilog2() as u8
    }
}

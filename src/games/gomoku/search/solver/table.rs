//! The solver's entries in the transposition table.

use super::Solver;
use super::verdict::{ProofNumbers, Verdict};
use crate::games::Attack;
use crate::games::gomoku::board::cell::{CELLS, Cell};
use crate::simd::Isa;

/// A stored proof number is a float with five bits of exponent and six of mantissa.
const NUMBER_BITS: u32 = 11;
const DROPPED_BITS: u32 = 17;
const LEAST_NUMBER: f32 = 1.0 / 256.0;
const GREATEST_NUMBER: f32 = 8e6;

/// Bounds on the length of a position's win. They count the attacker's moves, so that each fits
/// a byte, and zero is "not known".
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    /// The shortest win found.
    won: u8,
    /// The greatest length within which there is no win.
    pub failed: u8,
    /// The first move of that win, if the attacker is to move.
    first: Cell,
    /// The proof numbers of the last search, if it left the position open.
    numbers: [u16; 2],
}

const fn moves(plies: u32) -> u8 {
    plies.div_ceil(2) as u8
}

/// It is rounded up, so it is never zero, which stands for no number.
#[inline(always)]
fn pack_number(number: f32) -> u16 {
    let bits = number.clamp(LEAST_NUMBER, GREATEST_NUMBER).to_bits() - LEAST_NUMBER.to_bits();
    (bits >> DROPPED_BITS) as u16 + 1
}

#[inline(always)]
fn unpack_number(code: u16) -> f32 {
    f32::from_bits((u32::from(code) << DROPPED_BITS) + LEAST_NUMBER.to_bits())
}

impl Entry {
    #[inline(always)]
    fn unpack(bits: u64) -> Self {
        let number = |shift: u32| (bits >> shift) as u16 % (1 << NUMBER_BITS);
        Self {
            won: bits as u8,
            failed: (bits >> 8) as u8,
            first: Cell::new((bits >> 16) as usize % CELLS),
            numbers: [number(25), number(25 + NUMBER_BITS)],
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.won)
            | u64::from(self.failed) << 8
            | (self.first.index() as u64) << 16
            | u64::from(self.numbers[0]) << 25
            | u64::from(self.numbers[1]) << (25 + NUMBER_BITS)
    }

    /// The answer for `plies`, which are odd if the attacker is to move.
    #[inline(always)]
    pub fn verdict(self, plies: u32) -> Verdict {
        if self.won != 0 && self.won <= moves(plies) {
            let is_attacking = plies % 2 == 1;
            let length = 2 * u32::from(self.won) - u32::from(is_attacking);
            Verdict::won(length, is_attacking.then_some(self.first))
        } else if self.failed >= moves(plies) {
            Verdict::Failed
        } else if self.numbers == [0; 2] {
            Verdict::UNKNOWN
        } else {
            let [success, failure] = self.numbers;
            let success = unpack_number(success);
            Verdict::Open(ProofNumbers { success, failure: unpack_number(failure) })
        }
    }

    #[inline(always)]
    fn with(mut self, verdict: Verdict, plies: u32) -> Self {
        self.numbers = [0; 2];
        match verdict {
            Verdict::Won(win) if self.won == 0 || moves(win.plies) < self.won => {
                self.won = moves(win.plies);
                self.first = win.first.unwrap_or_default();
            }
            Verdict::Won(_) => {}
            Verdict::Failed => self.failed = self.failed.max(moves(plies)),
            Verdict::Open(it) => self.numbers = [pack_number(it.success), pack_number(it.failure)],
        }
        self
    }
}

impl<I: Isa> Solver<'_, '_, I> {
    /// Keeps these entries apart from the search's, and from those of other attackers and attacks.
    #[inline(always)]
    fn key(&self, attack: Attack, hash: u64) -> u64 {
        let kind = 1 + self.attacker.index() as u64 + 2 * attack as u64;
        hash ^ kind.wrapping_mul(0xa076_1d64_78bd_642f)
    }

    #[inline(always)]
    pub(super) fn entry(&self, attack: Attack, hash: u64) -> Entry {
        Entry::unpack(self.searcher.table.get(self.key(attack, hash)).unwrap_or(0))
    }

    /// Starts to load the entry of the position after a move.
    #[inline(always)]
    pub(super) fn prefetch(&self, cell: Cell) {
        self.searcher.table.prefetch(self.key(self.attack, self.searcher.board.hash_after(cell)));
    }

    /// What the table knows of a win within `plies` from here.
    #[inline(always)]
    pub(super) fn known(&self, attack: Attack, plies: u32) -> Verdict {
        self.entry(attack, self.searcher.board.hash()).verdict(plies)
    }

    /// Stores the result of a search for a win within `plies`. It began at node `since`, and the
    /// longer it took, the longer its result is kept.
    #[inline(always)]
    pub(super) fn store(&self, attack: Attack, plies: u32, verdict: Verdict, since: u64) {
        let work = (self.searcher.nodes - since + 1).ilog2() as u8;
        let priority = work + 4 * u8::from(verdict.win().is_some());
        let key = self.key(attack, self.searcher.board.hash());
        self.searcher.table.update(key, priority, |old| {
            Entry::unpack(old.unwrap_or(0)).with(verdict, plies).pack()
        });
    }
}

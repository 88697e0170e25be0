//! What the search remembers of a position.

use super::value::{self, Value};
use crate::games::gomoku::cell::{CELLS, Cell};
use crate::games::gomoku::store::Store;

const STEPS_PER_PLY: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub value: Value,
    /// Whether the true value is at least, and at most, `value`.
    pub at_least: bool,
    pub at_most: bool,
    pub depth: f32,
    pub best: Option<Cell>,
    /// Whether the position has been on the best line.
    pub was_principal: bool,
}

impl Entry {
    #[inline(always)]
    pub fn load(store: Store, hash: u64, ply: usize) -> Option<Self> {
        let bits = store.load(hash)?;
        let flag = |bit: u32| bits >> bit & 1 != 0;
        Some(Self {
            value: value::rebased((bits as i16).into(), -(ply as i32)),
            depth: f32::from((bits >> 16) as u16) / STEPS_PER_PLY,
            best: flag(44).then_some(Cell::new((bits >> 32) as usize % CELLS)),
            at_least: flag(45),
            at_most: flag(46),
            was_principal: flag(47),
        })
    }

    #[inline(always)]
    pub fn save(self, store: Store, hash: u64, ply: usize) {
        let bits = u64::from(value::rebased(self.value, ply as i32) as u16)
            | u64::from((self.depth * STEPS_PER_PLY + 1.0) as u16) << 16
            | self.best.map_or(0, |cell| (cell.index() as u64) << 32 | 1 << 44)
            | u64::from(self.at_least) << 45
            | u64::from(self.at_most) << 46
            | u64::from(self.was_principal) << 47;
        store.save(hash, bits, self.depth as u8);
    }

    /// Whether the bound is on the far side of `beta`, or of the value just below it.
    #[inline(always)]
    pub fn decides(self, beta: Value) -> bool {
        if self.value >= beta { self.at_least } else { self.at_most }
    }

    /// A proof holds at any depth.
    #[inline(always)]
    pub fn is_proof(self) -> bool {
        self.at_least && value::is_win(self.value) || self.at_most && value::is_loss(self.value)
    }
}

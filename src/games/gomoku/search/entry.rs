//! The search's entries in the transposition table.

use super::value::{self, Value};
use crate::games::gomoku::board::cell::{CELLS, Cell};
use crate::search::Table;

const PAYLOAD_BITS: u32 = 48;
const STEPS_PER_PLY: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub value: Value,
    /// Whether the true value is at least, and at most, `value`.
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
    pub depth: f32,
    pub best: Option<Cell>,
    /// Whether the position has been on the best line.
    pub was_pv: bool,
}

impl Entry {
    #[inline(always)]
    pub fn load(table: SharedTable, hash: u64, ply: usize) -> Option<Self> {
        let bits = table.get(hash)?;
        let flag = |bit: u32| bits >> bit & 1 != 0;
        Some(Self {
            value: value::rebased((bits as i16).into(), -(ply as i32)),
            depth: f32::from((bits >> 16) as u16) / STEPS_PER_PLY,
            best: flag(44).then_some(Cell::new((bits >> 32) as usize % CELLS)),
            is_lower_bound: flag(45),
            is_upper_bound: flag(46),
            was_pv: flag(47),
        })
    }

    #[inline(always)]
    pub fn save(self, table: SharedTable, hash: u64, ply: usize) {
        let bits = u64::from(value::rebased(self.value, ply as i32) as u16)
            | u64::from((self.depth * STEPS_PER_PLY + 1.0) as u16) << 16
            | self.best.map_or(0, |cell| (cell.index() as u64) << 32 | 1 << 44)
            | u64::from(self.is_lower_bound) << 45
            | u64::from(self.is_upper_bound) << 46
            | u64::from(self.was_pv) << 47;
        table.put(hash, bits, self.depth as u8);
    }

    /// Whether the bound shows which side of `beta` the true value is on.
    #[inline(always)]
    pub fn decides(self, beta: Value) -> bool {
        if self.value >= beta { self.is_lower_bound } else { self.is_upper_bound }
    }

    /// A proof holds at any depth.
    #[inline(always)]
    pub fn is_proof(self) -> bool {
        self.is_lower_bound && value::is_win(self.value)
            || self.is_upper_bound && value::is_loss(self.value)
    }
}

/// The table, for the search and the solver. A word has the generation in its top byte, then a
/// byte of replacement priority, then the payload.
#[derive(Clone, Copy)]
pub struct SharedTable<'a>(pub &'a Table);

impl SharedTable<'_> {
    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        self.0.prefetch(hash);
    }

    #[inline(always)]
    pub fn get(self, hash: u64) -> Option<u64> {
        self.0.probe(hash.into()).map(|data| data % (1 << PAYLOAD_BITS))
    }

    /// Stores over the same position, or else the entry of least priority, which falls with age.
    #[inline(always)]
    pub fn put(self, hash: u64, payload: u64, priority: u8) {
        self.update(hash, priority, |_| payload);
    }

    /// The same, with a payload that is made from the position's old one.
    #[inline(always)]
    pub fn update(self, hash: u64, priority: u8, payload: impl FnOnce(Option<u64>) -> u64) {
        let now = self.0.generation();
        self.0.store(
            hash.into(),
            #[inline(always)]
            |data| {
                let [generation, priority, ..] = data.to_be_bytes();
                let aged = i32::from(priority) - 4 * i32::from(now.wrapping_sub(generation));
                if data == 0 { i32::MIN } else { aged }
            },
            #[inline(always)]
            |old| {
                let payload = payload(old.map(|data| data % (1 << PAYLOAD_BITS)));
                u64::from(u16::from_be_bytes([now, priority])) << PAYLOAD_BITS | payload
            },
        );
    }
}

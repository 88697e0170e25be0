//! The slots of the transposition table: four to a cache line, with no locks.
//!
//! A slot is a word of data, and the position's check xor that word, so one that two threads tore
//! reads as a miss (lockless hashing). Each game says what its words mean, and which to replace.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::table::Table;

/// Where a position belongs in the table, and how it is recognised there.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// Its high bits select the cache line.
    pub line: u64,
    pub check: u64,
}

impl From<u64> for Key {
    #[inline(always)]
    fn from(hash: u64) -> Self {
        Self { line: hash, check: hash }
    }
}

impl Table {
    #[inline(always)]
    fn slots(&self, key: Key) -> &[[AtomicU64; 2]] {
        self.line(key.line).0.as_chunks().0
    }

    /// The word stored for a position.
    #[inline(always)]
    pub fn probe(&self, key: Key) -> Option<u64> {
        for [check, data] in self.slots(key) {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == key.check && data != 0 {
                return Some(data);
            }
        }
        None
    }

    /// Stores over this position's slot, or else over the first of the lowest `priority`.
    ///
    /// `word` is given the position's old word, if any. Zero means an empty slot.
    #[inline(always)]
    pub fn store(
        &self,
        key: Key,
        priority: impl Fn(u64) -> i32,
        word: impl FnOnce(Option<u64>) -> u64,
    ) {
        let slots = self.slots(key);
        let mut victim = &slots[0];
        let mut lowest = i32::MAX;
        let mut old = None;
        for slot @ [check, data] in slots {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == key.check && data != 0 {
                victim = slot;
                old = Some(data);
                break;
            }
            let priority = priority(data);
            if priority < lowest {
                victim = slot;
                lowest = priority;
            }
        }
        let data = word(old);
        victim[0].store(key.check ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(check: u64) -> Key {
        Key { line: 0, check }
    }

    #[test]
    fn a_full_line_loses_its_lowest_priority_and_a_known_position_keeps_its_slot() {
        let table = Table::new(1).unwrap();
        assert_eq!(table.probe(key(0)), None);
        for (check, word) in [(1, 30), (2, 10), (3, 40), (4, 20), (5, 50), (3, 1)] {
            table.store(key(check), |word| word as i32, |old| old.unwrap_or(0) + word);
        }
        let words = [1, 2, 3, 4, 5].map(|check| table.probe(key(check)));
        assert_eq!(words, [Some(30), None, Some(41), Some(20), Some(50)]);
    }

    #[test]
    fn a_torn_slot_is_a_miss() {
        let table = Table::new(1).unwrap();
        table.store(key(7), |_| 0, |_| 100);
        table.slots(key(7))[0][1].store(200, Relaxed);
        assert_eq!(table.probe(key(7)), None);
    }
}

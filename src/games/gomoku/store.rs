//! Gomoku's use of the shared table: four slots to a cache line, for the search and the solver.
//!
//! A slot is a word of data and that word xor the whole hash, so a torn write reads as a miss.
//! The data has the generation in its top byte, then a byte for what it is worth keeping.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::search::Table;

const PAYLOAD_BITS: u32 = 48;

#[derive(Clone, Copy)]
pub struct Store<'a>(pub &'a Table);

impl<'a> Store<'a> {
    #[inline(always)]
    fn slots(self, hash: u64) -> &'a [[AtomicU64; 2]] {
        self.0.line(hash).0.as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        self.0.prefetch(hash);
    }

    #[inline(always)]
    pub fn load(self, hash: u64) -> Option<u64> {
        for [check, data] in self.slots(hash) {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == hash && data != 0 {
                return Some(data % (1 << PAYLOAD_BITS));
            }
        }
        None
    }

    /// Stores 48 bits, over this position's slot or else the one least worth keeping.
    #[inline(always)]
    pub fn save(self, hash: u64, payload: u64, worth: u8) {
        let (slots, now) = (self.slots(hash), self.0.generation());
        let (mut victim, mut least) = (&slots[0], i32::MAX);
        for slot @ [check, data] in slots {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == hash {
                victim = slot;
                break;
            }
            let [generation, worth, ..] = data.to_be_bytes();
            let keep = i32::from(worth) - 4 * i32::from(now.wrapping_sub(generation));
            let keep = if data == 0 { i32::MIN } else { keep };
            if keep < least {
                (victim, least) = (slot, keep);
            }
        }
        let data = u64::from(u16::from_be_bytes([now, worth])) << PAYLOAD_BITS | payload;
        victim[0].store(hash ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

//! A cache of the network's corrections. A search soon meets many positions again: after a
//! ProbCut probe, a reduced search or a failed window.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::games::reversi::eval::Value;

/// 128 KiB, which leaves most of the second-level cache to the weights.
const SLOTS: usize = 1 << 14;

/// One thread's cache. Each word is a position's hash, with the correction as its low 16 bits.
pub struct EvalCache(Box<[AtomicU64; SLOTS]>);

impl EvalCache {
    /// It is built on the stack, so inlined it would swell its caller's frame.
    #[inline(never)]
    pub fn new() -> Self {
        Self(Box::new([const { AtomicU64::new(0) }; _]))
    }

    #[inline(always)]
    pub fn get_or(&self, hash: u64, compute: impl FnOnce() -> Value) -> Value {
        let slot = &self.0[hash as usize % SLOTS];
        let mut word = slot.load(Relaxed);
        if word >> 16 != hash >> 16 {
            word = hash >> 16 << 16 | u64::from(compute() as u16);
            slot.store(word, Relaxed);
        }
        (word as i16).into()
    }
}

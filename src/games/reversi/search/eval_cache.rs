//! A cache of the network's corrections. A search soon meets many positions again: after a
//! ProbCut probe, a reduced search or a failed window.

use crate::games::reversi::eval::Value;
use crate::simd::prefetch;

/// 128 KiB, which leaves most of the second-level cache to the weights.
const SLOTS: usize = 1 << 14;

/// One thread's cache. Each word is a position's hash, with the correction as its low 16 bits.
pub struct EvalCache(Box<[u64; SLOTS]>);

impl EvalCache {
    pub fn new() -> Self {
        Self(vec![0; SLOTS].try_into().expect("it has `SLOTS` words"))
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.0[hash as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn get_or(&mut self, hash: u64, compute: impl FnOnce() -> Value) -> Value {
        let word = &mut self.0[hash as usize % SLOTS];
        if *word >> 16 != hash >> 16 {
            *word = hash >> 16 << 16 | u64::from(compute() as u16);
        }
        (*word as i16).into()
    }
}

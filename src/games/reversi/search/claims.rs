//! The positions that threads are searching now. A thread puts off a move that another has
//! claimed, and later finds its result in the table (ABDADA; Weill, 1996).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Far more than a thread has at once, so that two seldom share a slot or a cache line.
const SLOTS_PER_THREAD: usize = 512;

/// Each slot has a position's hash, or zero. A wrong answer only changes the order of moves.
pub struct Claims(Vec<AtomicU64>);

/// It lasts until it is dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl Claims {
    pub fn new(threads: usize) -> Self {
        let slots = if threads > 1 { threads.next_power_of_two() * SLOTS_PER_THREAD } else { 1 };
        Self((0..slots).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.0[hash as usize & (self.0.len() - 1)]
    }

    #[inline(always)]
    pub fn has(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    /// `None` if the slot is taken.
    #[inline(always)]
    pub fn claim(&self, hash: u64) -> Option<Claim<'_>> {
        let slot = self.slot(hash);
        slot.compare_exchange(0, hash, Relaxed, Relaxed).ok().map(|_| Claim(slot))
    }
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

//! Memory for a transposition table. Each game lays its own entries over it.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use memmap2::{MmapMut, MmapRaw};

/// The size of a huge page, and how long a busy virtual machine takes to supply one.
const PAGE_BYTES: usize = 2 << 20;
const SLOW_PAGE_FAULT: Duration = Duration::from_millis(5);

/// One cache line of words that threads share. All zero means empty.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct CacheLine(pub [AtomicU64; 8]);

/// Zeroed pages from the operating system, which cost nothing until a search touches them.
#[derive(Debug)]
pub struct Table {
    memory: MmapRaw,
    /// The bytes that are known to be backed by memory, and those that probes go to.
    touched: usize,
    used: usize,
    generation: u8,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot allocate a hash table of {mebibytes} MiB: {cause}")]
pub struct TableError {
    mebibytes: usize,
    cause: std::io::Error,
}

impl Table {
    /// A table of at least 1 MiB.
    pub fn new(mebibytes: usize) -> Result<Self, TableError> {
        let bytes = mebibytes.max(1).saturating_mul(1 << 20);
        let memory = MmapMut::map_anon(bytes).map_err(|cause| TableError { mebibytes, cause })?;
        // Random probes miss the TLB on small pages. It is only advice, so a refusal is fine.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory: memory.into(), touched: 0, used: bytes, generation: 0 })
    }

    /// Readies the table for a search that has `time`, if it has a limit.
    ///
    /// A search's first probes make the system zero every huge page, with no look at the clock
    /// between them. Where that could take all the time, a part of the time is spent on it here,
    /// and the search keeps to the pages that were reached.
    pub fn fit(&mut self, time: Option<Duration>) {
        self.used = self.memory.len();
        let worst = SLOW_PAGE_FAULT.saturating_mul((self.used / PAGE_BYTES) as u32);
        let Some(time) = time.filter(|&time| time < worst) else { return };
        let started = Instant::now();
        while self.touched < self.used && (self.touched == 0 || started.elapsed() < time / 4) {
            let word = &self.lines()[self.touched / size_of::<CacheLine>()].0[0];
            word.store(word.load(Relaxed), Relaxed);
            self.touched += PAGE_BYTES;
        }
        self.used = self.used.min(self.touched);
    }

    #[inline(always)]
    fn lines(&self) -> &[CacheLine] {
        let count = self.used / size_of::<CacheLine>();
        // SAFETY: the mapping is page-aligned, private to `self` and lives as long as it. Any
        // bytes are valid atomics, and it is reached through these atomics alone.
        unsafe { std::slice::from_raw_parts(self.memory.as_mut_ptr().cast(), count) }
    }

    /// The line that the high bits of `hash` select.
    #[inline(always)]
    pub fn line(&self, hash: u64) -> &CacheLine {
        let lines = self.lines();
        &lines[((u128::from(hash) * lines.len() as u128) >> 64) as usize]
    }

    /// Starts to load the line for `hash`, ahead of a probe.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program sees.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(self.line(hash)).cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = hash;
    }

    /// A count of searches that wraps, so that entries of earlier ones can be replaced first.
    #[inline(always)]
    pub fn generation(&self) -> u8 {
        self.generation
    }

    pub fn next_generation(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Empties the table by writing to all of it. For a large table, a new one is quicker.
    pub fn clear(&mut self) {
        self.fit(None);
        self.lines().iter().flat_map(|line| &line.0).for_each(|word| word.store(0, Relaxed));
        self.generation = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_what_a_plain_map_keeps() {
        let mut table = Table::new(1).unwrap();
        let mut plain = std::collections::HashMap::new();
        let mut rng = fastrand::Rng::with_seed(1);
        for hash in (0..50_000).map(|_| rng.u64(..)).chain([0, u64::MAX]) {
            table.prefetch(hash);
            let old = table.line(hash).0[7].swap(hash, Relaxed);
            // 1 MiB is 2^14 lines.
            assert_eq!(old, plain.insert(hash >> 50, hash).unwrap_or(0));
        }
        table.clear();
        assert_eq!(table.line(u64::MAX).0[7].load(Relaxed), 0);
    }

    #[test]
    fn a_search_with_no_time_gets_one_page_and_a_later_one_all() {
        let mut table = Table::new(5).unwrap();
        for (time, mebibytes) in [(Some(Duration::ZERO), 2), (None, 5), (Some(Duration::MAX), 5)] {
            table.fit(time);
            assert_eq!(size_of_val(table.lines()), mebibytes << 20);
        }
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        assert!(Table::new(usize::MAX).unwrap_err().to_string().contains("cannot allocate"));
    }
}

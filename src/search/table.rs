//! The transposition table. Each game gives its words their meaning.
#![allow(unsafe_code)]

use std::any::Any;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::memory::{CacheLine, Memory};
use super::{Control, on_each_thread};
use crate::simd::prefetch;

/// What the warm-up takes between looks at the clock: one huge page, or 512 small ones. A busy
/// virtual machine takes milliseconds to supply either.
const CHUNK_BYTES: usize = 2 << 20;
/// The smallest page that any system gives.
const PAGE_BYTES: usize = 4 << 10;
/// What a table that may shrink leaves free, for everything else that a search allocates.
const HEADROOM_MIB: usize = 16;

/// Cache lines that threads share, found by a position's hash.
#[derive(Debug)]
pub struct Table {
    memory: Memory,
    bytes: usize,
    /// The bytes that are known to be backed by memory, and those that probes go to.
    touched: AtomicUsize,
    used: AtomicUsize,
    generation: u8,
    /// What the last search learnt apart from its entries, in a type of its game's own.
    histories: Mutex<Option<Box<dyn Any + Send>>>,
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
        let memory = Memory::zeroed(bytes).map_err(|cause| TableError { mebibytes, cause })?;
        let (touched, used) = (0.into(), bytes.into());
        Ok(Self { memory, bytes, touched, used, generation: 0, histories: Mutex::default() })
    }

    /// A table of `mebibytes`, or the largest that the system allows.
    pub fn at_most(mut mebibytes: usize) -> Result<Self, TableError> {
        while mebibytes > 1 && Self::new(mebibytes + HEADROOM_MIB).is_err() {
            mebibytes /= 2;
        }
        Self::new(mebibytes)
    }

    pub fn mebibytes(&self) -> usize {
        self.bytes >> 20
    }

    /// Has the system supply pages, as a search must before it begins.
    ///
    /// Left to the first probes, that could take seconds with no look at the clock. Here it ends at
    /// a stop, or after a small part of the time, and the search keeps to the pages that were
    /// reached. A search with no time limit gets all of `useful_mebibytes`, so that its node
    /// count repeats. `threads` of the current rayon pool share the work.
    pub fn warm_up(&self, control: &Control, threads: usize, useful_mebibytes: usize) {
        let before = self.touched.load(Relaxed);
        let goal = self.bytes.min(useful_mebibytes.max(1).saturating_mul(1 << 20));
        if before > 0 && self.used.load(Relaxed) >= goal {
            return;
        }
        let now = control.elapsed();
        let until = control.limits().time.map(|time| now + time.target.saturating_sub(now) / 16);
        let is_due = || control.poll(0) || until.is_some_and(|until| control.elapsed() >= until);
        let end = |start: usize| goal.min(start + CHUNK_BYTES);
        let next = |start| (start < goal && (start == 0 || !is_due())).then(|| end(start));
        let touch = || {
            while let Ok(start) = self.touched.try_update(Relaxed, Relaxed, next) {
                let chunk = &self.first_lines(end(start))[start / size_of::<CacheLine>()..];
                for line in chunk.iter().step_by(PAGE_BYTES / size_of::<CacheLine>()) {
                    // A write that changes nothing. Reading first would fault the page twice.
                    let _ = line.0[0].compare_exchange(0, 0, Relaxed, Relaxed);
                }
            }
        };
        on_each_thread(threads, |_| touch(), touch);
        let touched = self.touched.load(Relaxed);
        // Growing moves every position to another line, which loses them all, so it is done seldom.
        let is_whole = touched == self.bytes || until.is_none() && touched >= goal;
        if before == 0 || is_whole || touched / 4 >= self.used.load(Relaxed) {
            self.used.store(touched, Relaxed);
        }
    }

    #[inline(always)]
    fn lines(&self) -> &[CacheLine] {
        self.first_lines(self.used.load(Relaxed))
    }

    #[inline(always)]
    fn first_lines(&self, bytes: usize) -> &[CacheLine] {
        debug_assert!(bytes <= self.bytes);
        let count = bytes / size_of::<CacheLine>();
        // SAFETY: the memory is aligned, private to `self`, at least `bytes` long and lives
        // as long as `self`. Any bytes are valid atomics, and it is reached through these alone.
        unsafe { std::slice::from_raw_parts(self.memory.start(), count) }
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
        prefetch(self.line(hash));
    }

    /// A count of searches that wraps, so that entries of earlier ones can be replaced first.
    #[inline(always)]
    pub fn generation(&self) -> u8 {
        self.generation
    }

    pub fn next_generation(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Leaves a search's histories for the next one. They last as long as the entries do.
    pub fn keep_histories(&self, histories: impl Any + Send) {
        if let Ok(mut kept) = self.histories.lock() {
            *kept = Some(Box::new(histories));
        }
    }

    pub fn take_histories<T: Any>(&self) -> Option<T> {
        self.histories.lock().ok()?.take()?.downcast().ok().map(|histories| *histories)
    }

    /// Empties the table by writing to all of it. For a large table, a new one is quicker.
    pub fn clear(&mut self) {
        *self.used.get_mut() = self.bytes;
        *self.touched.get_mut() = self.bytes;
        self.lines().iter().flat_map(|line| &line.0).for_each(|word| word.store(0, Relaxed));
        self.generation = 0;
        self.histories = Mutex::default();
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::search::{Budget, Limits, Stop, Stopwatch};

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
    fn a_search_that_is_stopped_or_has_no_time_gets_one_chunk_and_a_later_one_all() {
        let no_time = Limits { time: Some(Budget::fixed(Duration::ZERO)), ..Limits::default() };
        let stop = Stop::default();
        stop.raise();
        let stopped = Control::new(Limits::default(), Stopwatch::start(), stop);
        for first in [Control::within(no_time), stopped] {
            let table = Table::new(5).unwrap();
            for (control, mebibytes) in [(first, 2), (Control::within(Limits::default()), 5)] {
                table.warm_up(&control, 2, usize::MAX);
                assert_eq!(size_of_val(table.lines()), mebibytes << 20);
            }
        }
    }

    #[test]
    fn a_small_search_takes_only_the_pages_that_it_can_use_and_gives_none_up() {
        let table = Table::new(16).unwrap();
        let control = Control::within(Limits::default());
        for (useful, used) in [(3, 3), (1, 3), (4, 4), (12, 12), (99, 16), (1, 16)] {
            table.warm_up(&control, 1, useful);
            assert_eq!(size_of_val(table.lines()), used << 20);
        }
    }

    #[test]
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fn the_warm_up_touches_every_page_when_there_are_no_huge_ones() {
        let table = Table::new(5).unwrap();
        let start = table.memory.start().cast_mut().cast();
        // SAFETY: the range is the table's own mapping, and the advice changes none of its bytes.
        let page = unsafe {
            libc::madvise(start, table.bytes, libc::MADV_NOHUGEPAGE);
            libc::sysconf(libc::_SC_PAGESIZE) as usize
        };
        table.warm_up(&Control::within(Limits::default()), 2, usize::MAX);
        let mut resident = vec![0; table.bytes / page];
        // SAFETY: the same range, and `resident` has a byte for each of its pages.
        assert_eq!(unsafe { libc::mincore(start, table.bytes, resident.as_mut_ptr()) }, 0);
        assert!(resident.iter().all(|flags| flags & 1 == 1));
    }

    #[test]
    fn a_table_that_may_shrink_takes_what_there_is() {
        assert_eq!(Table::at_most(3).unwrap().mebibytes(), 3);
        assert!(Table::at_most(1 << 40).unwrap().mebibytes() < 1 << 40);
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        assert!(Table::new(usize::MAX).unwrap_err().to_string().contains("cannot allocate"));
    }
}

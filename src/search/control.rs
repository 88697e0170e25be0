//! When a search must end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
use std::time::Instant;

#[cfg(target_family = "wasm")]
use crate::host::Instant;

/// Ends a search from another thread. Clones share one flag, which stays raised.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    flag: Arc<AtomicBool>,
    is_wanted: Option<fn() -> bool>,
}

impl Stop {
    /// A stop that raises itself once `is_wanted` says so, for a program with no other thread to
    /// raise it. A search asks some thousands of times a second.
    pub fn polling(is_wanted: fn() -> bool) -> Self {
        Self { is_wanted: Some(is_wanted), ..Self::default() }
    }

    /// A stop that is raised when this flag is set, as a signal's handler can do.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn sharing(flag: Arc<AtomicBool>) -> Self {
        Self { flag, is_wanted: None }
    }

    /// Tells the search to return the best that it has.
    pub fn raise(&self) {
        self.flag.store(true, Relaxed);
    }

    /// Whether the search has been told to end.
    pub fn is_raised(&self) -> bool {
        if self.is_wanted.is_some_and(|is_wanted| is_wanted()) {
            self.raise();
        }
        self.flag.load(Relaxed)
    }
}

/// The time for one search. Safety margins are already taken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// What an ordinary move should take.
    pub target: Duration,
    /// The search is cut off here.
    pub limit: Duration,
}

impl Budget {
    /// Time that is lost if it is not used.
    pub const fn fixed(time: Duration) -> Self {
        Self { target: time, limit: time }
    }

    /// The most that keeps within both budgets.
    pub fn min(self, other: Self) -> Self {
        Self { target: self.target.min(other.target), limit: self.limit.min(other.limit) }
    }

    /// Whether stopping early leaves more time for later moves.
    pub fn can_save(self) -> bool {
        self.target < self.limit
    }
}

/// The limits of one search; the default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Budget>,
}

impl Limits {
    /// For a search that is `factor` times as large. A ply costs about a factor of two.
    pub fn scaled(self, factor: f64) -> Self {
        let plies = factor.log2().round() as i32;
        Self {
            depth: self.depth.map(|depth| depth.saturating_add_signed(plies).max(1)),
            nodes: self.nodes.map(|nodes| ((nodes as f64 * factor) as u64).max(1)),
            time: self.time.map(|time| Budget::fixed(time.target.mul_f64(factor))),
        }
    }
}

/// The time since a request arrived. Searches read the clock only through this.
#[derive(Clone, Debug)]
pub enum Stopwatch {
    Since(Instant),
    /// For tests: a node takes a microsecond. It holds the nodes searched since the request.
    #[cfg(test)]
    ByNodes(Arc<AtomicU64>),
}

impl Stopwatch {
    pub fn start() -> Self {
        Self::Since(Instant::now())
    }

    pub fn elapsed(&self) -> Duration {
        match self {
            Self::Since(start) => start.elapsed(),
            #[cfg(test)]
            Self::ByNodes(nodes) => Duration::from_micros(nodes.load(Relaxed)),
        }
    }
}

/// The limits and the node count that the threads of one search share.
///
/// It enforces nodes, time and the stop flag. The depth limit is the search's to keep.
#[derive(Debug)]
pub struct Control {
    limits: Limits,
    stopwatch: Stopwatch,
    stop: Stop,
    halted: AtomicBool,
    /// In microseconds, a time that the search has set itself within its limit.
    deadline: AtomicU64,
    nodes: AtomicU64,
}

impl Control {
    pub fn new(limits: Limits, stopwatch: Stopwatch, stop: Stop) -> Self {
        Self {
            limits,
            stopwatch,
            stop,
            halted: false.into(),
            deadline: u64::MAX.into(),
            nodes: 0.into(),
        }
    }

    /// For a search that starts now and that nothing else will stop.
    pub fn within(limits: Limits) -> Self {
        Self::new(limits, Stopwatch::start(), Stop::default())
    }

    /// Adds the nodes searched since the last call, and tells whether to end.
    ///
    /// It reads the clock, so call it a few thousand times a second at most.
    pub fn poll(&self, new_nodes: u64) -> bool {
        #[cfg(test)]
        if let Stopwatch::ByNodes(nodes) = &self.stopwatch {
            nodes.fetch_add(new_nodes, Relaxed);
        }
        let nodes = self.nodes.fetch_add(new_nodes, Relaxed) + new_nodes;
        let is_late = |time: Budget| self.elapsed() >= time.limit.min(self.deadline());
        if self.stop.is_raised()
            || self.limits.nodes.is_some_and(|most| nodes >= most)
            || self.limits.time.is_some_and(is_late)
        {
            self.halt();
        }
        self.is_halted()
    }

    /// Ends a timed search at this [`Self::elapsed`], unless it is moved again or the limit is first.
    pub fn set_deadline(&self, deadline: Duration) {
        self.deadline.store(deadline.as_micros().try_into().unwrap_or(u64::MAX), Relaxed);
    }

    fn deadline(&self) -> Duration {
        Duration::from_micros(self.deadline.load(Relaxed))
    }

    /// Ends the search on every thread.
    pub fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    #[inline]
    pub fn is_halted(&self) -> bool {
        self.halted.load(Relaxed)
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed()
    }
}

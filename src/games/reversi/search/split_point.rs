//! A null-window node whose moves any thread may take, and the list in which threads find one.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::child::{Best, Child};
use super::depth::SearchDepth;
use crate::games::reversi::eval::{Evaluated, Node, Value};

/// The moves that are to be tested against `alpha`.
pub struct Moves<G: Evaluated> {
    pub node: Node<G>,
    pub children: Vec<Child<G>>,
    /// How many of the node's moves came before these.
    pub first_rank: usize,
    pub alpha: Value,
    pub depth: SearchDepth,
    /// The first of them may well beat `alpha`, and make the others needless.
    pub is_speculative: bool,
}

pub struct SplitPoint<G: Evaluated> {
    pub moves: Moves<G>,
    above: Option<Arc<Self>>,
    /// How many speculative moves lead here.
    speculation: u32,
    taken: AtomicUsize,
    /// How many moves have failed to beat `alpha`.
    failed: AtomicUsize,
    best: AtomicI32,
    /// A move has beaten `alpha`, or its search was halted.
    is_cut: AtomicBool,
}

impl<G: Evaluated> SplitPoint<G> {
    pub fn new(moves: Moves<G>, above: Option<Arc<Self>>, speculation: u32) -> Self {
        let best = Best::NONE.0.into();
        let (taken, failed) = (0.into(), 0.into());
        Self { moves, above, speculation, taken, failed, best, is_cut: false.into() }
    }

    /// How many speculative moves lead to the position after the move at `index`.
    pub fn speculation(&self, index: usize) -> u32 {
        let is_open = self.moves.is_speculative && self.failed.load(Relaxed) == 0;
        self.speculation + u32::from(is_open && index > 0)
    }

    /// This one and those above it.
    #[inline(always)]
    fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.above.as_deref())
    }

    #[inline(always)]
    pub fn is_needless(&self) -> bool {
        self.chain().any(|split| split.is_cut.load(Relaxed))
    }

    fn has_moves(&self) -> bool {
        self.taken.load(Relaxed) < self.moves.children.len() && !self.is_needless()
    }

    /// The index of the next move to search.
    pub fn take(&self) -> Option<usize> {
        let index = self.has_moves().then(|| self.taken.fetch_add(1, Relaxed))?;
        (index < self.moves.children.len()).then_some(index)
    }

    /// Takes a move's result, or `None` if its search was halted.
    pub fn finish(&self, found: Option<Best>) {
        self.best.fetch_max(found.unwrap_or(Best::NONE).0, Relaxed);
        if found.is_some_and(|found| found.value() <= self.moves.alpha) {
            self.failed.fetch_add(1, Release);
        } else {
            self.is_cut.store(true, Release);
        }
    }

    pub fn is_over(&self) -> bool {
        self.have_all_failed() || self.is_needless()
    }

    fn have_all_failed(&self) -> bool {
        self.failed.load(Acquire) == self.moves.children.len()
    }

    /// The node's result, if it has one.
    pub fn result(&self) -> Option<Best> {
        let (have_all_failed, is_cut) = (self.have_all_failed(), self.is_cut.load(Acquire));
        let best = Best(self.best.load(Relaxed));
        (have_all_failed || is_cut && best.value() > self.moves.alpha).then_some(best)
    }
}

/// The split points whose owners are still taking moves.
pub struct OpenSplits<G: Evaluated> {
    list: Mutex<Vec<Arc<SplitPoint<G>>>>,
    /// How many there have been. An idle thread watches this, and leaves the lock alone.
    offered: AtomicU64,
    /// How many threads are looking for one.
    pub idle: AtomicUsize,
    /// For the benchmark of work over span: the nodes that are off the longest chain.
    #[cfg(test)]
    pub overlap: AtomicU64,
}

impl<G: Evaluated> OpenSplits<G> {
    pub fn new() -> Self {
        Self {
            list: Mutex::default(),
            offered: 0.into(),
            idle: 0.into(),
            #[cfg(test)]
            overlap: 0.into(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Arc<SplitPoint<G>>>> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, split: Arc<SplitPoint<G>>) {
        self.lock().push(split);
        self.offered.fetch_add(1, Release);
    }

    pub fn remove(&self, split: &Arc<SplitPoint<G>>) {
        self.lock().retain(|other| !Arc::ptr_eq(other, split));
    }

    /// The least speculative and then the deepest one with moves left, among those under `owned` if
    /// that is given. `seen` keeps what this thread has already looked through in vain.
    pub fn find(
        &self,
        owned: Option<&SplitPoint<G>>,
        seen: &mut u64,
    ) -> Option<Arc<SplitPoint<G>>> {
        let offered = self.offered.load(Acquire);
        if offered == *seen {
            return None;
        }
        let is_under = |split: &SplitPoint<G>| {
            owned.is_none_or(|owned| split.chain().any(|above| std::ptr::eq(above, owned)))
        };
        let list = self.lock();
        let open = list.iter().rev().filter(|split| split.has_moves() && is_under(split));
        let found =
            open.max_by_key(|it| (Reverse(it.speculation(1)), it.moves.depth.plies)).cloned();
        if found.is_none() {
            *seen = offered;
        }
        found
    }
}

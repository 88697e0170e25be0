//! How threads share the midgame: Lazy SMP (Egaroucid, `ai.hpp`).
//!
//! So selective a search has few nodes that need all their moves, and splitting those gains little.
//! So each thread searches the whole tree, with one table and with its claims on moves. The first
//! to finish an iteration finishes it for all.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::depth::SearchDepth;
use super::root::{Root, RootMove};
use super::searcher::{Halted, Shared, Sharing};
use crate::games::reversi::board::Kernel;
use crate::games::reversi::eval::Evaluated;

/// One thread in this many searches an iteration ahead of the others.
const THREADS_PER_DEEPER: usize = 4;

pub struct Midgame<'a, G: Evaluated> {
    shared: &'a Shared<'a, G>,
    pub lines: usize,
    /// The root's moves, as the deepest finished iteration left them.
    moves: Mutex<Vec<RootMove<G>>>,
}

impl<'a, G: Evaluated> Midgame<'a, G> {
    pub fn new(shared: &'a Shared<'a, G>, lines: usize, moves: &[RootMove<G>]) -> Self {
        Self { shared, lines, moves: Mutex::new(moves.to_vec()) }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<RootMove<G>>> {
        self.moves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// As [`Root::rank`], but it takes another thread's result if that is as deep and comes first.
    pub fn rank<K: Kernel>(&self, root: &mut Root<G, K>, depth: SearchDepth) -> Result<(), Halted> {
        root.searcher.sharing = Sharing::Iteration(depth.plies);
        root.moves.clone_from(&self.lock());
        let result = root.rank(self.lines, depth);
        root.searcher.sharing = Sharing::Splits;
        let mut moves = self.lock();
        if self.shared.deepest.load(Relaxed) >= depth.plies {
            root.adopt(&moves, depth);
            return Ok(());
        }
        result?;
        moves.clone_from(&root.moves);
        self.shared.deepest.fetch_max(depth.plies, Relaxed);
        Ok(())
    }

    /// A helper's part in these iterations.
    pub fn help<K: Kernel>(
        &self,
        root: &mut Root<G, K>,
        iterations: &[SearchDepth],
        thread: usize,
    ) {
        let ahead = usize::from(thread % THREADS_PER_DEEPER == THREADS_PER_DEEPER - 1);
        loop {
            let deepest = self.shared.deepest.load(Relaxed);
            let left = iterations.iter().filter(|depth| depth.plies > deepest);
            let Some(&depth) = left.take(1 + ahead).last() else { return };
            if self.rank(root, depth).is_err() {
                return;
            }
        }
    }
}

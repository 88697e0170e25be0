//! How threads share a solve: the young brothers wait concept (YBWC; Edax, `ybwc.c`).
//!
//! A node becomes a split point unless its first move is likely to cut. Its owner and any idle
//! threads take its moves from one cursor, so that they are still tried in order. Threads go first to
//! the moves that are surest to be needed. An owner that has to wait helps only under its own node,
//! so other work never holds up its result.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::child::Best;
use super::depth::SearchDepth;
use super::parameters::{LARGE_SPLIT_EMPTIES, SPLIT_DEPTH, SPLIT_EMPTIES};
use super::searcher::{Halted, Searcher, Sharing};
use super::split_point::{Moves, SplitPoint};
use crate::games::reversi::board::Kernel;
use crate::games::reversi::eval::{Evaluated, Node};
use crate::search::yield_thread;

impl<G: Evaluated, K: Kernel> Searcher<'_, G, K> {
    #[inline(always)]
    pub fn may_split(&self, node: &Node<G>, depth: SearchDepth) -> bool {
        let least = if depth.plies >= node.empties { SPLIT_EMPTIES } else { SPLIT_DEPTH };
        self.sharing == Sharing::Splits && depth.plies >= least
    }

    /// A split point costs time, which a small node repays only if a thread is waiting for work.
    #[inline(always)]
    pub fn splits(&self, node: &Node<G>, depth: SearchDepth) -> bool {
        self.may_split(node, depth)
            && (depth.plies >= LARGE_SPLIT_EMPTIES || self.shared.splits.idle.load(Relaxed) > 0)
    }

    /// Searches `moves`, with any idle threads, until one beats their `alpha`.
    pub fn split(&mut self, moves: Moves<G>) -> Result<Best, Halted> {
        let split = Arc::new(SplitPoint::new(moves, self.split.clone(), self.speculation));
        #[cfg(test)]
        if self.shared.threads == 1 {
            return self.measure_span(&split);
        }
        self.shared.splits.add(split.clone());
        self.work_at(&split);
        self.shared.splits.remove(&split);
        self.help_until(Some(&split), || split.is_over());
        split.result().ok_or(Halted)
    }

    /// Works at other threads' split points. It never sleeps, since waking a thread takes longer
    /// than a small node does.
    pub fn help_until(&mut self, owned: Option<&SplitPoint<G>>, is_over: impl Fn() -> bool) {
        let (splits, mut seen) = (&self.shared.splits, 0);
        while !is_over() {
            splits.idle.fetch_add(1, Relaxed);
            let mut found = splits.find(owned, &mut seen);
            while found.is_none() && !is_over() {
                yield_thread();
                found = splits.find(owned, &mut seen);
            }
            splits.idle.fetch_sub(1, Relaxed);
            if let Some(split) = found {
                self.work_at(&split);
            }
        }
    }

    fn work_at(&mut self, split: &Arc<SplitPoint<G>>) {
        while let Some(index) = split.take() {
            self.search_move(split, index);
        }
    }

    fn search_move(&mut self, split: &Arc<SplitPoint<G>>, index: usize) {
        let Moves { ref node, ref children, first_rank, alpha, depth, .. } = split.moves;
        let outer = self.split.replace(split.clone());
        let outer_speculation = std::mem::replace(&mut self.speculation, split.speculation(index));
        // The endgame routines never look at the clock.
        let found = self.check().and_then(|()| {
            self.kernel.enter(
                #[inline(always)]
                || self.scout_child(node, &children[index], first_rank + index, alpha, depth),
            )
        });
        split.finish(found.ok());
        (self.split, self.speculation) = (outer, outer_speculation);
    }

    /// Searches the moves in turn, and notes how much of that could have gone on side by side.
    #[cfg(test)]
    fn measure_span(&mut self, split: &Arc<SplitPoint<G>>) -> Result<Best, Halted> {
        let (control, overlap) = (self.shared.control, &self.shared.splits.overlap);
        let span = |nodes: u64| control.nodes() + nodes - overlap.load(Relaxed);
        let mut spans = Vec::new();
        while let Some(index) = split.take() {
            let before = span(self.nodes);
            self.search_move(split, index);
            spans.push(span(self.nodes) - before);
        }
        let longest = if split.is_needless() { spans.last() } else { spans.iter().max() };
        overlap.fetch_add(spans.iter().sum::<u64>() - longest.unwrap_or(&0), Relaxed);
        split.result().ok_or(Halted)
    }
}

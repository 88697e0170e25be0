//! The state of one search thread, and what the threads have in common.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::claims::Claims;
use super::endgame::{Cache, Solver};
use super::entry::SharedTable;
use super::eval_cache::EvalCache;
use super::history::History;
use super::parameters::Parameters;
use super::split_point::{OpenSplits, SplitPoint};
use crate::games::reversi::board::{Board, Discs, Kernel};
use crate::games::reversi::eval::{Evaluated, Model, Weights};
use crate::search::{Control, Task};

/// About a tenth of a millisecond.
const NODES_PER_POLL: u64 = 2048;

/// The search was ended, or another thread has made it needless. There is no result to store.
#[derive(Clone, Copy, Debug)]
pub struct Halted;

/// What all the threads of a search have in common.
pub struct Shared<'a, G: Evaluated> {
    pub model: &'a Model,
    pub parameters: Parameters,
    pub table: SharedTable<'a>,
    pub control: &'a Control,
    pub threads: usize,
    pub splits: OpenSplits<G>,
    pub claims: Claims,
    /// The deepest midgame iteration that any thread has finished.
    pub deepest: AtomicI32,
}

impl<'a, G: Evaluated> Shared<'a, G> {
    pub fn new(weights: &'a Weights<G>, parameters: &Parameters, task: &Task<'a>) -> Self {
        Self {
            model: weights.model(),
            parameters: *parameters,
            table: SharedTable(task.table),
            control: task.control,
            threads: task.threads,
            splits: OpenSplits::new(),
            claims: Claims::new(task.threads),
            deepest: 0.into(),
        }
    }
}

/// How a thread works with the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    Alone,
    /// They all search the whole tree. This one is in the iteration of so many plies.
    Iteration(i32),
    /// They share the moves of split points.
    Splits,
}

pub struct Searcher<'a, G: Evaluated, K> {
    pub shared: &'a Shared<'a, G>,
    pub kernel: K,
    /// Not yet reported to the control.
    pub nodes: u64,
    pub sharing: Sharing,
    /// The nearest split point above.
    pub split: Option<Arc<SplitPoint<G>>>,
    /// How many speculative moves of split points lead here.
    pub speculation: u32,
    pub eval_cache: EvalCache,
    pub history: History,
    /// Most searches never need it.
    cache: Option<Box<Cache<G>>>,
}

impl<'a, G: Evaluated, K: Kernel> Searcher<'a, G, K> {
    pub fn new(shared: &'a Shared<'a, G>, kernel: K) -> Self {
        Self {
            shared,
            kernel,
            nodes: 0,
            sharing: if shared.threads > 1 { Sharing::Splits } else { Sharing::Alone },
            split: None,
            speculation: 0,
            eval_cache: EvalCache::new(),
            history: History::new(),
            cache: None,
        }
    }

    pub fn report_nodes(&mut self) {
        self.shared.control.poll(std::mem::take(&mut self.nodes));
    }

    /// Fails if the search was ended, or if another thread has made this one's work needless.
    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Halted> {
        if self.nodes >= NODES_PER_POLL {
            self.report_nodes();
            if self.shared.control.is_halted() {
                return Err(Halted);
            }
        }
        let is_needless = match self.sharing {
            Sharing::Alone => false,
            Sharing::Iteration(plies) => self.shared.deepest.load(Relaxed) >= plies,
            Sharing::Splits => self.split.as_deref().is_some_and(SplitPoint::is_needless),
        };
        if is_needless { Err(Halted) } else { Ok(()) }
    }

    /// Hands a small endgame to this thread's solver.
    #[inline(always)]
    pub fn solve(&mut self, board: Board<G>, moves: G::Bits, bound: Discs) -> Discs {
        let cache = self.cache.get_or_insert_with(Cache::new);
        let mut solver = Solver { kernel: self.kernel, cache, nodes: 0 };
        let score = solver.solve(board, moves, bound);
        self.nodes += solver.nodes;
        score
    }
}

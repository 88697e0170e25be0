//! The state of one search thread, and how threads share a node.
//!
//! This is the young brothers wait concept (YBWC; Edax, `ybwc.c`): a node becomes a split point
//! once its first move has failed to cut. The owner offers it with [`join`], and each helper
//! takes moves from one cursor, so that they are still tried in order. Rayon steals the oldest
//! offer, which is the largest. It cannot cancel, so each split point has a flag that the searches
//! below it watch.

use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::endgame::{Cache, Solver};
use super::entry::SharedTable;
use super::eval_cache::EvalCache;
use super::history::History;
use super::parameters::Parameters;
use crate::games::reversi::board::{Board, Discs, Kernel, Square};
use crate::games::reversi::eval::{Evaluated, INFINITE, Model, Value, Weights};
use crate::search::{Control, Task, help_while, join, thread_index};

/// About a tenth of a millisecond.
const NODES_PER_POLL: u64 = 2048;

/// The search was ended, or another thread has cut a node above. There is no result to store.
#[derive(Clone, Copy, Debug)]
pub struct Halted;

/// A value and the move that has it, ordered by value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Best(i32);

impl Best {
    pub const NONE: Self = Self::new(-INFINITE, Square::new(0));

    #[inline(always)]
    pub const fn new(value: Value, square: Square) -> Self {
        Self(value << 8 | square.index() as i32)
    }

    #[inline(always)]
    pub const fn value(self) -> Value {
        self.0 >> 8
    }

    #[inline(always)]
    pub const fn square(self) -> Square {
        Square::new(self.0 as u8)
    }
}

/// What all the threads of a search have in common.
pub struct Shared<'a, G: Evaluated> {
    pub model: &'a Model,
    pub parameters: Parameters,
    pub table: SharedTable<'a>,
    pub control: &'a Control,
    pub threads: usize,
    /// One for each thread that has begun.
    locals: Vec<OnceLock<Padded<(EvalCache, History)>>>,
    /// One for each thread. A lock is held only where no node is shared, so it never waits.
    caches: Vec<Padded<Mutex<Option<Cache<G>>>>>,
}

/// Keeps a value off its neighbours' cache lines.
#[derive(Default)]
#[repr(align(128))]
struct Padded<T>(T);

impl<'a, G: Evaluated> Shared<'a, G> {
    pub fn new(weights: &'a Weights<G>, parameters: &Parameters, task: &Task<'a>) -> Self {
        Self {
            model: weights.model(),
            parameters: *parameters,
            table: SharedTable(task.table),
            control: task.control,
            threads: task.threads,
            locals: (0..task.threads).map(|_| OnceLock::new()).collect(),
            caches: (0..task.threads).map(|_| Padded::default()).collect(),
        }
    }

    /// Whether the pool's thread of this index has searched.
    pub fn has_begun(&self, thread: usize) -> bool {
        self.locals[thread % self.threads].get().is_some()
    }

    fn local(&self, thread: usize) -> &Padded<(EvalCache, History)> {
        self.locals[thread].get_or_init(|| Padded((EvalCache::new(), History::new())))
    }
}

/// A split point, linked to the one above it.
struct Split<'a> {
    above: Option<&'a Split<'a>>,
    is_cut: AtomicBool,
}

pub struct Searcher<'a, G: Evaluated, K> {
    pub shared: &'a Shared<'a, G>,
    pub kernel: K,
    /// Not yet reported to the control.
    pub nodes: u64,
    pub eval_cache: &'a EvalCache,
    pub history: &'a History,
    thread: usize,
    split: Option<&'a Split<'a>>,
}

impl<'a, G: Evaluated, K: Kernel> Searcher<'a, G, K> {
    pub fn new(shared: &'a Shared<'a, G>, kernel: K) -> Self {
        let thread = thread_index() % shared.threads;
        let Padded((eval_cache, history)) = shared.local(thread);
        Self { shared, kernel, nodes: 0, eval_cache, history, thread, split: None }
    }

    pub fn report_nodes(&mut self) {
        self.shared.control.poll(std::mem::take(&mut self.nodes));
    }

    /// Fails if the search was ended, or if a split point above was cut.
    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Halted> {
        if self.nodes >= NODES_PER_POLL {
            self.report_nodes();
            if self.shared.control.is_halted() {
                return Err(Halted);
            }
        }
        let mut splits = std::iter::successors(self.split, |split| split.above);
        if splits.any(|split| split.is_cut.load(Relaxed)) { Err(Halted) } else { Ok(()) }
    }

    /// Hands a small endgame to this thread's solver.
    #[inline(always)]
    pub fn solve(&mut self, board: Board<G>, moves: G::Bits, bound: Discs) -> Discs {
        let cache = self.shared.caches[self.thread].0.lock();
        let mut cache = cache.unwrap_or_else(PoisonError::into_inner);
        let cache = cache.get_or_insert_with(Cache::new);
        let mut solver = Solver { kernel: self.kernel, cache, nodes: 0 };
        let score = solver.solve(board, moves, bound);
        self.nodes += solver.nodes;
        score
    }

    /// Runs `search` on each of `moves`, in order and on any idle thread, until one beats `alpha`.
    pub fn split(
        &mut self,
        moves: std::ops::Range<usize>,
        alpha: Value,
        search: impl Fn(&mut Searcher<G, K>, usize) -> Result<Best, Halted> + Sync,
    ) -> Result<Best, Halted> {
        let shared = self.shared;
        let kernel = self.kernel;
        let split = Split { above: self.split, is_cut: AtomicBool::new(false) };
        let cursor = AtomicUsize::new(moves.start);
        let best = AtomicI32::new(Best::NONE.0);
        let halted = AtomicBool::new(false);
        let is_open = || cursor.load(Relaxed) < moves.end && !split.is_cut.load(Relaxed);
        let work = || {
            let mut searcher = Searcher { split: Some(&split), ..Searcher::new(shared, kernel) };
            while let index = cursor.fetch_add(1, Relaxed)
                && index < moves.end
            {
                // The endgame routines do not watch the flags.
                match searcher.check().and_then(|()| search(&mut searcher, index)) {
                    Ok(found) => {
                        best.fetch_max(found.0, Relaxed);
                        if found.value() <= alpha {
                            continue;
                        }
                    }
                    Err(Halted) => halted.store(true, Relaxed),
                }
                split.is_cut.store(true, Relaxed);
                break;
            }
            searcher.nodes
        };
        self.nodes += offer(shared.threads, &is_open, &work);
        let best = Best(best.into_inner());
        if halted.into_inner() && best.value() <= alpha { Err(Halted) } else { Ok(best) }
    }
}

/// Does `work` while offering it to the other threads, and adds up the nodes of all who help.
fn offer(
    threads: usize,
    is_open: &(impl Fn() -> bool + Sync),
    work: &(impl Fn() -> u64 + Sync),
) -> u64 {
    match threads {
        _ if !is_open() => 0,
        0 | 1 => work(),
        _ => {
            let is_taken = AtomicBool::new(false);
            let own = || {
                let nodes = work();
                // With two threads, what there is to steal now is the helper's work. With more it
                // can be any node's, and this one's result then waits for it.
                help_while(|| is_taken.load(Relaxed));
                nodes
            };
            let others = || {
                is_taken.store(true, Relaxed);
                let nodes = offer(threads - 1, is_open, work);
                is_taken.store(false, Relaxed);
                nodes
            };
            let (own, others) = join(own, others);
            own + others
        }
    }
}

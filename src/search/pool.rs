//! The threads that search. No other code in a search starts a thread or calls rayon.

use std::collections::BTreeMap;
use std::io;
use std::sync::{LazyLock, Mutex, mpsc};

use rayon::prelude::*;

use super::memory::Memory;

/// WebAssembly cannot start threads, so there a search runs on the caller's alone.
pub const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 256 };
/// A waiting thread searches on top of its own search, so stacks grow deep.
pub const STACK_BYTES: usize = 16 << 20;

/// An engine's own rayon pool, so that engines in one process do not share threads.
#[derive(Debug)]
pub struct Pool(rayon::ThreadPool);

#[derive(Debug, thiserror::Error)]
#[error("cannot start {threads} threads: {cause}")]
pub struct PoolError {
    threads: usize,
    cause: io::Error,
}

impl Pool {
    /// Waits until every thread runs. A thread that starts holds a lock of the whole process for a
    /// moment, and after a fork at that moment no pool could start in the child.
    pub fn new(threads: usize) -> Result<Self, PoolError> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1));
        let start = |()| builder.stack_size(STACK_BYTES).build().map_err(io::Error::other);
        let pool = check_memory(threads).and_then(start);
        let pool = pool.map_err(|cause| PoolError { threads, cause })?;
        pool.broadcast(|_| ());
        Ok(Self(pool))
    }

    /// Whether a search on this many threads needs a pool. Unoptimised code takes over 100 KiB of
    /// stack a ply, which the caller's thread may not have.
    pub fn is_needed(threads: usize) -> bool {
        MAX_THREADS > 1 && (threads > 1 || cfg!(unoptimised))
    }

    /// Runs `job` on the pool and waits for it.
    pub fn run<R: Send>(&self, job: impl FnOnce() -> R + Send) -> R {
        self.0.install(job)
    }
}

/// A thread with no memory left beyond its stack aborts the process, so this asks for a spare stack.
fn check_memory(threads: usize) -> io::Result<()> {
    let stacks = (0..=threads).map(|_| Memory::zeroed(STACK_BYTES));
    stacks.collect::<io::Result<Vec<_>>>().map(drop)
}

/// A thread for each core, up to [`MAX_THREADS`].
pub fn available_threads() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, Into::into));
    CORES.min(MAX_THREADS)
}

/// Drops `value` on a thread of its own, or here if none can be started.
pub fn drop_in_background(value: impl Send + 'static) {
    let _ = std::thread::Builder::new().spawn(move || drop(value));
}

/// Maps `items` on the current pool, at least `chunk` to a job. One thread leaves rayon alone.
pub fn map_in_parallel<T: Sync, R: Send>(
    threads: usize,
    items: &[T],
    chunk: usize,
    map: impl Fn(&T) -> R + Send + Sync,
) -> Vec<R> {
    if threads <= 1 {
        return items.iter().map(map).collect();
    }
    items.par_iter().with_min_len(chunk).map(map).collect()
}

/// Has each worker take one item after another, on a thread of its own, and hands the results to
/// `deliver` here, in the order of the items. Once that fails, no more items are begun.
pub fn map_in_order<W: Send, T: Send, R: Send, E>(
    workers: Vec<W>,
    items: Vec<T>,
    work: impl Fn(&mut W, T) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<Result<(), E>, PoolError> {
    let threads = workers.len();
    let queue = Mutex::new(items.into_iter().enumerate());
    let next_item = &|| queue.lock().ok()?.next();
    let work = &work;
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for mut worker in workers {
            let sender = sender.clone();
            let run = move || {
                let mut items = std::iter::from_fn(next_item);
                items.all(|(index, item)| sender.send((index, work(&mut worker, item))).is_ok());
            };
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, run).map_err(|cause| PoolError { threads, cause })?;
        }
        drop(sender);
        let mut waiting = BTreeMap::new();
        let mut due = 0;
        Ok(receiver.into_iter().try_for_each(|(index, result)| {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&due) {
                due += 1;
                deliver(result)?;
            }
            Ok(())
        }))
    })
}

/// Runs `main` here and `helper(1..threads)` beside it on the current pool, as Lazy SMP needs.
///
/// It waits for the helpers, so `main` must tell them to end. One thread leaves rayon alone.
pub fn on_each_thread<R>(
    threads: usize,
    helper: impl Fn(usize) + Sync,
    main: impl FnOnce() -> R,
) -> R {
    if threads <= 1 {
        return main();
    }
    let helper = &helper;
    rayon::in_place_scope(|scope| {
        for index in 1..threads {
            scope.spawn(move |_| helper(index));
        }
        main()
    })
}

/// Lets another thread have this core, for a thread that waits without sleeping.
pub fn yield_thread() {
    std::thread::yield_now();
}

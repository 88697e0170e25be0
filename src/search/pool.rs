//! The threads that search. No other code in a search starts a thread or calls rayon.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, mpsc};

pub use rayon::join;
use rayon::prelude::*;

use super::memory::Memory;

/// WebAssembly cannot start threads, so there a search runs on the caller's alone.
pub const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 256 };
/// A waiting rayon worker runs other jobs on top of its own, so stacks grow deep.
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
    pub fn new(threads: usize) -> Result<Self, PoolError> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1));
        let start = |()| builder.stack_size(STACK_BYTES).build().map_err(io::Error::other);
        let pool = check_memory(threads).and_then(start);
        pool.map(Self).map_err(|cause| PoolError { threads, cause })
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

/// The caller's index in its pool; 0 outside one.
#[inline]
pub fn thread_index() -> usize {
    rayon::current_thread_index().unwrap_or(0)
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

/// Runs other jobs of the current pool for as long as `is_waiting`, and never sleeps.
///
/// Rayon puts an idle thread to sleep within microseconds, and waking it can take longer than
/// the job that it is woken for.
pub fn help_while(is_waiting: impl Fn() -> bool) {
    while is_waiting() {
        if rayon::yield_now() != Some(rayon::Yield::Executed) {
            std::thread::yield_now();
        }
    }
}

/// Runs `main` while the pool's other threads stay awake to steal from it.
///
/// `has_begun` says whether a thread has done any of `main`'s work, as `main`'s own has. Such a
/// thread may be waiting amid that work, and would never get back to it if it stayed here.
pub fn with_helpers_awake<R>(
    threads: usize,
    has_begun: impl Fn(usize) -> bool + Sync,
    main: impl FnOnce() -> R,
) -> R {
    /// Lets the helpers go even if `main` panics.
    struct Release<'a>(&'a AtomicBool);
    impl Drop for Release<'_> {
        fn drop(&mut self) {
            self.0.store(false, Relaxed);
        }
    }

    if threads <= 1 {
        return main();
    }
    let has_begun = &has_begun;
    let is_running = &AtomicBool::new(true);
    rayon::in_place_scope(|scope| {
        scope.spawn_broadcast(move |_, thread| {
            if !has_begun(thread.index()) {
                help_while(|| is_running.load(Relaxed));
            }
        });
        let _release = Release(is_running);
        main()
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_thread_that_is_woken_amid_stolen_work_goes_back_to_it() {
        let barrier = Barrier::new(2);
        let (done, finished) = mpsc::channel();
        let stolen_work = || {
            barrier.wait();
            barrier.wait();
            // The only job to run is the one that keeps helpers awake.
            done.send(rayon::yield_now()).unwrap();
        };
        let owner = {
            let barrier = &barrier;
            move || {
                barrier.wait();
                let main = || {
                    barrier.wait();
                    finished.recv_timeout(Duration::from_secs(60))
                };
                with_helpers_awake(2, |_| true, main)
            }
        };
        let (result, ()) = Pool::new(2).unwrap().run(|| rayon::join(owner, stolen_work));
        assert_eq!(result, Ok(Some(rayon::Yield::Executed)));
    }
}

//! The threads that search.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use memmap2::MmapMut;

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
        let pool = check_room(threads).and_then(start);
        pool.map(Self).map_err(|cause| PoolError { threads, cause })
    }

    /// Runs `job` on the pool and waits for it.
    pub fn run<R: Send>(&self, job: impl FnOnce() -> R + Send) -> R {
        self.0.install(job)
    }
}

/// A thread that gets its stack and nothing more aborts the process, so this asks for one stack over.
fn check_room(threads: usize) -> io::Result<()> {
    let stacks = (0..=threads).map(|_| MmapMut::map_anon(STACK_BYTES));
    stacks.collect::<io::Result<Vec<_>>>().map(drop)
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
    let (has_begun, is_running) = (&has_begun, &AtomicBool::new(true));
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
    use std::sync::{Barrier, mpsc};
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_thread_that_is_woken_amid_stolen_work_goes_back_to_it() {
        let (barrier, (done, finished)) = (Barrier::new(2), mpsc::channel());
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

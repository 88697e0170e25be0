//! The threads that search.

use std::num::NonZeroUsize;

/// A waiting rayon worker runs other jobs on top of its own, so stacks grow deep.
const STACK_BYTES: usize = 16 << 20;

/// An engine's own rayon pool, so that engines in one process do not share threads.
#[derive(Debug)]
pub struct Pool(rayon::ThreadPool);

#[derive(Debug, thiserror::Error)]
#[error("cannot start {threads} threads: {cause}")]
pub struct PoolError {
    threads: NonZeroUsize,
    cause: rayon::ThreadPoolBuildError,
}

impl Pool {
    pub fn new(threads: NonZeroUsize) -> Result<Self, PoolError> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.get());
        let pool = builder.stack_size(STACK_BYTES).build();
        pool.map(Self).map_err(|cause| PoolError { threads, cause })
    }

    /// Runs `job` on the pool and waits for it.
    pub fn run<R: Send>(&self, job: impl FnOnce() -> R + Send) -> R {
        self.0.install(job)
    }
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

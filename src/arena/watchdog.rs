//! Notices when the match itself has not been running, as after Ctrl-Z or a laptop's sleep.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How often [`Watchdog::stalls`] must be called.
pub const TICK: Duration = Duration::from_millis(20);
/// A longer silence is more than a busy machine's delay.
const STALL: Duration = Duration::from_millis(200);

/// The time of the last call of [`Self::stalls`], and the count that it gave.
pub struct Watchdog(Mutex<(Instant, u64)>);

impl Watchdog {
    pub fn new() -> Self {
        Self(Mutex::new((Instant::now(), 0)))
    }

    /// How many times the process has been suspended so far.
    pub fn stalls(&self) -> u64 {
        let (last, stalls) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *stalls += u64::from(std::mem::replace(last, Instant::now()).elapsed() > STALL);
        *stalls
    }
}

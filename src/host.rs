//! What the library needs from the program around it on WebAssembly, which has no system to ask.

use std::sync::OnceLock;
use std::time::Duration;

/// The clock and the files of a program that uses the library on WebAssembly.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    /// The time since any fixed moment.
    pub now: fn() -> Duration,
    /// The bytes of a file that other targets embed: Reversi's weights, such as
    /// `reversi-8x8.weights`, or `reversi-8x8.book`. Each is asked for once, by the first search
    /// that needs it.
    pub weights: fn(name: &str) -> &'static [u8],
}

static HOST: OnceLock<Host> = OnceLock::new();

impl Host {
    /// Gives the library its host, which must come before any search. Later calls change nothing.
    pub fn install(self) {
        HOST.get_or_init(|| self);
    }

    pub(crate) fn installed() -> &'static Self {
        HOST.get().expect("`Host::install` is called before any search")
    }
}

/// A moment on the host's clock, in place of the standard library's `Instant`, which panics here.
#[derive(Clone, Copy, Debug)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self((Host::installed().now)())
    }

    pub fn elapsed(self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}

//! What every instruction set implements.

/// An instruction set. Holding a value proves that this CPU runs it.
pub trait Isa: Copy + Send + Sync {
    /// Runs `body` as a function of its own, compiled for this instruction set.
    ///
    /// Only code inlined into `body` gains, so mark the closure and the small functions under it
    /// `#[inline(always)]`. A recursive function wraps its whole body in this.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;
}

//! The instruction set that every CPU has.

use super::isa::Isa;

/// Plain Rust, for any CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Isa for Portable {
    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

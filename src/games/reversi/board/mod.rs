//! The rules on bitboards, for every size.

mod bits;
mod geometry;
mod kernel;
mod position;
mod rays;
mod stability;
#[cfg(test)]
pub mod tests;

pub use bits::{Bits, Square};
pub use geometry::{Eight, Four, Geometry, Six, Ten, reflect};
pub use kernel::{Bitboard, Costs, Kernel, Ranking, StableGain};
pub use position::{Board, Discs};

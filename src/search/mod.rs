//! The parts that every game's search is built from.

mod adam;
mod control;
mod layers;
pub mod mcts;
mod pool;
mod simd;
mod slot;
mod table;
mod task;
mod tunable;
pub mod vector;

pub use adam::Adam;
pub use control::{Budget, Control, Limits, Stop, Stopwatch};
pub use layers::{ByteRow, LAYER_WIDTH, Layers, Matrix};
pub use pool::{Pool, PoolError, STACK_BYTES, help_while, on_each_thread, with_helpers_awake};
#[cfg(target_arch = "x86_64")]
pub use simd::Avx2;
pub(crate) use simd::with_isa;
pub use simd::{Isa, Portable, Simd};
pub use slot::Key;
pub use table::{Table, TableError};
pub use task::{Level, Purpose, Task};
pub use tunable::Tunable;
pub(crate) use tunable::parameters;

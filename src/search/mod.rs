//! The parts that every game's search is built from.

mod control;
pub mod mcts;
mod memory;
mod pool;
pub mod random;
mod slot;
mod table;
mod task;
mod tunable;

pub use control::{Budget, Control, Limits, Stop, Stopwatch};
pub use memory::large_table;
pub use pool::{
    MAX_THREADS, Pool, PoolError, STACK_BYTES, available_threads, drop_in_background, map_in_order,
    on_each_thread, yield_thread,
};
pub use slot::Key;
pub use table::{Table, TableError};
pub use task::{Level, Purpose, Task};
pub use tunable::Tunable;
pub(crate) use tunable::parameters;

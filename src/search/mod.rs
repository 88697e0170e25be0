//! The parts that every game's search is built from.

mod control;
pub mod mcts;
mod pool;
mod slot;
mod table;
mod task;
mod tunable;

pub use control::{Budget, Control, Limits, Stop, Stopwatch};
pub use pool::{Pool, PoolError, STACK_BYTES, help_while, on_each_thread, with_helpers_awake};
pub use slot::Key;
pub use table::{Table, TableError};
pub use task::{Level, Purpose, Task};
pub use tunable::Tunable;
pub(crate) use tunable::parameters;

//! Why a request to the engine failed.

use crate::games::{Game, IllegalMove};
use crate::search::{PoolError, TableError};

/// Why the engine could not do what was asked. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The side that was asked may not move now.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The game has no such solver.
    #[error("{0} has no such solver")]
    NoSolver(Game),
    /// A solve was stopped before it had the exact score.
    #[error("interrupted")]
    Interrupted,
    /// A proof was asked of findings that hold no win for the side to move in that position.
    #[error("there is no win to prove in this position")]
    NoWin,
    /// A win was proved, and the whole proof is more than can be written.
    #[error("the proof is too large to write out")]
    ProofTooLarge,
    /// The system refused memory or threads.
    #[error("{0}")]
    Resources(String),
}

impl From<TableError> for EngineError {
    fn from(error: TableError) -> Self {
        Self::Resources(error.to_string())
    }
}

impl From<PoolError> for EngineError {
    fn from(error: PoolError) -> Self {
        Self::Resources(error.to_string())
    }
}

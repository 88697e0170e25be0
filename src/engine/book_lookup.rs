//! The interface through which the engine reads an opening book.

use std::fmt::Debug;

use crate::position::Position;
use crate::types::Line;

/// A book that a [`Searcher`](super::Searcher) can play from.
pub trait BookLookup: Debug + Send + Sync {
    /// What the side to move should do.
    fn advise(&self, position: &Position) -> Advice;

    /// The position's best moves in order, as many as the book can rank.
    fn best_lines(&self, position: &Position) -> Vec<Line>;
}

/// A book's good and losing moves for the side to move. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// Moves to play with no search. One is picked at random.
    pub good: Vec<Line>,
    /// Moves that lose, which a search leaves out. The best is first.
    pub lost: Vec<Line>,
}

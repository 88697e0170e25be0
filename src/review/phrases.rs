//! The bits of text that the table, the picture and the comments share.

use crate::games::Game;
use crate::types::{Depth, Move, Score};

/// The moves that are shown of a line that has a row to itself.
pub const LONG_LINE: usize = 16;

/// A loss with its unit.
pub fn loss(game: Game, loss: f64) -> String {
    if game.profile().counts_discs { format!("{loss:.2}") } else { format!("{loss:.1}%") }
}

/// The first `most` moves, with a sign if there are more.
pub fn line(moves: &[Move], most: usize) -> String {
    joined(moves.iter().take(most)) + if moves.len() > most { " ..." } else { "" }
}

/// Rounds to this many decimal places.
pub fn rounded(value: f64, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    (value * scale).round() / scale
}

/// Moves or points with spaces between them.
pub fn joined(moves: impl IntoIterator<Item: ToString>) -> String {
    Vec::from_iter(moves.into_iter().map(|it| it.to_string())).join(" ")
}

/// `+4 at depth 20: C4 B3 ...`
pub fn scored_line(score: Score, depth: Depth, moves: &[Move]) -> String {
    format!("{score} at depth {depth}: {}", line(moves, LONG_LINE))
}

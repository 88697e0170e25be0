//! The bits of text that tables, pictures and comments share.

use std::ops::Range;

use comfy_table::{CellAlignment, Table, presets};

use crate::games::{BoardStyle, Game};
use crate::types::{Colour, Depth, Move, Score};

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

/// A share from 0 to 1, as `62%`.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// `1 game` or `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Columns with no lines between them. Those of `numbers` are aligned to the right.
pub fn table(
    heading: impl IntoIterator<Item: ToString>,
    numbers: Range<usize>,
    rows: impl IntoIterator<Item: IntoIterator<Item = String>>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(heading.into_iter().map(|it| it.to_string()));
    table.add_rows(rows.into_iter().map(Vec::from_iter));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if numbers.contains(&index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// `Black` or `White`, or in tic-tac-toe `X` or `O`.
pub fn side(game: Game, colour: Colour) -> &'static str {
    let has_letters = game.profile().style == BoardStyle::Letters;
    (if has_letters { ["X", "O"] } else { ["Black", "White"] })[colour.index()]
}

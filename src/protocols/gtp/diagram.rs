//! The picture that `showboard` draws.

use crate::position::Position;
use crate::protocols::syntax::{spaced, stacked};
use crate::types::{Colour, Columns, Point};

/// The board and the facts below it. It starts with a newline, so that the rows line up.
pub fn draw(position: &Position, columns: Columns) -> String {
    let size = position.variant().size();
    let side = position.side();
    let profile = position.variant().game().profile();
    let (mark, label, marked) = if profile.keeps_turns {
        ('*', "Legal moves", position.legal_points(side))
    } else {
        ('!', "Forbidden", position.forbidden_points())
    };
    let last = position.moves().last();

    let letters = spaced((0..size).map(|column| columns.letter(column).to_string()));
    let mut lines = vec![String::new(), format!("   {letters}")];
    for index in 0..size {
        let row = if profile.has_row_one_on_top { index } else { size - 1 - index };
        let cells = (0..size).filter_map(|column| Point::new(column, row)).map(|point| {
            let empty = if marked.contains(&point) { mark } else { '.' };
            position.stone(point).map_or(empty, Colour::symbol).to_string()
        });
        lines.push(format!("{:2} {}", row + 1, spaced(cells)));
    }

    lines.extend(last.map(|&(colour, mv)| format!("Last move: {colour} {}", columns.name(mv))));
    lines.push(match position.outcome() {
        Some(outcome) => format!("Game over: {outcome}"),
        None => format!("To move: {side} ({})", side.symbol()),
    });
    if profile.counts_discs {
        let [black, white] = Colour::BOTH.map(|colour| position.count(colour));
        lines.push(format!("Discs: black {black}, white {white}"));
    }
    if !marked.is_empty() {
        let names = spaced(marked.into_iter().map(|point| columns.name(point)));
        lines.push(format!("{label} ({mark}): {names}"));
    } else if position.must_pass(side) {
        lines.push(format!("{label}: pass"));
    }
    stacked(lines)
}

//! GoGui's language for drawing on the board.

use crate::protocols::syntax::spaced;
use crate::types::{Colour, Columns, Line, Move};

/// A line that `colour` starts, as numbered stones.
pub fn variation(line: &Line, colour: Colour, columns: Columns) -> String {
    let turns = [colour, !colour].into_iter().cycle().zip(&line.moves);
    let pair = |(side, &mv): (Colour, &Move)| format!("{} {}", side.initial(), columns.name(mv));
    format!("VAR {}", spaced(turns.map(pair)))
}

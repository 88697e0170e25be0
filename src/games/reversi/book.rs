//! The embedded opening book of 8x8, which is played when the user gives no book.
//!
//! `book export --to text` writes it. After a version line, each line has the moves to a position
//! and then its best moves, with their scores in hundredths of a disc: `f5d6 c3:-12 c5:-80`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::board::{Bits, Board, Eight, Geometry, Square};
use crate::simd::Portable;
use crate::sorting;
use crate::types::{Columns, Depth, Line, Move, Score};

/// Moves within this many hundredths of a disc of the best are as good as it.
const NEAR_EQUAL: i32 = 50;

/// Each position, in one of its eight orientations, and the text of its moves.
static POSITIONS: LazyLock<HashMap<Board<Eight>, &str>> = LazyLock::new(|| {
    let lines = text().lines().skip(1).filter_map(|line| line.split_once(' '));
    lines.map(|(path, moves)| (replay(path), moves)).collect()
});

#[cfg(not(target_family = "wasm"))]
fn text() -> &'static str {
    include_str!("book.txt")
}

#[cfg(target_family = "wasm")]
fn text() -> &'static str {
    let bytes = (crate::host::Host::installed().weights)("reversi-8x8.book");
    let text = str::from_utf8(bytes).ok().filter(|text| text.starts_with("flipfive"));
    text.expect("the host gives the opening book")
}

pub fn prepare() {
    LazyLock::force(&POSITIONS);
}

/// The best moves and their mirror images, if the position is known.
pub fn best_moves(board: Board<Eight>) -> Vec<Line> {
    let mut moves = Vec::new();
    for symmetry in 0..8 {
        let Some(text) = POSITIONS.get(&board.reflected(symmetry)) else { continue };
        moves.extend(text.split(' ').filter_map(|word| {
            let (name, score) = word.split_once(':')?;
            let stored = square(name.as_bytes())?;
            let is_image = |&own: &Square| Eight::reflect(own, symmetry) == stored;
            let own = board.empty().squares().find(is_image)?;
            Some((Eight::point(own), score.parse::<i32>().ok()?))
        }));
    }
    sorting::by_key(&mut moves, |&(point, score)| (-score, point));
    moves.dedup();
    let best = moves.first().map_or(0, |&(_, score)| score);
    moves.retain(|&(_, score)| best - score <= NEAR_EQUAL);
    let line = |(point, score)| {
        Line::new(vec![Move::Place(point)], Score::CentiDiscs(score), Depth::plies(0))
    };
    moves.into_iter().map(line).collect()
}

/// The position after moves such as `f5d6`, and after any passes that they force.
fn replay(path: &str) -> Board<Eight> {
    path.as_bytes().chunks_exact(2).filter_map(square).fold(Board::start(), |board, square| {
        let next = board.play(Portable, square);
        if next.moves(Portable).is_empty() { next.passed() } else { next }
    })
}

fn square(name: &[u8]) -> Option<Square> {
    let &[column, row] = name else { return None };
    Columns::WithI.point(column.into(), row.wrapping_sub(b'0')).map(Eight::square)
}

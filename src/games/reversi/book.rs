//! The opening book for 8x8, and how it is grown from the engine's own searches.
//!
//! It is text. After a version line, each line has the moves to a position, or `-` for the start,
//! and then its best moves with their scores in hundredths of a disc: `f5d6 c3:-12 c5:-80`.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::sync::LazyLock;

use super::board::{Bits, Board, Eight, Geometry, Square};
use super::rules;
use crate::search::Portable;
use crate::types::{Colour, Columns, Depth, Grid, Line, Point, Score};

const HEADER: &str = "flipfive book 1";
/// Moves within this many hundredths of a disc of the best are played by turns.
const NEAR_EQUAL: i32 = 50;
/// A ply deeper in the book is worth as much as a mistake of this size on the way there.
const PLY_COST: i32 = 45;

type Choices = Vec<(Square, i32)>;

static BOOK: LazyLock<HashMap<Board<Eight>, Choices>> =
    LazyLock::new(|| include_str!("book.txt").lines().skip(1).filter_map(parse_line).collect());

fn parse_square(name: &[u8]) -> Option<Square> {
    let &[letter, digit] = name else { return None };
    Columns::WithI.point(letter.into(), digit.wrapping_sub(b'0')).map(Eight::square)
}

fn parse_line(line: &str) -> Option<(Board<Eight>, Choices)> {
    let mut words = line.split(' ');
    let mut moves = words.next()?.as_bytes().chunks_exact(2).map(parse_square);
    let board =
        moves.try_fold(Board::start(), |board, square| Some(board.play(Portable, square?)))?;
    let choice = |word: &str| {
        let (name, score) = word.split_once(':')?;
        Some((parse_square(name.as_bytes())?, score.parse().ok()?))
    };
    Some((board, words.map(choice).collect::<Option<_>>()?))
}

/// One of the near-equal best moves, if the book has the position or a mirror image of it.
pub fn choose(board: Board<Eight>, seed: u64) -> Option<Line> {
    let mut moves = Vec::new();
    for symmetry in 0..8 {
        let Some(choices @ [(_, best), ..]) =
            BOOK.get(&board.reflected(symmetry)).map(Vec::as_slice)
        else {
            continue;
        };
        for square in board.moves(Portable).squares() {
            let image = Eight::reflect(square, symmetry);
            let good = choices
                .iter()
                .filter(|&&(known, score)| known == image && best - score <= NEAR_EQUAL);
            moves.extend(good.map(|&(_, score)| (square, score)));
        }
    }
    let (square, score) = fastrand::Rng::with_seed(seed).choice(moves)?;
    let moves = vec![Eight::point(square).into()];
    Some(Line { moves, score: Score::CentiDiscs(score), depth: Depth::plies(0) })
}

/// The text of a book of the `positions` likeliest positions: those reached with the least loss.
///
/// `analyse` gives a position's best lines, best first.
pub fn grow<E>(
    positions: usize,
    mut analyse: impl FnMut(&Grid, Colour) -> Result<Vec<Line>, E>,
) -> Result<String, E> {
    let name = |point: &Point| point.to_string().to_ascii_lowercase();
    let mut waiting = BinaryHeap::from([Reverse((0, Vec::new()))]);
    let (mut seen, mut lines) = (HashSet::new(), Vec::new());
    while let Some(Reverse((cost, moves))) = waiting.pop().filter(|_| lines.len() < positions) {
        let (mut grid, mut side) = (rules::start(8), Colour::Black);
        for &point in &moves {
            rules::play(&mut grid, point, side);
            side = !side;
        }
        let board = Board::<Eight>::new(&grid, side);
        if seen.contains(&board) || board.moves(Portable).is_empty() {
            continue;
        }
        seen.extend((0..8).map(|symmetry| board.reflected(symmetry)));

        let mut text =
            if moves.is_empty() { "-".to_owned() } else { moves.iter().map(name).collect() };
        let mut best = None;
        for line in analyse(&grid, side)? {
            let (Some(point), Some(discs)) = (line.first().point(), line.score.discs()) else {
                continue;
            };
            let score = (discs * 100.0).round() as i32;
            let loss = *best.get_or_insert(score) - score;
            text += &format!(" {}:{score:+}", name(&point));
            waiting.push(Reverse((cost + loss + PLY_COST, [&moves[..], &[point]].concat())));
        }
        lines.push(text + "\n");
    }
    lines.sort();
    Ok(format!("{HEADER}\n{}", lines.concat()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_book_is_read_and_legal() {
        let text = include_str!("book.txt");
        assert_eq!(text.lines().next(), Some(HEADER));
        assert_eq!(BOOK.len(), text.lines().count() - 1);
        for (board, choices) in BOOK.iter() {
            assert!(choices.iter().all(|&(square, _)| board.moves(Portable).has(square)));
            assert!(choices.is_sorted_by_key(|&(_, score)| -score));
        }
    }

    #[test]
    fn seeds_repeat_and_vary_the_opening() {
        let opening = |seed: u64| {
            let next = |&board: &Board<Eight>| {
                let point = choose(board, seed + board.empties() as u64)?.first().point()?;
                Some(board.play(Portable, Eight::square(point)))
            };
            std::iter::successors(Some(Board::start()), next).collect::<Vec<_>>()
        };
        assert_eq!(opening(1), opening(1));
        let openings: HashSet<_> = (0..40).map(|seed| opening(seed * 100)).collect();
        assert!(openings.len() > 4 && openings.iter().all(|boards| boards.len() > 5));
    }
}

//! Which game a bare list of moves is. Reversi and gomoku name their points alike.
//!
//! Hardly any run of moves is legal Reversi by chance, while nearly any is legal gomoku. So the
//! danger is a transcript with a slip in it, which must be reported and not pass as gomoku.

use super::movetext;
use crate::engine::Position;
use crate::games::{Game, Variant};
use crate::records::error::ReadError;
use crate::records::hint::{FREESTYLE, Hint};
use crate::records::input::VOTERS;
use crate::types::{Colour, Point};

/// A game that opens with this many legal Reversi moves is Reversi, whatever follows.
const SURE: usize = 6;
/// Gomoku does not last this long within Reversi's board and off its four centre squares.
const LONG: usize = 30;
/// More moves than any board has points.
const ENOUGH: usize = 500;

/// The variant of a file's lists: the hinted one, or else what most of the first lists look like.
pub fn variant<'a>(lists: impl Iterator<Item = &'a str>, hint: Hint) -> Result<Variant, ReadError> {
    match hint.game {
        Some(game) => hint.variant(game),
        None => reversi(lists, hint).map_or_else(|| hint.variant(FREESTYLE), Ok),
    }
}

/// The Reversi board that at least half of the first lists are played on, if there is one.
pub fn reversi<'a>(lists: impl Iterator<Item = &'a str>, hint: Hint) -> Option<Variant> {
    let likely = hint.variant(Game::Reversi).ok()?;
    let lists = lists.take(VOTERS).map(|list| Vec::from_iter(movetext::points(list).take(ENOUGH)));
    let vote = |points: Vec<Option<Point>>| {
        let sizes = Game::Reversi.profile().sizes.all().filter(|_| hint.size.is_none());
        let others = sizes.filter_map(|size| Variant::new(Game::Reversi, size.into()).ok());
        let mut boards = [likely].into_iter().chain(others);
        let sure = boards.find(|&board| legal_moves(board, &points) >= SURE);
        sure.or(could_be(likely, &points).then_some(likely))
    };
    let votes: Vec<_> = lists.filter(|points| !points.is_empty()).map(vote).collect();
    let count = |board: Variant| votes.iter().filter(|&&vote| vote == Some(board)).count();
    let best = votes.iter().flatten().copied().max_by_key(|&board| (count(board), board == likely));
    (2 * votes.iter().flatten().count() >= votes.len()).then(|| best.unwrap_or(likely))
}

/// Whether moves that do not open with [`SURE`] legal ones are still more like Reversi.
fn could_be(reversi: Variant, points: &[Option<Point>]) -> bool {
    let start = Position::new(reversi);
    let outside = points.iter().filter(|p| p.is_none_or(|p| !start.grid().contains(p))).count();
    let central = points.iter().flatten().filter(|&&point| start.stone(point).is_some()).count();
    if points.len() >= LONG && outside + central <= 1 {
        return true;
    } else if legal_moves(reversi, points) == 0 {
        // The slip may be in the first move.
        let mended = |first| [&[Some(first)], &points[1..]].concat();
        let mut firsts = start.legal_points(Colour::Black).into_iter();
        return outside <= 1 && firsts.any(|first| legal_moves(reversi, &mended(first)) >= 4);
    }
    let mut gomoku = Position::new(Variant::usual(FREESTYLE));
    let is_gomoku = points.iter().all(|&point| play(&mut gomoku, point));
    match outside {
        0 => !is_gomoku || gomoku.outcome().is_none(),
        1 => !is_gomoku,
        _ => false,
    }
}

/// How many of the first points can be played.
fn legal_moves(variant: Variant, points: &[Option<Point>]) -> usize {
    let mut position = Position::new(variant);
    points.iter().take(SURE).take_while(|&&point| play(&mut position, point)).count()
}

fn play(position: &mut Position, point: Option<Point>) -> bool {
    let side = position.side();
    let side = if position.must_pass(side) { !side } else { side };
    point.is_some_and(|point| position.play(side, point.into()).is_ok())
}

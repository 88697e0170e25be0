//! Which game a bare list of moves is. Reversi and gomoku name their points alike.
//!
//! Hardly any run of moves is legal Reversi by chance, while nearly any is legal gomoku. So the
//! danger is a transcript with a slip in it, which must be reported and not pass as gomoku.

use super::movetext;
use crate::games::{Game, Variant};
use crate::position::Position;
use crate::records::error::ReadError;
use crate::records::hint::{FREESTYLE, Hint};
use crate::records::raw_file::VOTERS;
use crate::types::{Grid, Point};

/// A game that opens with this many legal Reversi moves is Reversi, whatever follows.
const SURE: usize = 6;
/// This many outweigh one point off its board.
const LIKELY: usize = 4;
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
    let is_off_board = |index| {
        points
            .get(index)
            .is_some_and(|p: &Option<Point>| p.is_none_or(|p| !start.grid().contains(p)))
    };
    let outside = (0..points.len()).filter(|&index| is_off_board(index)).count();
    let central = points.iter().flatten().filter(|&&point| start.stone(point).is_some()).count();
    let legal = legal_moves(reversi, points);
    if outside > 1 {
        false
    } else if legal > 0 && is_off_board(legal)
        || legal >= LIKELY && outside == 1
        || points.len() >= LONG && outside + central <= 1
    {
        true
    } else if legal == 0 {
        mended_length(reversi, points) >= LIKELY
    } else {
        // It opens like Reversi, so it is gomoku only if it has a five or leaves the board.
        let mut gomoku = Position::new(Variant::usual(FREESTYLE));
        let is_legal = points.iter().all(|&point| play(&mut gomoku, point));
        let is_gomoku = is_legal && (outside == 1 || gomoku.outcome().is_some());
        !is_gomoku || mended_length(reversi, points) >= SURE
    }
}

/// How many of the first points could be played, if the first illegal one were another.
fn mended_length(variant: Variant, points: &[Option<Point>]) -> usize {
    let slip = legal_moves(variant, points);
    let mut mended = points.to_vec();
    let lengths = Grid::new(variant.size()).points().map_while(|point| {
        *mended.get_mut(slip)? = Some(point);
        Some(legal_moves(variant, &mended))
    });
    lengths.max().unwrap_or(slip)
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

//! OBF: Reversi problems, one a line, with the exact scores of some moves.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, i32, satisfy, space0, u8};
use nom::combinator::{all_consuming, opt};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use super::{lists, text};
use crate::engine::Position;
use crate::games::{Game, Variant};
use crate::types::{Columns, Grid, GridError, Move};

/// A position, and what the file says that its moves score for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub position: Position,
    pub scores: Vec<(Move, i32)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProblemError {
    #[error(transparent)]
    Board(#[from] GridError),
    #[error("the board must be followed by the side to move, X or O")]
    Side,
    #[error("item {0} is not a move and its score, such as A2:+38")]
    Item(usize),
    #[error("{0} is scored, but is not a legal move")]
    Illegal(Move),
}

/// Calls `each` with the number and the problem of every line that is not blank or a comment.
pub fn for_each<E>(
    bytes: &[u8],
    mut each: impl FnMut(usize, Result<Problem, ProblemError>) -> Result<(), E>,
) -> Result<(), E> {
    let text = text::decode(bytes);
    let lines = text.lines().map(|line| line.split(['%', '#']).next().unwrap_or("").trim());
    let mut problems = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
    problems.try_for_each(|(number, line)| each(number, problem(line)))
}

fn problem(line: &str) -> Result<Problem, ProblemError> {
    let mut items = line.split(';').map(str::trim);
    let position = position(items.next().unwrap_or(""))?;
    let mut scores = Vec::new();
    for (number, text) in (1..).zip(items).filter(|(_, text)| !text.is_empty()) {
        let (_, (mv, score)) = item(text).map_err(|_| ProblemError::Item(number))?;
        if let Some(mv) = mv {
            position.clone().play(position.side(), mv).map_err(|_| ProblemError::Illegal(mv))?;
            scores.push((mv, score));
        }
    }
    Ok(Problem { position, scores })
}

fn position(text: &str) -> Result<Position, ProblemError> {
    let mut cells = text.chars();
    let side = cells.next_back().and_then(lists::side).ok_or(ProblemError::Side)?;
    let count = cells.clone().filter(|cell| !cell.is_whitespace()).count();
    let variant_of = |count: usize| {
        Variant::new(Game::Reversi, count.isqrt()).ok().filter(|_| count.isqrt().pow(2) == count)
    };
    if variant_of(count + 1).is_some() && !cells.as_str().ends_with(char::is_whitespace) {
        return Err(ProblemError::Side);
    }
    let variant = variant_of(count).unwrap_or(Variant::usual(Game::Reversi));
    Ok(Position::set_up(variant, Grid::from_cells(variant.size(), cells.as_str())?, side))
}

/// `A2:+38`. The filler `--:-127` has no move.
fn item(text: &str) -> IResult<&str, (Option<Move>, i32)> {
    let point = (satisfy(|letter| letter.is_ascii_alphabetic()), u8)
        .map_opt(|(letter, number)| Columns::WithI.point(letter, number));
    let pass = alt((tag_no_case("pass"), tag_no_case("pa"), tag_no_case("ps")));
    let mv = alt((
        point.map(|point| Some(point.into())),
        pass.map(|_| Some(Move::Pass)),
        tag("--").map(|_| None),
    ));
    let score = (i32, opt(tag(".00"))).map(|(score, _)| score);
    all_consuming(separated_pair(mv, (space0, char(':'), space0), score)).parse(text)
}

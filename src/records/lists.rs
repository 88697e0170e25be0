//! Bare lists of moves: Reversi transcripts, gomoku pos strings and offsets from the centre.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag_no_case, take_while};
use nom::character::complete::{alpha1, anychar, char, digit1, i32, satisfy, space0};
use nom::combinator::{all_consuming, consumed, opt, recognize, rest, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use super::error::{ReadError, WriteError};
use super::record::{FREESTYLE, Hint, Note, Record};
use super::{Format, text};
use crate::engine::Position;
use crate::games::{Game, Variant};
use crate::types::{Colour, Columns, Grid, Move, Point};

/// `f5`, `J10` or a pass; `None` for a point that no board has.
pub(super) fn named_move(input: &str) -> IResult<&str, Option<Move>> {
    let point = (satisfy(|c| c.is_ascii_alphabetic()), digit1).map(|(letter, row): (_, &str)| {
        Some(Columns::WithI.point(letter, row.parse().ok()?)?.into())
    });
    let pass = alt(["pass", "pa", "ps", "--"].map(tag_no_case));
    alt((point, value(Some(Move::Pass), pass))).parse(input)
}

/// The side to move, as it follows a board.
pub(super) fn side(symbol: char) -> Option<Colour> {
    match symbol.to_ascii_uppercase() {
        'X' | '*' | 'B' => Some(Colour::Black),
        'O' | 'W' => Some(Colour::White),
        _ => None,
    }
}

/// The lines that are neither blank nor comments.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text::lines(text).filter(|line| !line.starts_with(['#', '%']))
}

/// What may stand between moves: spaces, commas, quotes, move numbers and a score such as `33-31`.
fn filler(input: &str) -> &str {
    let gap = recognize(satisfy(|c| c.is_whitespace() || ",;\"*".contains(c)));
    let number = recognize((digit1, is_a(".")));
    let score = recognize((digit1, char('-'), digit1));
    let read: IResult<_, _> = many0_count(alt((gap, number, score))).parse(input);
    read.map_or(input, |(rest, _)| rest)
}

/// Each move of a line with its text, and last the text that is no move, if there is any.
fn moves(mut line: &str) -> impl Iterator<Item = Result<(&str, Option<Move>), &str>> {
    std::iter::from_fn(move || {
        let text = filler(std::mem::take(&mut line));
        if text.is_empty() || text.starts_with(['#', '%']) {
            return None;
        }
        let Ok((rest, mv)) = consumed(named_move).parse(text) else { return Some(Err(text)) };
        line = rest;
        Some(Ok(mv))
    })
}

/// A Reversi board and the side to move, which may stand before the moves.
fn board(line: &str) -> Option<(Position, &str)> {
    let cells: IResult<_, _> = is_a("XxOo*-.")(line);
    let (_, cells) = cells.ok()?;
    let variant = Variant::new(Game::Reversi, cells.len().isqrt()).ok()?;
    let (cells, after) = line.split_at(usize::from(variant.size()).pow(2));
    let symbol: IResult<_, _> = preceded(space0, anychar).parse(after);
    let (rest, symbol) = symbol.ok()?;
    let grid = Grid::from_cells(variant.size(), cells).ok()?;
    // After a semicolon come an OBF line's scores.
    Some((Position::set_up(variant, grid, side(symbol)?), rest.split(';').next()?))
}

/// `[Black "name"]`
fn tag(line: &str) -> Option<(&str, &str)> {
    let read: IResult<_, _> = preceded(char('['), (alpha1, rest)).parse(line);
    let (_, (name, value)) = read.ok()?;
    Some((name, value.strip_suffix(']')?.trim().strip_prefix('"')?.strip_suffix('"')?))
}

/// Whether a line starts with a point or a board.
pub(super) fn is_move_list(line: &str) -> bool {
    matches!(moves(line).next(), Some(Ok((_, mv))) if mv != Some(Move::Pass))
        || board(line).is_some()
}

/// Whether a list of moves is more likely Reversi than gomoku.
pub(super) fn is_reversi(line: &str, hint: Hint) -> bool {
    let Ok(variant) = hint.variant(Game::Reversi) else { return false };
    let start = Position::new(variant);
    let points = moves(line).map_while(|mv| mv.ok()?.1).filter_map(Move::point);
    let points: Vec<Point> = points.take(20).collect();
    let fits = |&&point: &&Point| start.grid().contains(point) && start.stone(point).is_none();
    let misfits = points.len() - points.iter().filter(fits).count();
    let opens =
        points.first().is_some_and(|first| start.legal_points(Colour::Black).contains(first));
    // One bad move must not turn a transcript into a game of gomoku.
    board(line).is_some() || misfits <= 1 && (opens || points.len() == 20)
}

/// A game is a line, unless tags head it or the move numbers go on in the next line.
pub(super) fn games(
    text: &str,
    game: Game,
    hint: Hint,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let mut lines = lines(text).peekable();
    std::iter::from_fn(move || {
        lines.peek()?;
        let tags = std::iter::from_fn(|| lines.next_if(|line| tag(line).is_some()));
        let tags: Vec<_> = tags.filter_map(tag).collect();
        let goes_on = |line: &&str| match line.split_once('.').map(|(n, _)| n.parse::<u32>()) {
            Some(Ok(number)) => number > 1,
            _ => !tags.is_empty() && tag(line).is_none(),
        };
        let mut body: Vec<_> = lines.next().into_iter().collect();
        body.extend(std::iter::from_fn(|| lines.next_if(goes_on)));
        Some(hint.variant(game).and_then(|variant| replay(variant, &tags, body)))
    })
}

fn replay(
    variant: Variant,
    tags: &[(&str, &str)],
    mut body: Vec<&str>,
) -> Result<Record, ReadError> {
    let mut record = Record::assuming(variant);
    if let Some((start, rest)) = body.first().and_then(|line| board(line)) {
        (record, body[0]) = (start.into(), rest);
    }
    for &(name, value) in tags {
        let value = text::one_line(value);
        match name.to_ascii_lowercase().as_str() {
            "black" => record.players[0] = value,
            "white" => record.players[1] = value,
            "event" => record.event = value,
            "date" => record.date = value,
            _ => {}
        }
    }
    for mv in body.into_iter().flat_map(moves) {
        let (text, mv) = mv.map_err(|text| record.unreadable(text))?;
        record.read_move(None, mv, text, Note::default())?;
    }
    Ok(record)
}

/// `dx,dy` and what parts it from the next pair.
fn offset(input: &str) -> IResult<&str, (&str, (i32, i32))> {
    let pair = separated_pair(i32, (space0, char(','), space0), i32);
    let gap = take_while(|c: char| c.is_whitespace() || c == ',' || c == ';');
    delimited(opt(char('"')), consumed(pair), (opt(char('"')), gap)).parse(input)
}

pub(super) fn is_offset_list(line: &str) -> bool {
    all_consuming(many0_count(offset)).parse(line).is_ok()
}

pub(super) fn offset_games(
    text: &str,
    hint: Hint,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    lines(text).map(move |mut line| {
        let variant = hint.variant(hint.gomoku().unwrap_or(FREESTYLE))?;
        let mut record = Record::assuming(variant);
        let from_centre = |offset| i64::from(offset) + i64::from(variant.size() / 2);
        while !line.is_empty() && !line.starts_with('#') {
            let (rest, (text, (dx, dy))) = offset(line).map_err(|_| record.unreadable(line))?;
            let point = variant.point_at(from_centre(dx), from_centre(dy));
            record.read_move(None, point.map(Move::from), text, Note::default())?;
            line = rest;
        }
        Ok(record)
    })
}

/// The moves without passes, after the board if that is not the usual one or there are none.
pub(super) fn write_transcript(record: &Record) -> String {
    let moves = spell(record.position().moves().iter().filter_map(|(_, mv)| mv.point()));
    if record.has_usual_start() && !moves.is_empty() {
        return moves + "\n";
    }
    let start = record.position().start();
    let line = format!("{} {} {moves}", start.grid().to_cells(), start.side().symbol());
    line.trim_end().to_owned() + "\n"
}

pub(super) fn write_pos(record: &Record) -> Result<String, WriteError> {
    Ok(spell(points(record, Format::Pos)?.into_iter()) + "\n")
}

pub(super) fn write_offsets(record: &Record) -> Result<String, WriteError> {
    let variant = record.position().variant();
    let offset = |line: u8| i16::from(line) - i16::from(variant.size() / 2);
    let places = points(record, Format::Offsets)?.into_iter().map(|point| variant.place_of(point));
    let pairs: Vec<_> = places.map(|(x, y)| format!("{},{}", offset(x), offset(y))).collect();
    Ok(pairs.join(", ") + "\n")
}

/// The points for a format that is recognised by its moves alone.
pub(super) fn points(record: &Record, format: Format) -> Result<Vec<Point>, WriteError> {
    let points = record.plain_points().ok_or(WriteError::Irregular(format))?;
    if points.is_empty() { Err(WriteError::NoMoves(format)) } else { Ok(points) }
}

fn spell(points: impl Iterator<Item = Point>) -> String {
    points.map(|point| point.to_string().to_ascii_lowercase()).collect()
}

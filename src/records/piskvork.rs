//! Piskvork's gomoku records: psq, and the older rec. Neither stores the rule.

use std::time::Duration;

use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, i32, i64, space0, usize};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::error::{ReadError, WriteError};
use super::record::{FREESTYLE, Hint, Note, Record, sized};
use super::{Format, lists, text};
use crate::games::Game;
use crate::types::{Move, Point};

pub(super) const REC_SIZE: usize = 20;

/// `Piskvorky 20x20`
fn header(input: &str) -> IResult<&str, (usize, usize)> {
    let size = separated_pair(usize, tag_no_case("x"), usize);
    preceded((tag_no_case("piskvorky"), space0), size).parse(input)
}

/// `x,y` and perhaps `,milliseconds`.
fn stone(line: &str) -> IResult<&str, (i32, i32, Option<i64>)> {
    let comma = || (space0, char(','), space0);
    all_consuming((i32, preceded(comma(), i32), opt(preceded(comma(), i64)))).parse(line)
}

pub(super) fn is_header(line: &str) -> bool {
    header(line).is_ok()
}

pub(super) fn is_timed_stone(line: &str) -> bool {
    matches!(stone(line), Ok((_, (_, _, Some(_)))))
}

/// Each game of a psq file, or of several that were joined.
pub(super) fn psq_games(text: &str, hint: Hint) -> impl Iterator<Item = Result<Record, ReadError>> {
    let mut lines = text::lines(text).skip_while(|line| !is_header(line)).peekable();
    std::iter::from_fn(move || {
        let (_, size) = header(lines.next()?).ok()?;
        let body: Vec<_> = std::iter::from_fn(|| lines.next_if(|line| !is_header(line))).collect();
        Some(psq(size, &body, hint))
    })
}

/// The stones, perhaps two names, a status number, and perhaps `result,league`.
fn psq((width, height): (usize, usize), body: &[&str], hint: Hint) -> Result<Record, ReadError> {
    if width != height {
        return Err(ReadError::Invalid(format!("{width}x{height} is no square board")));
    }
    let status = body.iter().rposition(|line| line.parse::<i32>().is_ok());
    let status = status.filter(|&at| !body[at..].iter().any(|line| is_timed_stone(line)));
    let (body, trailer) = body.split_at(status.unwrap_or(body.len()));
    let (stones, names) = match body {
        [stones @ .., black, white] if is_name(black) && is_name(white) => {
            (stones, [*black, white])
        }
        [stones @ .., black] if is_name(black) => (stones, [*black, ""]),
        stones => (stones, ["", ""]),
    };
    let game = hint.gomoku().or_else(|| league(trailer.get(1)?)).unwrap_or(FREESTYLE);
    replay(Record::assuming(sized(game, width)?), names, stones.iter().copied(), 1)
}

/// A damaged stone still starts with a number and a comma.
fn is_name(line: &str) -> bool {
    line.split_once(',').is_none_or(|(first, _)| first.trim().parse::<i64>().is_err())
}

/// The rule that a Gomocup league such as `1,Standard2` plays.
fn league(line: &str) -> Option<Game> {
    let name = line.split_once(',')?.1.split(|c: char| !c.is_ascii_alphabetic()).next()?;
    Hint { game: name.parse().ok(), size: None }.gomoku()
}

/// Two names, then the stones.
pub(super) fn rec(text: &str, hint: Hint) -> Result<Record, ReadError> {
    let variant = sized(hint.gomoku().unwrap_or(FREESTYLE), REC_SIZE)?;
    let mut lines = text::lines(text).peekable();
    let names = [(); 2].map(|()| lines.next_if(|line| is_name(line)).unwrap_or_default());
    replay(Record::assuming(variant), names, lines, 0)
}

/// `origin` is the number of the first row and column.
fn replay<'a>(
    mut record: Record,
    names: [&str; 2],
    stones: impl Iterator<Item = &'a str>,
    origin: i64,
) -> Result<Record, ReadError> {
    let variant = record.position().variant();
    record.players = names.map(text::one_line);
    for line in stones {
        let (_, (x, y, time)) = stone(line).map_err(|_| record.unreadable(line))?;
        let point = variant.point_at(i64::from(x) - origin, i64::from(y) - origin);
        let time = time.and_then(|time| time.try_into().ok()).map(Duration::from_millis);
        record.read_move(None, point.map(Move::from), line, Note { time, ..Note::default() })?;
    }
    Ok(record)
}

pub(super) fn write_psq(record: &Record) -> Result<String, WriteError> {
    let points = record.plain_points().ok_or(WriteError::Irregular(Format::Psq))?;
    let size = record.position().variant().size();
    let names = if record.players == ["", ""] { String::new() } else { names(record) };
    Ok(format!("Piskvorky {size}x{size}, 11:11, 0\n{}{names}-1\n", stones(record, points, 1)))
}

pub(super) fn write_rec(record: &Record) -> Result<String, WriteError> {
    Ok(names(record) + &stones(record, lists::points(record, Format::Rec)?, 0))
}

/// A line for each player, which nothing could take for a stone, a header or SGF.
fn names(record: &Record) -> String {
    let line = |name: &String| match text::one_line(name) {
        name if name.is_empty() => "?\n".to_owned(),
        name if is_name(&name) && !is_header(&name) && !name.starts_with('(') => name + "\n",
        name => format!("'{name}'\n"),
    };
    record.players.iter().map(line).collect()
}

fn stones(record: &Record, points: Vec<Point>, origin: u8) -> String {
    let variant = record.position().variant();
    let line = |(point, (_, _, note)): (Point, (_, _, &Note))| {
        let (x, y) = variant.place_of(point);
        let time = note.time.unwrap_or_default().as_millis();
        format!("{},{},{time}\n", x + origin, y + origin)
    };
    points.into_iter().zip(record.turns()).map(line).collect()
}

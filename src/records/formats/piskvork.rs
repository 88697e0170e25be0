//! Piskvork's gomoku records: psq, and the older rec.

use std::path::Path;
use std::time::Duration;

use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, i32, i64, space0, usize};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::lists;
use crate::games::{Game, Variant};
use crate::records::builder::{Builder, Games};
use crate::records::error::{ReadError, Unwritable, one_line};
use crate::records::hint::{FREESTYLE, Hint, sized, square};
use crate::records::notation::rule_names;
use crate::records::note::Note;
use crate::records::parts::Part;
use crate::records::raw_file::{self, Input, Output, VOTERS};
use crate::records::record::Record;
use crate::types::{Move, Point};

const REC_SIZE: usize = 20;
/// The remark that keeps the number before the league, which is 1 or 2 for the winner of a pairing.
const PAIRING_RESULT: &str = "Gomocup's result";

/// `Piskvorky 20x20`. The players' levels follow, and which of them began.
fn header(input: &str) -> IResult<&str, (usize, usize)> {
    let size = separated_pair(usize, tag_no_case("x"), usize);
    preceded((tag_no_case("piskvorky"), space0), size).parse(input)
}

/// `x,y` and perhaps `,milliseconds`.
fn stone(line: &str) -> IResult<&str, (i32, i32, Option<i64>)> {
    let comma = || (space0, char(','), space0);
    all_consuming((i32, preceded(comma(), i32), opt(preceded(comma(), i64)))).parse(line)
}

fn is_header(line: &str) -> bool {
    header(line).is_ok()
}

fn is_timed_stone(line: &str) -> bool {
    matches!(stone(line), Ok((_, (_, _, Some(_)))))
}

/// A damaged stone still starts with a number and a comma.
fn is_name(line: &str) -> bool {
    line.split_once(',').is_none_or(|(first, _)| first.trim().parse::<i64>().is_err())
}

/// A title may stand before the header, but no bracket: that would be SGF, which may quote anything.
pub fn recognises_psq(input: &Input) -> bool {
    let lines = raw_file::lines(input.preview()).take(VOTERS);
    lines.take_while(|line| is_header(line) || !line.contains('[')).any(is_header)
}

/// Two lines of names, which may be any text but SGF, and then stones.
pub fn recognises_rec(input: &Input) -> bool {
    let text = input.preview();
    let names = raw_file::lines(text).take(2).take_while(|line| is_name(line)).count();
    let body = raw_file::lines(text).skip(names).take(VOTERS);
    let is_named_so = input.has_extension("rec");
    // Stones with no times could be offsets.
    let is_stone = |line: &&str| is_timed_stone(line) || is_named_so && stone(line).is_ok();
    let stones = body.clone().filter(is_stone).count();
    stones > 0 && 2 * stones >= body.count() && !text.trim_start().starts_with('(')
}

/// Each game of a psq file, or of several that were joined.
pub fn read_psq(input: &Input) -> Games<'_> {
    let mut lines = raw_file::lines(input.text()).skip_while(|line| !is_header(line)).peekable();
    Box::new(std::iter::from_fn(move || {
        let (players, size) = header(lines.next()?).ok()?;
        let body: Vec<_> = std::iter::from_fn(|| lines.next_if(|line| !is_header(line))).collect();
        let second_began = players.split(',').nth(2).is_some_and(|began| began.trim() == "1");
        Some(psq(size, &body, second_began, input.hint))
    }))
}

/// The lines before the status number, and those after it.
fn split_at_status<'a, 'b>(lines: &'a [&'b str]) -> (&'a [&'b str], &'a [&'b str]) {
    let status = lines.iter().rposition(|line| line.parse::<i32>().is_ok());
    let status = status.filter(|&at| !lines[at..].iter().any(|line| is_timed_stone(line)));
    status.map_or((lines, &[]), |at| (&lines[..at], &lines[at + 1..]))
}

/// `10,1` at the end of stones with times may be what is left of `10,15,200`.
fn check_end(lines: &[&str]) -> Result<(), ReadError> {
    match lines {
        [.., timed, last]
            if is_timed_stone(timed) && matches!(stone(last), Ok((_, (.., None)))) =>
        {
            Err(ReadError::new(format_args!("it is cut short: its last move, {last}, has no time")))
        }
        _ => Ok(()),
    }
}

/// The stones, perhaps two names, a status number, and perhaps `result,league`.
fn psq(
    (width, height): (usize, usize),
    body: &[&str],
    second_began: bool,
    hint: Hint,
) -> Result<Builder, ReadError> {
    let size = square(width, height)?;
    check_end(body)?;
    let (body, trailer) = split_at_status(body);
    let (stones, mut names) = match body {
        [stones @ .., first, second] if is_name(first) && is_name(second) => {
            (stones, [*first, second])
        }
        [stones @ .., first] if is_name(first) => (stones, [*first, ""]),
        stones => (stones, ["", ""]),
    };
    names.rotate_left(second_began.into());
    let last_line = trailer.first().copied().unwrap_or_default();
    let league = league(last_line);
    let rule = hint.overriding_rule().or(league).or(hint.gomoku()).unwrap_or(FREESTYLE);
    let mut game = replay(sized(rule, size)?, names, stones, 1)?;
    game.record.assumes_game = league != Some(rule);
    if let (Some((winner @ ("1" | "2"), _)), None) =
        (last_line.split_once(','), game.position().outcome())
    {
        game.record.header.remark(PAIRING_RESULT, winner);
        game.record.warnings.push(format!(
            "its result {winner} is kept only as a remark, since the file does not say which \
             colour that player had"
        ));
    }
    Ok(game)
}

fn pairing_result(record: &Record) -> Option<&str> {
    let winner = record.header.remarks.strip_prefix(PAIRING_RESULT)?.strip_prefix(": ")?;
    Some(winner).filter(|winner| matches!(*winner, "1" | "2") && record.result().is_none())
}

/// The rule that a Gomocup league such as `1,Standard2` plays.
fn league(line: &str) -> Option<Game> {
    let name = line.split_once(',')?.1.trim_start_matches(|c: char| !c.is_alphabetic());
    rule_names::read(name).game.filter(|game| game.rule().is_some())
}

/// Two names, the stones, and perhaps a status number.
pub fn read_rec(input: &Input) -> Result<Builder, ReadError> {
    let lines = Vec::from_iter(raw_file::lines(input.text()));
    let (named, body) = lines.split_at(lines.iter().take(2).take_while(|it| is_name(it)).count());
    let mut names = [0, 1].map(|index| named.get(index).copied().unwrap_or_default());
    names.rotate_left(input.name.as_deref().is_some_and(is_return_game).into());
    let stones = match split_at_status(body) {
        (stones, []) => stones,
        _ => body,
    };
    check_end(body)?;
    replay(sized(input.hint.gomoku().unwrap_or(FREESTYLE), REC_SIZE)?, names, stones, 0)
}

/// Old Gomocups named a file `0102AaBb02.rec`, and in the even games the second player began.
fn is_return_game(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    matches!(name, [a, b, c, d, _, _, _, _, tens, units, b'.', ..]
        if [a, b, c, d, tens, units].iter().all(|it| it.is_ascii_digit()) && units % 2 == 0)
}

/// `origin` is the number of the first row and column.
fn replay(
    variant: Variant,
    names: [&str; 2],
    stones: &[&str],
    origin: i64,
) -> Result<Builder, ReadError> {
    let mut game = Builder::on_board(variant, true);
    game.record.players =
        names.map(|name| if name == "?" { String::new() } else { one_line(name) });
    // A file that knows no times has zeros for them.
    let is_timed = stones.iter().any(|line| matches!(stone(line), Ok((_, (_, _, Some(1..))))));
    for line in stones {
        let (_, (x, y, time)) = stone(line).map_err(|_| game.unreadable(line))?;
        let point = variant.point_at(i64::from(x) - origin, i64::from(y) - origin);
        let time = time.filter(|_| is_timed).and_then(|time| time.try_into().ok());
        let note = Note { time: time.map(Duration::from_millis), ..Note::default() };
        game.play(None, point.map(Move::from), line, note)?;
    }
    Ok(game)
}

pub fn psq_keeps(record: &Record, part: Part) -> bool {
    part == Part::Rule
        || part == Part::Other && pairing_result(record).is_some()
        || rec_keeps(record, part)
}

pub fn rec_keeps(_: &Record, part: Part) -> bool {
    matches!(part, Part::Times | Part::Size | Part::Names)
}

/// Any rule but freestyle goes where Gomocup's files name their league.
pub fn write_psq(record: &Record, _: &Output) -> Result<String, Unwritable> {
    let stones = stones(record, lists::gomoku_points(record)?, 1);
    let game = record.position().variant().game();
    let size = record.position().variant().size();
    let names = if record.players == ["", ""] { String::new() } else { names(record).concat() };
    let winner = record.result().and_then(|result| result.outcome.winner());
    let winner = winner.map_or("0", |winner| ["1", "2"][winner.index()]);
    let league = match pairing_result(record) {
        None if game == FREESTYLE => String::new(),
        kept => format!("{},{game}\n", kept.unwrap_or(winner)),
    };
    Ok(format!("Piskvorky {size}x{size}, 11:11, 0\n{stones}{names}-1\n{league}"))
}

pub fn write_rec(record: &Record, output: &Output) -> Result<String, Unwritable> {
    let variant = record.position().variant();
    if usize::from(variant.size()) != REC_SIZE {
        return Err(Unwritable::Variant(variant));
    }
    let mut names = names(record);
    names.rotate_left(output.name.as_deref().is_some_and(is_return_game).into());
    Ok(names.concat() + &stones(record, lists::some_points(record)?, 0))
}

/// A line for each player, which nothing could take for a stone, a header or another format.
fn names(record: &Record) -> [String; 2] {
    let line = |name: &String| match one_line(name) {
        name if name.is_empty() => "?\n".to_owned(),
        name if is_name(&name) && !is_header(&name) && !name.starts_with(['(', '<', '{', '[']) => {
            name + "\n"
        }
        name => format!("'{name}'\n"),
    };
    record.players.each_ref().map(line)
}

fn stones(record: &Record, points: Vec<Point>, origin: u8) -> String {
    let variant = record.position().variant();
    let line = |(point, (_, _, note)): (Point, (_, _, &Note))| {
        let (x, y) = variant.place_of(point);
        let time = note.time.unwrap_or_default().as_millis().min(i64::MAX as u128);
        format!("{},{},{time}\n", x + origin, y + origin)
    };
    points.into_iter().zip(record.turns()).map(line).collect()
}

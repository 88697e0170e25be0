//! GGF, the Reversi format of the GGS server and NBoard.

use std::time::Duration;

use nom::bytes::complete::take_till;
use nom::character::complete::{char, usize};
use nom::combinator::{all_consuming, opt};
use nom::number::complete::double;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::error::{ReadError, excerpt};
use super::record::{Ending, Note, Record, Verdict, sized};
use super::tree::{self, Escapes, MainLine};
use super::{lists, text};
use crate::engine::Position;
use crate::games::Game;
use crate::types::{Colour, Grid, Move, Outcome};

/// Whether a game is GGF, which names its game in words where SGF has a number.
pub(super) fn recognises(line: &MainLine) -> bool {
    line.get(b"GM")
        .map_or_else(|| line.get(b"BO").is_some(), |game| game.starts_with(char::is_alphabetic))
}

/// The first game of a text.
pub fn read(text: &str) -> Result<Record, ReadError> {
    games(text).next().unwrap_or(Err(ReadError::Empty))
}

pub(super) fn games(text: &str) -> impl Iterator<Item = Result<Record, ReadError>> {
    tree::games(text, Escapes::No).map(|line| replay(&line?))
}

fn replay(line: &MainLine) -> Result<Record, ReadError> {
    let mut record = Record::from(start(line)?);
    let text = |name| line.get(name).map(text::one_line).unwrap_or_default();
    record.players = [text(b"PB"), text(b"PW")];
    (record.event, record.date) = (text(b"PC"), text(b"DT"));
    record.stated = line.get(b"RE").and_then(|result| Some(verdict(result).ok()?.1));
    for (name, value) in line.0.iter().filter(|(name, _)| tree::is_move(name)) {
        let colour = if name == b"B " { Colour::Black } else { Colour::White };
        let (_, (mv, time)) = annotated_move(value.trim()).map_err(|_| record.unreadable(value))?;
        record.read_move(Some(colour), mv, value, Note { time, ..Note::default() })?;
    }
    Ok(record)
}

fn start(line: &MainLine) -> Result<Position, ReadError> {
    if let Some(game) = line.get(b"GM").filter(|game| game.parse() != Ok(Game::Reversi)) {
        return Err(ReadError::Invalid(format!("GM[{}] is not Othello", excerpt(game))));
    }
    let kind = line.get(b"TY").unwrap_or_default();
    if kind.contains(['a', 'A']) {
        return Err(ReadError::invalid("anti-Reversi is not supported"));
    }
    let Some(board) = line.get(b"BO") else {
        let size = size(kind.trim_start_matches(char::is_alphabetic)).map_or(8, |(_, size)| size);
        return Ok(Position::new(sized(Game::Reversi, size)?));
    };
    let (cells, size) = size(board).map_err(|_| ReadError::invalid("BO has no size"))?;
    let variant = sized(Game::Reversi, size)?;
    let mut cells = cells.chars();
    let side = cells.next_back().and_then(lists::side);
    let grid = Grid::from_cells(variant.size(), cells.as_str()).map_err(ReadError::invalid)?;
    let side = side.ok_or_else(|| ReadError::invalid("BO has no side to move"))?;
    Ok(Position::set_up(variant, grid, side))
}

fn size(input: &str) -> IResult<&str, usize> {
    usize(input)
}

/// `f5`, `F5/-2.39/1.5` or `PA//0.01`: the move, its score and its time.
fn annotated_move(input: &str) -> IResult<&str, (Option<Move>, Option<Duration>)> {
    let field = || opt(preceded(char('/'), take_till(|c| c == '/')));
    all_consuming((lists::named_move, field(), field()))
        .map(|(mv, _score, time)| (mv, time.and_then(duration)))
        .parse(input)
}

/// A side's time, and what each move adds to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub time: Duration,
    pub increment: Duration,
}

/// Black's and White's clocks at the start of a text's first game; `None` where there is none.
pub fn clocks(text: &str) -> [Option<Clock>; 2] {
    let line = tree::games(text, Escapes::No).next().and_then(Result::ok);
    [b"TB", b"TW"].map(|own| {
        let line = line.as_ref()?;
        let mut parts = line.get(own).or_else(|| line.get(b"TI"))?.split('/').map(duration);
        let time = parts.next()?.filter(|time| !time.is_zero())?;
        Some(Clock { time, increment: parts.next().flatten().unwrap_or_default() })
    })
}

/// `1.5`, `02:10` or `1:00:00`.
fn duration(text: &str) -> Option<Duration> {
    let add = |sum: f64, part: &str| Some(sum * 60.0 + part.trim().parse::<f64>().ok()?);
    Duration::try_from_secs_f64(text.split(':').try_fold(0.0, add)?).ok()
}

/// Black's lead, and `:r` or `:t` for a resignation or a loss on time.
fn verdict(input: &str) -> IResult<&str, Verdict> {
    let (rest, lead) = double(input)?;
    let ending = match rest {
        ":r" | ":R" => Ending::Resignation,
        ":t" | ":T" => Ending::Time,
        _ => Ending::Score,
    };
    Ok((rest, Verdict::from_lead(lead, ending)))
}

/// A Reversi game on one line, with only the tags that NBoard knows.
pub fn write(record: Record) -> String {
    write_timed(record, None)
}

/// The same, for a game with this main time and increment.
pub fn write_timed(record: Record, clock: Option<(Duration, Duration)>) -> String {
    let record = record.with_passes();
    let start = record.position().start();
    let size = start.variant().size();
    // GGF has no way to escape a bracket.
    let plain = |text: &str| text::one_line(text).replace('[', "{").replace(']', "}");
    let [black, white] = record.players.each_ref().map(|name| plain(name));
    let mut out = format!("(;GM[Othello]PC[{}]", plain(&record.event));
    if !record.date.is_empty() {
        out += &format!("DT[{}]", plain(&record.date));
    }
    let result = record.result().map_or("?".to_owned(), |result| spell(result, size));
    let board = format!("{} {}", start.grid().to_cells(), start.side().symbol()).replace('X', "*");
    let time = clock.map_or("0".to_owned(), |(main, increment)| {
        format!("{}/{}", main.as_secs_f64(), increment.as_secs_f64())
    });
    out += &format!("PB[{black}]PW[{white}]RE[{result}]TI[{time}]TY[{size}]BO[{size} {board}]");
    for (colour, mv, note) in record.turns() {
        out += &format!("{}[{}]", colour.initial(), spell_move(mv, note.time));
    }
    out + ";)"
}

/// `F5`, `PA` or `F5//1.250`.
pub fn spell_move(mv: Move, time: Option<Duration>) -> String {
    let name = mv.point().map_or("PA".to_owned(), |point| point.to_string());
    name + &time.map(|time| format!("//{:.3}", time.as_secs_f64())).unwrap_or_default()
}

/// A move's name, with or without its score and time.
pub fn read_move(text: &str) -> Option<Move> {
    read_timed_move(text).map(|(mv, _)| mv)
}

/// The same, and the time if it has one.
pub fn read_timed_move(text: &str) -> Option<(Move, Option<Duration>)> {
    let (_, (mv, time)) = annotated_move(text).ok()?;
    Some((mv?, time))
}

fn spell(result: Verdict, size: u8) -> String {
    let Outcome::Win { winner, margin } = result.outcome else { return "+0.000".to_owned() };
    let sign = if winner == Colour::Black { '+' } else { '-' };
    let suffix = match result.ending {
        Ending::Score => "",
        Ending::Time => ":t",
        Ending::Resignation | Ending::Forfeit => ":r",
    };
    format!("{sign}{}.000{suffix}", margin.unwrap_or(size * size))
}

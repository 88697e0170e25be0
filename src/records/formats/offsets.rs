//! Gomocup's openings: gomoku moves as offsets from the centre, a game a line.

use nom::bytes::complete::take_while;
use nom::character::complete::{char, i32, space0};
use nom::combinator::{all_consuming, consumed, opt};
use nom::multi::many0_count;
use nom::sequence::{delimited, separated_pair};
use nom::{IResult, Parser};

use super::lists;
use crate::records::builder::{Builder, Games};
use crate::records::error::{ReadError, Unwritable};
use crate::records::hint::{FREESTYLE, Hint};
use crate::records::note::Note;
use crate::records::raw_file::{self, Input, Output};
use crate::records::record::Record;
use crate::types::Move;

/// `dx,dy` and what parts it from the next pair.
fn offset(input: &str) -> IResult<&str, (&str, (i32, i32))> {
    let pair = separated_pair(i32, (space0, char(','), space0), i32);
    let gap = take_while(|c: char| c.is_whitespace() || c == ',' || c == ';');
    delimited(opt(char('"')), consumed(pair), (opt(char('"')), gap)).parse(input)
}

/// How many offsets a line has, if it has nothing else but a comment.
fn count(line: &str) -> Option<usize> {
    let (_, count) = all_consuming(many0_count(offset)).parse(line.split('#').next()?).ok()?;
    Some(count)
}

pub fn recognises(input: &Input) -> bool {
    raw_file::is_mostly(input.preview(), |line| count(line).is_some())
}

pub fn read(input: &Input) -> Games<'_> {
    let lines = raw_file::numbered_lines(input.text());
    lists::warn_of_one_move_games(input, lines.clone().map(|(_, line)| count(line) == Some(1)));
    Box::new(lines.map(|(number, line)| lists::on_line(replay(line, input.hint), number)))
}

fn replay(mut line: &str, hint: Hint) -> Result<Builder, ReadError> {
    let variant = hint.variant(hint.gomoku().unwrap_or(FREESTYLE))?;
    let mut game = Builder::assuming(variant);
    let from_centre = |offset| i64::from(offset) + i64::from(variant.size() / 2);
    while !line.is_empty() && !line.starts_with('#') {
        let (rest, (text, (dx, dy))) = offset(line).map_err(|_| game.unreadable(line))?;
        let point = variant.point_at(from_centre(dx), from_centre(dy));
        game.play(None, point.map(Move::from), text, Note::default())?;
        line = rest;
    }
    Ok(game)
}

pub fn write(record: &Record, _: &Output) -> Result<String, Unwritable> {
    lists::gomoku_points(record)?;
    let variant = record.position().variant();
    let offset = |line: u8| i16::from(line) - i16::from(variant.size() / 2);
    let places = lists::some_points(record)?.into_iter().map(|point| variant.place_of(point));
    let pairs: Vec<_> = places.map(|(x, y)| format!("{},{}", offset(x), offset(y))).collect();
    Ok(pairs.join(", ") + "\n")
}

mod damage;
mod dialects;
mod encodings;
mod lists;
mod main_lines;
mod round_trips;
mod saving;

use super::builder::Builder;
use super::hint::{FREESTYLE, RENJU, STANDARD};
use super::parts::Part;
use super::source::read_first;
use super::*;
use crate::games::{Game, Rule, Variant};
use crate::position::Position;
use crate::types::{Colour, Columns, Move, Outcome};

/// Black has no move after it.
const BEFORE_A_PASS: &str = "f5f6d3g5h5h4f7h6";
const ON_20X20: Hint = Hint {
    game: None,
    size: Some(20),
    overrides_rule: true,
    encoding: None,
    columns: Columns::WithI,
};
const LIB_HEADER: &[u8] = b"\xFFRenLib\xFF\x03\x04\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";

fn read_all(bytes: impl AsRef<[u8]>, hint: Hint) -> Vec<Result<Record, ReadError>> {
    Source::new(bytes.as_ref().to_vec(), None, None, hint).unwrap().all()
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Record {
    read_first(bytes.as_ref(), Hint::default()).unwrap()
}

fn moves(record: &Record) -> String {
    Vec::from_iter(record.moves().map(|(_, _, mv)| mv.to_string())).join(" ")
}

/// Each game's moves, or its error.
fn outline(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let games = read_all(bytes, Hint::default()).into_iter();
    games.map(|game| game.map_or_else(|error| error.to_string(), |game| moves(&game))).collect()
}

fn result(record: &Record) -> String {
    record.result().map_or("none".to_owned(), |result| result.to_string())
}

fn format(name: &str) -> Format {
    name.parse().unwrap()
}

#[track_caller]
fn write(name: &str, record: &Record) -> String {
    String::from_utf8(format(name).export(record).unwrap().bytes).unwrap()
}

fn left_out(name: &str, record: &Record) -> Vec<Part> {
    Vec::from_iter(format(name).export(record).unwrap().left_out)
}

/// The SGF after the properties that every game of ours has.
fn sgf_body(record: &Record) -> String {
    let text = sgf::write(record).replace('\n', "");
    text.split_once("SZ[").unwrap().1.split_once(']').unwrap().1.to_owned()
}

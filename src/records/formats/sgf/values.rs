//! How SGF writes points, text, marks and clocks, in both directions.

use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::satisfy;
use nom::combinator::{all_consuming, eof, value};
use nom::{IResult, Parser};

use crate::games::Variant;
use crate::records::header::{Clock, seconds, seconds_text};
use crate::records::notation::movetext::named_move;
use crate::records::note::{Quality, Shape};
use crate::types::{Move, Point};

/// The fifth moves on offer. The ORC server's name for them, `5A`, is not legal SGF.
pub const OFFERS: &str = "FM";

pub const SHAPES: [(&str, Shape); 4] =
    [("CR", Shape::Circle), ("MA", Shape::Cross), ("SQ", Shape::Square), ("TR", Shape::Triangle)];

pub const QUALITIES: [(&str, &str, Quality); 6] = [
    ("BM", "1", Quality::Bad),
    ("BM", "2", Quality::VeryBad),
    ("TE", "1", Quality::Good),
    ("TE", "2", Quality::VeryGood),
    ("DO", "", Quality::Doubtful),
    ("IT", "", Quality::Interesting),
];

/// The board that a game's points are read on, and which way up.
#[derive(Clone, Copy)]
pub struct Points {
    pub variant: Variant,
    /// GoGui draws Reversi with row 1 at the bottom, and saves it so.
    is_mirrored: bool,
}

impl Points {
    pub fn upright(variant: Variant) -> Self {
        Self { variant, is_mirrored: false }
    }

    pub fn mirrored(variant: Variant) -> Self {
        Self { variant, is_mirrored: true }
    }

    /// `None` if the text is no move, and `Some(None)` if it is off the board.
    pub fn mv(self, text: &str) -> Option<Option<Move>> {
        let size = i64::from(self.variant.size());
        let pair = (letter, letter).map(|(x, y)| match (x, y) {
            // `tt`, and Edax's `PA`.
            (19, 19) if size <= 19 => Some(Move::Pass),
            (15, 0) if self.variant.game().profile().keeps_turns => Some(Move::Pass),
            _ if self.is_mirrored => self.variant.point_at(x, size - 1 - y).map(Move::from),
            _ => self.variant.point_at(x, y).map(Move::from),
        });
        let pass = value(Some(Move::Pass), alt((eof, tag_no_case("pass"))));
        let read = all_consuming(alt((pass, pair, named_move))).parse(text.trim());
        read.ok().map(|(_, mv)| mv)
    }

    pub fn point(self, text: &str) -> Option<Point> {
        let on_board = |point: &Point| point.column().max(point.row()) < self.variant.size();
        self.mv(text)??.point().filter(on_board)
    }

    /// The points of `cd`, of `aa:cc`, or of an empty value.
    pub fn rectangle(self, text: &str) -> Option<Vec<Point>> {
        if text.trim().is_empty() {
            return Some(Vec::new());
        }
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let (from, to) = (self.point(from)?, self.point(to)?);
        let span = |a: u8, b: u8| a.min(b)..=a.max(b);
        let row = |row| span(from.column(), to.column()).filter_map(move |x| Point::new(x, row));
        Some(span(from.row(), to.row()).flat_map(row).collect())
    }
}

fn letter(input: &str) -> IResult<&str, i64> {
    let number = |letter: char| i64::from(letter.to_ascii_lowercase() as u8 - b'a');
    satisfy(|c| c.is_ascii_alphabetic()).map(number).parse(input)
}

pub fn point_text(variant: Variant, point: Point) -> String {
    let (x, y) = variant.place_of(point);
    String::from_iter([x, y].map(|line| char::from(b'a' + line)))
}

pub fn unescape(value: &str) -> String {
    let mut chars = value.chars();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        // An escaped line break only wraps the file.
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text
}

/// With `[` escaped as well, no text can pass for the start of a game.
pub fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ");
    text.replace('\\', "\\\\").replace(']', "\\]").replace('[', "\\[")
}

/// The clock of `TM`, and whether `OT` was understood too: `5 fischer, 120 grace`.
pub fn clock(time: &str, overtime: &str) -> Option<(Clock, bool)> {
    let plain = Clock::new(seconds(time)?, Duration::ZERO)?;
    let full = overtime.split_terminator(',').try_fold(plain, |clock, part| {
        let (amount, kind) = part.trim().split_once(' ')?;
        match &*kind.to_ascii_lowercase() {
            "fischer" => Some(Clock { increment: seconds(amount)?, ..clock }),
            "grace" => Some(Clock { grace: Some(seconds(amount)?), ..clock }),
            _ => None,
        }
    });
    Some((full.unwrap_or(plain), full.is_some()))
}

/// The values of `TM` and `OT`.
pub fn clock_text(clock: Clock) -> (String, String) {
    let increment = Some(clock.increment).filter(|increment| !increment.is_zero());
    let parts = [(increment, "fischer"), (clock.grace, "grace")].into_iter();
    let parts = parts.filter_map(|(time, kind)| Some(format!("{} {kind}", seconds_text(time?))));
    (seconds_text(clock.time), Vec::from_iter(parts).join(", "))
}

//! An entry as bytes. docs/books.md gives the layout.

use std::hash::Hasher;

use nom::combinator::{map_opt, rest};
use nom::multi::length_count;
use nom::number::complete::{le_i16, le_u16, le_u32, u8};
use nom::{IResult, Parser};

use crate::book::entry::{Beyond, Choice, Entry, Rest};
use crate::types::{Move, Point, Score};

const PASS: [u8; 2] = [u8::MAX; 2];
/// The kinds of score that are none: of a move or of the rest, and of a rest that is empty.
const UNKNOWN: u8 = 0;
const NOTHING: u8 = 6;
const LEAF: u32 = u32::MAX;
const EXHAUSTED: u32 = LEAF - 1;
const END: u32 = LEAF - 2;

pub fn encode(key: &[u8], entry: &Entry) -> Vec<u8> {
    let mut bytes = Vec::from((entry.choices.len() as u16).to_le_bytes());
    for choice in &entry.choices {
        bytes.extend(choice.mv.point().map_or(PASS, |point| [point.column(), point.row()]));
        bytes.extend(spell(choice.score));
        bytes.push(choice.depth);
        bytes.extend(u32::to_le_bytes(match choice.beyond {
            Beyond::Leaf => LEAF,
            Beyond::Exhausted => EXHAUSTED,
            Beyond::End => END,
            Beyond::Book(cost) => cost.min(END - 1),
        }));
    }
    bytes.extend(match entry.rest {
        Rest::Unsearched => spell(None),
        Rest::AtMost(bound) => spell(Some(bound)),
        Rest::Nothing => [NOTHING, 0, 0],
    });
    bytes.extend(entry.comment.bytes());
    bytes.extend(checksum(key, &bytes));
    bytes
}

/// `None` if the key or the entry has been changed.
pub fn decode(key: &[u8], bytes: &[u8]) -> Option<Entry> {
    let (bytes, _) = bytes.split_last_chunk().filter(|(body, sum)| checksum(key, body) == **sum)?;
    let (_, (choices, bound, comment)) =
        (length_count(le_u16, choice), (u8, le_i16), rest).parse(bytes).ok()?;
    let rest = match bound {
        (NOTHING, _) => Rest::Nothing,
        bound => score(bound)?.map_or(Rest::Unsearched, Rest::AtMost),
    };
    Some(Entry { choices, rest, comment: String::from_utf8(comment.to_vec()).ok()? })
}

fn choice(bytes: &[u8]) -> IResult<&[u8], Choice> {
    let mv = map_opt((u8, u8), |(column, row)| match [column, row] {
        PASS => Some(Move::Pass),
        _ => Point::new(column, row).map(Move::from),
    });
    let beyond = le_u32.map(|cost| match cost {
        LEAF => Beyond::Leaf,
        EXHAUSTED => Beyond::Exhausted,
        END => Beyond::End,
        cost => Beyond::Book(cost),
    });
    (mv, map_opt((u8, le_i16), score), u8, beyond)
        .map(|(mv, score, depth, beyond)| Choice { mv, score, depth, beyond })
        .parse(bytes)
}

fn spell(score: Option<Score>) -> [u8; 3] {
    let (kind, value) = match score {
        None => (UNKNOWN, 0),
        Some(Score::Exact(value)) => (1, value),
        Some(Score::CentiDiscs(value)) => (2, value),
        Some(Score::Points(value)) => (3, value),
        Some(Score::Win(plies)) => (4, plies.into()),
        Some(Score::Loss(plies)) => (5, plies.into()),
    };
    let [low, high] = (value.clamp(i16::MIN.into(), i16::MAX.into()) as i16).to_le_bytes();
    [kind, low, high]
}

fn score((kind, value): (u8, i16)) -> Option<Option<Score>> {
    Some(Some(match kind {
        UNKNOWN => return Some(None),
        1 => Score::Exact(value.into()),
        2 => Score::CentiDiscs(value.into()),
        3 => Score::Points(value.into()),
        4 => Score::Win(value.try_into().ok()?),
        5 => Score::Loss(value.try_into().ok()?),
        _ => return None,
    }))
}

fn checksum(key: &[u8], body: &[u8]) -> [u8; 4] {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(key);
    hasher.write(body);
    (hasher.finish() as u32).to_le_bytes()
}

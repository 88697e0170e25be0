//! An entry as bytes. docs/books.md gives the layout.

use std::hash::Hasher;

use nom::combinator::{map_opt, rest};
use nom::multi::length_count;
use nom::number::complete::{le_i16, le_u16, le_u32, u8};
use nom::{IResult, Parser};

use crate::book::entry::{Child, Choice, Entry, Unlisted};
use crate::position::Orientation;
use crate::types::{Move, Point, Score};

const PASS: [u8; 2] = [u8::MAX; 2];
/// The kind of a score that is not known.
const UNKNOWN: u8 = 0;
/// The kind that says that an entry has no unlisted moves.
const NOTHING: u8 = 6;
/// A move's orientation is above these bits, which hold the kind of its score.
const KIND_BITS: u32 = 3;
const MISSING: u32 = u32::MAX;
const EXHAUSTED: u32 = MISSING - 1;
const GAME_OVER: u32 = MISSING - 2;

pub fn encode(key: &[u8], entry: &Entry) -> Vec<u8> {
    let mut bytes = Vec::from((entry.choices.len() as u16).to_le_bytes());
    for choice in &entry.choices {
        bytes.extend(choice.mv.point().map_or(PASS, |point| [point.column(), point.row()]));
        let [kind, low, high] = score_bytes(choice.score);
        let orientation = choice.orientation.map_or(0, |orientation| orientation.0 + 1);
        bytes.extend([kind | orientation << KIND_BITS, low, high, choice.depth]);
        bytes.extend(u32::to_le_bytes(match choice.child {
            Child::Missing => MISSING,
            Child::Exhausted => EXHAUSTED,
            Child::GameOver => GAME_OVER,
            Child::Expandable(cost) => cost.min(GAME_OVER - 1),
        }));
    }
    bytes.extend(match entry.unlisted {
        Unlisted::Unsearched => score_bytes(None),
        Unlisted::AtMost(bound) => score_bytes(Some(bound)),
        Unlisted::Nothing => [NOTHING, 0, 0],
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
    let unlisted = match bound {
        (NOTHING, _) => Unlisted::Nothing,
        bound => score(bound)?.map_or(Unlisted::Unsearched, Unlisted::AtMost),
    };
    // Version 1 kept the byte that ends the title of a comment from RenLib.
    let comment = str::from_utf8(comment).ok()?.replace('\u{8}', "\n");
    Some(Entry { choices, unlisted, comment })
}

fn choice(bytes: &[u8]) -> IResult<&[u8], Choice> {
    let mv = map_opt((u8, u8), |(column, row)| match [column, row] {
        PASS => Some(Move::Pass),
        _ => Point::new(column, row).map(Move::from),
    });
    let child = le_u32.map(|cost| match cost {
        MISSING => Child::Missing,
        EXHAUSTED => Child::Exhausted,
        GAME_OVER => Child::GameOver,
        cost => Child::Expandable(cost),
    });
    map_opt((mv, u8, le_i16, u8, child), |(mv, packed, value, depth, child)| {
        let score = score((packed % (1 << KIND_BITS), value))?;
        let orientation = (packed >> KIND_BITS).checked_sub(1).map(Orientation);
        Some(Choice { mv, score, depth, child, orientation })
    })
    .parse(bytes)
}

fn score_bytes(score: Option<Score>) -> [u8; 3] {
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
    (hash(key, body) as u32).to_le_bytes()
}

/// FNV-1a of the two columns of a row.
pub fn hash(first: &[u8], second: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(first);
    hasher.write(second);
    hasher.finish()
}

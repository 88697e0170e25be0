//! Edax's book format, version 4, in which players of Othello share their books.
//!
//! After a header, each position has the mover's discs and the other side's, counts of games, its
//! value with two bounds, the number of its links and its level. Then come a score and a square for
//! each link, which is a move to another position of the book, and for the leaf, the best of the rest.

use std::collections::BTreeSet;
use std::io::{self, BufRead};

use anyhow::{Context, ensure};

use crate::book::entry::{Choice, Entry, Unlisted, after, distinct_moves};
use crate::book::error::{BookError, Result};
use crate::book::storage::Store;
use crate::games::{Game, Variant};
use crate::position::{Key, Position, Symmetry, View};
use crate::types::{Colour, Grid, Move, Point, Score};

pub const MAGIC: &[u8] = b"XADEKOOB";
const VARIANT: Variant = Variant::usual(Game::Reversi);
const VERSION: [u8; 2] = [4, 6];
const SIZE: u8 = 8;
const PASS: u8 = 64;
const NO_MOVE: u8 = 65;
const NO_SCORE: i8 = -127;
/// The level at which Edax solves every position.
const HIGHEST_LEVEL: u8 = 60;
/// What it takes a midgame score to be off by, and a selective solve.
const ERRORS: [i16; 2] = [2, 1];

/// Whether Edax's search at this level is an exact solve.
fn is_exact(level: u8, empties: usize) -> bool {
    let most = match level {
        ..=18 => (2 * level).min(21),
        19..=24 => 24,
        25..=29 => 27,
        30..=35 => 30,
        36..HIGHEST_LEVEL => level - 6,
        _ => u8::MAX,
    };
    empties <= most.into()
}

fn take<const N: usize>(file: &mut impl BufRead) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => io::Error::other("it is cut short"),
        _ => error,
    })
}

/// Reads the whole of a book, only to find any damage.
pub fn check(file: impl BufRead) -> Result<()> {
    read(file, |_, _| Ok(())).map(drop)
}

/// Hands over each position in turn, since such books are large, and returns what it left out.
pub fn read(
    mut file: impl BufRead,
    mut add: impl FnMut(&Key, Entry) -> Result<()>,
) -> Result<BTreeSet<&'static str>> {
    let bad = |error: anyhow::Error| BookError::Import(format!("{error:#}"));
    let mut left_out = BTreeSet::new();
    for number in 1..=read_header(&mut file).map_err(bad)? {
        let found = read_position(&mut file, &mut left_out);
        let found = found.with_context(|| format!("position {number} is damaged")).map_err(bad)?;
        found.map_or(Ok(()), |(key, entry)| add(&key, entry))?;
    }
    if !file.fill_buf().map_err(|error| bad(error.into()))?.is_empty() {
        return Err(BookError::Import("it is damaged: it has more positions than it says".into()));
    }
    Ok(left_out)
}

/// Gives the number of positions.
fn read_header(file: &mut impl BufRead) -> anyhow::Result<u32> {
    ensure!(take::<8>(file)? == MAGIC, "it is not Edax's");
    let [version, _] = take(file)?;
    ensure!(version == VERSION[0], "it is of Edax {version}, and only version 4 is read");
    let _date_and_settings: [u8; 28] = take(file)?;
    Ok(u32::from_le_bytes(take(file)?))
}

/// `None` for the end of a game, which our books do not list.
fn read_position(
    file: &mut impl BufRead,
    left_out: &mut BTreeSet<&'static str>,
) -> anyhow::Result<Option<(Key, Entry)>> {
    let [own, other] = [take(file)?, take(file)?].map(u64::from_le_bytes);
    let results_of_games: [u8; 12] = take(file)?;
    left_out.extend((results_of_games != [0; 12]).then_some("counts of games"));
    let [_lines_and_values @ .., links, level] = take::<12>(file)?;
    ensure!(own & other == 0 && level <= HIGHEST_LEVEL, "it is no position");
    let mut grid = Grid::new(SIZE);
    for (point, square) in grid.points().zip(0..) {
        let has = |discs: u64, colour| (discs >> square & 1 == 1).then_some(colour);
        grid.set(point, has(own, Colour::Black).or(has(other, Colour::White)));
    }
    let position = Position::set_up(VARIANT, grid, Colour::Black);
    let view = View::of(&position);
    let empties = position.empties();
    let mut entry = Entry::default();
    for index in 0..=links {
        let [score, square] = take(file)?;
        let is_leaf = index == links;
        let discs = i32::from(score.cast_signed());
        let is_scored = score.cast_signed() != NO_SCORE;
        if is_leaf && (square == NO_MOVE || !is_scored) || position.outcome().is_some() {
            continue;
        }
        ensure!(square <= PASS && (discs.abs() <= 64 || !is_scored), "a move is out of range");
        let mv = if square == PASS { Move::Pass } else { point(square).into() };
        position.clone().play(Colour::Black, mv).with_context(|| format!("{mv} is illegal"))?;
        // A link's score is only as sure as the position after it, from which it is backed up.
        let (score, depth) = match is_leaf && is_exact(level, empties) {
            true => (Score::Exact(discs), empties),
            false => (Score::CentiDiscs(100 * discs), empties.min(level.into())),
        };
        let choice = Choice::new(view.to_book(mv), is_scored.then_some(score), depth as u32);
        let unlisted = if is_leaf { Unlisted::AtMost(score) } else { Unlisted::Unsearched };
        entry.merge(Entry { unlisted, ..Entry::of([choice]) });
    }
    if distinct_moves(&view.key.position()).into_iter().all(|mv| entry.lists(mv)) {
        entry.unlisted = Unlisted::Nothing;
    }
    Ok(position.outcome().is_none().then_some((view.key, entry)))
}

fn point(square: u8) -> Point {
    Point::from_index(square.into(), SIZE.into())
}

fn square(point: Point) -> u8 {
    point.index(SIZE.into()) as u8
}

/// Each position that has a score.
pub fn write(
    store: &(dyn Store + 'static),
    variant: Variant,
    left_out: &mut BTreeSet<&'static str>,
) -> Result<Vec<u8>> {
    if variant != VARIANT {
        return Err(BookError::Variant("Edax's books"));
    }
    let mut body = Vec::new();
    let mut count = 0_u32;
    let mut levels = 0;
    let mut fewest_empties = 60;
    for found in store.entries(VARIANT) {
        let position = as_edax_has_it(&found?.0.position());
        if let Some(level) = write_position(store, &position, &mut body, left_out)? {
            count += 1;
            levels += u64::from(level);
        }
        fewest_empties = fewest_empties.min(position.empties() as u32);
    }
    // Edax goes on at this level, and down to this many empty squares.
    let level = (levels / u64::from(count.max(1))) as u32;
    let settings = [level, fewest_empties, ERRORS[0] as u32, ERRORS[1] as u32, 0, count];
    let header = [MAGIC, &VERSION, &[0; 8], settings.map(u32::to_le_bytes).as_flattened()].concat();
    Ok([header, body].concat())
}

/// The mover's discs and the other side's.
fn discs(position: &Position, turn: impl Fn(Point) -> Point) -> [u64; 2] {
    [position.side(), !position.side()].map(|side| {
        let own = position.stones().filter(|&(_, colour)| colour == side);
        own.map(|(point, _)| 1 << square(turn(point))).sum()
    })
}

/// Edax turns a board so that those two numbers are least.
fn as_edax_has_it(position: &Position) -> Position {
    let mut grid = Grid::new(SIZE);
    if let Some(turn) =
        Symmetry::all(SIZE).min_by_key(|&turn| discs(position, |point| turn.point(point)))
    {
        position.stones().for_each(|(point, colour)| grid.set(turn.point(point), Some(colour)));
    }
    Position::set_up(VARIANT, grid, position.side())
}

/// Gives the position's level, or `None` if it has no score and was not written.
fn write_position(
    store: &(dyn Store + 'static),
    position: &Position,
    out: &mut Vec<u8>,
    left_out: &mut BTreeSet<&'static str>,
) -> Result<Option<u8>> {
    let whole = |choice: &Choice| Some(choice.score?.discs()?.round().clamp(-64.0, 64.0) as i8);
    let entry = store.look_up(position)?;
    left_out.extend((!entry.comment.is_empty()).then_some("comments"));
    left_out.extend(entry.choices.iter().filter_map(|choice| match choice.score {
        None => Some("moves that have no score"),
        Some(score) => (score.rank() % 100 != 0).then_some("fractions of a disc"),
    }));
    let Some((best, value)) = entry.choices.first().and_then(|it| Some((it, whole(it)?))) else {
        return Ok(None);
    };
    let mut links = Vec::new();
    let mut others = Vec::new();
    let pair = |choice: &Choice| {
        Some([whole(choice)?.cast_unsigned(), choice.mv.point().map_or(PASS, square)])
    };
    for choice in &entry.choices {
        let reply = store.get(&Key::of(&after(position, choice.mv)?))?.unwrap_or_default();
        match reply.choices.first().and_then(whole).and(pair(choice)) {
            Some(link) => links.push(link),
            None => others.push(choice),
        }
    }
    // An exact leaf says that no move but the links is better.
    let leaf = others.first().copied().filter(|leaf| leaf.score.is_some());
    let view = View::of(position);
    let is_leaf = |mv| leaf.is_some_and(|leaf| view.to_book(leaf.mv) == view.to_book(mv));
    if others.iter().any(|other| other.score.is_some() && !is_leaf(other.mv)) {
        left_out.insert("all but the best of a position's moves that leave the book");
    }
    let searched = leaf.unwrap_or(best);
    let is_proven = others.iter().chain([&searched]).all(|choice| choice.is_proven())
        && searched.score.is_some_and(|score| entry.unlisted.is_surely_below(score));
    let is_true = |level: &u8| is_exact(*level, position.empties()) == is_proven;
    let level = (0..=HIGHEST_LEVEL)
        .filter(is_true)
        .min_by_key(|it| it.abs_diff(searched.depth))
        .unwrap_or(0);
    let error =
        if entry.value(VARIANT.game()).is_some_and(Score::is_proven) { 0 } else { ERRORS[0] };
    out.extend(discs(position, |point| point).map(u64::to_le_bytes).as_flattened());
    out.extend([0; 16]);
    out.extend([0, -error, error].into_iter().flat_map(|by| (i16::from(value) + by).to_le_bytes()));
    out.extend([links.len() as u8, level]);
    out.extend(links.as_flattened());
    out.extend(leaf.and_then(pair).unwrap_or([NO_SCORE.cast_unsigned(), NO_MOVE]));
    Ok(Some(level))
}

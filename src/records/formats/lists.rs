//! A game a line: Reversi transcripts, gomoku pos strings, and boards as Edax and OBF have them.

use std::borrow::Cow;

use nom::bytes::complete::tag;
use nom::character::complete::{char, i32, space0};
use nom::combinator::{all_consuming, consumed, opt};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use crate::games::{Game, Variant};
use crate::records::builder::Builder;
use crate::records::error::{ReadError, Unfit};
use crate::records::hint::{FREESTYLE, Hint};
use crate::records::input::{self, Games, Input, VOTERS, Warning};
use crate::records::notation::{board, guess, movetext};
use crate::records::parts::Part;
use crate::records::record::Record;
use crate::types::{Move, Point};

/// No Reversi game has more moves, with its passes.
const MOST_LINES_OF_A_GAME: usize = 200;

pub fn recognises(input: &Input) -> bool {
    let is_part = |line: &str| {
        movetext::starts_as_moves(line) || board::starts_as_board(line) || board::Row::is_row(line)
    };
    input::is_mostly(input.glance(), is_part)
}

pub fn recognises_obf(input: &Input) -> bool {
    input::is_mostly(input.glance(), |line| board::starts_as_board(line) && line.contains(':'))
}

pub fn recognises_transcript(input: &Input) -> bool {
    let (text, hint) = (input.glance(), input.hint);
    // Content cannot always tell a transcript from a pos string, so the extension comes first.
    let by_moves = || {
        !input.has_extension("pos")
            && (input.has_extension("transcript")
                || guessed(text, hint).is_some()
                || joined(text, input).is_some())
    };
    recognises(input) && hint.game.map_or_else(by_moves, |game| game == Game::Reversi)
}

/// Whether a text, such as an argument, is one game and nothing else.
pub fn is_game(text: &str) -> bool {
    let is_board = || board::read(board::split(text).0, Hint::default()).is_ok();
    movetext::is_moves(text) || board::starts_as_board(text) && is_board()
}

/// Each game's first line number and its text. A game is a line, unless its board is in rows or
/// its move numbers go on in the next line.
fn entries(text: &str, hint: Hint) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let lines = input::numbered_lines(text);
    let mut lines = lines.filter(|(_, line)| !board::is_column_letters(line)).peekable();
    std::iter::from_fn(move || {
        let &(number, _) = lines.peek()?;
        let rows = board::join_rows(&mut lines, hint).map(Cow::Owned);
        let mut entry = rows.or_else(|| Some(lines.next()?.1.into()))?;
        while let Some((_, line)) = lines.next_if(|(_, line)| movetext::goes_on(line)) {
            entry.to_mut().extend(["\n", line]);
        }
        Some((number, entry))
    })
}

/// The Reversi board that the file's lists of moves look like.
fn guessed(text: &str, hint: Hint) -> Option<Variant> {
    let lists = Vec::from_iter(entries(text, hint).take(VOTERS).map(|(_, entry)| entry));
    guess::reversi(lists.iter().map(|list| &**list).filter(|l| !board::starts_as_board(l)), hint)
}

/// The whole text as one game of Reversi, if it is one and its lines are not each a game.
fn joined(text: &str, input: &Input) -> Option<Builder> {
    let lines = Vec::from_iter(entries(text, input.hint).take(MOST_LINES_OF_A_GAME + 1));
    let (variant, hint) = (input.hint.variant(Game::Reversi).ok()?, input.hint);
    let stands_alone = |(_, line): &(_, Cow<str>)| replay(line, variant, hint).is_ok();
    if !(2..=MOST_LINES_OF_A_GAME).contains(&lines.len()) || lines.iter().all(stands_alone) {
        return None;
    }
    let whole = Vec::from_iter(lines.iter().map(|(_, line)| &**line)).join("\n");
    let mut game = replay(&whole, variant, hint).ok()?;
    game.record.line = Some(lines[0].0);
    Some(game)
}

pub fn read_reversi(input: &Input) -> Games<'_> {
    let (text, hint) = (input.text(), input.hint);
    match joined(text, input) {
        Some(game) => Box::new(std::iter::once(Ok(game.finish(input)))),
        None => read(input, guessed(text, hint).map_or(hint.variant(Game::Reversi), Ok)),
    }
}

pub fn read_pos(input: &Input) -> Games<'_> {
    let game = input.hint.game.filter(|game| !game.profile().keeps_turns);
    read(input, input.hint.variant(game.unwrap_or(FREESTYLE)))
}

fn read(input: &Input, variant: Result<Variant, ReadError>) -> Games<'_> {
    let (text, hint) = (input.text(), input.hint);
    let has_one_move = |list: &str| movetext::is_moves(list) && movetext::points(list).count() == 1;
    warn_of_one_move_games(input, entries(text, hint).map(|(_, list)| has_one_move(&list)));
    Box::new(entries(text, hint).map(move |(line, entry)| {
        let game = variant.clone().and_then(|variant| replay(&entry, variant, hint));
        let mut record = game.map_err(|error| error.on_line(line))?.finish(input);
        record.line = Some(line);
        Ok(record)
    }))
}

/// Nothing tells one game with a move a line from a list of openings of one move.
pub fn warn_of_one_move_games(input: &Input, mut has_one_move: impl Iterator<Item = bool>) {
    let count = has_one_move.try_fold(0, |count, has_one| has_one.then_some(count + 1));
    if let Some(count @ 2..) = count {
        let words = format_args!(
            "{count} games of one move each were read; if they are one game, put them on one line"
        );
        input.warn(Warning::OneMoveGames, words);
    }
}

/// Moves from the usual start; or a board and then moves, or OBF's scores.
pub fn replay(text: &str, variant: Variant, hint: Hint) -> Result<Builder, ReadError> {
    let (mut game, rest) = if board::starts_as_board(text) {
        let (board, rest) = board::split(text);
        (board::read(board, hint)?, rest)
    } else {
        (Builder::assuming(variant), text)
    };
    let items = rest.split(['%', '#']).next().unwrap_or_default().trim_start().strip_prefix(';');
    match items.filter(|items| items.contains(':') && !items.contains('{')) {
        Some(items) => game.record.claims = claims(&game, items)?,
        None => movetext::replay(&mut game, rest)?,
    }
    Ok(game)
}

/// `A2:+38; B1:-4;`
fn claims(game: &Builder, items: &str) -> Result<Vec<(Move, i32)>, ReadError> {
    let (mut position, mut claims) = (game.position().clone(), Vec::new());
    for (number, text) in (1..).zip(items.split(';').map(str::trim)).filter(|it| !it.1.is_empty()) {
        let Ok((_, ((name, Some(mv)), score))) = claim(text) else {
            let cause = format!("item {number} is not a move and its score, such as A2:+38");
            return Err(ReadError::new(cause));
        };
        // `--:-127` is a filler.
        if name != "--" {
            let illegal = |_| ReadError::new(format!("{mv} is scored, but is not a legal move"));
            position.play(position.side(), mv).map_err(illegal)?;
            position.undo();
            claims.push((mv, score));
        }
    }
    Ok(claims)
}

/// A move with its spelling.
type Spelt<'a> = (&'a str, Option<Move>);

fn claim(text: &str) -> IResult<&str, (Spelt<'_>, i32)> {
    let (mv, score) = (consumed(movetext::named_move), (i32, opt(tag(".00"))).map(|it| it.0));
    all_consuming(separated_pair(mv, (space0, char(':'), space0), score)).parse(text)
}

fn reversi(record: &Record) -> Result<(), Unfit> {
    let variant = record.position().variant();
    if variant.game() == Game::Reversi { Ok(()) } else { Err(Unfit::Variant(variant)) }
}

/// The moves without passes, after the board if that is not the usual one or there are none.
pub fn write_transcript(record: &Record) -> Result<Vec<u8>, Unfit> {
    reversi(record)?;
    let moves = movetext::spell(record.position().moves().iter().filter_map(|(_, mv)| mv.point()));
    if record.has_usual_start() && !moves.is_empty() {
        return Ok((moves + "\n").into());
    }
    let line = format!("{} {moves}", board::spell(&record.position().start()));
    Ok((line.trim_end().to_owned() + "\n").into())
}

pub fn transcript_keeps(record: &Record, part: Part) -> bool {
    part == Part::Size && !record.has_usual_start()
}

/// The last position, with a problem's scores.
pub fn write_obf(record: &Record) -> Result<Vec<u8>, Unfit> {
    reversi(record)?;
    let name = |mv: Move| mv.point().map_or("PA".to_owned(), |point| point.to_string());
    let items = record.claims.iter().map(|&(mv, score)| format!(" {}:{score:+};", name(mv)));
    Ok(format!("{};{}\n", board::spell(record.position()), String::from_iter(items)).into())
}

/// A position is what was asked for, so the moves to it are no loss.
pub fn obf_keeps(_: &Record, part: Part) -> bool {
    matches!(part, Part::MovesBeforeSetUp | Part::Claims | Part::Size)
}

pub fn write_pos(record: &Record) -> Result<Vec<u8>, Unfit> {
    let variant = record.position().variant();
    if variant.game().profile().keeps_turns {
        return Err(Unfit::Variant(variant));
    }
    Ok((movetext::spell(some_points(record)?) + "\n").into())
}

/// The points for a format that has only five in a row, with the sides placing stones in turn.
pub fn gomoku_points(record: &Record) -> Result<Vec<Point>, Unfit> {
    let variant = record.position().variant();
    variant.game().rule().ok_or(Unfit::Variant(variant))?;
    record.plain_points().ok_or(Unfit::Irregular)
}

/// The points for a format that is recognised by its moves alone.
pub fn some_points(record: &Record) -> Result<Vec<Point>, Unfit> {
    let points = record.plain_points().ok_or(Unfit::Irregular)?;
    if points.is_empty() { Err(Unfit::NoMoves) } else { Ok(points) }
}

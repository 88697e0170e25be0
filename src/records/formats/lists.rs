//! A game a line: Reversi transcripts, gomoku pos strings, and boards as Edax and OBF have them.

use std::borrow::Cow;

use nom::bytes::complete::tag;
use nom::character::complete::{char, i32, space0};
use nom::combinator::{all_consuming, consumed, opt};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use crate::games::{Game, Variant};
use crate::records::builder::{Builder, Games};
use crate::records::error::{ReadError, Unwritable};
use crate::records::hint::{FREESTYLE, Hint};
use crate::records::main_line::{MainLine, Scanned, Scans};
use crate::records::notation::movetext::{self, Token};
use crate::records::notation::{board, guess};
use crate::records::parts::Part;
use crate::records::raw_file::{self, Input, Output, VOTERS, Warning};
use crate::records::record::Record;
use crate::types::{Colour, Columns, Move, Point};

/// No Reversi game has more moves, with its passes.
const MOST_LINES_OF_A_GAME: usize = 200;

pub fn recognises(input: &Input) -> bool {
    let is_part = |line: &str| {
        movetext::starts_as_moves(line) || board::starts_as_board(line) || board::Row::is_row(line)
    };
    raw_file::is_mostly(input.preview(), is_part)
}

pub fn recognises_obf(input: &Input) -> bool {
    raw_file::is_mostly(input.preview(), |line| board::starts_as_board(line) && line.contains(':'))
}

pub fn recognises_transcript(input: &Input) -> bool {
    let text = input.preview();
    let hint = input.hint;
    // Content cannot always tell a transcript from a pos string, so the extension comes first.
    let by_moves = || {
        !input.has_extension("pos")
            && (input.has_extension("transcript")
                || guessed(text, hint).is_some()
                || joined(text, hint).is_some())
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
    let lines = raw_file::numbered_lines(text);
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
fn joined(text: &str, hint: Hint) -> Option<Builder> {
    let lines = Vec::from_iter(entries(text, hint).take(MOST_LINES_OF_A_GAME + 1));
    let variant = hint.variant(Game::Reversi).ok()?;
    let stands_alone =
        |(_, line): &(_, Cow<str>)| replay(line, Builder::assuming(variant), hint).is_ok();
    if !(2..=MOST_LINES_OF_A_GAME).contains(&lines.len()) || lines.iter().all(stands_alone) {
        return None;
    }
    let whole = Vec::from_iter(lines.iter().map(|(_, line)| &**line)).join("\n");
    on_line(replay(&whole, Builder::assuming(variant), hint), lines[0].0).ok()
}

/// What is made of one entry of a file, given the number of its first line.
type ReadEntry<T> = fn(&str, usize, Variant, Hint) -> Result<T, ReadError>;
type Each<'a, T> = Box<dyn Iterator<Item = Result<T, ReadError>> + 'a>;

pub fn read_reversi(input: &Input) -> Games<'_> {
    each_reversi(input, read_entry)
}

pub fn scan_reversi(input: &Input) -> Scans<'_> {
    each_reversi(input, scan_entry)
}

pub fn read_pos(input: &Input) -> Games<'_> {
    each(input, pos_variant(input.hint), read_entry)
}

pub fn scan_pos(input: &Input) -> Scans<'_> {
    each(input, pos_variant(input.hint), scan_entry)
}

fn pos_variant(hint: Hint) -> Result<Variant, ReadError> {
    hint.variant(hint.game.filter(|game| !game.profile().keeps_turns).unwrap_or(FREESTYLE))
}

fn each_reversi<T: From<Builder> + 'static>(input: &Input, read: ReadEntry<T>) -> Each<'_, T> {
    let text = input.text();
    let hint = input.hint;
    match joined(text, hint) {
        Some(game) => Box::new(std::iter::once(Ok(game.into()))),
        None => each(input, guessed(text, hint).map_or(hint.variant(Game::Reversi), Ok), read),
    }
}

fn each<T: 'static>(
    input: &Input,
    variant: Result<Variant, ReadError>,
    read: ReadEntry<T>,
) -> Each<'_, T> {
    let text = input.text();
    let hint = input.hint;
    let has_one_move = |list: &str| movetext::is_moves(list) && movetext::points(list).count() == 1;
    warn_of_one_move_games(input, entries(text, hint).map(|(_, list)| has_one_move(&list)));
    Box::new(entries(text, hint).map(move |(line, entry)| {
        read(&entry, line, variant.clone().map_err(|error| error.on_line(line))?, hint)
    }))
}

fn read_entry(text: &str, line: usize, variant: Variant, hint: Hint) -> Result<Builder, ReadError> {
    on_line(replay(text, Builder::assuming(variant), hint), line)
}

fn scan_entry(text: &str, line: usize, variant: Variant, hint: Hint) -> Result<Scanned, ReadError> {
    let points = bare_points(text).filter(|_| hint.columns == Columns::WithI);
    match points.and_then(|points| MainLine::bare(variant, &points, None, true)) {
        Some(game) => Ok(Scanned::Bare(MainLine { line: Some(line), ..game })),
        None => read_entry(text, line, variant, hint).map(Scanned::from),
    }
}

/// The points of a line such as `f5d6c3`, if it has nothing else but spaces.
fn bare_points(line: &str) -> Option<Vec<Point>> {
    let mut points = Vec::with_capacity(line.len() / 2);
    let mut rest = line.as_bytes();
    while let [letter, tail @ ..] = rest.trim_ascii_start() {
        let (row, tail) = match *tail {
            [tens @ b'1'..=b'9', units @ b'0'..=b'9', ref tail @ ..] => {
                (10 * (tens - b'0') + (units - b'0'), tail)
            }
            [units @ b'1'..=b'9', ref tail @ ..] => (units - b'0', tail),
            _ => return None,
        };
        points.push(Point::new(letter.to_ascii_lowercase().checked_sub(b'a')?, row - 1)?);
        rest = tail;
    }
    Some(points)
}

/// The game or the error, with the number of the line that it is on.
pub fn on_line(game: Result<Builder, ReadError>, line: usize) -> Result<Builder, ReadError> {
    let mut game = game.map_err(|error| error.on_line(line))?;
    game.record.line = Some(line);
    Ok(game)
}

/// A game with a move a line looks the same as a list of openings of one move.
pub fn warn_of_one_move_games(input: &Input, mut has_one_move: impl Iterator<Item = bool>) {
    let count = has_one_move.try_fold(0, |count, has_one| has_one.then_some(count + 1));
    if let Some(count @ 2..) = count {
        let words = format_args!(
            "{count} games of one move each were read; if they are one game, put them on one line"
        );
        input.warn(Warning::OneMoveGames, words);
    }
}

/// Moves from `start`, perhaps with a name; or a board and then moves or a problem's scores.
pub fn replay(text: &str, start: Builder, hint: Hint) -> Result<Builder, ReadError> {
    let (mut game, rest) = if board::starts_as_board(text) {
        let (board, rest) = board::split(text);
        (board::read(board, hint)?, rest)
    } else {
        (start, text)
    };
    let items = rest.split(['%', '#']).next().unwrap_or_default().trim_start().strip_prefix(';');
    if let Some(items) = items.filter(|items| items.contains(':') && !items.contains('{')) {
        game.record.claims = claims(&game, items)?;
    } else if let Some((best, lead)) = flippy_answer(rest, &game).filter(|_| rest != text) {
        let words =
            format!("{best} is best, and Black leads by {lead:+}, not counting empty squares.");
        game.record.remark(&words);
        let is_black = game.position().side() == Colour::Black;
        let lead = if is_black { lead } else { lead.saturating_neg() };
        game.record.claim_without_empties = Some((best, lead));
    } else {
        let (moves, name) = split_name(rest);
        movetext::replay_with(&mut game, moves, hint.columns)?;
        game.edit_note(|last| last.remark(name));
    }
    Ok(game)
}

/// Flippy's `5 -2` after a board: the best square, from 0 for A1, and Black's lead.
fn flippy_answer(text: &str, game: &Builder) -> Option<(Move, i32)> {
    let (square, lead) = text.trim().split_once(char::is_whitespace)?;
    let square: i64 = square.parse().ok()?;
    let lead: i32 = lead.trim().parse().ok()?;
    let variant = game.position().variant();
    let size = i64::from(variant.size());
    let best = variant.point_at(square % size, square / size)?;
    Some((best.into(), lead))
}

/// Parts one line into its moves and the name or the signed score after them, if it has one.
fn split_name(line: &str) -> (&str, &str) {
    let opens_name = |word: &str| {
        let score = word.replace(',', ".").parse::<f64>();
        let is_score = score.is_ok_and(|score| score == 0.0 || word.starts_with(['+', '-']));
        let letters = word.chars().filter(|c| c.is_alphabetic());
        let is_word = letters.clone().count() > 2 || letters.clone().any(|c| !c.is_ascii());
        let is_pass = || movetext::tokens(word).all(|(_, token)| matches!(token, Token::Move(_)));
        is_score || is_word && !word.contains(char::is_numeric) && !is_pass()
    };
    let mut words = line.split_inclusive(char::is_whitespace);
    let length = words.by_ref().take_while(|word| !opens_name(word.trim_end())).map(str::len).sum();
    let (moves, name) = line.split_at(length);
    let is_set_off = moves.ends_with("  ") || moves.ends_with('\t');
    let moves = moves.trim_end().trim_end_matches(['=', ':', '|']);
    let moves = moves.strip_suffix(" -").unwrap_or(moves);
    // A slip among the moves must not pass for a name, nor must a sentence that starts with A1.
    let is_named = !name.is_empty()
        && !line.contains(['\n', '{', '#'])
        && movetext::is_moves(moves)
        && !words.any(movetext::starts_as_moves)
        && (movetext::points(moves).count() > 1 || is_set_off);
    if is_named { (moves, name.trim()) } else { (line, "") }
}

/// `A2:+38; B1:-4;`
fn claims(game: &Builder, items: &str) -> Result<Vec<(Move, i32)>, ReadError> {
    let mut position = game.position().clone();
    let mut claims = Vec::new();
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

/// A move's text, the move, and its score.
type Claim<'a> = ((&'a str, Option<Move>), i32);

fn claim(text: &str) -> IResult<&str, Claim<'_>> {
    let mv = consumed(movetext::named_move);
    let score = (i32, opt(tag(".00"))).map(|it| it.0);
    all_consuming(separated_pair(mv, (space0, char(':'), space0), score)).parse(text)
}

pub fn only_reversi(record: &Record) -> Result<(), Unwritable> {
    let variant = record.position().variant();
    if variant.game() == Game::Reversi { Ok(()) } else { Err(Unwritable::Variant(variant)) }
}

/// The moves without passes, after the board if that is not the usual one or there are none.
pub fn write_transcript(record: &Record, _: &Output) -> Result<String, Unwritable> {
    only_reversi(record)?;
    let moves = movetext::write(record.position().moves().iter().filter_map(|(_, mv)| mv.point()));
    if record.has_usual_start() && !moves.is_empty() {
        return Ok(moves + "\n");
    }
    let line = format!("{} {moves}", board::write(&record.position().start()));
    Ok(line.trim_end().to_owned() + "\n")
}

pub fn transcript_keeps(record: &Record, part: Part) -> bool {
    part == Part::Size && !record.has_usual_start()
}

/// The last position, with a problem's scores.
pub fn write_obf(record: &Record, _: &Output) -> Result<String, Unwritable> {
    only_reversi(record)?;
    let name = |mv: Move| mv.point().map_or("PA".to_owned(), |point| point.to_string());
    let items = record.claims.iter().map(|&(mv, score)| format!(" {}:{score:+};", name(mv)));
    Ok(format!("{};{}\n", board::write(record.position()), String::from_iter(items)))
}

/// A position is what was asked for, so the moves to it are no loss.
pub fn obf_keeps(_: &Record, part: Part) -> bool {
    matches!(part, Part::MovesBeforeSetUp | Part::Claims | Part::Size)
}

pub fn write_pos(record: &Record, _: &Output) -> Result<String, Unwritable> {
    let variant = record.position().variant();
    if variant.game().profile().keeps_turns {
        return Err(Unwritable::Variant(variant));
    }
    Ok(movetext::write(some_points(record)?) + "\n")
}

/// The points for a format that has only five in a row, with the sides placing stones in turn.
pub fn gomoku_points(record: &Record) -> Result<Vec<Point>, Unwritable> {
    let variant = record.position().variant();
    variant.game().rule().ok_or(Unwritable::Variant(variant))?;
    record.plain_points().ok_or(Unwritable::Irregular)
}

/// The points for a format that is recognised by its moves alone.
pub fn some_points(record: &Record) -> Result<Vec<Point>, Unwritable> {
    let points = record.plain_points().ok_or(Unwritable::Irregular)?;
    if points.is_empty() { Err(Unwritable::NoMoves) } else { Ok(points) }
}

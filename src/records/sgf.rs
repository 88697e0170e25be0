//! SGF: Reversi as Quarry, Edax and GoGui write it, and gomoku.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::satisfy;
use nom::combinator::{all_consuming, eof, value};
use nom::{IResult, Parser};

use super::error::{ReadError, excerpt};
use super::record::{Ending, FREESTYLE, Hint, Note, Record, Verdict, sized};
use super::tree::{self, Escapes, MainLine, Name};
use super::{lists, text};
use crate::engine::Position;
use crate::games::{Game, Rule, Variant};
use crate::types::{Colour, Grid, Move, Outcome, Point};

/// SGF's board when it names neither game nor size.
const GO_SIZE: usize = 19;
const MOVES_PER_LINE: usize = 10;

pub(super) fn games(text: &str, hint: Hint) -> impl Iterator<Item = Result<Record, ReadError>> {
    tree::games(text, Escapes::Yes).map(move |line| read(&line?, hint))
}

fn read(line: &MainLine, hint: Hint) -> Result<Record, ReadError> {
    let size = line.get(b"SZ").map(size).transpose()?;
    let rule = line.get(b"RU").and_then(rule);
    let reading = |game: Game, assumed: bool, size: Option<usize>| {
        let variant = size.map_or(Ok(Variant::usual(game)), |size| sized(game, size))?;
        Ok(Reading { line, variant, assumed, mirrored: false })
    };
    let hinted_size = |game| hint.size_of(game).filter(|&size| Variant::new(game, size).is_ok());
    match line.get(b"GM") {
        Some("2") => {
            let straight = reading(Game::Reversi, false, size)?;
            straight.replay().or_else(|error| match error.move_number() {
                Some(1) => Reading { mirrored: true, ..straight }.replay().or(Err(error)),
                _ => Err(error),
            })
        }
        Some("4") => {
            let by_size = (size == Some(3)).then_some(Game::TicTacToe);
            let game = rule.or(by_size).or(hint.gomoku()).unwrap_or(FREESTYLE);
            reading(game, rule.and(size).is_none(), size.or(hinted_size(game)))?.replay()
        }
        Some("1") if hint.game.is_none() => {
            Err(ReadError::invalid("GM[1] is Go; if it is another game, name that game"))
        }
        // GoGui names no game.
        None | Some("1") => {
            let size = size.or(hint.size).unwrap_or(GO_SIZE);
            let fits = |&game: &Game| Variant::new(game, size).is_ok();
            let given = rule.filter(fits).or(hint.game.filter(fits));
            let is_reversi = given.map_or(fits(&Game::Reversi), |game| game == Game::Reversi);
            if is_reversi {
                let straight = reading(Game::Reversi, true, Some(size))?;
                let tries = [true, false].map(|mirrored| Reading { mirrored, ..straight }.replay());
                let opens = |read: &Result<_, ReadError>| {
                    read.as_ref().err().and_then(ReadError::move_number) != Some(1)
                };
                if let Some(read) = tries.into_iter().find(opens) {
                    return read;
                }
            }
            let other = if size == 3 { Game::TicTacToe } else { FREESTYLE };
            reading(given.unwrap_or(other), true, Some(size))?.replay()
        }
        Some(other) => Err(ReadError::Invalid(format!(
            "GM[{}] is neither Reversi (2) nor gomoku (4)",
            excerpt(other)
        ))),
    }
}

/// `15` or `15:15`.
fn size(text: &str) -> Result<usize, ReadError> {
    let (width, height) = text.split_once(':').unwrap_or((text, text));
    let size = width.parse().ok().filter(|_| width == height);
    size.ok_or_else(|| ReadError::Invalid(format!("SZ[{}] is no square board", excerpt(text))))
}

/// One of our names, a Gomocup rule number, or a renju opening rule.
fn rule(text: &str) -> Option<Game> {
    match (text.to_ascii_lowercase().as_str(), text.parse()) {
        (_, Ok(number)) => Rule::numbered(number).map(Game::Gomoku),
        ("rif" | "yamaguchi" | "soosyrv" | "soosyrv-8" | "taraguchi-10", _) => {
            Some(Game::Gomoku(Rule::Renju))
        }
        (name, _) => name.parse().ok().filter(|&game| game != Game::Reversi),
    }
}

/// One way to understand a game's points.
#[derive(Clone, Copy)]
struct Reading<'a> {
    line: &'a MainLine<'a>,
    variant: Variant,
    assumed: bool,
    /// GoGui draws Reversi with row 1 at the bottom, and saves it so.
    mirrored: bool,
}

impl Reading<'_> {
    fn replay(self) -> Result<Record, ReadError> {
        let mut record = Record::from(self.start()?);
        record.assumed = self.assumed;
        for (name, value) in &self.line.0 {
            let simple = || text::one_line(&unescape(value));
            match name {
                b"B " | b"W " => {
                    let colour = if name == b"B " { Colour::Black } else { Colour::White };
                    let mv = self.mv(value).ok_or_else(|| record.unreadable(value))?;
                    record.read_move(Some(colour), mv, value, Note::default())?;
                }
                b"AB" | b"AW" | b"AE" if !record.position().moves().is_empty() => {
                    let number = record.position().moves().len() + 1;
                    let cause = format!("move {number}: stones are set up in mid-game");
                    return Err(ReadError::Invalid(cause));
                }
                b"C " => match record.notes_mut().last_mut() {
                    Some(note) => append(&mut note.comment, value),
                    None => append(&mut record.comment, value),
                },
                b"BM" => {
                    record.notes_mut().last_mut().into_iter().for_each(|note| note.is_bad = true)
                }
                b"PB" => record.players[0] = simple(),
                b"PW" => record.players[1] = simple(),
                b"EV" => record.event = simple(),
                b"DT" => record.date = simple(),
                b"RE" => record.stated = verdict(&simple(), self.variant.game()),
                _ => {}
            }
        }
        Ok(record)
    }

    /// The usual start, unless the file sets up a board of its own.
    fn start(self) -> Result<Position, ReadError> {
        let head = self.line.head();
        let mut grid = None;
        for (name, value) in head {
            let stone = match name {
                b"AB" => Some(Colour::Black),
                b"AW" => Some(Colour::White),
                b"AE" => None,
                _ => continue,
            };
            let grid = grid.get_or_insert_with(|| Grid::new(self.variant.size()));
            let points = self.rectangle(value).ok_or_else(|| {
                ReadError::Invalid(format!("cannot set up a stone on {:?}", excerpt(value)))
            })?;
            points.into_iter().for_each(|point| grid.set(point, stone));
        }
        let is_white = |name: &Name| name == b"W ";
        let side = match head.iter().rfind(|(name, _)| name == b"PL") {
            Some((_, side)) => side.trim().starts_with(['W', 'w', '2']),
            None => grid.is_some() && self.line.0.get(head.len()).is_some_and(|mv| is_white(&mv.0)),
        };
        let grid = grid.unwrap_or_else(|| Position::new(self.variant).grid().clone());
        Ok(Position::set_up(self.variant, grid, if side { Colour::White } else { Colour::Black }))
    }

    /// The points of `cd`, of `aa:cc`, or of an empty value.
    fn rectangle(self, text: &str) -> Option<Vec<Point>> {
        if text.trim().is_empty() {
            return Some(Vec::new());
        }
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let on_board = |point: &Point| point.column().max(point.row()) < self.variant.size();
        let corner = |text| self.mv(text)??.point().filter(on_board);
        let (from, to) = (corner(from)?, corner(to)?);
        let span = |a: u8, b: u8| a.min(b)..=a.max(b);
        let row = |row| span(from.column(), to.column()).filter_map(move |x| Point::new(x, row));
        Some(span(from.row(), to.row()).flat_map(row).collect())
    }

    /// `None` if the text is no move, and `Some(None)` if it is off the board.
    fn mv(self, text: &str) -> Option<Option<Move>> {
        let (size, is_reversi) = (self.variant.size(), self.variant.game() == Game::Reversi);
        let pair = (letter, letter).map(|(x, y)| match (x, y) {
            // `tt`, and Edax's `PA`.
            (19, 19) if size <= 19 => Some(Move::Pass),
            (15, 0) if is_reversi => Some(Move::Pass),
            _ => {
                let y = if self.mirrored { i64::from(size) - 1 - y } else { y };
                self.variant.point_at(x, y).map(Move::from)
            }
        });
        let pass = value(Some(Move::Pass), alt((eof, tag_no_case("pass"))));
        let read = all_consuming(alt((pass, pair, lists::named_move))).parse(text.trim());
        read.ok().map(|(_, mv)| mv)
    }
}

fn letter(input: &str) -> IResult<&str, i64> {
    let number = |letter: char| i64::from(letter.to_ascii_lowercase() as u8 - b'a');
    satisfy(|c| c.is_ascii_alphabetic()).map(number).parse(input)
}

/// The value of `RE`.
pub fn verdict(text: &str, game: Game) -> Option<Verdict> {
    let text = text.to_ascii_uppercase();
    let (winner, how) = match text.split_once('+') {
        Some(("B", how)) => (Colour::Black, how),
        Some(("W", how)) => (Colour::White, how),
        _ => return matches!(&*text, "0" | "DRAW" | "JIGO").then(|| Outcome::Draw.into()),
    };
    let ending = match how.chars().next() {
        Some('R') => Ending::Resignation,
        Some('T') => Ending::Time,
        Some('F') => Ending::Forfeit,
        _ => Ending::Score,
    };
    let margin = how.parse().ok().filter(|_| game == Game::Reversi);
    Some(Verdict { outcome: Outcome::Win { winner, margin }, ending })
}

fn append(comment: &mut String, value: &str) {
    if !comment.is_empty() {
        comment.push('\n');
    }
    comment.push_str(&unescape(value));
}

fn unescape(value: &str) -> String {
    let (mut chars, mut text) = (value.chars(), String::new());
    while let Some(c) = chars.next() {
        // An escaped line break only wraps the file.
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text
}

/// `NAME[text]`, or nothing for no text.
fn property(name: &str, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    // With `[` escaped as well, no text can pass for the start of a game.
    let text = text.replace('\\', "\\\\").replace(']', "\\]").replace('[', "\\[");
    format!("{name}[{text}]")
}

/// A game in Quarry's dialect, with no blank line unless a comment has one.
pub fn write(record: &Record) -> String {
    let variant = record.position().variant();
    let spell = |point| {
        let (x, y) = variant.place_of(point);
        format!("[{}{}]", char::from(b'a' + x), char::from(b'a' + y))
    };
    let is_reversi = variant.game() == Game::Reversi;
    let (number, rule) = if is_reversi { (2, "") } else { (4, variant.game().name()) };
    let (size, version) = (variant.size(), env!("CARGO_PKG_VERSION"));
    let mut out = format!("(;GM[{number}]FF[4]CA[UTF-8]AP[flipfive:{version}]SZ[{size}]");
    let [black, white] = &record.players;
    let result = record.result().map(|result| result.to_string()).unwrap_or_default();
    let (event, date) = (&*record.event, &*record.date);
    let texts = [("RU", rule), ("PB", black), ("PW", white), ("EV", event), ("DT", date)];
    for (name, text) in texts.into_iter().chain([("RE", &*result)]) {
        out += &property(name, &text::one_line(text));
    }
    if !record.has_usual_start() {
        let start = record.position().start();
        for colour in Colour::BOTH {
            let stones = start.grid().stones().filter(|&(_, stone)| stone == colour);
            let points: String = stones.map(|(point, _)| spell(point)).collect();
            if !points.is_empty() {
                out += &format!("A{}{points}", colour.initial());
            }
        }
        if is_reversi && start.grid().stones().next().is_none() {
            out += "AE[aa]";
        }
        out += &format!("PL[{}]", start.side().initial());
    }
    out += &property("C", &record.comment);
    // Quarry refuses passes, so Reversi has one only where a reader could not infer it.
    let last = record.position().moves().len();
    let is_over = record.position().outcome().is_some();
    let written = record.turns().zip(1..).filter(|&((_, mv, note), number)| {
        !is_reversi || mv != Move::Pass || !note.comment.is_empty() || number == last && !is_over
    });
    for (index, ((colour, mv, note), _)) in written.enumerate() {
        if index % MOVES_PER_LINE == 0 || !note.comment.is_empty() {
            out.push('\n');
        }
        let point = mv.point().map_or("[]".to_owned(), spell);
        let bad = if note.is_bad { "BM[1]" } else { "" };
        out += &format!(";{}{point}{bad}{}", colour.initial(), property("C", &note.comment));
    }
    out + ")\n"
}

//! Moves by name, as in `f5d6c3` or in PGN: `1. f5 d6 {a comment} (1... f6) 0-1`.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case, take_till, take_while1};
use nom::character::complete::{char, digit1, satisfy, space0};
use nom::combinator::{consumed, opt, peek, recognize, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::records::builder::{Builder, MAX_DEPTH, MAX_NODES};
use crate::records::error::{ReadError, excerpt};
use crate::records::note::{Note, Quality};
use crate::records::tree::{NodeId, Tree};
use crate::records::verdict::Verdict;
use crate::types::{Colour, Columns, Move, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// `None` for a point that no board has.
    Move(Option<Move>),
    /// PlayOK's `white` or `black`.
    Choice(Colour),
    Comment,
    Quality(Option<Quality>),
    Result,
    Open,
    Close,
    /// The rest of a text that cannot be read.
    Junk,
}

/// The ASCII character for a full-width one, as Japanese and Chinese keyboards type them.
pub fn narrow(c: char) -> char {
    if matches!(c, '！'..='～') { char::from((u32::from(c) - 0xFEE0) as u8) } else { c }
}

fn letter(input: &str) -> IResult<&str, char> {
    satisfy(|c| narrow(c).is_ascii_alphabetic()).map(narrow).parse(input)
}

fn digits(input: &str) -> IResult<&str, &str> {
    take_while1(|c| narrow(c).is_ascii_digit()).parse(input)
}

/// `f5`, `J10` or a pass; `None` for a point that no board has.
pub fn named_move(input: &str) -> IResult<&str, Option<Move>> {
    let point = (letter, digits).map(|(letter, row)| {
        let add = |sum: u8, c| sum.checked_mul(10)?.checked_add(narrow(c) as u8 - b'0');
        Some(Columns::WithI.point(letter, row.chars().try_fold(0, add)?)?.into())
    });
    let pass = alt(["pass", "pa", "ps", "--"].map(tag_no_case));
    alt((point, value(Some(Move::Pass), pass))).parse(input)
}

fn token(input: &str) -> IResult<&str, Token> {
    let points = || recognize((digit1, opt(alt((tag("/2"), tag(".5"))))));
    let glyph = alt((is_a("!?"), recognize((char('$'), digit1))));
    alt((
        named_move.map(Token::Move),
        value(Token::Choice(Colour::Black), tag_no_case("black")),
        value(Token::Choice(Colour::White), tag_no_case("white")),
        value(Token::Comment, delimited(char('{'), take_till(|c| c == '}'), char('}'))),
        glyph.map(|glyph| Token::Quality(quality(glyph))),
        value(Token::Result, (points(), char('-'), points())),
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
    ))
    .parse(input)
}

/// The marks of a move's quality, in the order of PGN's `$1` to `$6`.
pub const GLYPHS: [(&str, Quality); 6] = [
    ("!", Quality::Good),
    ("?", Quality::Bad),
    ("!!", Quality::VeryGood),
    ("??", Quality::VeryBad),
    ("!?", Quality::Interesting),
    ("?!", Quality::Doubtful),
];

fn quality(text: &str) -> Option<Quality> {
    let is_meant = |&(n, (glyph, _)): &(u8, (&str, _))| text == glyph || text == format!("${n}");
    (1..).zip(GLYPHS).find(is_meant).map(|(_, (_, quality))| quality)
}

/// Skips what may stand between tokens: spaces, commas, quotes, move numbers and line comments.
fn skip_filler(input: &str) -> &str {
    let gap = recognize(satisfy(|c| c.is_whitespace() || ",;\"*_、。→".contains(narrow(c))));
    let hyphen = recognize((satisfy(|c| "-–".contains(narrow(c))), space0, peek(letter)));
    let number = recognize((satisfy(|c| matches!(narrow(c), '1'..='9')), opt(digits), is_a(".．")));
    let comment = preceded(is_a("#%"), take_till(|c| c == '\n'));
    let read: IResult<_, _> =
        many0_count(alt((gap, tag("->"), hyphen, number, comment))).parse(input);
    read.map_or(input, |(rest, _)| rest)
}

/// Each token with its text.
pub fn tokens(mut text: &str) -> impl Iterator<Item = (&str, Token)> + Clone {
    std::iter::from_fn(move || {
        let rest = Some(skip_filler(std::mem::take(&mut text))).filter(|rest| !rest.is_empty())?;
        let (rest, token) = consumed(token).parse(rest).unwrap_or(("", (rest, Token::Junk)));
        text = rest;
        Some(token)
    })
}

/// The moves of the main line up to any that cannot be read, without passes.
pub fn points(text: &str) -> impl Iterator<Item = Option<Point>> {
    let mut depth = 0;
    tokens(text).filter_map(move |(_, token)| {
        depth += i64::from(token == Token::Open) - i64::from(token == Token::Close);
        match token {
            Token::Move(mv) if depth == 0 && mv != Some(Move::Pass) => {
                Some(mv.and_then(Move::point))
            }
            _ => None,
        }
    })
}

/// Whether a text starts with a point.
pub fn starts_as_moves(text: &str) -> bool {
    let first = tokens(text).find(|&(_, token)| token != Token::Comment);
    matches!(first, Some((_, Token::Move(mv))) if mv != Some(Move::Pass))
}

/// Whether a text is moves from its start to its end.
pub fn is_moves(text: &str) -> bool {
    starts_as_moves(text) && tokens(text).all(|(_, token)| token != Token::Junk)
}

/// Whether a line goes on with the numbered moves of the line before.
pub fn goes_on(line: &str) -> bool {
    line.split_once('.').is_some_and(|(number, _)| number.parse::<u32>().is_ok_and(|n| n > 1))
}

/// A token that stands for a node, and what the text says of it.
struct Item<'a> {
    text: &'a str,
    token: Token,
    note: Option<Box<Note>>,
}

/// Adds the moves of `text` to a game, and takes its result if the game has none yet.
pub fn replay(game: &mut Builder, text: &str) -> Result<(), ReadError> {
    replay_with(game, text, Columns::WithI)
}

/// The same, with these column letters.
pub fn replay_with(game: &mut Builder, text: &str, columns: Columns) -> Result<(), ReadError> {
    // A variation stands before the rest of its line, so the tree is built before it is played.
    let mut tree = Tree::new(Item { text: "", token: Token::Junk, note: None });
    let mut here = NodeId::ROOT;
    let mut outer = Vec::new();
    for (index, (text, token)) in tokens(text).enumerate() {
        if index == MAX_NODES {
            return Err(ReadError::too_long(MAX_DEPTH, "moves"));
        }
        match (token, tree.parent(here), outer.last()) {
            (Token::Comment, ..) => {
                tree[here].note.get_or_insert_default().remark(text[1..text.len() - 1].trim());
            }
            (Token::Quality(quality), Some(_), _) => {
                let note = tree[here].note.get_or_insert_default();
                note.quality = quality.or(note.quality);
            }
            (Token::Result, ..) => {
                let result = Verdict::parse(text, game.position().variant().game());
                game.record.stated = game.record.stated.or(result.filter(|_| outer.is_empty()));
            }
            (Token::Open, Some(parent), _) => outer.push(std::mem::replace(&mut here, parent)),
            (Token::Close, _, Some(&before)) => (here, _) = (before, outer.pop()),
            // The rest of the main line may be in the unread text, so the game is refused.
            (Token::Junk, _, Some(_)) => {
                let cause = format!("cannot read {:?} in a variation", excerpt(text));
                return Err(ReadError::new(cause));
            }
            _ => here = tree.add(here, Item { text, token, note: None }),
        }
    }
    if !outer.is_empty() {
        return Err(ReadError::new("a variation has no closing bracket"));
    }
    let above = game.depth();
    for (depth, id) in tree.preorder() {
        let Item { text, token, ref note } = tree[id];
        let note = note.as_deref().cloned().unwrap_or_default();
        if depth == 0 {
            game.edit_note(|start| start.remark(&note.comment));
            continue;
        }
        game.branch(above + depth - 1, |game| match token {
            Token::Move(Some(Move::Place(point))) if columns == Columns::SkipI => {
                let point = columns.point(Columns::WithI.letter(point.column()), point.row() + 1);
                let no_i = || game.fault(format_args!("{text}: there is no column I in GTP"));
                game.play(None, Some(point.ok_or_else(no_i)?.into()), text, note)
            }
            Token::Move(mv) => game.play(None, mv, text, note),
            _ => Err(game.unreadable(text)),
        })?;
    }
    Ok(())
}

pub fn write(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|point| point.to_string().to_ascii_lowercase()).collect()
}

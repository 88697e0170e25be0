//! The syntax that SGF and GGF share: `(;NAME[value]...)`, of which only the main line is kept.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag_no_case, take_till, take_while_m_n};
use nom::character::complete::{alpha1, anychar, char, multispace0};
use nom::combinator::{recognize, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::error::{ReadError, excerpt};
use super::text;

const MAX_NESTING: usize = 10_000;
/// A value takes many times the memory of its text.
const MAX_VALUES: usize = 1_000_000;

/// Whether a backslash in a value protects the next character, as it does in SGF.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Escapes {
    Yes,
    No,
}

/// A property's name in upper case, padded with spaces.
pub type Name = [u8; 2];

/// The values along a game's main line, each with its name, as the file spells them.
pub struct MainLine<'a>(pub Vec<(Name, &'a str)>);

impl<'a> MainLine<'a> {
    /// The first value with this name, trimmed.
    pub fn get(&self, name: &Name) -> Option<&'a str> {
        self.0.iter().find(|(found, _)| found == name).map(|(_, value)| value.trim())
    }

    /// Everything before the first move.
    pub fn head(&self) -> &[(Name, &'a str)] {
        self.0.split(|(name, _)| is_move(name)).next().unwrap_or_default()
    }

    fn broken(&self, cause: &str) -> ReadError {
        let number = self.0.iter().filter(|(name, _)| is_move(name)).count() + 1;
        ReadError::Invalid(format!("move {number}: {cause}"))
    }
}

pub fn is_move(name: &Name) -> bool {
    matches!(name, b"B " | b"W ")
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Open,
    Close,
    Node,
    Name(Name),
    Value(&'a str),
}

fn token(input: &str, escapes: Escapes) -> IResult<&str, Token<'_>> {
    let content = |input| match escapes {
        Escapes::Yes => {
            let escaped = recognize((char('\\'), anychar));
            recognize(many0_count(alt((is_not("\\]"), escaped)))).parse(input)
        }
        Escapes::No => take_till(|c| c == ']').parse(input),
    };
    alt((
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
        value(Token::Node, char(';')),
        alpha1.map(|letters| Token::Name(name(letters))),
        delimited(char('['), content, char(']')).map(Token::Value),
    ))
    .parse(input)
}

/// Either case is taken, and the `AddBlack` of old files is `AB`.
fn name(letters: &str) -> Name {
    let short = letters.len() <= 2;
    let mut letters = letters.bytes().filter(|letter| short || letter.is_ascii_uppercase());
    let name = [(); 2].map(|()| letters.next().unwrap_or(b' ').to_ascii_uppercase());
    if letters.next().is_none() { name } else { *b"  " }
}

fn opening(input: &str) -> IResult<&str, char> {
    preceded((char('('), multispace0), char(';')).parse(input)
}

/// The text from where the next game opens.
pub fn find_game(text: &str) -> Option<&str> {
    text.match_indices('(').map(|(at, _)| &text[at..]).find(|rest| opening(rest).is_ok())
}

/// Whether a game surely starts here, since only a root has these properties.
fn is_root(input: &str) -> bool {
    let root = alt(["GM[", "FF[", "SZ[", "CA[", "AP["].map(tag_no_case));
    let plain = take_while_m_n(1, 40, |c| !matches!(c, '\\' | ']'));
    (opening, multispace0, root, plain, char(']')).parse(input).is_ok()
}

/// Each game of a file. Cutting at the roots first keeps a lost bracket from spoiling the next game.
pub fn games(
    text: &str,
    escapes: Escapes,
) -> impl Iterator<Item = Result<MainLine<'_>, ReadError>> {
    let roots = text.match_indices('(').map(|(at, _)| at).filter(|&at| is_root(&text[at..]));
    text::cut_at(text, roots).flat_map(move |mut rest| {
        std::iter::from_fn(move || {
            rest = find_game(rest)?;
            Some(game(&mut rest, escapes))
        })
    })
}

/// Reads the game that opens `input`. A loop, not a recursion, so that depth costs no stack.
fn game<'a>(input: &mut &'a str, escapes: Escapes) -> Result<MainLine<'a>, ReadError> {
    let (mut line, mut name, mut fault) = (MainLine(Vec::new()), None, None);
    let (mut depth, mut on_main_line) = (0, true);
    loop {
        *input = input.trim_start();
        let Ok((rest, token)) = token(input, escapes) else {
            let mut rest = input.chars();
            let cause = match rest.next() {
                None => "the game has no closing bracket",
                Some('[') => "a value has no closing bracket",
                Some(_) => {
                    fault.get_or_insert_with(|| line.broken(&unexpected(input)));
                    *input = rest.as_str();
                    continue;
                }
            };
            *input = "";
            return Err(fault.unwrap_or_else(|| line.broken(cause)));
        };
        match (token, name) {
            (Token::Open, _) if depth == MAX_NESTING => {
                *input = "";
                let cause = format!("variations nest deeper than the limit of {MAX_NESTING}");
                return Err(ReadError::Invalid(cause));
            }
            (Token::Open, _) => (depth, name) = (depth + 1, None),
            (Token::Close, _) => (depth, name, on_main_line) = (depth - 1, None, false),
            (Token::Node, _) => name = None,
            (Token::Name(found), _) if rest.trim_start().starts_with('[') => name = Some(found),
            (Token::Value(_), _) if line.0.len() == MAX_VALUES => {
                let cause = || format!("the game is longer than the limit of {MAX_VALUES} values");
                fault.get_or_insert_with(|| ReadError::Invalid(cause()));
            }
            (Token::Value(value), Some(name)) if on_main_line => line.0.push((name, value)),
            (Token::Value(_), Some(_)) => {}
            (Token::Name(_) | Token::Value(_), _) => {
                fault.get_or_insert_with(|| line.broken(&unexpected(input)));
            }
        }
        *input = rest;
        if depth == 0 {
            return fault.map_or(Ok(line), Err);
        }
    }
}

fn unexpected(input: &str) -> String {
    format!("cannot read {:?}", excerpt(input))
}

//! What the protocols share for reading and writing lines.

use nom::bytes::complete::take_till1;
use nom::character::complete::{digit1, space0};
use nom::combinator::{all_consuming, eof, rest, verify};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;
use nom::{Finish, IResult, Parser};

/// What should have stood where a line went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct Expected(pub &'static str);

impl ParseError<&str> for Expected {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self("another argument")
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'a, T> = IResult<&'a str, T, Expected>;

/// A parser of protocol text.
pub trait Syntax<'a, T>: Parser<&'a str, Output = T, Error = Expected> {}

impl<'a, T, P: Parser<&'a str, Output = T, Error = Expected>> Syntax<'a, T> for P {}

/// Runs `parser`, which must leave nothing but spaces.
pub fn whole<'a, T>(parser: impl Syntax<'a, T>, text: &'a str) -> Result<T, Expected> {
    let end = expect("no more arguments", (space0, eof));
    (parser, end).parse(text).finish().map(|(_, (value, _))| value)
}

/// Names what `parser` reads, for when it fails.
pub fn expect<'a, T>(what: &'static str, mut parser: impl Syntax<'a, T>) -> impl Syntax<'a, T> {
    move |text| parser.parse(text).map_err(|error| error.map(|_| Expected(what)))
}

/// The next run of characters that are not spaces.
pub fn word(text: &str) -> Parsed<'_, &str> {
    preceded(space0, take_till1(|c| c == ' ' || c == '\t')).parse(text)
}

/// The next word, all of which `parser` must read.
pub fn argument<'a, T>(what: &'static str, parser: impl Syntax<'a, T>) -> impl Syntax<'a, T> {
    expect(what, word.and_then(all_consuming(parser)))
}

/// The rest of the line, which must not be blank.
pub fn remainder<'a>(what: &'static str) -> impl Syntax<'a, &'a str> {
    expect(what, verify(rest.map(str::trim), |text: &str| !text.is_empty()))
}

/// Digits. A number too large to hold reads as the largest, which is past every limit.
pub fn natural(text: &str) -> Parsed<'_, usize> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(usize::MAX)).parse(text)
}

/// The words, with spaces between them.
pub fn spaced(words: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(words).join(" ")
}

/// The rows, one to a line.
pub fn stacked(rows: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(rows).join("\n")
}

//! What can be typed at the prompt.
//!
//! Most letters name a column, so no letter acts alone: a command is a word, or the start of one,
//! and Enter.

use std::path::PathBuf;

use nom::character::complete::{satisfy, space0, u8 as number};
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use crate::engine::Action;
use crate::types::{Columns, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Undo,
    Hint,
    Restart,
    Colours,
    Save,
    Load,
    New,
    Quit,
}

impl Verb {
    /// Each has an initial of its own.
    pub const WORDS: [(Self, &str); 8] = [
        (Self::Undo, "undo"),
        (Self::Hint, "hint"),
        (Self::Restart, "restart"),
        (Self::Colours, "colours"),
        (Self::Save, "save"),
        (Self::Load, "load"),
        (Self::New, "new"),
        (Self::Quit, "quit"),
    ];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Place(Point),
    /// A step of an opening rule that is not a point.
    Step(Action),
    /// Only `save` and `load` take a file.
    Do(Verb, Option<PathBuf>),
}

impl Request {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Ok((_, (letter, number))) = coordinates(text) {
            return Columns::WithI.point(letter, number).map(Self::Place);
        }
        match (text.to_lowercase().as_str(), text.parse()) {
            ("sw" | "swap", _) => return Some(Self::Step(Action::Swap)),
            ("k" | "keep", _) => return Some(Self::Step(Action::Keep)),
            (_, Ok(count)) => return Some(Self::Step(Action::Declare(count))),
            _ => {}
        }
        let (start, rest) = text.split_once(' ').unwrap_or((text, ""));
        let start = start.to_lowercase().replace("color", "colour");
        let (verb, _) = Verb::WORDS.into_iter().find(|(_, word)| word.starts_with(&start))?;
        let file = (!rest.is_empty()).then(|| path(rest.trim()));
        let fits = !start.is_empty() && (file.is_none() || matches!(verb, Verb::Save | Verb::Load));
        fits.then_some(Self::Do(verb, file))
    }
}

/// `e6` or `6e`.
fn coordinates(text: &str) -> IResult<&str, (char, u8)> {
    let letter = || satisfy(|c| c.is_ascii_alphabetic());
    let letter_first = separated_pair(letter(), space0, number);
    let number_first = separated_pair(number, space0, letter()).map(|(n, letter)| (letter, n));
    all_consuming(letter_first.or(number_first)).parse(text)
}

/// No shell stands behind the prompt to expand `~`.
fn path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

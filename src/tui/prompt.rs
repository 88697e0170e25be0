//! What can be typed at the prompt.
//!
//! Most letters name a column, so no letter acts alone: a command is a word, or the start of one,
//! and Enter.

use std::path::PathBuf;

use nom::character::complete::{satisfy, space0, u8 as number};
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use crate::position::Action;
use crate::search::Level;
use crate::types::{Columns, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Hint,
    Restart,
    Colours,
    Save,
    Load,
    New,
    Quit,
    Back,
    Forward,
    Variation,
    Game,
    Play,
    Analyse,
    Edit,
    Turn,
    Clear,
    Help,
}

impl Command {
    /// An abbreviation means the first command that starts with it.
    const WORDS: [(Self, &str); 18] = [
        (Self::Undo, "undo"),
        (Self::Hint, "hint"),
        (Self::Restart, "restart"),
        (Self::Colours, "colours"),
        (Self::Save, "save"),
        (Self::Load, "load"),
        (Self::New, "new"),
        (Self::Quit, "quit"),
        (Self::Back, "back"),
        (Self::Forward, "forward"),
        (Self::Variation, "variation"),
        (Self::Game, "game"),
        (Self::Play, "play"),
        (Self::Analyse, "analyse"),
        (Self::Edit, "edit"),
        (Self::Turn, "turn"),
        (Self::Clear, "clear"),
        (Self::Help, "help"),
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].1
    }

    /// How many letters it takes to type it.
    pub fn letters(self) -> usize {
        let is_enough = |&count: &usize| Self::starting(&self.word()[..count]) == Some(self);
        (1..self.word().len()).find(is_enough).unwrap_or(self.word().len())
    }

    fn starting(start: &str) -> Option<Self> {
        Self::WORDS
            .into_iter()
            .find(|(_, word)| word.starts_with(start))
            .map(|(command, _)| command)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Place(Point),
    /// A step of an opening rule that is not a point.
    Step(Action),
    /// Only `save` and `load` take a file.
    Do(Command, Option<PathBuf>),
    /// Two or more, such as `f5d6c3`.
    Moves(String),
    Level(Level),
    /// The position before the move with this number.
    Before(usize),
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
        let start = start.to_lowercase();
        match rest.trim().parse::<usize>() {
            Ok(level) if "level".starts_with(&start) => {
                return Level::new(level.try_into().ok()?).map(Self::Level);
            }
            Ok(number) if "move".starts_with(&start) => return Some(Self::Before(number)),
            _ => {}
        }
        let Some(command) = Command::starting(&start) else {
            return list_of_moves(text).map(Self::Moves);
        };
        let file = (!rest.is_empty()).then(|| path(rest.trim()));
        let fits = !start.is_empty()
            && (file.is_none() || matches!(command, Command::Save | Command::Load));
        fits.then_some(Self::Do(command, file))
    }
}

/// The text without its commas and move numbers, if it starts with two points.
fn list_of_moves(text: &str) -> Option<String> {
    let words = text.split([' ', ',']).filter_map(|word| word.rsplit('.').next());
    let moves = Vec::from_iter(words).join(" ");
    let point = || (space0, satisfy(|c| c.is_ascii_alphabetic()), number);
    let start: IResult<&str, _> = (point(), point()).parse(moves.as_str());
    start.is_ok().then(|| moves.clone())
}

/// `e6` or `6e`.
fn coordinates(text: &str) -> IResult<&str, (char, u8)> {
    let letter = || satisfy(|c| c.is_ascii_alphabetic());
    let letter_first = separated_pair(letter(), space0, number);
    let number_first = separated_pair(number, space0, letter()).map(|(n, letter)| (letter, n));
    all_consuming(letter_first.or(number_first)).parse(text)
}

/// Expands `~/`, as a shell would.
fn path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

//! The syntax of the NBoard protocol.

use std::fmt;
use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::combinator::{map_opt, opt, value, verify};
use nom::sequence::preceded;

use crate::protocols::console::Signal;
use crate::protocols::syntax::{Parsed, Syntax, argument, natural, remainder, whole, word};
use crate::records::ggf;
use crate::types::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    NBoard,
    SetDepth(usize),
    SetGame(&'a str),
    /// A move and the time that it took.
    Move(Move, Option<Duration>),
    Ping(&'a str),
    Go,
    Hint(usize),
    Learn,
    Analyze,
    Quit,
}

impl fmt::Display for Command<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::NBoard => f.write_str("nboard 2"),
            Self::SetDepth(depth) => write!(f, "set depth {depth}"),
            Self::SetGame(game) => write!(f, "set game {game}"),
            Self::Move(mv, time) => write!(f, "move {}", ggf::move_text(mv, time)),
            Self::Ping(id) => write!(f, "ping {id}"),
            Self::Go => f.write_str("go"),
            Self::Hint(lines) => write!(f, "hint {lines}"),
            Self::Learn => f.write_str("learn"),
            Self::Analyze => f.write_str("analyze"),
            Self::Quit => f.write_str("quit"),
        }
    }
}

/// Our reply to [`Command::NBoard`].
pub const MY_NAME: &str = concat!("set myname ", env!("CARGO_PKG_NAME"));
/// What the reply to [`Command::Go`] starts with.
pub const CHOICE: &str = "===";

/// The reply to [`Command::Ping`].
pub fn pong(id: &str) -> String {
    format!("pong {id}")
}

/// Picks out the lines that act on a search.
pub fn signal(line: &str) -> Option<Signal> {
    match parse(line)? {
        Command::Ping(_) => Some(Signal::Interrupt),
        Command::Quit => Some(Signal::Quit),
        _ => None,
    }
}

/// `None` for a line that is to be ignored.
pub fn parse(line: &str) -> Option<Command<'_>> {
    let positive = || argument("a number", verify(natural, |&number| number > 0));
    let integer = verify(word, |id: &str| id.parse::<i64>().is_ok());
    let set = alt((
        preceded(keyword("depth"), positive()).map(Command::SetDepth),
        preceded(keyword("game"), remainder("a game")).map(Command::SetGame),
    ));
    let command = alt((
        value(Command::NBoard, (keyword("nboard"), opt(word))),
        preceded(keyword("set"), set),
        preceded(keyword("move"), timed_move).map(|(mv, time)| Command::Move(mv, time)),
        preceded(keyword("ping"), integer).map(Command::Ping),
        value(Command::Go, keyword("go")),
        preceded(keyword("hint"), positive()).map(Command::Hint),
        value(Command::Learn, keyword("learn")),
        value(Command::Analyze, keyword("analyze")),
        value(Command::Quit, keyword("quit")),
    ));
    whole(command, line.trim()).ok()
}

fn keyword<'a>(name: &'static str) -> impl Syntax<'a, &'a str> {
    argument(name, tag_no_case(name))
}

/// `F5`, `F5/-1.00/2.5` or `PA//0.01`.
fn timed_move(text: &str) -> Parsed<'_, (Move, Option<Duration>)> {
    map_opt(remainder("a move"), ggf::read_timed_move).parse(text)
}

//! Parses a line of the Gomocup protocol, or of Yixin-Board's dialect of it.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, space0, space1};
use nom::combinator::{opt, rest, verify};
use nom::sequence::{delimited, preceded};

use crate::protocols::console::{Fault, Request, Signal};
use crate::protocols::syntax::{Expected, Parsed, argument, expect, natural, whole, word};

/// A point as the manager wrote it, which may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub x: usize,
    pub y: usize,
}

/// A command that is followed by rows and `DONE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Board,
    /// Sets the position and asks for no move.
    YxBoard,
    Swap2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    /// A blank line, or a command that needs nothing more done.
    Nothing,
    Start {
        width: usize,
        height: Option<usize>,
    },
    RectStart {
        width: usize,
        height: usize,
    },
    Restart,
    Begin,
    Turn(Place),
    Play(Place),
    TakeBack(Place),
    Open(Block),
    /// A row of a block: a point and, in a `BOARD`, whose stone it is.
    Row(Place, Option<usize>),
    Done,
    /// A key and a value. Its parts are checked later, because INFO never gets a reply.
    Info(&'a str, &'a str),
    About,
    End,
    Yixin(Yixin),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yixin {
    ShowInfo,
    ShowForbid,
    HashClear,
    NBest(usize),
    /// The step of Swap2 that has this many stones on the board.
    Swap2 {
        stones: usize,
    },
    /// Any other. Rows and `done` may follow it.
    Declined,
}

/// Why a line is not a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("unknown command")]
    Unknown,
    #[error(transparent)]
    Syntax(Expected),
    #[error(transparent)]
    Fault(Fault),
}

/// Picks out the lines that act on a search.
pub fn signal(line: &str) -> Option<Signal> {
    let is = |name: &str| line.trim().eq_ignore_ascii_case(name);
    let stops = is("yxstop") || is("stop");
    if is("end") { Some(Signal::Quit) } else { stops.then_some(Signal::Interrupt) }
}

pub fn parse(request: &Request) -> Result<Command<'_>, Rejection> {
    let line = request.text.trim();
    let (text, name) = word(line).unwrap_or(("", ""));
    let name = name.to_ascii_lowercase();
    // A folder's name may be in any encoding.
    if let Some(fault) = request.fault.filter(|_| name != "info") {
        return Err(Rejection::Fault(fault));
    }
    let plain = |command| whole(|text| Ok((text, command)), text);
    let yixin = |command| plain(Command::Yixin(command));
    match name.as_str() {
        "" | "yxstop" | "stop" | "yxblockreset" | "yxblockpathreset" => plain(Command::Nothing),
        "start" => whole(sizes, text).map(|(width, height)| Command::Start { width, height }),
        "rectstart" => whole(sizes, text).and_then(|(width, height)| {
            Ok(Command::RectStart { width, height: height.ok_or(Expected("width,height"))? })
        }),
        "restart" => plain(Command::Restart),
        "begin" => plain(Command::Begin),
        "turn" => whole(place, text).map(Command::Turn),
        "play" => whole(place, text).map(Command::Play),
        "takeback" => whole(place, text).map(Command::TakeBack),
        "board" => plain(Command::Open(Block::Board)),
        "yxboard" => plain(Command::Open(Block::YxBoard)),
        "swap2board" => plain(Command::Open(Block::Swap2)),
        "done" => plain(Command::Done),
        "info" => whole((opt(word), rest), text)
            .map(|(key, value)| Command::Info(key.unwrap_or_default(), value.trim())),
        "about" => plain(Command::About),
        "end" => plain(Command::End),
        "yxshowinfo" => yixin(Yixin::ShowInfo),
        "yxshowforbid" => yixin(Yixin::ShowForbid),
        "yxhashclear" => yixin(Yixin::HashClear),
        "yxnbest" => whole(count, text).map(Yixin::NBest).map(Command::Yixin),
        "yxswap2step1" => yixin(Yixin::Swap2 { stones: 0 }),
        "yxswap2step2" => yixin(Yixin::Swap2 { stones: 3 }),
        "yxswap2step3" => yixin(Yixin::Swap2 { stones: 5 }),
        _ if name.starts_with("yx") => Ok(Command::Yixin(Yixin::Declined)),
        _ if name.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            whole((place, opt(preceded(comma, natural))), line)
                .map(|(place, field)| Command::Row(place, field))
        }
        _ => return Err(Rejection::Unknown),
    }
    .map_err(Rejection::Syntax)
}

fn comma(text: &str) -> Parsed<'_, char> {
    delimited(space0, char(','), space0).parse(text)
}

fn place(text: &str) -> Parsed<'_, Place> {
    let pair = (space0, natural, comma, natural).map(|(_, x, _, y)| Place { x, y });
    expect("a point on the board, as x,y", pair).parse(text)
}

/// `15`, `15 15` or `15,15`.
fn sizes(text: &str) -> Parsed<'_, (usize, Option<usize>)> {
    let second = preceded(alt((comma, space1.map(|_| ' '))), natural);
    expect("a size", (preceded(space0, natural), opt(second))).parse(text)
}

fn count(text: &str) -> Parsed<'_, usize> {
    argument("a number of moves", verify(natural, |&count| count > 0)).parse(text)
}

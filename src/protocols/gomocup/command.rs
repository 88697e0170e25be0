//! The syntax of the Gomocup protocol, and of Yixin-Board's dialect of it.

use std::{fmt, iter};

use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, i32, i64, space0};
use nom::combinator::{opt, rest, success, value, verify};
use nom::multi::{many0, many1};
use nom::sequence::{delimited, preceded};
use nom::{Finish, Parser};

use crate::files::BadLine;
use crate::protocols::console::{Request, Signal};
use crate::protocols::syntax::{Expected, Parsed, argument, expect, natural, whole, word};
use crate::types::Point;

/// The `time_left` of a game with no limit.
pub const UNLIMITED_MS: i64 = i32::MAX as i64;
/// The part of `max_memory` that is left for everything but the table.
pub const RESERVED_MIB: usize = 48;

/// The keys of INFO that both sides know.
pub mod key {
    pub const RULE: &str = "rule";
    pub const TIMEOUT_TURN: &str = "timeout_turn";
    pub const TIMEOUT_MATCH: &str = "timeout_match";
    pub const TIME_LEFT: &str = "time_left";
    pub const MAX_MEMORY: &str = "max_memory";
    /// In KiB.
    pub const HASH_SIZE: &str = "hash_size";
    pub const MAX_DEPTH: &str = "max_depth";
    pub const MAX_NODE: &str = "max_node";
    pub const THREAD_NUM: &str = "thread_num";
    pub const PONDERING: &str = "pondering";
    pub const SHOW_DETAIL: &str = "show_detail";
}

/// A point as the manager wrote it, which may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub x: usize,
    pub y: usize,
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self { x: point.column().into(), y: point.row().into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A point as `x,y`.
pub fn pair(point: Point) -> String {
    Place::from(point).to_string()
}

/// Whose stone a row of a `BOARD` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Engine = 1,
    Opponent = 2,
}

/// A command that is followed by rows and `DONE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Board,
    /// Sets the position and asks for no move.
    YxBoard,
    Swap2,
    Soosyrv(Soosyrv),
}

/// One of Yixin-Board's six requests in a Soosõrv-8 opening. All but the first are blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soosyrv {
    pub step: usize,
    /// The number of fifth moves, in steps 4 and 5.
    pub count: usize,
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
    /// Rows and `done` follow: points to keep the engine from, or to free again.
    Block {
        is_blocked: bool,
    },
    BlockReset,
    /// This many stones, which should leave the side to move with this score.
    Balance {
        stones: usize,
        aim: i32,
    },
    SearchDefend,
    /// The step of Swap2 that has this many stones on the board.
    Swap2 {
        stones: usize,
    },
    Soosyrv(Soosyrv),
    /// A look-up in the book. The game's moves follow as rows, and then `done`.
    Query(Query),
    /// Any other. Rows and `done` may follow it.
    Declined,
}

/// What a `yxquerydatabase` command asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Moves,
    MovesAndComment,
    Comment,
    /// The position's own value.
    Value,
}

impl Command<'_> {
    /// Whether rows and `DONE` may follow it, on its own line or on later ones.
    fn takes_rows(self) -> bool {
        matches!(self, Self::Open(_) | Self::Yixin(Yixin::Block { .. } | Yixin::Query(_)))
    }
}

impl fmt::Display for Command<'_> {
    /// The line that a manager sends. Our matches send no Yixin commands, so those are blank.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Nothing | Self::Yixin(_) | Self::Open(Block::YxBoard | Block::Soosyrv(_)) => {
                Ok(())
            }
            Self::Start { width, height: None } => write!(f, "START {width}"),
            Self::Start { width, height: Some(height) } | Self::RectStart { width, height } => {
                write!(f, "RECTSTART {width},{height}")
            }
            Self::Restart => f.write_str("RESTART"),
            Self::Begin => f.write_str("BEGIN"),
            Self::Turn(place) => write!(f, "TURN {place}"),
            Self::Play(place) => write!(f, "PLAY {place}"),
            Self::TakeBack(place) => write!(f, "TAKEBACK {place}"),
            Self::Open(Block::Board) => f.write_str("BOARD"),
            Self::Open(Block::Swap2) => f.write_str("SWAP2BOARD"),
            Self::Row(place, Some(owner)) => write!(f, "{place},{owner}"),
            Self::Row(place, None) => place.fmt(f),
            Self::Done => f.write_str("DONE"),
            Self::Info(key, value) => write!(f, "INFO {key} {value}"),
            Self::About => f.write_str("ABOUT"),
            Self::End => f.write_str("END"),
        }
    }
}

/// A line from an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    Ok,
    Error,
    Unknown,
    About,
    /// A point, which may be off the board.
    Move(i64, i64),
    /// A move that the engine has not played, and will not until it is told to.
    Suggest(i64, i64),
    /// Anything else.
    Chatter,
}

impl Response {
    pub fn parse(line: &str) -> Self {
        let pair = |text| whole((space0, i64, comma, i64), text).map(|(_, x, _, y)| (x, y));
        let (text, name) = word(line).unwrap_or(("", ""));
        match (name.to_ascii_uppercase().as_str(), pair(line), pair(text)) {
            (_, Ok((x, y)), _) => Self::Move(x, y),
            ("SUGGEST", _, Ok((x, y))) => Self::Suggest(x, y),
            ("OK", ..) => Self::Ok,
            ("ERROR", ..) => Self::Error,
            ("UNKNOWN", ..) => Self::Unknown,
            _ if line.starts_with("name=") => Self::About,
            _ => Self::Chatter,
        }
    }
}

/// The points of a reply to `SWAP2BOARD`, which may be off the board. `SWAP` has none.
pub fn swap2_reply(line: &str) -> Option<Vec<(i64, i64)>> {
    let points = many1((space0, i64, comma, i64).map(|(_, x, _, y)| (x, y)));
    if line.eq_ignore_ascii_case("swap") { Some(Vec::new()) } else { whole(points, line).ok() }
}

/// Why a line is not a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("unknown command")]
    Unknown,
    #[error(transparent)]
    Syntax(#[from] Expected),
    #[error(transparent)]
    BadLine(BadLine),
}

/// Picks out the lines that act on a search.
pub fn signal(line: &str) -> Option<Signal> {
    let is = |name: &str| line.trim().eq_ignore_ascii_case(name);
    let stops = is("yxstop") || is("stop");
    if is("end") { Some(Signal::Quit) } else { stops.then_some(Signal::Interrupt) }
}

/// The commands of a line: one, or several if it has rows, as in `BOARD 7,7,1 8,6,2 DONE`.
pub fn parse(request: &Request) -> Result<Vec<Command<'_>>, Rejection> {
    let line = request.text.trim();
    let (text, name) = word(line).unwrap_or(("", ""));
    let name = name.to_ascii_lowercase();
    // A folder's name may be in any encoding.
    if let Some(flaw) = request.flaw.filter(|_| name != "info") {
        return Err(Rejection::BadLine(flaw));
    }
    if name == "done" || name.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return Ok(rows(line)?);
    }
    let (text, command) = named(&name, text).ok_or(Rejection::Unknown)?.finish()?;
    let rows = if command.takes_rows() { rows(text) } else { whole(success(Vec::new()), text) }?;
    Ok(iter::once(command).chain(rows).collect())
}

/// Whether the last word of a line is `DONE`.
pub fn ends_block(line: &str) -> bool {
    line.split_whitespace().next_back().is_some_and(|last| last.eq_ignore_ascii_case("done"))
}

/// Reads the arguments of the command with this name; `None` if there is no such command.
fn named<'a>(name: &str, text: &'a str) -> Option<Parsed<'a, Command<'a>>> {
    let plain = |command| Ok((text, command));
    let yixin = |command| plain(Command::Yixin(command));
    let soosyrv = |step| move |count| Command::Open(Block::Soosyrv(Soosyrv { step, count }));
    let offers = || argument("a number of moves", natural);
    let balance = |stones| {
        let aim = opt(argument("a score", i32)).map(Option::unwrap_or_default);
        aim.map(|aim| Command::Yixin(Yixin::Balance { stones, aim })).parse(text)
    };
    let size = || argument("a size", natural);
    Some(match name {
        "" | "yxstop" | "stop" | "yxblockpathreset" => plain(Command::Nothing),
        "start" => (size(), opt(size()))
            .map(|(width, height)| Command::Start { width, height })
            .parse(text),
        "rectstart" => expect("width,height", place)
            .map(|Place { x, y }| Command::RectStart { width: x, height: y })
            .parse(text),
        "restart" => plain(Command::Restart),
        "begin" => plain(Command::Begin),
        "turn" => place.map(Command::Turn).parse(text),
        "play" => place.map(Command::Play).parse(text),
        "takeback" => place.map(Command::TakeBack).parse(text),
        "board" => plain(Command::Open(Block::Board)),
        "yxboard" => plain(Command::Open(Block::YxBoard)),
        "swap2board" => plain(Command::Open(Block::Swap2)),
        "info" => (opt(word), rest.map(str::trim))
            .map(|(key, value)| Command::Info(key.unwrap_or_default(), value))
            .parse(text),
        "about" => plain(Command::About),
        "end" => plain(Command::End),
        "yxshowinfo" => yixin(Yixin::ShowInfo),
        "yxshowforbid" => yixin(Yixin::ShowForbid),
        "yxhashclear" => yixin(Yixin::HashClear),
        "yxnbest" => count.map(Yixin::NBest).map(Command::Yixin).parse(text),
        "yxblock" => yixin(Yixin::Block { is_blocked: true }),
        "yxblockundo" => yixin(Yixin::Block { is_blocked: false }),
        "yxblockreset" => yixin(Yixin::BlockReset),
        "yxbalanceone" => balance(1),
        "yxbalancetwo" => balance(2),
        "yxsearchdefend" => yixin(Yixin::SearchDefend),
        "yxswap2step1" => yixin(Yixin::Swap2 { stones: 0 }),
        "yxswap2step2" => yixin(Yixin::Swap2 { stones: 3 }),
        "yxswap2step3" => yixin(Yixin::Swap2 { stones: 5 }),
        "yxsoosorvstep1" => yixin(Yixin::Soosyrv(Soosyrv { step: 1, count: 0 })),
        "yxsoosorvstep2" => plain(soosyrv(2)(0)),
        "yxsoosorvstep3" => plain(soosyrv(3)(0)),
        "yxsoosorvstep4" => offers().map(soosyrv(4)).parse(text),
        "yxsoosorvstep5" => offers().map(soosyrv(5)).parse(text),
        "yxsoosorvstep6" => plain(soosyrv(6)(0)),
        "yxquerydatabaseall" => yixin(Yixin::Query(Query::Moves)),
        "yxquerydatabaseallt" => yixin(Yixin::Query(Query::MovesAndComment)),
        "yxquerydatabasetext" => yixin(Yixin::Query(Query::Comment)),
        "yxquerydatabaseone" => yixin(Yixin::Query(Query::Value)),
        _ if name.starts_with("yx") => Ok(("", Command::Yixin(Yixin::Declined))),
        _ => return None,
    })
}

/// Any number of rows, and perhaps the `DONE` that closes them.
fn rows(text: &str) -> Result<Vec<Command<'_>>, Expected> {
    let row = (place, opt(preceded(comma, natural))).map(|(at, field)| Command::Row(at, field));
    let done = value(Command::Done, argument("DONE", tag_no_case("done")));
    let (rows, done) = whole((many0(row), opt(done)), text)
        .map_err(|_| Expected("rows such as x,y or x,y,1, and nothing after DONE"))?;
    Ok(rows.into_iter().chain(done).collect())
}

fn comma(text: &str) -> Parsed<'_, char> {
    delimited(space0, char(','), space0).parse(text)
}

fn place(text: &str) -> Parsed<'_, Place> {
    let pair = (space0, natural, comma, natural).map(|(_, x, _, y)| Place { x, y });
    expect("a point on the board, as x,y", pair).parse(text)
}

fn count(text: &str) -> Parsed<'_, usize> {
    argument("a number of moves", verify(natural, |&count| count > 0)).parse(text)
}

//! A client for each protocol, as small as will play a game.

use std::thread::sleep;
use std::time::Duration;

use fastrand::Rng;
use flipfive::{Colour, Game, Move, Point, Position, Rule, Variant};

use crate::common::{Process, coordinates, point};

/// What ends a search.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    Nodes(u64),
    Depth(u32),
    Millis(u64),
    /// Nothing but a stop after this long, so a stop that is lost shows as a hang.
    Stop(Duration),
}

impl Pace {
    pub fn random(rng: &mut Rng) -> Self {
        match rng.u8(..4) {
            0 => Self::Nodes(rng.u64(1..2000)),
            1 => Self::Depth(rng.u32(1..=3)),
            2 => Self::Millis(rng.u64(1..=5)),
            _ => Self::Stop(Duration::from_micros(rng.u64(..2000) * rng.u64(..2))),
        }
    }

    /// Nodes, depth and milliseconds, with 0 for no limit.
    fn limits(self) -> (u64, u32, u64) {
        match self {
            Self::Nodes(nodes) => (nodes, 0, 0),
            Self::Depth(depth) => (0, depth, 0),
            Self::Millis(millis) => (0, 0, millis),
            Self::Stop(_) => (0, 0, 0),
        }
    }

    fn stop(self, engine: &mut Process, command: &str) {
        if let Self::Stop(delay) = self {
            sleep(delay);
            engine.send(command);
        }
    }
}

pub trait Client {
    fn start(&self, engine: &mut Process, variant: Variant, threads: usize, rng: &mut Rng);
    /// Tells the engine of the last move of `position`, which it did not choose.
    fn tell(&self, engine: &mut Process, position: &Position);
    /// Has the engine choose a move and play it.
    fn ask(&self, engine: &mut Process, position: &Position, pace: Pace, rng: &mut Rng) -> Move;
}

/// Reads `H8`, with every letter in use, or a pass.
pub fn parse_move(text: &str) -> Move {
    if ["pass", "PA"].contains(&text) {
        return Move::Pass;
    }
    let point = text.split_at_checked(1).and_then(|(letter, number)| {
        let column = letter.as_bytes()[0].checked_sub(b'A')?;
        Point::new(column, number.parse::<u8>().ok()?.checked_sub(1)?)
    });
    point.unwrap_or_else(|| panic!("not a move: {text:?}")).into()
}

pub struct Gtp;

impl Client for Gtp {
    fn start(&self, engine: &mut Process, variant: Variant, threads: usize, rng: &mut Rng) {
        engine.ok(&format!("set_game {}", variant.game()));
        engine.ok(&format!("boardsize {}", variant.size()));
        engine.ok("ff-set columns with-i");
        engine.ok(&format!("ff-set threads {threads}"));
        engine.ok(&format!("ff-set level {}", rng.u8(1..=20).min(10)));
        engine.ok(&format!("ff-set ponder {}", rng.u8(..5) == 0));
        engine.ok(&format!("ff-set simd {}", if rng.bool() { "auto" } else { "portable" }));
    }

    fn tell(&self, engine: &mut Process, position: &Position) {
        let (colour, mv) = position.moves().last().unwrap();
        engine.ok(&format!("play {colour} {mv}"));
    }

    fn ask(&self, engine: &mut Process, position: &Position, pace: Pace, _: &mut Rng) -> Move {
        let (nodes, depth, millis) = pace.limits();
        for (option, value) in [("nodes", nodes), ("depth", depth.into()), ("move-time", millis)] {
            engine.ok(&format!("ff-set {option} {value}"));
        }
        engine.send(&format!("genmove {}", position.side()));
        pace.stop(engine, "# interrupt");
        parse_move(&engine.reply().unwrap())
    }
}

pub struct Gomocup;

impl Gomocup {
    pub fn reply(engine: &mut Process) -> String {
        let is_remark = |line: &str| line.starts_with("MESSAGE ") || line.starts_with("DEBUG ");
        std::iter::repeat_with(|| engine.line()).find(|line| !is_remark(line)).unwrap()
    }

    fn pair(mv: Move) -> String {
        coordinates(mv.point().expect("Gomocup has no pass"))
    }

    /// The stones of `moves`, as `own` sees them.
    fn rows(moves: &[(Colour, Move)], own: Colour) -> String {
        let row = |&(by, mv): &(Colour, Move)| {
            format!("{},{}\n", Self::pair(mv), 1 + u8::from(by != own))
        };
        moves.iter().map(row).collect()
    }
}

impl Client for Gomocup {
    fn start(&self, engine: &mut Process, variant: Variant, threads: usize, _: &mut Rng) {
        let rule = match variant.game() {
            Game::Gomoku(Rule::Standard) => 1,
            Game::Gomoku(Rule::Renju) => 4,
            Game::Gomoku(Rule::Caro) => 8,
            Game::Gomoku(Rule::CaroExact) => 9,
            _ => 0,
        };
        engine.send(&format!("START {}", variant.size()));
        assert_eq!(Self::reply(engine), "OK");
        engine.send(&format!("INFO rule {rule}\nINFO thread_num {threads}\nINFO timeout_match 0"));
    }

    /// The engine plays both sides, so each request brings the whole board.
    fn tell(&self, _: &mut Process, _: &Position) {}

    fn ask(&self, engine: &mut Process, position: &Position, pace: Pace, rng: &mut Rng) -> Move {
        const LONG_MILLIS: u64 = 100_000_000;
        let (nodes, depth, millis) = pace.limits();
        let millis = if millis == 0 { LONG_MILLIS } else { millis };
        engine.send(&format!("INFO max_node {nodes}\nINFO max_depth {depth}"));
        engine.send(&format!("INFO timeout_turn {millis}"));
        let rows = |moves| Self::rows(moves, position.side());
        match position.moves() {
            [] => engine.send("BEGIN"),
            moves @ [.., (_, last)] if rng.bool() => {
                engine.send(&format!("yxboard\n{}done", rows(moves)));
                engine.send(&format!("TAKEBACK {}", Self::pair(*last)));
                assert_eq!(Self::reply(engine), "OK");
                engine.send(&format!("TURN {}", Self::pair(*last)));
            }
            moves => engine.send(&format!("BOARD\n{}DONE", rows(moves))),
        }
        pace.stop(engine, "YXSTOP");
        point(&Self::reply(engine)).into()
    }
}

pub struct NBoard;

impl NBoard {
    pub fn name(mv: Move) -> String {
        mv.point().map_or("PA".to_owned(), |point| point.to_string())
    }

    pub fn line_starting(engine: &mut Process, start: &str) -> String {
        let mut lines = std::iter::repeat_with(|| engine.line());
        lines.find_map(|line| Some(line.strip_prefix(start)?.to_owned())).unwrap()
    }
}

impl Client for NBoard {
    /// The protocol has no say in threads.
    fn start(&self, engine: &mut Process, _: Variant, _: usize, _: &mut Rng) {
        let board = format!("{0}O*------*O{0}", "-".repeat(27));
        engine.send(&format!("nboard 2\nset game (;GM[Othello]TY[8]BO[8 {board} *];)"));
    }

    fn tell(&self, engine: &mut Process, position: &Position) {
        engine.send(&format!("move {}", Self::name(position.moves().last().unwrap().1)));
    }

    fn ask(&self, engine: &mut Process, _: &Position, pace: Pace, rng: &mut Rng) -> Move {
        if let Pace::Stop(_) = pace {
            let search = rng.choice(["go", "hint 3", "analyze"]).unwrap();
            engine.send(&format!("set depth 60\n{search}"));
            pace.stop(engine, "ping 1");
            Self::line_starting(engine, "pong 1");
        }
        engine.send(&format!("set depth {}\ngo", rng.u8(1..=3)));
        let reply = Self::line_starting(engine, "=== ");
        engine.send(&format!("move {reply}"));
        parse_move(reply.split('/').next().unwrap())
    }
}

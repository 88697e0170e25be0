//! The output of Yixin-Board's dialect. Searches are reported in Rapfi's forms, which clients parse.

use super::command::pair;
use super::opening_steps::Swap2;
use crate::engine::MAX_THREADS;
use crate::protocols::syntax::{spaced, stacked};
use crate::types::{Columns, Line, Point, Report, Score};

/// The largest table that Yixin-Board's settings offer, as a power of two of KiB.
const MAX_HASH_BITS: u32 = 24;
/// The dialect's score for a win on the board.
const WIN: i32 = 30_000;

/// The reply to `yxshowinfo`.
pub fn limits() -> String {
    format!("MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}\nMESSAGE INFO MAX_HASH_SIZE {MAX_HASH_BITS}")
}

/// The reply to `yxshowforbid`.
pub fn forbidden(points: &[Point]) -> String {
    let pairs = points.iter().map(|point| format!("{:02}{:02}", point.column(), point.row()));
    format!("FORBID {}.", String::from_iter(pairs))
}

/// How points are named in the lines that people read.
#[derive(Clone, Copy)]
pub enum Names {
    /// `A1` is `0,0`, and the letter stands for x.
    Plain,
    /// As on a Yixin-Board of this size, whose pairs are row,column with row 1 at the bottom.
    YixinBoard(u8),
}

impl Names {
    fn of(self, line: &Line) -> impl Iterator<Item = String> {
        points(line).map(move |at| match self {
            Self::Plain => Columns::WithI.name(at),
            Self::YixinBoard(size) => {
                format!("{}{}", Columns::WithI.letter(at.row()), size - at.column())
            }
        })
    }
}

/// The lines that show a search's progress, for the bits of `INFO show_detail`.
pub fn progress(report: &Report, detail: i64, names: Names) -> Vec<String> {
    let mut out = Vec::new();
    let best = report.lines.first().filter(|_| detail & 1 != 0);
    if let Some((line, point)) = best.zip(report.best_move().point()) {
        out.push(format!("MESSAGE REALTIME BEST {}", pair(point)));
        out.push(format!("MESSAGE REALTIME VAL {}", value(line.score)));
        out.push(format!("MESSAGE REALTIME PV {}", String::from_iter(names.of(line))));
    }
    for (index, line) in report.lines.iter().enumerate().filter(|_| detail & 2 != 0) {
        out.extend([
            format!("INFO PV {index}"),
            format!("INFO NUMPV {}", report.lines.len()),
            format!("INFO DEPTH {}", line.depth.plies),
            format!("INFO TOTALNODES {}", report.nodes),
            format!("INFO TOTALTIME {}", report.elapsed.as_millis()),
            format!("INFO SPEED {}", nodes_per_second(report)),
            format!("INFO EVAL {}", eval(line.score)),
            format!("INFO WINRATE {:.4}", line.score.win_rate()),
            format!("INFO BESTLINE {}", spaced(points(line).map(pair))),
            "INFO PV DONE".to_owned(),
        ]);
    }
    out
}

/// A numbered message for each line.
pub fn numbered(lines: &[Line], names: Names) -> impl Iterator<Item = String> {
    lines.iter().zip(1..).map(move |(line, rank)| {
        let moves = spaced(names.of(line));
        format!("MESSAGE ({rank}) {} | {} | {moves}", eval(line.score), depths(line))
    })
}

/// The message for the best line. It is sent last, since clients take the last for the result.
pub fn result(report: &Report, names: Names) -> Option<String> {
    let line = report.lines.first()?;
    Some(format!(
        "MESSAGE depth {} ev {} n {} n/ms {} tm {} pv {}",
        // A plain 0 tells a match that the move was not searched.
        if line.depth.plies == 0 { "0".to_owned() } else { depths(line) },
        eval(line.score),
        report.nodes,
        nodes_per_second(report) / 1000,
        report.elapsed.as_millis(),
        spaced(names.of(line)),
    ))
}

/// The message that crosses out a move on the board.
pub fn lost(point: Point) -> String {
    format!("MESSAGE REALTIME LOSE {}", pair(point))
}

/// The reply to a step of Swap2 that began with `stones` on the board.
pub fn swap2(choice: &Swap2, stones: usize) -> String {
    let step = if stones == 3 { 1 } else { 2 };
    match choice {
        Swap2::TakeBlack => format!("MESSAGE SWAP2 SWAP{step} YES"),
        // It asks for the white stone afterwards, with a `board`.
        Swap2::TakeWhite(_) => format!("MESSAGE SWAP2 SWAP{step} NO"),
        Swap2::Offer(points) => stacked(points.iter().zip(stones + 1..).map(|(point, number)| {
            format!("MESSAGE SWAP2 MOVE{number} {} {}", point.column(), point.row())
        })),
    }
}

/// A score as one number.
pub fn value(score: Score) -> i32 {
    match score {
        Score::Win(plies) => WIN - i32::from(plies),
        Score::Loss(plies) => i32::from(plies) - WIN,
        Score::Exact(result) => result.signum() * WIN,
        Score::Points(value) | Score::CentiDiscs(value) => value,
    }
}

fn points(line: &Line) -> impl Iterator<Item = Point> {
    line.moves.iter().map_while(|mv| mv.point())
}

/// A score as text: `35`, `-35`, `+M5` or `-M6`.
fn eval(score: Score) -> String {
    match score {
        Score::Win(_) | Score::Loss(_) => score.to_string(),
        _ => value(score).to_string(),
    }
}

/// The depth of the search, and how far its line reaches.
fn depths(line: &Line) -> String {
    let depth = line.depth.plies;
    format!("{depth}-{}", line.moves.len().max(depth as usize))
}

fn nodes_per_second(report: &Report) -> u128 {
    u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1)
}

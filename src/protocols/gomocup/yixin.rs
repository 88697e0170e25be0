//! The lines that Yixin-Board understands beyond the Gomocup protocol.

use super::command::spell;
use super::opening::Swap2;
use crate::engine::MAX_THREADS;
use crate::protocols::syntax::{spaced, stacked};
use crate::types::{Columns, Line, Point, Report, Score};

/// The largest table that its settings offer, as a power of two of KiB.
const MAX_HASH_BITS: u32 = 24;
/// Its score for a win on the board.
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

/// What draws a search's progress, for the bits of `INFO show_detail`.
pub fn progress(report: &Report, detail: i64, size: u8) -> Vec<String> {
    let mut out = Vec::new();
    let best = report.lines.first().filter(|_| detail & 1 != 0);
    if let Some((line, point)) = best.zip(report.best_move().point()) {
        out.push(format!("MESSAGE REALTIME BEST {}", spell(point)));
        out.push(format!("MESSAGE REALTIME VAL {}", value(line.score)));
        out.push(format!("MESSAGE REALTIME PV {}", names(line, size).concat()));
    }
    for (index, line) in report.lines.iter().enumerate().filter(|_| detail & 2 != 0) {
        out.extend([
            format!("INFO PV {index}"),
            format!("INFO NUMPV {}", report.lines.len()),
            format!("INFO DEPTH {}", line.depth.plies),
            format!("INFO EVAL {}", line.score),
            format!("INFO WINRATE {:.4}", line.score.win_rate()),
            format!("INFO BESTLINE {}", spaced(points(line).map(spell))),
            "INFO PV DONE".to_owned(),
        ]);
    }
    out
}

/// A message for each line, for the log beside the board.
pub fn summary(report: &Report, size: u8) -> impl Iterator<Item = String> {
    report.lines.iter().zip(1..).map(move |(line, rank)| {
        let (depth, moves) = (line.depth.plies, spaced(names(line, size)));
        format!("MESSAGE ({rank}) score {} depth {depth} pv {moves}", line.score)
    })
}

/// What crosses out a move on its board.
pub fn lost(point: Point) -> String {
    format!("MESSAGE REALTIME LOSE {}", spell(point))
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

/// The names on its board. Its pairs are row,column, and its row 1 is at the bottom.
fn names(line: &Line, size: u8) -> Vec<String> {
    let name = |at: Point| format!("{}{}", Columns::WithI.letter(at.row()), size - at.column());
    points(line).map(name).collect()
}

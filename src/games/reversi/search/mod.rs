//! The search, for every size and instruction set.
//!
//! `root` deepens by the `schedule`. `principal` follows the best line in the midgame, `scout`
//! proves the other moves worse, and `endgame` takes over for the last few squares.

mod draft;
mod endgame;
mod entries;
mod levels;
mod ordering;
mod principal;
mod root;
mod schedule;
mod scout;
#[cfg(test)]
mod tests;
mod worker;

use draft::{Draft, Selectivity};
use levels::Handicap;
use root::Root;
use worker::{Shared, Worker};

use super::board::{Bits, Board, Kernel};
use super::eval::{DISC, Evaluated, Value, Weights};
use crate::search::{Limits, Purpose, Simd, Task, with_helpers_awake, with_isa};
use crate::types::{Line, Move, Report};

/// Beyond every value, and within the 16 bits that the table keeps.
const INFINITE: Value = 120 * DISC;

pub fn perft<G: Evaluated>(board: Board<G>, depth: u32, simd: Simd) -> u64 {
    with_isa!(simd, kernel => board.perft(kernel, depth))
}

/// Searches an unfinished game, and tells whether it went through its whole schedule.
pub fn search<G: Evaluated>(board: Board<G>, weights: &Weights, task: &Task) -> (Report, bool) {
    let shared = Shared::new(weights, task);
    with_helpers_awake(
        task.threads,
        || with_isa!(task.simd, kernel => deepen(Worker::new(&shared, kernel), board, task)),
    )
}

/// The value to `depth` with no selectivity, for a side that can move.
pub fn full_width_value<G: Evaluated>(
    board: Board<G>,
    depth: i32,
    weights: &Weights,
    task: &Task,
) -> Value {
    let shared = Shared::new(weights, task);
    with_isa!(task.simd, kernel => {
        let mut worker = Worker::new(&shared, kernel);
        if depth == 0 {
            return worker.glance(&super::eval::Node::new(board)).value;
        }
        let mut root = Root::new(worker, board);
        let _ = root.rank(1, Draft { depth, selectivity: Selectivity::Exact });
        root.moves[0].value
    })
}

fn deepen<G: Evaluated, K: Kernel>(
    worker: Worker<G, K>,
    board: Board<G>,
    task: &Task,
) -> (Report, bool) {
    let must_pass = board.moves(worker.kernel).is_empty();
    let board = if must_pass { board.passed() } else { board };
    let mut root = Root::new(worker, board);
    let shown = if must_pass { 1 } else { task.purpose.lines() };
    let report = |root: &Root<G, K>| {
        let lines = root.moves.iter().take(shown).map(|ranked| root.line(ranked));
        task.report(lines.map(|line| if must_pass { after_pass(line) } else { line }).collect())
    };
    if matches!(task.purpose, Purpose::Play(_)) && (must_pass || root.moves.len() == 1) {
        return (report(&root), false);
    }

    task.table.warm_up(task.control);
    let handicap = Handicap::of(task.purpose.level());
    let limits = task.control.limits();
    let depth = [limits.depth, handicap.map(|handicap| handicap.depth)].into_iter().flatten().min();
    let lines = if handicap.is_some() { usize::MAX } else { shown };
    if lines == 1 && board.empties() >= G::SQUARES - 8 {
        root.drop_mirror_images();
    }

    let drafts = schedule::drafts(board.empties(), Limits { depth, ..limits });
    let mut left = &drafts[..];
    while let [draft, rest @ ..] = left {
        let started = task.control.elapsed();
        if task.control.is_halted() && board.empties() > endgame::MOST_EMPTIES
            || root.rank(lines, *draft).is_err()
        {
            break;
        }
        left = rest;
        (task.progress)(&report(&root));
        let elapsed = task.control.elapsed();
        if limits
            .time
            .is_some_and(|time| !schedule::goes_on(time, elapsed, elapsed - started, left))
        {
            break;
        }
    }

    if let Some(handicap) = handicap {
        let mut rng = fastrand::Rng::with_seed(task.seed);
        root.moves.sort_by_cached_key(|ranked| handicap.noise(&mut rng) - ranked.value);
    }
    (report(&root), left.is_empty())
}

/// The opponent's line, as the side that must pass first sees it.
fn after_pass(mut line: Line) -> Line {
    line.moves.insert(0, Move::Pass);
    Line { score: -line.score, ..line }
}

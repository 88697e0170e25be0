//! The search, for every size and instruction set.
//!
//! `root` deepens by the `schedule`. `pvs` follows the best line in the midgame, `scout`
//! proves the other moves worse, and `endgame` takes over for the last few squares. Threads share
//! the midgame by `lazy_smp`, and a solve by `ybwc`.

mod child;
mod claims;
mod depth;
mod endgame;
mod entry;
mod eval_cache;
mod expand;
mod history;
mod lazy_smp;
mod levels;
mod node_type;
mod ordering;
mod parameters;
mod proof_size;
mod pvs;
mod ranker;
mod root;
mod schedule;
mod scout;
mod searcher;
mod split_point;
#[cfg(test)]
mod tests;
mod time_manager;
mod wipe_out;
mod ybwc;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use depth::{SearchDepth, Selectivity};
use lazy_smp::Midgame;
use levels::Handicap;
pub use parameters::Parameters;
use parameters::{ENDGAME_EMPTIES, useful_mebibytes};
pub use ranker::{Ranker, with_ranker};
use root::Root;
use searcher::{Searcher, Shared};
use time_manager::TimeManager;

use super::board::{Bits, Board, Kernel};
use super::eval::{Evaluated, Value, Weights};
use crate::games::{Goal, Solution};
use crate::search::{Limits, Purpose, Task, on_each_thread};
use crate::simd::{Simd, with_isa};
use crate::types::{Line, Move, Report, Score};

pub fn perft<G: Evaluated>(board: Board<G>, depth: u32, simd: Simd) -> u64 {
    with_isa!(simd, kernel => board.perft(kernel, depth))
}

/// Searches an unfinished game.
pub fn search<G: Evaluated>(
    board: Board<G>,
    weights: &Weights<G>,
    parameters: &Parameters,
    task: &Task,
) -> Report {
    search_for(board, Goal::EXACT, weights, parameters, task).0
}

/// Searches an unfinished game to its end, as far as the task's limits allow.
pub fn solve<G: Evaluated>(
    board: Board<G>,
    goal: Goal,
    weights: &Weights<G>,
    task: &Task,
) -> Solution {
    let (mut report, is_complete) = search_for(board, goal, weights, &Parameters::DEFAULT, task);
    let is_finished = is_complete && report.lines.iter().all(|line| line.depth.certainty.is_some());
    for Line { score, .. } in &mut report.lines {
        match score {
            Score::Exact(discs) if goal.is_wld => *discs = discs.signum(),
            Score::CentiDiscs(lead) if goal.is_wld => *lead = 100 * lead.signum(),
            _ => {}
        }
    }
    Solution { report, is_finished }
}

/// The report, and whether every iteration finished.
fn search_for<G: Evaluated>(
    board: Board<G>,
    goal: Goal,
    weights: &Weights<G>,
    parameters: &Parameters,
    task: &Task,
) -> (Report, bool) {
    let shared = Shared::new(weights, parameters, task);
    with_isa!(task.simd, kernel => deepen(Searcher::new(&shared, kernel), board, goal, task))
}

/// The value to `depth` with no selectivity, for a side that can move.
pub fn full_width_value<G: Evaluated>(
    board: Board<G>,
    depth: i32,
    weights: &Weights<G>,
    task: &Task,
) -> Value {
    let shared = Shared::new(weights, &Parameters::DEFAULT, task);
    with_isa!(task.simd, kernel => {
        let mut root = Root::new(Searcher::new(&shared, kernel), board);
        let _ = root.rank(1, SearchDepth { plies: depth, selectivity: Selectivity::Exact });
        root.moves[0].value
    })
}

fn deepen<G: Evaluated, K: Kernel>(
    searcher: Searcher<G, K>,
    board: Board<G>,
    goal: Goal,
    task: &Task,
) -> (Report, bool) {
    let must_pass = board.moves(searcher.kernel).is_empty();
    let board = if must_pass { board.passed() } else { board };
    let mut root = Root::new(searcher, board);
    root.is_wld = goal.is_wld;
    root.moves.retain(|root_move| must_pass || task.considers(root_move.point()));
    let shown = if must_pass { 1 } else { task.purpose.lines() };
    let report = |root: &Root<G, K>| {
        let lines = root.moves.iter().take(shown).map(|root_move| root.line(root_move));
        task.report(lines.map(|line| if must_pass { after_pass(line) } else { line }).collect())
    };
    if matches!(task.purpose, Purpose::Play(_)) && (must_pass || root.moves.len() == 1) {
        return (report(&root), false);
    }

    task.table.warm_up(task.control, task.threads, useful_mebibytes(board.empties()));
    let handicap = Handicap::of(task.purpose.level());
    let limits = task.control.limits();
    let depth = [limits.depth, handicap.map(|handicap| handicap.depth)].into_iter().flatten().min();
    let lines = if handicap.is_some() { usize::MAX } else { shown };
    if lines == 1 && board.empties() >= G::SQUARES - 8 {
        root.drop_mirror_images();
    }

    let iterations =
        schedule::iterations(board.empties(), Limits { depth, ..limits }, goal.certainty);
    let (shared, kernel) = (root.searcher.shared, root.searcher.kernel);
    let midgame = Midgame::new(shared, lines, &root.moves);
    let is_over = AtomicBool::new(false);
    let helper = |thread: usize| {
        let mut root = Root::without_moves(Searcher::new(shared, kernel), board);
        let midgame_iterations = iterations.partition_point(|it| it.plies < board.empties());
        midgame.help(&mut root, &iterations[..midgame_iterations], thread);
        root.searcher.help_until(None, || is_over.load(Relaxed));
        root.searcher.report_nodes();
    };
    let is_complete = on_each_thread(task.threads, helper, || {
        let _release = ReleaseHelpers(shared, &is_over);
        iterate(&mut root, &midgame, &iterations, task, |root| (task.progress)(&report(root)))
    });

    if let Some(handicap) = handicap {
        let mut rng = fastrand::Rng::with_seed(task.seed);
        root.moves.sort_by_cached_key(|root_move| handicap.noise(&mut rng) - root_move.value);
    }
    (report(&root), is_complete)
}

/// Ends the helpers' work when it is dropped, even by a panic.
struct ReleaseHelpers<'a, G: Evaluated>(&'a Shared<'a, G>, &'a AtomicBool);

impl<G: Evaluated> Drop for ReleaseHelpers<'_, G> {
    fn drop(&mut self) {
        self.0.deepest.store(i32::MAX, Relaxed);
        self.1.store(true, Relaxed);
    }
}

/// The main thread's iterations, and whether they all finished. It alone decides when to stop.
fn iterate<G: Evaluated, K: Kernel>(
    root: &mut Root<G, K>,
    midgame: &Midgame<G>,
    iterations: &[SearchDepth],
    task: &Task,
    report: impl Fn(&Root<G, K>),
) -> bool {
    let (empties, lines) = (root.empties(), midgame.lines);
    let mut left = iterations;
    let ends_game = |left: &[SearchDepth]| left.last().is_some_and(|it| it.plies == empties);
    let clock = task.control.limits().time.filter(|budget| budget.can_save());
    let mut manager =
        clock.map(|budget| TimeManager::new(budget, root.moves[0].point(), task.control.elapsed()));
    while let &[depth, ref rest @ ..] = left {
        if task.control.is_halted() && empties > ENDGAME_EMPTIES {
            break;
        }
        let is_lazy = task.threads > 1 && depth.plies < empties;
        let result = if is_lazy { midgame.rank(root, depth) } else { root.rank(lines, depth) };
        if result.is_err() {
            break;
        }
        // A helper may have finished the next iterations too.
        let deepest = root.searcher.shared.deepest.load(Relaxed);
        left = &rest[rest.partition_point(|it| it.plies <= deepest)..];
        if lines == 1 && ends_game(left) && root.finds_wipe_out() {
            left = &[];
        }
        report(root);
        if let Some(manager) = &mut manager {
            match manager.next_deadline(root.moves[0].point(), task.control.elapsed(), left) {
                Some(deadline) => task.control.set_deadline(deadline),
                None => break,
            }
        }
    }
    left.is_empty()
}

/// The opponent's line, as the side that must pass first sees it.
fn after_pass(mut line: Line) -> Line {
    line.moves.insert(0, Move::Pass);
    Line { score: -line.score, ..line }
}

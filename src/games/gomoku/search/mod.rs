//! Choosing a move: alpha-beta on every thread, sharing only the table (Lazy SMP).

mod correction;
mod entry;
mod histories;
mod history;
mod keys;
mod leaf;
mod levels;
mod node;
mod ordering;
mod parameters;
mod puzzle;
mod root;
mod searcher;
mod solver;
mod time_manager;
mod value;

use histories::Histories;
use levels::Handicap;
pub use parameters::Parameters;
use root::{MAX_DEPTH, RootMove};
use searcher::Searcher;
use solver::Solver;
use time_manager::TimeManager;
use value::{is_proven, is_win, win_at};

use super::board::Board;
use super::board::cell::{Cell, NEIGHBOURS, STRIDE};
use super::eval::Weights;
use super::eval::draws::Stones;
use super::rule_table::Rule;
use crate::games::{Attack, Finding, ProofTree, Puzzle};
use crate::search::{Budget, Level, Purpose, Task, on_each_thread};
use crate::simd::{Isa, with_isa};
use crate::types::{Colour, Grid, Report};

/// Searches an unfinished game. The report has no line if `side` has no legal point.
pub fn search(rule: Rule, grid: &Grid, side: Colour, weights: &Weights, task: &Task) -> Report {
    search_with(rule, grid, side, weights, &Parameters::DEFAULT, task)
}

/// As [`search`], with the given parameters.
pub fn search_with(
    rule: Rule,
    grid: &Grid,
    side: Colour,
    weights: &Weights,
    parameters: &Parameters,
    task: &Task,
) -> Report {
    let centre = Cell::new(usize::from(grid.size() / 2) * (STRIDE + 1));
    let stones = Stones::new(rule, grid);
    let to_line = |root: &RootMove| weights.network().draws.rate(&stones, side, root.to_line());
    let report = |moves: &[RootMove]| {
        task.report(moves.iter().take(task.purpose.lines()).map(to_line).collect())
    };
    with_isa!(task.simd, isa => {
        search_board(Board::new(isa, rule, grid, side), centre, weights, parameters, task, &report)
    })
}

/// Makes a report of the root moves as they stand.
type Reporter<'a> = &'a dyn Fn(&[RootMove]) -> Report;

fn search_board<I: Isa>(
    board: Board<I>,
    centre: Cell,
    weights: &Weights,
    parameters: &Parameters,
    task: &Task,
    report: Reporter,
) -> Report {
    let histories = Histories::resumed(task.table, board.empty());
    let searcher = |histories| Searcher::new(board.clone(), weights, parameters, histories, task);
    let mut main = searcher(histories);
    let is_opening = board.near().is_empty();
    let handicap = Handicap::of(task.purpose.level());
    let near = if is_opening { NEIGHBOURS[centre] } else { board.near() };
    let mut moves = main.root_moves(near, handicap.is_none_or(|handicap| handicap.sees_threes));
    let is_playing = matches!(task.purpose, Purpose::Play(_));
    moves.retain(|root| task.considers(root.cell.point()));
    if is_opening && is_playing && task.considers(centre.point()) {
        moves.retain(|root| root.cell == centre);
    }

    let lines = handicap.map_or(task.purpose.lines(), |handicap| handicap.candidates);
    let depth = task.control.limits().depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
    let depth = handicap.map_or(depth, |handicap| handicap.depth.min(depth));

    if !(moves.is_empty() || is_playing && is_forced(&moves)) {
        task.table.warm_up(task.control, task.threads, usize::MAX);
        let threads = if handicap.is_some() { 1 } else { task.threads };
        let start = (threads > 1).then(|| (moves.clone(), main.histories.clone()));
        let helper = |index: usize| {
            let Some((mut moves, histories)) = start.clone() else { return };
            let mut searcher = searcher(histories);
            // Threads that start at different depths soon search different parts of the tree.
            for depth in 1 + index as u32 % 3..=depth {
                if !searcher.halted {
                    searcher.deepen(&mut moves, depth, lines);
                    searcher.poll();
                }
            }
        };
        on_each_thread(threads, helper, || {
            iterate(&mut main, &mut moves, depth, lines, task, report);
            task.control.halt();
        });
        if let Some(handicap) = handicap {
            handicap.choose(&mut moves, task.seed);
        }
    }
    task.table.keep_histories(main.histories);
    report(&moves)
}

/// Answers a puzzle in an unfinished game.
pub fn solve_puzzle(
    rule: Rule,
    grid: &Grid,
    side: Colour,
    puzzle: Puzzle,
    weights: &Weights,
    task: &Task,
) -> Vec<Finding> {
    task.table.warm_up(task.control, task.threads, puzzle::useful_mebibytes(task.control.limits()));
    with_isa!(task.simd, isa => {
        puzzle::answer(&Board::new(isa, rule, grid, side), puzzle, weights, task)
    })
}

/// The whole proof of wins that [`solve_puzzle`] found.
pub fn proof_tree(
    rule: Rule,
    grid: &Grid,
    side: Colour,
    attack: Attack,
    wins: &[Finding],
    weights: &Weights,
    task: &Task,
) -> Option<ProofTree> {
    task.table.warm_up(task.control, task.threads, usize::MAX);
    with_isa!(task.simd, isa => {
        let board = Board::new(isa, rule, grid, side);
        let mut searcher = Searcher::for_puzzle(board, weights, task);
        Solver::new(&mut searcher, side, attack).proof_tree(wins)
    })
}

/// Whether there is a five to make, or at most one move that is not proven to lose.
fn is_forced(moves: &[RootMove]) -> bool {
    moves[0].value == win_at(1) || moves.iter().filter(|root| !root.is_lost).nth(1).is_none()
}

/// The main thread's iterations. It alone reports, and decides when to stop.
fn iterate<I: Isa>(
    searcher: &mut Searcher<I>,
    moves: &mut [RootMove],
    max_depth: u32,
    lines: usize,
    task: &Task,
    report: Reporter,
) {
    let is_playing = matches!(task.purpose, Purpose::Play(_));
    let mut time_manager = TimeManager::default();
    let mut proven_for = 0;
    for depth in 1..=max_depth {
        let nodes = searcher.nodes;
        searcher.deepen(moves, depth, lines);
        if task.purpose.level() == Level::FULL {
            searcher.consult_solver(
                moves,
                lines,
                (searcher.nodes - nodes) / searcher.parameters.nodes_per_solver_node,
            );
        }
        searcher.poll();
        if searcher.halted {
            break;
        }
        (task.progress)(&report(moves));
        proven_for +=
            u32::from(moves.iter().take(task.purpose.lines()).all(|root| is_proven(root.value)));
        let is_settled = proven_for > parameters::ITERATIONS_AFTER_PROOF
            || is_playing && moves[0].value >= win_at(5);
        let is_forced = is_playing && !is_win(moves[0].value) && is_forced(moves);
        let budget = task.control.limits().time.filter(|budget| budget.can_save());
        let is_out_of_budget = |budget: Budget| {
            task.control.elapsed() >= budget.target.mul_f64(time_manager.share_after(moves))
        };
        if is_settled || is_forced || budget.is_some_and(is_out_of_budget) {
            break;
        }
    }
}

//! Puzzles: any win by threats, the shortest, a second one, every winning move and every defence.

use super::searcher::Searcher;
use super::solver::{Occupancy, Solver, Verdict, unlimited_plies};
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::eval::Weights;
use crate::games::{Finding, Proof, Puzzle, Stipulation};
use crate::search::{Limits, Task, on_each_thread};
use crate::simd::Isa;

/// The nodes for each finding in the first round. Every round has an eighth more.
const FIRST_NODES: u64 = 512;
/// Twice the room that a node's entry takes.
const TABLE_BYTES_PER_NODE: u64 = 32;

/// The most table that a puzzle gains from. More would only crowd the cache, which threads share.
pub fn useful_mebibytes(limits: Limits) -> usize {
    let mebibytes = |nodes: u64| nodes.saturating_mul(TABLE_BYTES_PER_NODE).div_ceil(1 << 20);
    limits.nodes.and_then(|nodes| mebibytes(nodes).try_into().ok()).unwrap_or(usize::MAX)
}

/// Answers a puzzle, with wins no longer than the task's depth limit.
///
/// Every thread works on all of it. They share the table, and the first one's findings count.
pub fn answer<I: Isa>(
    board: &Board<I>,
    puzzle: Puzzle,
    weights: &Weights,
    task: &Task,
) -> Vec<Finding> {
    let depth = task.control.limits().depth.unwrap_or(u32::MAX).clamp(1, unlimited_plies(board));
    // The attacker makes the first move and the last.
    let plies = (depth - 1) | 1;
    let is_defending = puzzle.stipulation == Stipulation::Defences;
    let attacker = if is_defending { !board.side() } else { board.side() };
    let occupancy = Occupancy::new();
    let work = |thread: usize| {
        let mut searcher = Searcher::for_puzzle(board.clone(), weights, task);
        let solver = Solver::new(&mut searcher, attacker, puzzle.attack)
            .sharing((task.threads > 1).then_some(&occupancy));
        let head_start = thread as f32 / task.threads as f32;
        let findings = Worker { solver, puzzle, plies, head_start }.findings();
        searcher.poll();
        findings
    };
    on_each_thread(
        task.threads,
        |thread| drop(work(thread)),
        || {
            let findings = work(0);
            task.control.halt();
            findings
        },
    )
}

/// A finding, and the search that is left before it is final.
struct Job {
    finding: Finding,
    /// A first move that does not count.
    excluded: Option<Cell>,
    /// The plies within which a win is sought, after the finding's first move.
    plies: u32,
    is_open: bool,
}

/// One thread's work on a puzzle.
struct Worker<'s, 'a, I> {
    solver: Solver<'s, 'a, I>,
    puzzle: Puzzle,
    /// The longest win that counts.
    plies: u32,
    /// How far down the list of jobs it starts each round, from 0 to 1.
    head_start: f32,
}

impl<I: Isa> Worker<'_, '_, I> {
    fn findings(&mut self) -> Vec<Finding> {
        let mut jobs: Vec<Job> = match self.puzzle.stipulation {
            Stipulation::Win | Stipulation::UniqueWin => vec![self.job(None)],
            _ => self.solver.legal_cells().into_iter().map(|it| self.job(Some(it))).collect(),
        };
        // Rounds keep a hard finding from using up the others' time.
        let mut nodes = FIRST_NODES;
        while !self.solver.is_halted() && jobs.iter().any(|job| job.is_open) {
            let mut open = Vec::from_iter(jobs.iter_mut().filter(|job| job.is_open));
            let start = (open.len() as f32 * self.head_start) as usize;
            open.rotate_left(start);
            open.into_iter().for_each(|job| self.advance(job, nodes));
            if self.puzzle.stipulation == Stipulation::UniqueWin {
                self.seek_second_win(&mut jobs);
            }
            nodes = nodes.saturating_add(nodes / 8);
        }
        jobs.into_iter().map(|job| job.finding).collect()
    }

    fn job(&self, first: Option<Cell>) -> Job {
        let board = self.solver.board();
        let is_attacking = self.solver.is_attacking();
        let mut finding = Finding::unknown(first.map(Cell::point));
        let five = first.filter(|&cell| board.threat(cell, board.side()) == Threat::Five);
        match five {
            Some(five) if is_attacking => {
                let proof = Proof::Win(vec![five.point()]);
                finding = Finding { proof, plies: 1, is_shortest: true, ..finding };
            }
            Some(_) => finding.proof = Proof::None,
            None => {}
        }
        let plies = self.plies - u32::from(first.is_some() && is_attacking);
        Job { finding, excluded: None, plies, is_open: five.is_none() }
    }

    /// Once the first job has a win, keeps a second job on the moves other than that win's.
    fn seek_second_win(&self, jobs: &mut Vec<Job>) {
        let excluded = jobs[0].finding.line().map(|line| Cell::from(line[0]));
        if excluded.is_some() && jobs.get(1).is_none_or(|job| job.excluded != excluded) {
            jobs.truncate(1);
            jobs.push(Job { excluded, ..self.job(None) });
        }
    }

    /// One round's work on a job.
    fn advance(&mut self, job: &mut Job, nodes: u64) {
        let shortest = self.puzzle.shortest;
        match job.finding.first {
            Some(first) => self.solver.after(first.into(), |it| job.advance(it, nodes, shortest)),
            None => job.advance(&mut self.solver, nodes, shortest),
        }
    }
}

impl Job {
    /// If the `shortest` is wanted, each win that is found sets a shorter one to look for.
    fn advance<I: Isa>(&mut self, solver: &mut Solver<I>, nodes: u64, shortest: bool) {
        let finding = &mut self.finding;
        while self.is_open && !solver.is_halted() {
            let verdict = match self.excluded {
                Some(excluded) => solver.attempt_without(excluded, self.plies, nodes),
                None => solver.attempt(self.plies, nodes),
            };
            match verdict {
                Verdict::Open(_) => return,
                Verdict::Failed if finding.line().is_some() => finding.is_shortest = true,
                Verdict::Failed => finding.proof = Proof::None,
                Verdict::Won(win) => {
                    let Some(line) = solver.line(win) else {
                        // A limit has come, or the defender has no legal point to show.
                        self.is_open = false;
                        return;
                    };
                    finding.plies = win.plies + u32::from(finding.first.is_some());
                    finding.proof = Proof::Win(finding.first.into_iter().chain(line).collect());
                    self.plies = win.plies.saturating_sub(2);
                }
            }
            self.is_open = shortest && verdict != Verdict::Failed;
        }
    }
}

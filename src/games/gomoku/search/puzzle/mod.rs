//! Puzzles: any win by threats, the shortest, every winning move, every defence, and the proof.
//!
//! The search's own solver tries only threes and fours, and takes any win. This one asks for
//! a win within so many plies, and counts as a threat any move after which a VCF would follow.
//! `fours` finds VCFs, `threats` is the proof-number search, `moves` lists what it must try,
//! `bounds` stores what they prove, and `proof` turns a win into a line or a proof tree.

mod bounds;
mod fours;
mod moves;
mod proof;
mod threats;

use std::collections::HashMap;

use super::searcher::Searcher;
use crate::games::gomoku::board::MoveList;
use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::eval::Kernel;
use crate::games::{Attack, Finding, Proof, Puzzle, Stipulation};
use crate::types::Colour;

/// More plies than the largest board has points. The attacker is to move when they are odd.
const UNLIMITED: u32 = 499;
/// The nodes for each finding in the first round. Every round doubles them.
const FIRST_NODES: u64 = 1024;
/// The next breadth gets this many times fewer nodes than the narrowest that is still open.
const WIDER_SHARE: u64 = 4;
/// It gets none in the rounds before this, by which most wins are found.
const WIDEN_FROM: u64 = 1 << 16;

/// The moves that the attacker tries. Each breadth has those of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Breadth {
    Fours,
    /// What threatens to win in three plies.
    Threes,
    /// What threatens a VCF, and makes a two or a closed three.
    Builds,
    /// Whatever threatens a VCF.
    Threats,
    /// Every move, threat or not.
    Quiet,
}

impl Breadth {
    /// From the narrowest, which finds most wins soonest, to the one that defines the attack.
    const fn widening(attack: Attack) -> &'static [Self] {
        match attack {
            Attack::Vcf => &[Self::Fours],
            Attack::Vct => &[Self::Threes, Self::Builds, Self::Threats],
            Attack::Any => &[Self::Threes, Self::Builds, Self::Quiet],
        }
    }
}

/// The result of looking for a win within some plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Attempt {
    Won(u32),
    Failed,
    Open,
}

/// A finding, and the search that is left before it is final.
struct Job {
    finding: Finding,
    /// The plies within which a win is sought, after the finding's first move.
    plies: u32,
    /// The breadths that may still have such a win. None is left once the finding is final.
    breadths: &'static [Breadth],
}

pub struct PuzzleSolver<'a, I> {
    searcher: Searcher<'a, I>,
    attacker: Colour,
    attack: Attack,
    /// The searcher's node count at which an attempt is left open.
    last_node: u64,
    /// A cache of the move lists that took searches to make, by position, plies and breadth.
    lists: HashMap<(u64, u32, Breadth), Option<MoveList>>,
}

impl<'a, I: Kernel> PuzzleSolver<'a, I> {
    pub fn new(searcher: Searcher<'a, I>, attack: Attack, stipulation: Stipulation) -> Self {
        let side = searcher.board.side();
        let attacker = if stipulation == Stipulation::Defences { !side } else { side };
        Self { searcher, attacker, attack, last_node: 0, lists: HashMap::new() }
    }

    /// Works on the findings in rounds, so that a hard one cannot use up the others' time.
    pub fn answer(&mut self, puzzle: Puzzle) -> Vec<Finding> {
        let mut jobs: Vec<Job> = match puzzle.stipulation {
            Stipulation::Win => vec![self.new_job(None)],
            _ => self.legal_cells().into_iter().map(|cell| self.new_job(Some(cell))).collect(),
        };
        let mut nodes = FIRST_NODES;
        while !self.searcher.halted && jobs.iter().any(|open| !open.breadths.is_empty()) {
            for job in jobs.iter_mut().filter(|open| !open.breadths.is_empty()) {
                let first = job.finding.first.map(Cell::from);
                first.inspect(|&cell| self.searcher.board.play(cell));
                self.advance(job, nodes, puzzle.shortest);
                first.inspect(|_| self.searcher.board.undo());
            }
            nodes = nodes.saturating_mul(2);
        }
        self.searcher.poll();
        jobs.into_iter().map(|job| job.finding).collect()
    }

    fn new_job(&self, first: Option<Cell>) -> Job {
        let board = &self.searcher.board;
        let is_attacking = self.is_attacking();
        let finding = Finding::unknown(first.map(Cell::point));
        if let Some(five) = first.filter(|&cell| board.threat(cell, board.side()) == Threat::Five) {
            let won = Finding { proof: Proof::Win(vec![five.point()]), plies: 1, ..finding };
            let finding = match is_attacking {
                true => Finding { is_shortest: true, ..won },
                false => Finding { proof: Proof::None, ..finding },
            };
            return Job { finding, plies: 0, breadths: &[] };
        }
        let plies = UNLIMITED - u32::from(first.is_some() == is_attacking);
        Job { finding, plies, breadths: Breadth::widening(self.attack) }
    }

    /// One round's work. Each win that is found sets a shorter one to look for.
    fn advance(&mut self, job: &mut Job, nodes: u64, shortest: bool) {
        let Job { finding, plies, breadths } = job;
        let mut index = 0;
        let in_use = 1 + usize::from(nodes >= WIDEN_FROM);
        while let Some(&breadth) = breadths.get(index).filter(|_| index < in_use) {
            match self.attempt(breadth, *plies, nodes / WIDER_SHARE.pow(index as u32)) {
                Attempt::Open => index += 1,
                Attempt::Failed => (*breadths, index) = (&breadths[index + 1..], 0),
                Attempt::Won(length) => {
                    let Some(line) = self.line(length) else { return };
                    finding.plies = length + u32::from(finding.first.is_some());
                    finding.proof = Proof::Win(finding.first.into_iter().chain(line).collect());
                    if !shortest {
                        *breadths = &[];
                        return;
                    }
                    *plies = length.saturating_sub(2);
                    index = 0;
                }
            }
        }
        match finding.proof {
            _ if !breadths.is_empty() => {}
            Proof::Win(_) => finding.is_shortest = true,
            _ => finding.proof = Proof::None,
        }
    }

    /// Looks for a win within `plies`, whichever side is to move. A VCF is always settled.
    fn attempt(&mut self, breadth: Breadth, plies: u32, nodes: u64) -> Attempt {
        let attempt = match breadth {
            _ if plies == 0 => Attempt::Failed,
            Breadth::Fours => self.vcf(plies).map_or(Attempt::Failed, Attempt::Won),
            _ => self.threats(breadth, plies, nodes),
        };
        // A halted search finds no VCF, so its failure proves nothing.
        if self.searcher.halted && attempt == Attempt::Failed { Attempt::Open } else { attempt }
    }

    #[inline(always)]
    fn is_attacking(&self) -> bool {
        self.searcher.board.side() == self.attacker
    }

    fn legal_cells(&mut self) -> Vec<Cell> {
        let board = &mut self.searcher.board;
        board.empty().into_iter().filter(|&cell| board.allows(cell, board.side())).collect()
    }

    /// What `look` sees after a stone of the side to move.
    #[inline(always)]
    fn after<R>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> R) -> R {
        self.searcher.board.play(cell);
        let seen = look(self);
        self.searcher.board.undo();
        seen
    }

    /// What `look` sees if the side to move passes. It must not evaluate.
    #[inline(always)]
    fn after_pass<R>(&mut self, look: impl FnOnce(&mut Self) -> R) -> R {
        self.searcher.board.pass();
        let seen = look(self);
        self.searcher.board.pass();
        seen
    }
}

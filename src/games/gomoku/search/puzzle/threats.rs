//! Victory by continuous threats within so many plies: depth-first proof-number search.

use super::{Attempt, Breadth, PuzzleSolver};
use crate::games::gomoku::board::cell::{Cell, Set};
use crate::games::gomoku::eval::Kernel;
use crate::games::gomoku::search::ordering::MovePicker;
use crate::games::gomoku::search::parameters::past_runner_up;
use crate::games::gomoku::search::solver::{Choices, ENDLESS, ProofNumbers};
use crate::games::gomoku::search::value::win_at;

/// What a position gets for a win by threes, before quiet moves are tried in it.
const NODES_BEFORE_QUIET: u64 = 256;

impl<I: Kernel> PuzzleSolver<'_, I> {
    /// Goes on from what the table holds, for about `nodes`.
    pub(super) fn threats(&mut self, breadth: Breadth, plies: u32, nodes: u64) -> Attempt {
        let known = self.facts(self.searcher.board.hash()).settle(breadth, plies);
        if known != Attempt::Open {
            return known;
        }
        let numbers =
            self.within(nodes, |this| this.visit(breadth, plies, ProofNumbers::UNBOUNDED));
        self.verdict(numbers)
    }

    pub(super) fn within<R>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer =
            std::mem::replace(&mut self.last_node, self.searcher.nodes.saturating_add(nodes));
        let result = work(self);
        self.last_node = outer;
        result
    }

    /// What the numbers of this position mean for the attacker.
    #[inline(always)]
    pub(super) fn verdict(&self, numbers: ProofNumbers) -> Attempt {
        match numbers.is_settled() {
            true if (numbers.success == 0) == self.is_attacking() => Attempt::Won(numbers.plies),
            true => Attempt::Failed,
            false => Attempt::Open,
        }
    }

    /// Works on the position until it is settled or a number reaches its bound.
    fn visit(&mut self, breadth: Breadth, plies: u32, bounds: ProofNumbers) -> ProofNumbers {
        self.searcher.board.isa.enter(
            #[inline(always)]
            || {
                self.searcher.count_node();
                let since = self.searcher.nodes;
                let numbers = match self.quick_win(breadth, plies) {
                    Some(length) => ProofNumbers::settled(true, length as usize),
                    None => self.explore(breadth, plies, bounds).0,
                };
                match self.verdict(numbers) {
                    Attempt::Won(length) => self.learn(breadth, plies, Some(length), since),
                    Attempt::Failed => self.learn(breadth, plies, None, since),
                    Attempt::Open => self.keep_numbers(breadth, numbers, since),
                }
                numbers
            },
        )
    }

    #[inline(always)]
    pub(super) fn quick_win(&mut self, breadth: Breadth, plies: u32) -> Option<u32> {
        if !self.is_attacking() {
            return None;
        }
        let ply = self.searcher.board.ply();
        let plain = self.searcher.plain_win().map(|length| length as u32);
        let seen = plain.or_else(|| Some((win_at(ply) - self.searcher.win_by_fours()?) as u32));
        match seen.filter(|&length| length <= plies) {
            None if breadth == Breadth::Quiet => {
                let attempt = self.threats(Breadth::Threes, plies, NODES_BEFORE_QUIET);
                if let Attempt::Won(length) = attempt { Some(length) } else { None }
            }
            seen => seen,
        }
    }

    /// The numbers of the position, and the move that comes out best.
    pub(super) fn explore(
        &mut self,
        breadth: Breadth,
        plies: u32,
        bounds: ProofNumbers,
    ) -> (ProofNumbers, Option<Cell>) {
        self.searcher.board.isa.enter(
            #[inline(always)]
            || {
                let is_attacking = self.is_attacking();
                let choices = match is_attacking {
                    true => self.attacks(breadth, plies),
                    false => self.defences(breadth, plies),
                };
                let Some(Choices { moves, plies: unlisted }) = choices else {
                    return (ProofNumbers::settled(!is_attacking, 0), None);
                };
                let mut children = self.children(moves, breadth, plies - 1);
                loop {
                    let Some(Tally { best, runner_up, failure, longest }) = Tally::of(&children)
                    else {
                        return (ProofNumbers::settled(false, unlisted), None);
                    };
                    let (cell, child) = children[best];
                    if child.failure == 0 {
                        return (ProofNumbers::settled(true, child.plies as usize + 1), Some(cell));
                    } else if failure == 0 {
                        return (ProofNumbers::settled(false, unlisted.max(longest + 1)), None);
                    }
                    let numbers = ProofNumbers { success: child.failure, failure, plies: 0 };
                    let is_spent = self.searcher.halted || self.searcher.nodes >= self.last_node;
                    if is_spent || numbers.success >= bounds.success || failure >= bounds.failure {
                        return (numbers, Some(cell));
                    }
                    let success = bounds.failure - failure + child.success;
                    let failure = bounds.success.min(past_runner_up(runner_up));
                    let bounds = ProofNumbers { success, failure, plies: 0 };
                    children[best].1 =
                        self.after(cell, |next| next.visit(breadth, plies - 1, bounds));
                }
            },
        )
    }

    /// The legal `moves`, with numbers from the table or else from the network.
    #[inline(always)]
    fn children(&mut self, moves: Set, breadth: Breadth, plies: u32) -> Vec<(Cell, ProofNumbers)> {
        for cell in moves {
            self.searcher.entries.prefetch(self.key(self.searcher.board.hash_after(cell)));
        }
        let (is_attacking, only) = (self.is_attacking(), moves.only());
        let (mut picker, mut lead) = (MovePicker::new(), 0.0);
        if only.is_none() && !moves.is_empty() {
            let searcher = &mut self.searcher;
            lead = searcher.evaluate() as f32 * if is_attacking { 1.0 } else { -1.0 };
            picker.fill(moves, &searcher.board, &mut searcher.evaluator, &searcher.history);
        }
        let (mut children, mut forced) = (Vec::with_capacity(8), only.map(|cell| (cell, 0.0)));
        while let Some((cell, neg_log_p)) = forced.take().or_else(|| picker.take()) {
            let board = &mut self.searcher.board;
            if !board.allows(cell, board.side()) {
                continue;
            }
            let hash = board.hash_after(cell);
            let numbers = match self.facts(hash).settle(breadth, plies) {
                Attempt::Won(length) => ProofNumbers::settled(!is_attacking, length as usize),
                Attempt::Failed => ProofNumbers::settled(is_attacking, 0),
                Attempt::Open => self.numbers(hash, breadth).unwrap_or_else(|| match only {
                    Some(_) => ProofNumbers::FORCED,
                    None => ProofNumbers::guess(is_attacking, lead, neg_log_p),
                }),
            };
            children.push((cell, numbers));
        }
        children
    }
}

/// A side succeeds if the other fails after any of its moves, and fails if it succeeds after all.
struct Tally {
    /// The child nearest to failing, or of those that have failed, the quickest.
    best: usize,
    runner_up: u32,
    failure: u32,
    longest: usize,
}

impl Tally {
    #[inline(always)]
    fn of(children: &[(Cell, ProofNumbers)]) -> Option<Self> {
        let rank = |index: usize| (children[index].1.failure, children[index].1.plies);
        let best = (0..children.len()).min_by_key(|&index| rank(index))?;
        let mut tally = Self { best, runner_up: ENDLESS, failure: 0, longest: 0 };
        for (index, (_, child)) in children.iter().enumerate() {
            if index != best {
                tally.runner_up = tally.runner_up.min(child.failure);
            }
            tally.failure = (tally.failure + child.success).min(ENDLESS - 1);
            tally.longest = tally.longest.max(child.plies as usize);
        }
        Some(tally)
    }
}

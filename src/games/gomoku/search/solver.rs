//! The threat solver: depth-first proof-number search (df-pn) over fours, or threes and fours
//! (quintet, `vct/traverser/dfpns.rs`).
//!
//! The network supplies the first guess at how hard each move is to prove, and nothing else.

use super::ordering::MovePicker;
use super::parameters;
use super::searcher::Searcher;
use super::value::win_at;
use crate::games::gomoku::board::cell::{Cell, Set};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::board::{Board, MoveList};
use crate::games::gomoku::eval::Kernel;
use crate::games::{Attack, Proof};
use crate::types::{Colour, Point};

const NUMBER_BITS: u32 = 24;
const INFINITY: u32 = (1 << NUMBER_BITS) - 1;

/// Proof and disproof numbers, from the view of the side to move.
///
/// The attacker succeeds by winning, and the defender by not losing. When one number is zero
/// the other is infinite; in the table its place holds the length of the win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    pub success: u32,
    pub failure: u32,
    /// Once the attacker is known to win, the plies to its five.
    pub plies: u32,
}

impl ProofNumbers {
    pub const UNBOUNDED: Self = Self { success: INFINITY, failure: INFINITY, plies: 0 };

    /// After the only move, which is followed at once.
    pub const FORCED: Self = Self { success: 1, failure: 1, plies: 0 };

    /// After a move by the attacker or the defender, where the attacker is `lead` points ahead.
    #[inline(always)]
    pub fn guess(by_attacker: bool, lead: f32, neg_log_p: f32) -> Self {
        let (proof, disproof) = parameters::initial_numbers(lead, by_attacker);
        let unlikely = parameters::unlikely_move_factor(neg_log_p);
        let (success, failure) = if by_attacker { (disproof, proof) } else { (proof, disproof) };
        Self { success: success as u32, failure: (failure * unlikely) as u32, plies: 0 }
    }

    pub const fn settled(succeeds: bool, plies: usize) -> Self {
        let (success, failure) = if succeeds { (0, INFINITY) } else { (INFINITY, 0) };
        Self { success, failure, plies: plies as u32 }
    }

    pub const fn is_settled(self) -> bool {
        self.success == 0 || self.failure == 0
    }

    pub fn pack(self) -> u64 {
        // A settled position stores one more than its length, so that only one number is zero.
        let word = |number| if number == INFINITY { self.plies + 1 } else { number };
        u64::from(word(self.success)) << NUMBER_BITS | u64::from(word(self.failure))
    }

    pub fn unpack(bits: u64) -> Self {
        match ((bits >> NUMBER_BITS) as u32, bits as u32 & INFINITY) {
            (0, length) => Self::settled(true, length as usize - 1),
            (length, 0) => Self::settled(false, length as usize - 1),
            (success, failure) => Self { success, failure, plies: 0 },
        }
    }
}

/// A move, and the numbers of the position after it.
pub type Child = (Cell, ProofNumbers);

/// What df-pn does next at a node.
pub enum Step {
    /// Leaves it with these numbers, and the move that comes out best.
    Return(ProofNumbers, Option<Cell>),
    /// Searches the child of this index within these bounds.
    Search(usize, ProofNumbers),
}

/// A side succeeds if the other fails after any of its moves, and fails if it succeeds after all.
/// A move that is not among `children` loses in `unlisted` plies.
#[inline(always)]
pub fn next_step(children: &[Child], unlisted: usize, bounds: ProofNumbers, stop: bool) -> Step {
    let ranked = children.iter().enumerate();
    let Some((best, &(cell, child))) = ranked.min_by_key(|(_, (_, it))| (it.failure, it.plies))
    else {
        return Step::Return(ProofNumbers::settled(false, unlisted), None);
    };
    let mut runner_up = INFINITY;
    let mut failure = 0;
    for (index, (_, other)) in children.iter().enumerate() {
        if index != best {
            runner_up = runner_up.min(other.failure);
        }
        failure = (failure + other.success).min(INFINITY - 1);
    }
    if child.failure == 0 {
        Step::Return(ProofNumbers::settled(true, child.plies as usize + 1), Some(cell))
    } else if failure == 0 {
        let longest = children.iter().max_by_key(|(_, it)| it.plies);
        let plies = longest.map_or(0, |(_, it)| it.plies as usize + 1).max(unlisted);
        Step::Return(ProofNumbers::settled(false, plies), longest.map(|&(cell, _)| cell))
    } else if stop || child.failure >= bounds.success || failure >= bounds.failure {
        Step::Return(ProofNumbers { success: child.failure, failure, plies: 0 }, Some(cell))
    } else {
        let success = bounds.failure - failure + child.success;
        let failure = bounds.success.min(parameters::past_runner_up(runner_up));
        Step::Search(best, ProofNumbers { success, failure, plies: 0 })
    }
}

pub struct Solver<'s, 'a, I> {
    searcher: &'s mut Searcher<'a, I>,
    attacker: Colour,
    attack: Attack,
    /// Keeps these entries apart from the search's, and from those of other attackers and attacks.
    salt: u64,
    /// The searcher's node count at which to give up.
    last_node: u64,
    /// The children of every position on the current line.
    children: Vec<Child>,
}

impl<I: Kernel> Searcher<'_, I> {
    /// Looks for a win for the side to move. A later call goes on from what is in the table.
    pub fn prove(&mut self, attack: Attack, nodes: u64) -> Option<usize> {
        let mut solver = Solver::new(self, attack, nodes);
        let numbers = solver.solve(ProofNumbers::UNBOUNDED);
        (numbers.success == 0).then_some(numbers.plies as usize)
    }

    /// As [`Self::prove`] with no limit of its own, and with the line of the win.
    pub fn proof(&mut self, attack: Attack) -> Proof {
        let mut solver = Solver::new(self, attack, u64::MAX);
        match solver.solve(ProofNumbers::UNBOUNDED) {
            ProofNumbers { success: 0, .. } => solver.line().map_or(Proof::Unknown, Proof::Win),
            ProofNumbers { failure: 0, .. } => Proof::None,
            _ => Proof::Unknown,
        }
    }
}

impl<'s, 'a, I: Kernel> Solver<'s, 'a, I> {
    fn new(searcher: &'s mut Searcher<'a, I>, attack: Attack, nodes: u64) -> Self {
        let attacker = searcher.board.side();
        let kind = 1 + attacker.index() as u64 + 2 * attack as u64;
        let salt = kind.wrapping_mul(0xd6e8_feb8_6659_fd93);
        let last_node = searcher.nodes.saturating_add(nodes);
        Self { searcher, attacker, attack, salt, last_node, children: Vec::new() }
    }

    /// Works on the position until it is settled or a number reaches its bound.
    fn solve(&mut self, bounds: ProofNumbers) -> ProofNumbers {
        self.searcher.board.isa.enter(
            #[inline(always)]
            || {
                self.searcher.count_node();
                let nodes = self.searcher.nodes;
                let numbers = match self.quick_win() {
                    Some(plies) => ProofNumbers::settled(true, plies),
                    None => self.explore(bounds).0,
                };
                let work = (self.searcher.nodes - nodes + 1).ilog2() as u8;
                let hash = self.searcher.board.hash() ^ self.salt;
                self.searcher.table.put(hash, numbers.pack(), work);
                numbers
            },
        )
    }

    #[inline(always)]
    fn quick_win(&mut self) -> Option<usize> {
        let ply = self.searcher.board.ply();
        let side = self.searcher.board.side();
        if side != self.attacker {
            return None;
        }
        match self.attack {
            // The search's immediate wins can end in a double three.
            Attack::Vcf => self.searcher.immediate_win().filter(|&plies| plies <= 3),
            _ => self
                .searcher
                .immediate_win()
                .or_else(|| self.searcher.win_by_fours().map(|win| (win_at(ply) - win) as usize)),
        }
    }

    /// The numbers of the position, and the move that comes out best.
    #[inline(always)]
    fn explore(&mut self, bounds: ProofNumbers) -> (ProofNumbers, Option<Cell>) {
        let is_attacking = self.searcher.board.side() == self.attacker;
        let candidates = if is_attacking { Some(self.attacks()) } else { self.defences() };
        let Some(MoveList { moves, plies }) = candidates else {
            return (ProofNumbers::settled(true, 0), None);
        };
        let start = self.children.len();
        self.add_children(moves, is_attacking);
        let outcome = loop {
            let stop = self.searcher.halted || self.searcher.nodes >= self.last_node;
            match next_step(&self.children[start..], plies, bounds, stop) {
                Step::Return(numbers, cell) => break (numbers, cell),
                Step::Search(index, bounds) => {
                    self.searcher.board.play(self.children[start + index].0);
                    self.children[start + index].1 = self.solve(bounds);
                    self.searcher.board.undo();
                }
            }
        };
        self.children.truncate(start);
        outcome
    }

    /// Lists the legal `moves`, with numbers from the table or else from the network.
    #[inline(always)]
    fn add_children(&mut self, moves: Set, is_attacking: bool) {
        let searcher = &mut *self.searcher;
        for cell in moves {
            searcher.table.prefetch(searcher.board.hash_after(cell) ^ self.salt);
        }
        let mut picker = MovePicker::new();
        let mut lead = 0.0;
        let only = moves.only();
        if only.is_none() && !moves.is_empty() {
            lead = searcher.evaluate() as f32;
            picker.fill(moves, &searcher.board, &mut searcher.evaluator, &searcher.history);
        }
        let lead = if is_attacking { lead } else { -lead };
        let mut forced = only.map(|cell| (cell, 0.0));
        while let Some((cell, neg_log_p)) = forced.take().or_else(|| picker.take()) {
            if searcher.board.allows(cell, searcher.board.side()) {
                let known = searcher.table.get(searcher.board.hash_after(cell) ^ self.salt);
                let guess = if only.is_some() {
                    ProofNumbers::FORCED
                } else {
                    ProofNumbers::guess(is_attacking, lead, neg_log_p)
                };
                self.children.push((cell, known.map_or(guess, ProofNumbers::unpack)));
            }
        }
    }

    #[inline(always)]
    fn attacks(&self) -> MoveList {
        let board = &self.searcher.board;
        let attacker = self.attacker;
        let moves = match (self.attack, board.best(!attacker)) {
            (Attack::Vcf, Threat::Five) => board.blocks() & board.at_least(attacker, Threat::Four),
            (Attack::Vcf, _) => board.at_least(attacker, Threat::Four),
            (_, Threat::Five) => board.blocks(),
            (_, Threat::OpenFour | Threat::DoubleFour) => {
                board.three_defences() & board.at_least(attacker, Threat::Three)
            }
            _ => board.at_least(attacker, Threat::Three),
        };
        MoveList { moves, plies: 0 }
    }

    /// `None` if the attacker has left no four or three-ply win standing.
    #[inline(always)]
    fn defences(&mut self) -> Option<MoveList> {
        let board = &mut self.searcher.board;
        let (theirs, ours) = (board.best(self.attacker), board.best(!self.attacker));
        if theirs == Threat::Five {
            Some(MoveList { moves: board.blocks(), plies: 2 })
        } else if self.attack == Attack::Vcf || ours >= Threat::UNSTOPPABLE {
            None
        } else if theirs >= Threat::UNSTOPPABLE {
            Some(MoveList { moves: board.three_defences(), plies: 4 })
        } else if board.patterns.has_fouls(Colour::Black) && board.after_pass(wins_through_fouls) {
            // Counted, so that the clock is read often enough.
            self.searcher.nodes += board.empty().into_iter().count() as u64;
            Some(MoveList { moves: defences_through_fouls(board), plies: 4 })
        } else {
            None
        }
    }

    /// The line of a proven win: the quickest attack known, against the longest defence.
    fn line(&mut self) -> Option<Vec<Point>> {
        let mut line = Vec::new();
        let five = loop {
            let board = &self.searcher.board;
            if let Some(five) = board.at_least(board.side(), Threat::Five).first() {
                break Some(five);
            }
            let Some(cell) = self.next_of_line() else { break None };
            line.push(cell.point());
            self.searcher.board.play(cell);
        };
        line.iter().for_each(|_| self.searcher.board.undo());
        line.push(five?.point());
        Some(line)
    }

    fn next_of_line(&mut self) -> Option<Cell> {
        let side = self.searcher.board.side();
        if side == self.attacker {
            let board = &self.searcher.board;
            let finish = board.at_least(side, Threat::UNSTOPPABLE).first();
            if finish.is_some() && board.best(!side) < Threat::Five {
                return finish;
            }
        }
        let (numbers, cell) = self.explore(ProofNumbers::UNBOUNDED);
        let board = &mut self.searcher.board;
        // With no defence left, the natural move is on the attacker's best point.
        let threats = board.at_least(!side, board.best(!side)).into_iter();
        let mut hopeless = threats.chain(board.near()).chain(board.empty());
        cell.or_else(|| hopeless.find(|&cell| board.allows(cell, side)))
            .filter(|_| numbers.is_settled())
    }
}

/// Whether the side to move wins in three plies, in a way that turns on renju's forbidden points.
fn wins_through_fouls<I: Kernel>(board: &mut Board<I>) -> bool {
    let side = board.side();
    board.at_least(side, Threat::Four).into_iter().any(|four| {
        if side == Colour::Black {
            return board.threat(four, side) >= Threat::DoubtfulFour
                && board.true_threat(four, side) == Threat::OpenFour;
        }
        board.play(four);
        let wins = !board.blocks().into_iter().any(|block| board.allows(block, Colour::Black));
        board.undo();
        wins
    })
}

/// A stone almost anywhere can change what is forbidden, so every point is tried.
fn defences_through_fouls<I: Kernel>(board: &mut Board<I>) -> Set {
    let fours = board.at_least(board.side(), Threat::Four);
    let quiet = (board.empty() - fours).into_iter().filter(|&cell| {
        board.play(cell);
        let still_wins = wins_through_fouls(board);
        board.undo();
        !still_wins
    });
    quiet.collect::<Set>() | fours
}

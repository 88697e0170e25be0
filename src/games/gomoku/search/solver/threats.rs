//! Depth-first proof-number search (df-pn), led by the network's values and move scores.

use std::sync::atomic::Ordering::Relaxed;

use super::Solver;
use super::estimates::{Child, Prior, UNLIKELY_BITS, penalty_bits};
use super::moves::{Candidates, Danger, Effort};
use super::verdict::{ProofNumbers, Verdict};
use crate::games::Attack;
use crate::games::gomoku::board::cell::{CELLS, Cell, Set};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::search::ordering::MovePicker;
use crate::games::gomoku::search::searcher::Searcher;
use crate::simd::Isa;

/// The nodes of the look for a VCF in each new position where the attacker is to move.
const QUICK_WIN_NODES: u64 = 192;
/// Of a long list of moves, only this many that are new are kept as children at a time.
const NEW_CHILDREN: usize = 2;

/// The moves of a position, as they are made into children from the likeliest down.
struct Expansion {
    prior: Prior,
    /// Where its children start in the solver's list.
    start: usize,
    picker: MovePicker,
    /// The moves that come after the picker's.
    later: Set,
    /// Added to the -log p of the picker's moves.
    extra_bits: f32,
    /// How many more new children are wanted.
    wanted: usize,
    /// The plies of the longest defence that is known to lose.
    longest: u32,
}

impl<I: Isa> Solver<'_, '_, I> {
    /// Looks for a win within `plies` for about `nodes`, whichever side is to move.
    pub fn attempt(&mut self, plies: u32, nodes: u64) -> Verdict {
        self.within(nodes, |this| this.visit(plies, ProofNumbers::UNBOUNDED))
    }

    /// The same for the attacker's first moves other than `excluded`.
    pub fn attempt_without(&mut self, excluded: Cell, plies: u32, nodes: u64) -> Verdict {
        let board = &self.searcher.board;
        let mut others = board.empty();
        others.remove(excluded);
        if let Some(five) = (others & board.at_least(self.attacker, Threat::Five)).first() {
            return Verdict::won(1, Some(five));
        }
        let candidates = Candidates::any_of(others);
        self.within(nodes, |this| this.explore(&candidates, plies, ProofNumbers::UNBOUNDED))
    }

    /// Works on the position until it is settled or a number reaches its bound.
    fn visit(&mut self, plies: u32, bounds: ProofNumbers) -> Verdict {
        self.searcher.board.isa.enter(
            #[inline(always)]
            || {
                self.searcher.count_node();
                let since = self.searcher.nodes;
                let known = self.known(self.attack, plies);
                if !known.is_open() {
                    return known;
                }
                let is_new = known == Verdict::UNKNOWN;
                let candidates = match self.is_attacking() {
                    true => self.attacker_moves(plies, is_new),
                    false => self.defender_moves(plies, is_new, bounds),
                };
                let verdict = match candidates {
                    Ok(candidates) => self.explore(&candidates, plies, bounds),
                    Err(verdict) => verdict,
                };
                self.store(self.attack, plies, verdict, since);
                verdict
            },
        )
    }

    /// The attacker's moves, or the verdict if it needs none of them.
    #[inline(always)]
    fn attacker_moves(&mut self, plies: u32, is_new: bool) -> Result<Candidates, Verdict> {
        if self.attack == Attack::Vcf {
            return Err(self.vcf(plies));
        } else if let Some(length) = self.searcher.immediate_win().filter(|&it| it as u32 <= plies)
        {
            let board = &self.searcher.board;
            let first = board.at_least(self.attacker, board.best(self.attacker)).first();
            return Err(Verdict::won(length as u32, first));
        } else if plies < 3 {
            return Err(Verdict::Failed);
        } else if is_new && let won @ Verdict::Won(_) = self.quick_vcf(plies, QUICK_WIN_NODES) {
            return Err(won);
        }
        Ok(self.attacks(plies))
    }

    /// The defender's moves, or the verdict if it needs none of them.
    #[inline(always)]
    fn defender_moves(
        &mut self,
        plies: u32,
        is_new: bool,
        bounds: ProofNumbers,
    ) -> Result<Candidates, Verdict> {
        let may_be_quiet = self.attack == Attack::Any;
        let mut danger = self.danger(plies, Effort::Quick);
        // To rule out every VCF, or to answer every move, is put off until it is worth the work.
        let is_unknown = matches!(danger, Danger::Unknown);
        if is_new && (is_unknown || may_be_quiet && matches!(danger, Danger::NoThreat)) {
            let numbers = self.prior().without_threat(may_be_quiet);
            if numbers.reach(bounds) {
                return Err(Verdict::Open(numbers));
            }
        }
        if is_unknown {
            danger = self.danger(plies, Effort::Full);
        }
        match danger {
            Danger::Threat(list) => Ok(list.into()),
            // A defender with no legal point passes, which is not searched.
            Danger::NoThreat if may_be_quiet && self.can_move() => {
                Ok(Candidates::any_of(self.searcher.board.empty()))
            }
            Danger::None | Danger::NoThreat => Err(Verdict::Failed),
            Danger::Unknown => Err(Verdict::UNKNOWN),
        }
    }

    fn can_move(&mut self) -> bool {
        let board = &mut self.searcher.board;
        board.empty().into_iter().any(|cell| board.allows(cell, board.side()))
    }

    fn explore(&mut self, candidates: &Candidates, plies: u32, bounds: ProofNumbers) -> Verdict {
        self.searcher.board.isa.enter(
            #[inline(always)]
            || {
                let moves = candidates.likely | candidates.unlikely;
                if moves.into_iter().nth(1).is_none() {
                    return self.follow(moves.first(), candidates.plies, plies, bounds);
                }
                let start = self.children.len();
                let verdict = self.choose(candidates, plies, bounds);
                self.children.truncate(start);
                verdict
            },
        )
    }

    /// Searches the only move, if there is one. Any other defence loses within `unlisted` plies.
    #[inline(always)]
    fn follow(
        &mut self,
        only: Option<Cell>,
        unlisted: u32,
        plies: u32,
        bounds: ProofNumbers,
    ) -> Verdict {
        let is_attacking = self.is_attacking();
        let board = &mut self.searcher.board;
        let Some(cell) = only.filter(|&cell| board.allows(cell, board.side())) else {
            return if is_attacking { Verdict::Failed } else { Verdict::won(unlisted, None) };
        };
        if self.searcher.halted {
            return Verdict::UNKNOWN;
        }
        self.prefetch(cell);
        match self.after(
            cell,
            #[inline(always)]
            |next| next.visit(plies - 1, bounds.flipped()),
        ) {
            Verdict::Won(win) => {
                Verdict::won(unlisted.max(win.plies + 1), is_attacking.then_some(cell))
            }
            Verdict::Failed => Verdict::Failed,
            Verdict::Open(numbers) => Verdict::Open(numbers.flipped()),
        }
    }

    /// Searches the most promising move, again and again.
    #[inline(always)]
    fn choose(&mut self, candidates: &Candidates, plies: u32, bounds: ProofNumbers) -> Verdict {
        let is_attacking = self.is_attacking();
        let is_short_list = candidates.plies > 0;
        if is_short_list {
            for cell in candidates.likely {
                self.prefetch(cell);
            }
        }
        let mut node = Expansion {
            prior: self.prior(),
            start: self.children.len(),
            picker: MovePicker::new(),
            later: candidates.unlikely,
            extra_bits: 0.0,
            wanted: if is_short_list { CELLS } else { NEW_CHILDREN },
            longest: candidates.plies,
        };
        self.score_moves(&mut node.picker, candidates.likely);
        loop {
            if let Some(verdict) = self.add_children(&mut node, plies) {
                return verdict;
            }
            let children = &self.children[node.start..];
            if children.is_empty() {
                return if is_attacking {
                    Verdict::Failed
                } else {
                    Verdict::won(node.longest, None)
                };
            }
            let next = node.prior.select(children, node.picker.len(), bounds);
            if next.numbers.reach(bounds) || self.must_stop() {
                return Verdict::Open(next.numbers);
            }
            let index = node.start + next.index;
            let child = self.children[index];
            node.wanted += usize::from(child.is_new);
            match self.visit_child(child.cell, plies - 1, next.bounds) {
                Verdict::Open(numbers) => {
                    self.children[index] = Child { numbers, is_new: false, ..child };
                }
                settled => {
                    if let Some(verdict) = self.settle(&mut node, child.cell, settled) {
                        return verdict;
                    }
                    self.children.swap_remove(index);
                }
            }
        }
    }

    /// This and `prior` are not inlined, which keeps the network's arrays out of every ply's stack.
    #[inline(never)]
    fn score_moves(&mut self, picker: &mut MovePicker, moves: Set) {
        let Searcher { board, evaluator, histories, .. } = &mut *self.searcher;
        board.isa.enter(
            #[inline(always)]
            || {
                picker.fill(moves, board, evaluator, &histories.moves, None);
                if board.side() == self.attacker {
                    picker.penalise(|cell| penalty_bits(board.threat(cell, self.attacker)));
                }
            },
        );
    }

    #[inline(never)]
    fn prior(&mut self) -> Prior {
        Prior::new(self.is_attacking(), self.searcher.evaluate())
    }

    /// Lists moves until enough of them are new, or one that is in the table gives the verdict.
    ///
    /// Moves are first searched in this order, so those that have been searched come first.
    #[inline(always)]
    fn add_children(&mut self, node: &mut Expansion, plies: u32) -> Option<Verdict> {
        while node.wanted > 0 {
            let Some((cell, bits)) = node.picker.take() else {
                if node.later.is_empty() {
                    break;
                }
                self.score_moves(&mut node.picker, std::mem::take(&mut node.later));
                node.extra_bits = UNLIKELY_BITS;
                continue;
            };
            let board = &mut self.searcher.board;
            if !board.allows(cell, board.side()) {
                continue;
            }
            let hash = board.hash_after(cell);
            let known = self.entry(self.attack, hash).verdict(plies - 1);
            if let Verdict::Open(numbers) = known {
                let bits = bits + node.extra_bits;
                let is_new = known == Verdict::UNKNOWN;
                let numbers = if is_new { node.prior.guess(bits) } else { numbers };
                let threads = self.occupancy.map_or(0, |it| it.of(hash).load(Relaxed));
                let weight = node.prior.weight(bits, threads);
                self.children.push(Child { cell, numbers, weight, is_new });
                node.wanted -= usize::from(is_new);
            } else if let Some(verdict) = self.settle(node, cell, known) {
                return Some(verdict);
            }
        }
        None
    }

    /// Takes the final verdict after a move, and gives the position's own if that follows.
    #[inline(always)]
    fn settle(&self, node: &mut Expansion, cell: Cell, verdict: Verdict) -> Option<Verdict> {
        match (verdict.win(), self.is_attacking()) {
            (Some(win), true) => return Some(Verdict::won(win.plies + 1, Some(cell))),
            (Some(win), false) => node.longest = node.longest.max(win.plies + 1),
            (None, true) => {}
            (None, false) => return Some(Verdict::Failed),
        }
        None
    }

    #[inline(always)]
    fn visit_child(&mut self, cell: Cell, plies: u32, bounds: ProofNumbers) -> Verdict {
        let threads = self.occupancy.map(|it| it.of(self.searcher.board.hash_after(cell)));
        threads.map(|it| it.fetch_add(1, Relaxed));
        self.searcher.board.play(cell);
        let verdict = self.visit(plies, bounds);
        self.searcher.board.undo();
        threads.map(|it| it.fetch_sub(1, Relaxed));
        verdict
    }
}

//! Victory by continuous fours: a depth-first search that tries every four.

use super::{Attempt, Breadth, PuzzleSolver};
use crate::games::gomoku::board::cell::{Cell, Set};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::eval::Kernel;
use crate::games::{ProofNode, ProofTree};
use crate::types::Colour;

/// A first look this deep keeps a short win from hiding behind many idle fours.
const SHORT_PLIES: u32 = 9;

impl<I: Kernel> PuzzleSolver<'_, I> {
    /// The length of a VCF within `plies`, whichever side is to move.
    pub(super) fn vcf(&mut self, plies: u32) -> Option<u32> {
        if !self.is_attacking() {
            return self.every_block(plies);
        }
        self.fours(plies.min(SHORT_PLIES)).or_else(|| self.fours(plies))
    }

    pub(super) fn shortest_vcf(&mut self, plies: u32) -> Option<u32> {
        let mut length = self.vcf(plies)?;
        while let Some(shorter) = self.fours(length.saturating_sub(2)) {
            length = shorter;
        }
        Some(length)
    }

    /// The attacker is to move.
    #[inline(always)]
    pub(super) fn fours(&mut self, plies: u32) -> Option<u32> {
        let board = &self.searcher.board;
        let (ours, theirs) = (board.best(self.attacker), board.best(!self.attacker));
        if ours == Threat::Five || plies < 3 || ours < Threat::Four {
            return (ours == Threat::Five && plies > 0).then_some(1);
        } else if ours >= Threat::UNSTOPPABLE && theirs < Threat::Five {
            return Some(3);
        } else if plies == 3 && ours < Threat::UNSTOPPABLE && !self.has_fouls() {
            return None;
        }
        match self.length_bounds(board.hash()).lookup(Breadth::Fours, plies) {
            Attempt::Won(length) => Some(length),
            Attempt::Failed => None,
            Attempt::Open => {
                let since = self.searcher.nodes;
                let won = self.winning_four(plies).map(|(_, length)| length);
                self.store_result(Breadth::Fours, plies, won, since);
                won
            }
        }
    }

    /// The first four that wins, trying the strongest first, and the length of that win.
    pub(super) fn winning_four(&mut self, plies: u32) -> Option<(Cell, u32)> {
        self.searcher.board.isa.enter(
            #[inline(always)]
            || {
                let board = &self.searcher.board;
                let attacker = self.attacker;
                let must_block = board.best(!attacker) == Threat::Five;
                let mut left = if must_block { board.blocks() } else { board.empty() };
                for least in
                    [Threat::UNSTOPPABLE, Threat::FourThree, Threat::FourPlus, Threat::Four]
                {
                    let fours = self.searcher.board.at_least(attacker, least) & left;
                    left = left - fours;
                    for cell in fours {
                        self.searcher.count_node();
                        if !self.searcher.halted
                            && self.searcher.board.allows(cell, attacker)
                            && let Some(rest) = self.after(cell, |next| next.every_block(plies - 1))
                        {
                            return Some((cell, rest + 1));
                        }
                    }
                }
                None
            },
        )
    }

    /// The defender is to move.
    #[inline(always)]
    fn every_block(&mut self, plies: u32) -> Option<u32> {
        if !self.must_block_four() || plies < 2 {
            return None;
        }
        self.legal_blocks().into_iter().try_fold(2, |longest, block| {
            Some(longest.max(self.after(block, |next| next.fours(plies - 1))? + 1))
        })
    }

    /// Whether the defender, who is to move, has to stop a five and has none to make.
    #[inline(always)]
    pub(super) fn must_block_four(&self) -> bool {
        let board = &self.searcher.board;
        board.best(self.attacker) == Threat::Five && board.best(!self.attacker) < Threat::Five
    }

    #[inline(always)]
    pub(super) fn legal_blocks(&mut self) -> Set {
        let board = &mut self.searcher.board;
        board.blocks().into_iter().filter(|&cell| board.allows(cell, board.side())).collect()
    }

    #[inline(always)]
    fn has_fouls(&self) -> bool {
        self.searcher.board.patterns.has_fouls(Colour::Black)
    }

    /// Whether the attacker, who is to move, wins here too by the fours of a VCF found elsewhere.
    pub(super) fn still_wins(&mut self, vcf: &ProofTree, node: ProofNode) -> bool {
        let board = &mut self.searcher.board;
        if board.best(self.attacker) == Threat::Five {
            return true;
        }
        let &[(four, blocks)] = vcf.moves(node) else { return false };
        let is_legal =
            board.empty().contains(four.into()) && board.allows(four.into(), board.side());
        let block_fails = |solver: &mut Self, block: Cell| {
            let listed = vcf.moves(blocks).iter().find(|(point, _)| *point == block.point());
            let node = listed.map_or(ProofNode::END, |&(_, node)| node);
            solver.after(block, |next| next.still_wins(vcf, node))
        };
        is_legal
            && blocks != ProofNode::END
            && self.after(four.into(), |next| {
                next.must_block_four()
                    && next.legal_blocks().into_iter().all(|block| block_fails(next, block))
            })
    }

    /// The points where a stone of the defender's might spoil a VCF: on its way, or where the
    /// blocks would make a four of it.
    pub(super) fn zone(&mut self, vcf: &ProofTree, node: ProofNode) -> Set {
        let is_attacking = self.is_attacking();
        let defender = !self.attacker;
        let board = &self.searcher.board;
        let fives = board.at_least(self.attacker, Threat::Five);
        let is_doubtful = |&(point, _): &_| {
            is_attacking && board.threat(Cell::from(point), self.attacker) == Threat::DoubtfulFour
        };
        // Black's second four shows as a foul, which ranks below a two.
        let least = if board.patterns.has_fouls(defender) { Threat::Foul } else { Threat::Four };
        let mut zone = fives | board.at_least(defender, least);
        let everywhere = board.empty();
        let can_be_blocked = board.patterns.can_be_blocked();
        if is_attacking && !fives.is_empty() {
            return zone;
        } else if can_be_blocked
            || vcf.moves(node).iter().any(is_doubtful)
            || !is_attacking && self.searcher.board.blocks() != self.legal_blocks()
        {
            // A stone almost anywhere can change what is forbidden, or shut a five in.
            return everywhere;
        }
        for &(point, node) in vcf.moves(node) {
            zone.insert(point.into());
            zone = zone | self.after(point.into(), |next| next.zone(vcf, node));
        }
        zone
    }
}

//! The moves that each side has to try. A defence that is left out loses by force.

use super::{Breadth, PuzzleSolver};
use crate::games::ProofTree;
use crate::games::gomoku::board::MoveList;
use crate::games::gomoku::board::cell::{Cell, Set};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::eval::Kernel;

/// About 25 MiB.
const MAX_CACHED_LISTS: usize = 200_000;

impl<I: Kernel> PuzzleSolver<'_, I> {
    /// The attacker's moves, when it has no five to make.
    #[inline(always)]
    pub(super) fn attacks(&mut self, breadth: Breadth, plies: u32) -> Option<MoveList> {
        let board = &self.searcher.board;
        let attacker = self.attacker;
        let allowed = match board.best(!attacker) {
            _ if plies < 3 => return None,
            Threat::Five => return Some(MoveList { moves: board.blocks(), plies: 0 }),
            Threat::OpenFour | Threat::DoubleFour => board.three_defences(),
            _ => board.empty(),
        };
        let least = if plies == 3 { Threat::Four } else { Threat::Three };
        let plain = allowed & board.at_least(attacker, least);
        let others = match breadth {
            _ if plies == 3 || breadth == Breadth::Threes => Set::EMPTY,
            Breadth::Quiet => return Some(MoveList { moves: allowed, plies: 0 }),
            // A VCF starts with a four, so one must be there already or come of this stone.
            Breadth::Threats if board.best(attacker) >= Threat::Four => allowed - plain,
            _ => (allowed & board.at_least(attacker, Threat::Build)) - plain,
        };
        if others.is_empty() {
            return Some(MoveList { moves: plain, plies: 0 });
        }
        self.cached(breadth, plies, |solver| {
            let threatens = |&cell: &Cell| {
                solver.searcher.count_node();
                solver.after(cell, |next| next.after_pass(|next| next.fours(plies - 2))).is_some()
            };
            let moves = plain | others.into_iter().filter(threatens).collect();
            Some(MoveList { moves, plies: 0 })
        })
    }

    /// The defender's moves; `None` if it has nothing to fear within `plies`.
    #[inline(always)]
    pub(super) fn defences(&mut self, breadth: Breadth, plies: u32) -> Option<MoveList> {
        let board = &self.searcher.board;
        let (theirs, ours) = (board.best(self.attacker), board.best(!self.attacker));
        if self.must_block_four() {
            return (plies >= 2).then(|| MoveList { moves: board.blocks(), plies: 2 });
        } else if plies < 4 || ours >= Threat::UNSTOPPABLE || breadth == Breadth::Fours {
            return None;
        } else if theirs >= Threat::UNSTOPPABLE {
            return Some(MoveList { moves: board.three_defences(), plies: 4 });
        }
        let reach = if breadth == Breadth::Threes { 3 } else { plies - 1 };
        if self.after_pass(|next| next.fours(reach)).is_some() {
            // The list depends on the threat alone, so the breadths share it.
            return self.cached(Breadth::Fours, reach, |solver| solver.answers_to_vcf(reach));
        }
        let has_a_move = breadth == Breadth::Quiet && !self.legal_cells().is_empty();
        has_a_move.then(|| MoveList { moves: self.searcher.board.empty(), plies: 0 })
    }

    /// The moves after which the shortest VCF that is threatened no longer works.
    fn answers_to_vcf(&mut self, reach: u32) -> Option<MoveList> {
        let mut vcf = ProofTree::default();
        let (start, zone) = self.after_pass(|next| {
            let start = next.add_vcf(&mut vcf, reach)?;
            Some((start, next.zone(&vcf, start)))
        })?;
        let spoils = |&cell: &Cell| {
            self.searcher.count_node();
            !self.after(cell, |next| next.still_wins(&vcf, start))
        };
        let moves = zone.into_iter().filter(spoils).collect();
        Some(MoveList { moves, plies: vcf.plies(start) as usize + 1 })
    }

    fn cached(
        &mut self,
        breadth: Breadth,
        plies: u32,
        list: impl FnOnce(&mut Self) -> Option<MoveList>,
    ) -> Option<MoveList> {
        let key = (self.searcher.board.hash(), plies, breadth);
        if let Some(&candidates) = self.lists.get(&key) {
            return candidates;
        }
        let candidates = list(self);
        if self.lists.len() >= MAX_CACHED_LISTS {
            self.lists.clear();
        }
        self.lists.insert(key, candidates);
        candidates
    }
}

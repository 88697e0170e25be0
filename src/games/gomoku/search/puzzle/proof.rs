//! Turns a proven win into its line or its whole proof tree.
//!
//! Whatever the table has lost meanwhile is searched again.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Attempt, Breadth, FIRST_NODES, PuzzleSolver};
use crate::games::gomoku::board::cell::{Cell, STARS};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::eval::Kernel;
use crate::games::gomoku::search::solver::ProofNumbers;
use crate::games::{Attack, Finding, ProofNode, ProofTree};
use crate::types::Point;

/// A proof tree with more nodes than this is given up.
const MAX_TREE_NODES: usize = 1_000_000;

/// A proof tree being built, and its node for each position with the attacker to move.
#[derive(Default)]
struct TreeBuilder {
    tree: ProofTree,
    by_hash: HashMap<u64, ProofNode>,
}

impl<I: Kernel> PuzzleSolver<'_, I> {
    /// The line of a win within `plies`: the quickest attack known, against the longest defence.
    pub(super) fn line(&mut self, plies: u32) -> Option<Vec<Point>> {
        let (cell, rest) = match self.is_attacking() {
            true => self.winning_move(plies)?,
            false => (self.longest_defence(plies)?, plies - 1),
        };
        let mut line = if rest == 0 { Vec::new() } else { self.after(cell, |it| it.line(rest))? };
        line.insert(0, cell.point());
        Some(line)
    }

    /// A move that wins within `plies`, and how many it leaves to play.
    fn winning_move(&mut self, plies: u32) -> Option<(Cell, u32)> {
        if let Some(five) = self.searcher.board.at_least(self.attacker, Threat::Five).first() {
            return Some((five, 0));
        }
        let reach = if self.attack == Attack::Vcf { plies } else { plies.min(3) };
        let known = self.length_bounds(self.searcher.board.hash()).lookup(Breadth::Fours, plies);
        if let Some(length) =
            if let Attempt::Won(length) = known { Some(length) } else { self.fours(reach) }
        {
            return self.winning_four(length).map(|(cell, length)| (cell, length - 1));
        }
        let mut breadths = Breadth::widening(self.attack);
        let mut nodes = 0;
        while self.attack != Attack::Vcf && !breadths.is_empty() && !self.searcher.halted {
            for (index, &breadth) in breadths.iter().enumerate() {
                let explore =
                    |this: &mut Self| this.explore(breadth, plies, ProofNumbers::UNBOUNDED);
                let (numbers, cell) = self.within(nodes, explore);
                match self.verdict(numbers) {
                    Attempt::Won(length) => return Some((cell?, length - 1)),
                    Attempt::Failed if index == 0 => {
                        breadths = &breadths[1..];
                        break;
                    }
                    // Quick wins leave no move in the table, and take few nodes to redo.
                    _ if nodes == 0 && self.has_quick_win(plies) => break,
                    _ => {}
                }
            }
            nodes = (2 * nodes).max(FIRST_NODES);
        }
        None
    }

    fn has_quick_win(&mut self, plies: u32) -> bool {
        self.quick_win(Breadth::Threes, plies).is_some()
    }

    fn longest_defence(&mut self, plies: u32) -> Option<Cell> {
        // A win that is known at the narrowest breadth may rest on a threat of the widest.
        let widest = *Breadth::widening(self.attack).last()?;
        let candidates = self.defences(widest, plies)?;
        let mut listed = Vec::new();
        for cell in candidates.moves {
            if self.searcher.board.allows(cell, !self.attacker) {
                listed.push((self.after(cell, |next| next.resistance(plies - 1)), cell));
            }
        }
        let longest = listed.into_iter().max_by_key(|&(resistance, _)| resistance);
        let unlisted = (candidates.plies as u32).saturating_sub(1);
        if let Some((_, cell)) = longest.filter(|&((length, _), _)| length >= unlisted) {
            return Some(cell);
        }
        let natural = self.natural_replies();
        let holds_out = |&&cell: &&Cell| {
            self.after(cell, |next| next.fours(unlisted.saturating_sub(2))).is_none()
        };
        natural.iter().find(holds_out).or(natural.first()).copied()
    }

    /// The length of the attacker's win from here as far as it is known, and a tie-break.
    fn resistance(&mut self, plies: u32) -> (u32, [u8; 3]) {
        let bounds = self.length_bounds(self.searcher.board.hash());
        match bounds.lookup(Breadth::widening(self.attack)[0], plies) {
            Attempt::Won(length) => (length, bounds.resistance()),
            _ => (self.vcf(plies).unwrap_or(plies), bounds.resistance()),
        }
    }

    /// The defender's legal moves, from the attacker's best point down.
    fn natural_replies(&mut self) -> Vec<Cell> {
        let mut cells = self.legal_cells();
        let board = &self.searcher.board;
        cells.sort_by_key(|&cell| Reverse(board.threat(cell, self.attacker)));
        cells
    }

    /// Adds the shortest VCF within `plies`, if the attacker, who is to move, has one.
    pub(super) fn add_vcf(&mut self, tree: &mut ProofTree, plies: u32) -> Option<ProofNode> {
        let length = self.shortest_vcf(plies)?;
        if let Some(five) = self.searcher.board.at_least(self.attacker, Threat::Five).first() {
            return Some(tree.add(vec![(five.point(), ProofNode::END)]));
        }
        let (four, _) = self.winning_four(length)?;
        let blocks = self.after(four, |next| {
            let answer = |block: Cell, next: &mut Self| {
                Some((block.point(), next.after(block, |it| it.add_vcf(tree, length - 2))?))
            };
            next.answer_each_block(answer)
        })?;
        let blocks = tree.add(blocks);
        Some(tree.add(vec![(four.point(), blocks)]))
    }

    /// Where no block is legal, one hopeless reply shows the five.
    fn answer_each_block(
        &mut self,
        mut answer: impl FnMut(Cell, &mut Self) -> Option<(Point, ProofNode)>,
    ) -> Option<Vec<(Point, ProofNode)>> {
        let mut blocks = self.legal_blocks();
        let board = &mut self.searcher.board;
        if blocks.is_empty() {
            let fives = board.at_least(self.attacker, Threat::Five).into_iter();
            let mut hopeless = fives.chain(board.near()).chain(board.empty());
            blocks.insert(hopeless.find(|&cell| board.allows(cell, !self.attacker))?);
        }
        blocks.into_iter().map(|block| answer(block, self)).collect()
    }

    /// The whole proof of these wins, for the side to move.
    pub fn proof_tree(&mut self, wins: &[Finding]) -> Option<ProofTree> {
        let mut builder = TreeBuilder::default();
        let mut moves = Vec::new();
        for win in wins {
            let &first = win.line()?.first()?;
            moves.push((first, self.add_move(&mut builder, first.into(), win.plies - 1)?));
        }
        builder.tree.add(moves);
        Some(builder.tree)
    }

    /// The node after the attacker's move, which leaves `rest` plies to play.
    fn add_move(&mut self, builder: &mut TreeBuilder, cell: Cell, rest: u32) -> Option<ProofNode> {
        if rest == 0 {
            return Some(ProofNode::END);
        }
        let replies = self.after(cell, |next| next.replies(builder, rest))?;
        Some(builder.tree.add(replies))
    }

    fn add_attack(&mut self, builder: &mut TreeBuilder, mut plies: u32) -> Option<ProofNode> {
        let hash = self.searcher.board.hash();
        if let Some(&node) =
            builder.by_hash.get(&hash).filter(|&&it| builder.tree.plies(it) <= plies)
        {
            return Some(node);
        } else if builder.tree.nodes() > MAX_TREE_NODES || self.searcher.halted {
            return None;
        }
        // A VCF has no branches, and a shorter win has fewer, so both are worth a look.
        let node = self.add_vcf(&mut builder.tree, plies).or_else(|| {
            while let Attempt::Won(length) = self.attempt(Breadth::Threes, plies - 2, FIRST_NODES) {
                plies = length;
            }
            let (cell, rest) = self.winning_move(plies)?;
            let replies = self.add_move(builder, cell, rest)?;
            Some(builder.tree.add(vec![(cell.point(), replies)]))
        })?;
        builder.by_hash.insert(hash, node);
        Some(node)
    }

    /// The replies that need an answer of their own, the longest first, and last the one that
    /// stands for all the others.
    fn replies(
        &mut self,
        builder: &mut TreeBuilder,
        plies: u32,
    ) -> Option<Vec<(Point, ProofNode)>> {
        let answer = |builder: &mut TreeBuilder, cell: Cell, this: &mut Self| {
            Some((cell.point(), this.after(cell, |next| next.add_attack(builder, plies - 1))?))
        };
        if self.must_block_four() {
            return self.answer_each_block(|block, this| answer(builder, block, this));
        }
        let mut cells = self.natural_replies();
        let elsewhere = self.play_elsewhere(&mut builder.tree, &cells, plies - 1);
        if let Some((far, vcf)) = elsewhere {
            let tree = &builder.tree;
            cells.retain(|&cell| {
                cell.point() != far && !self.after(cell, |next| next.still_wins(tree, vcf))
            });
        }
        let replies = cells.into_iter().map(|cell| answer(builder, cell, self));
        let mut replies: Vec<_> = replies.collect::<Option<_>>()?;
        replies.sort_by_key(|&(_, node)| Reverse(builder.tree.plies(node)));
        replies.extend(elsewhere);
        Some(replies)
    }

    /// The one of `cells` that is furthest from the stones, and the VCF that follows it.
    fn play_elsewhere(
        &mut self,
        tree: &mut ProofTree,
        cells: &[Cell],
        plies: u32,
    ) -> Option<(Point, ProofNode)> {
        let length = self.after_pass(|next| next.shortest_vcf(plies))?;
        let near = self.searcher.board.near();
        let mut cells = cells.to_vec();
        cells.sort_by_cached_key(|&cell| (STARS[cell] & near).into_iter().count());
        cells.into_iter().find_map(|cell| {
            Some((cell.point(), self.after(cell, |next| next.add_vcf(tree, length))?))
        })
    }
}

//! Turns a proven win into its line or its whole proof tree.
//!
//! Whatever the table has lost meanwhile is searched again.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Solver;
use super::moves::{Danger, Effort};
use super::verdict::{Verdict, Win};
use crate::games::gomoku::board::MoveList;
use crate::games::gomoku::board::cell::{Cell, STARS, Set};
use crate::games::gomoku::board::threat::Threat;
use crate::games::{Finding, ProofNode, ProofTree};
use crate::simd::Isa;
use crate::sorting;
use crate::types::Point;

/// The nodes spent on a shorter VCF at each attacking move of a line.
const QUICK_LINE_NODES: u64 = 64;
/// The nodes spent on a shorter win at each attacking move of a proof tree.
const SHORTENING_NODES: u64 = 1024;
/// A proof tree with more nodes than this is given up.
const MAX_TREE_NODES: usize = 1_000_000;

/// A proof tree being built, and its node for each position with the attacker to move.
#[derive(Default)]
struct TreeBuilder {
    tree: ProofTree,
    by_hash: HashMap<u64, ProofNode>,
}

impl<I: Isa> Solver<'_, '_, I> {
    /// The line of a win from here: the quickest attack known, against the longest defence.
    pub fn line(&mut self, win: Win) -> Option<Vec<Point>> {
        let cell = win.first.or_else(|| self.longest_defence(win.plies))?;
        let rest = win.plies - 1;
        let mut line = match rest {
            0 => Vec::new(),
            _ if self.is_attacking() => {
                self.after(cell, |next| next.line(Win { plies: rest, first: None }))?
            }
            _ => self.after(cell, |next| next.best_win(rest).and_then(|win| next.line(win)))?,
        };
        line.insert(0, cell.point());
        Some(line)
    }

    /// The attacker's move, where it is known to win within `plies`.
    fn best_win(&mut self, plies: u32) -> Option<Win> {
        self.known_win(plies).or_else(|| self.attempt(plies, u64::MAX).win())
    }

    /// The shortest win within `plies` that the table or a quick look has for the attacker.
    fn known_win(&mut self, plies: u32) -> Option<Win> {
        let known = self.known(self.attack, plies).win();
        let shorter = known.map_or(plies, |win| win.plies.saturating_sub(2));
        self.quick_vcf(shorter, QUICK_LINE_NODES).win().or(known)
    }

    fn longest_defence(&mut self, plies: u32) -> Option<Cell> {
        let danger = match self.danger(plies, Effort::Quick) {
            Danger::Unknown => self.danger(plies, Effort::Full),
            danger => danger,
        };
        let defences = match danger {
            Danger::Threat(list) => list,
            Danger::NoThreat => MoveList { moves: self.searcher.board.empty(), plies: 0 },
            Danger::None | Danger::Unknown => return None,
        };
        let mut listed = Vec::new();
        for cell in defences.moves {
            if self.searcher.board.allows(cell, !self.attacker) {
                listed.push((self.after(cell, |next| next.resistance(plies - 1)), cell));
            }
        }
        let longest = listed.into_iter().max_by_key(|&(resistance, _)| resistance);
        let unlisted = (defences.plies as u32).saturating_sub(1);
        if let Some((_, cell)) = longest.filter(|&((length, _), _)| length >= unlisted) {
            return Some(cell);
        }
        let natural = self.natural_replies();
        let holds_out = |&&cell: &&Cell| {
            self.after(cell, |next| next.known_win(unlisted.saturating_sub(2))).is_none()
        };
        natural.iter().find(holds_out).or(natural.first()).copied()
    }

    /// The length of the attacker's win from here as far as it is known, and a tie-break.
    fn resistance(&mut self, plies: u32) -> (u32, u8) {
        let win = self.known(self.attack, plies).win().or_else(|| self.known_win(plies));
        let failed = self.entry(self.attack, self.searcher.board.hash()).failed;
        (win.map_or(plies, |win| win.plies), failed)
    }

    /// The defender's legal moves, from the attacker's best point down.
    fn natural_replies(&mut self) -> Vec<Cell> {
        let mut cells = self.legal_cells();
        let board = &self.searcher.board;
        cells.sort_by_key(|&cell| Reverse(board.threat(cell, self.attacker)));
        cells
    }

    /// Adds the shortest VCF within `plies`, if the attacker, who is to move, has one.
    fn add_vcf(&mut self, tree: &mut ProofTree, plies: u32) -> Option<ProofNode> {
        let Win { plies: length, first } = self.shortest_vcf(plies)?;
        let four = first?;
        if length == 1 {
            return Some(tree.add(vec![(four.point(), ProofNode::END)]));
        }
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

    fn add_attack(&mut self, builder: &mut TreeBuilder, plies: u32) -> Option<ProofNode> {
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
            let mut win = self.best_win(plies)?;
            while let Verdict::Won(shorter) = self.attempt(win.plies - 2, SHORTENING_NODES) {
                win = shorter;
            }
            let cell = win.first?;
            let replies = self.add_move(builder, cell, win.plies - 1)?;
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
        sorting::by_key(&mut replies, |&(_, node)| Reverse(builder.tree.plies(node)));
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
        let length = self.after_pass(|next| next.shortest_vcf(plies))?.plies;
        let near = self.searcher.board.near();
        let mut cells = cells.to_vec();
        cells.sort_by_cached_key(|&cell| (STARS[cell] & near).into_iter().count());
        cells.into_iter().find_map(|cell| {
            Some((cell.point(), self.after(cell, |next| next.add_vcf(tree, length))?))
        })
    }

    /// Whether the attacker, who is to move, wins here too by the fours of a VCF found elsewhere.
    fn still_wins(&mut self, vcf: &ProofTree, node: ProofNode) -> bool {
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

    fn legal_blocks(&mut self) -> Set {
        let board = &mut self.searcher.board;
        board.blocks().into_iter().filter(|&cell| board.allows(cell, board.side())).collect()
    }
}

//! Victory by continuous fours (VCF): depth-first searches, and the points that can spoil one.

use super::Solver;
use super::verdict::{Verdict, Win};
use crate::games::Attack;
use crate::games::gomoku::board::cell::{Cell, STARS, Set};
use crate::games::gomoku::board::shape::Shape;
use crate::games::gomoku::board::threat::Threat;
use crate::simd::Isa;
use crate::types::Colour;

/// A first look this deep keeps a short win from hiding behind many idle fours.
const SHORT_PLIES: u32 = 9;

/// The fours that a search tries.
#[derive(Clone, Copy)]
enum Scope<'a> {
    All,
    /// Four-threes, and the fours on these points that may lead on to something.
    Linked(&'a Set),
}

// In this file's searches the attacker is to move, unless a comment says otherwise.
impl<I: Isa> Solver<'_, '_, I> {
    /// Tries every four, so it is left open only at a limit.
    #[inline(always)]
    pub(super) fn vcf(&mut self, plies: u32) -> Verdict {
        if let known @ (Verdict::Won(_) | Verdict::Failed) = self.known_vcf(plies) {
            return known;
        }
        match self.fours(plies.min(SHORT_PLIES), Scope::All) {
            Verdict::Failed => self.fours(plies, Scope::All),
            verdict => verdict,
        }
    }

    pub(super) fn shortest_vcf(&mut self, plies: u32) -> Option<Win> {
        let mut win = self.vcf(plies).win()?;
        while let Verdict::Won(shorter) = self.fours(win.plies.saturating_sub(2), Scope::All) {
            win = shorter;
        }
        Some(win)
    }

    /// Tries a few fours, each of which leads on to the next. Most VCFs are of that kind.
    #[inline(always)]
    pub(super) fn quick_vcf(&mut self, plies: u32, nodes: u64) -> Verdict {
        if let known @ (Verdict::Won(_) | Verdict::Failed) = self.known_vcf(plies) {
            return known;
        }
        self.last_quick_node = self.searcher.nodes + nodes;
        let all = self.searcher.board.empty();
        self.try_fours(plies, Scope::Linked(&all))
    }

    #[inline(always)]
    fn known_vcf(&self, plies: u32) -> Verdict {
        match self.obvious_vcf(plies) {
            Verdict::Open(_) => self.known(Attack::Vcf, plies),
            verdict => verdict,
        }
    }

    /// The verdict, if the strongest threats on the board give it.
    #[inline(always)]
    fn obvious_vcf(&self, plies: u32) -> Verdict {
        let board = &self.searcher.board;
        let ours = board.best(self.attacker);
        if ours == Threat::Five && plies > 0 {
            Verdict::won(1, board.at_least(self.attacker, ours).first())
        } else if plies < 3 || ours < Threat::Four {
            Verdict::Failed
        } else if ours >= Threat::UNSTOPPABLE && board.best(!self.attacker) < Threat::Five {
            Verdict::won(3, board.at_least(self.attacker, ours).first())
        } else if plies == 3
            && ours < Threat::UNSTOPPABLE
            && !board.patterns.has_fouls(Colour::Black)
        {
            Verdict::Failed
        } else {
            Verdict::UNKNOWN
        }
    }

    #[inline(always)]
    fn fours(&mut self, plies: u32, scope: Scope) -> Verdict {
        // A quick search is too small to gain by the table.
        let known = match scope {
            Scope::All => self.known_vcf(plies),
            Scope::Linked(_) => self.obvious_vcf(plies),
        };
        if known.is_open() { self.try_fours(plies, scope) } else { known }
    }

    /// Tries the strongest fours first. It fails only if none was left out.
    fn try_fours(&mut self, plies: u32, scope: Scope) -> Verdict {
        self.searcher.board.isa.enter(
            #[inline(always)]
            || {
                let since = self.searcher.nodes;
                let board = &self.searcher.board;
                let attacker = self.attacker;
                let must_block = board.best(!attacker) == Threat::Five;
                let mut left = board.at_least(attacker, Threat::Four);
                if must_block {
                    left = left & board.blocks();
                }
                let mut verdict = Verdict::Failed;
                for least in [Threat::DoubtfulFour, Threat::FourPlus, Threat::Four] {
                    let fours = self.searcher.board.at_least(attacker, least) & left;
                    left = left - fours;
                    for cell in fours {
                        let next = match scope {
                            Scope::All if self.must_stop() => return Verdict::UNKNOWN,
                            Scope::All => Scope::All,
                            _ if self.searcher.nodes >= self.last_quick_node => {
                                return Verdict::UNKNOWN;
                            }
                            Scope::Linked(links) if must_block || self.leads_on(cell, links) => {
                                Scope::Linked(&STARS[cell])
                            }
                            Scope::Linked(_) => {
                                verdict = Verdict::UNKNOWN;
                                continue;
                            }
                        };
                        if !self.searcher.board.allows(cell, attacker) {
                            continue;
                        }
                        self.searcher.count_node();
                        match self.after(
                            cell,
                            #[inline(always)]
                            |it| it.every_block(plies - 1, next),
                        ) {
                            Verdict::Won(rest) => {
                                let won = Verdict::won(rest.plies + 1, Some(cell));
                                self.store(Attack::Vcf, plies, won, since);
                                return won;
                            }
                            Verdict::Failed => {}
                            open @ Verdict::Open(_) => verdict = open,
                        }
                    }
                }
                if verdict == Verdict::Failed && matches!(scope, Scope::All) {
                    self.store(Attack::Vcf, plies, verdict, since);
                }
                verdict
            },
        )
    }

    /// Whether a four makes more than the four, or may leave Black a forbidden block.
    #[inline(always)]
    fn leads_on(&self, cell: Cell, links: &Set) -> bool {
        let board = &self.searcher.board;
        let attacker = self.attacker;
        let threat = board.threat(cell, attacker);
        let has = |shape| (0..4).find(|&direction| board.shape(cell, attacker, direction) == shape);
        let is_useful = || threat == Threat::FourPlus || has(Shape::Two).is_some();
        let may_trap = |direction| {
            board.patterns_after(cell, direction, attacker).any(|(block, pattern)| {
                use Threat::*;
                pattern.shape(attacker) == Shape::Five
                    && matches!(board.threat(block, !attacker), Foul | DoubleThree | DoubtfulFour)
            })
        };
        threat > Threat::FourPlus
            || links.contains(cell) && is_useful()
            || board.patterns.has_fouls(!attacker) && has(Shape::Four).is_some_and(may_trap)
    }

    /// The defender is to move.
    #[inline(always)]
    fn every_block(&mut self, plies: u32, scope: Scope) -> Verdict {
        if !self.must_block_four() {
            return Verdict::Failed;
        }
        let mut longest = 2;
        for block in self.searcher.board.blocks() {
            if self.searcher.board.allows(block, !self.attacker) {
                // A quick look counts its nodes as the search's own look for fours does.
                self.searcher.nodes += u64::from(matches!(scope, Scope::Linked(_)));
                match self.after(
                    block,
                    #[inline(always)]
                    |next| next.fours(plies - 1, scope),
                ) {
                    Verdict::Won(win) => longest = longest.max(win.plies + 1),
                    verdict => return verdict,
                }
            }
        }
        Verdict::won(longest, None)
    }

    /// Whether the defender, who is to move, has to stop a five and has none to make.
    #[inline(always)]
    pub(super) fn must_block_four(&self) -> bool {
        let board = &self.searcher.board;
        board.best(self.attacker) == Threat::Five && board.best(!self.attacker) < Threat::Five
    }

    /// Adds the points where one more stone of the defender's might spoil a VCF that has been
    /// found. `None` if the table has lost it, and a limit came before it was found again.
    pub(super) fn add_zone(&mut self, vcf: Win, zone: &mut Set) -> Option<()> {
        self.searcher.board.isa.enter(
            #[inline(always)]
            || {
                let four = vcf.first?;
                let defender = !self.attacker;
                if vcf.plies == 1 {
                    *zone = *zone | self.searcher.board.five_zone(self.attacker);
                    return Some(());
                }
                zone.insert(four);
                if self.searcher.board.threat(four, self.attacker) == Threat::DoubtfulFour {
                    self.searcher.board.add_foul_zone(four, defender, zone);
                }
                self.searcher.count_node();
                self.after(
                    four,
                    #[inline(always)]
                    |next| {
                        let board = &next.searcher.board;
                        *zone = *zone | board.five_zone(!defender) | board.four_points(defender);
                        for block in board.blocks() {
                            if !next.searcher.board.allows(block, defender) {
                                next.searcher.board.add_foul_zone(block, defender, zone);
                                continue;
                            }
                            next.after(
                                block,
                                #[inline(always)]
                                |next| {
                                    let rest = next.vcf(vcf.plies - 2).win()?;
                                    next.add_zone(rest, zone)
                                },
                            )?;
                        }
                        Some(())
                    },
                )
            },
        )
    }
}

//! The leaves of the search: the evaluation, immediate wins, and wins by continuous fours.

use super::parameters::MAX_FOURS;
use super::searcher::Searcher;
use super::value::{MAX_ESTIMATE, Value, win_at};
use crate::games::gomoku::board::cell::{STARS, Set};
use crate::games::gomoku::board::threat::Threat;
use crate::simd::Isa;

impl<I: Isa> Searcher<'_, I> {
    /// The plies to a win that needs no search.
    #[inline(always)]
    pub fn immediate_win(&self) -> Option<usize> {
        let side = self.board.side();
        let (ours, theirs) = (self.board.best(side), self.board.best(!side));
        match ours {
            Threat::Five => Some(1),
            Threat::OpenFour | Threat::DoubleFour if theirs < Threat::Five => Some(3),
            Threat::DoubleThree if theirs < Threat::Four => {
                (!self.board.patterns.has_fouls(side)).then_some(5)
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self) -> Value {
        self.evaluator.evaluate(&self.board).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// The network's value, corrected, and blended with the parent's, since their errors partly cancel.
    /// The root's moves keep the network's own, so a search of depth 1 shows it.
    #[inline(always)]
    pub fn estimate(&mut self) -> Value {
        let value = self.evaluate();
        let ply = self.board.ply();
        if ply < 2 {
            return value;
        }
        let value = value + self.histories.corrections.of(&self.board, &self.parameters);
        let parent = &self.frames[ply - 1];
        let smoothed = self.parameters.smoothed(value, -parent.estimate, parent.is_forced);
        smoothed.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// A win by fours, each of which leads on to the next. The solver finds the other kinds.
    #[inline(always)]
    pub fn win_by_fours(&mut self) -> Option<Value> {
        if self.board.best(self.board.side()) < Threat::FourPlus {
            return None;
        }
        self.attack(&self.board.empty(), &mut { MAX_FOURS }).map(win_at)
    }

    /// The ply of our five, if a four on one of `within` wins.
    fn attack(&mut self, within: &Set, budget: &mut u32) -> Option<usize> {
        self.board.isa.enter(
            #[inline(always)]
            || {
                let side = self.board.side();
                if let Some(plies) = self.immediate_win() {
                    return Some(self.board.ply() + plies);
                }
                let (fours, strong) = if self.board.best(!side) == Threat::Five {
                    (self.board.blocks() & self.board.at_least(side, Threat::Four), Set::EMPTY)
                } else {
                    let linked = self.board.at_least(side, Threat::FourPlus) & *within;
                    (linked, self.board.at_least(side, Threat::FourThree))
                };
                for cell in strong.into_iter().chain(fours - strong) {
                    if *budget == 0 || !self.board.allows(cell, side) {
                        continue;
                    }
                    *budget -= 1;
                    self.board.play(cell);
                    let five = self.defend(&STARS[cell], budget);
                    self.board.undo();
                    if five.is_some() {
                        return five;
                    }
                }
                None
            },
        )
    }

    /// The ply of the attacker's five, if every block of its four loses.
    #[inline(always)]
    fn defend(&mut self, within: &Set, budget: &mut u32) -> Option<usize> {
        self.nodes += 1;
        let mut latest = self.board.ply() + 2;
        for block in self.board.blocks() {
            if self.board.allows(block, self.board.side()) {
                self.nodes += 1;
                self.board.play(block);
                let five = self.attack(within, budget);
                self.board.undo();
                latest = latest.max(five?);
            }
        }
        Some(latest)
    }
}

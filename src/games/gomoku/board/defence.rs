//! The moves that can answer a threat. Every move left out loses by force, so proofs may skip it.

use super::cell::{Cell, Set};
use super::patterns::stone_bits;
use super::position::Board;
use super::shape::Shape;
use super::threat::Threat;
use crate::simd::Isa;
use crate::types::Colour;

/// The only moves that the side to move need try. Some of them can be forbidden.
#[derive(Clone, Copy, Debug)]
pub struct MoveList {
    pub moves: Set,
    /// For a defender, any other move loses within this many plies, itself included.
    pub plies: usize,
}

impl<I: Isa> Board<I> {
    /// The answers to the opponent's most urgent threat, if it has one that forces a win.
    ///
    /// The side to move has no five to make.
    #[inline(always)]
    pub fn defences(&mut self) -> Option<MoveList> {
        match self.best(!self.side()) {
            Threat::Five => Some(MoveList { moves: self.blocks(), plies: 2 }),
            Threat::OpenFour | Threat::DoubleFour => {
                Some(MoveList { moves: self.three_defences(), plies: 4 })
            }
            Threat::FourThree => {
                self.four_three_defences().map(|moves| MoveList { moves, plies: 6 })
            }
            _ => None,
        }
    }

    /// The points that stop every five of the opponent, who has at least one to make.
    #[inline(always)]
    pub fn blocks(&self) -> Set {
        let fives = self.at_least(!self.side(), Threat::Five);
        if self.patterns.can_be_blocked() {
            self.spoilers_of_all(fives, Shape::Five)
        } else if fives.only().is_some() {
            fives
        } else {
            Set::EMPTY
        }
    }

    /// Our fours, and the points that may stop every open or double four of the opponent.
    #[inline(always)]
    pub fn three_defences(&self) -> Set {
        let threats = self.at_least(!self.side(), Threat::UNSTOPPABLE);
        self.spoilers_of_all(threats, Shape::Four) | self.at_least(self.side(), Threat::Four)
    }

    /// The points where an opposing stone can stop a five of `colour`'s, alone or with another.
    #[inline(always)]
    pub fn five_zone(&self, colour: Colour) -> Set {
        let fives = self.at_least(colour, Threat::Five);
        let mut zone = fives;
        for five in fives.into_iter().filter(|_| self.patterns.can_be_blocked()) {
            for direction in (0..4).filter(|&it| self.shape(five, colour, it) == Shape::Five) {
                self.patterns_after(five, direction, colour).for_each(|(it, _)| zone.insert(it));
            }
        }
        zone
    }

    /// The points where a stone of `colour` may leave a five to make, whether forbidden or not.
    #[inline(always)]
    pub fn four_points(&self, colour: Colour) -> Set {
        let fours = self.at_least(colour, Threat::Four);
        if !self.patterns.has_fouls(colour) {
            return fours;
        }
        fours | (self.at_least(colour, Threat::Foul) - self.at_least(colour, Threat::Build))
    }

    /// Adds the points where a stone of `colour` may change whether Black can play on `cell`.
    ///
    /// It reads only the lines, so the stones that it tries need no other update.
    pub fn add_foul_zone(&mut self, cell: Cell, colour: Colour, zone: &mut Set) {
        let shape = |board: &Self, cell, direction| {
            board.patterns.pattern(board.window(cell, direction)).shape(Colour::Black)
        };
        let shapes = [0, 1, 2, 3].map(|direction| shape(self, cell, direction));
        zone.insert(cell);
        for (direction, &shape) in shapes.iter().enumerate() {
            for (other, pattern) in self.patterns_after(cell, direction, colour) {
                if pattern.shape(Colour::Black) != shape {
                    zone.insert(other);
                }
            }
        }
        let threes = (0..4).filter(|&direction| shapes[direction] == Shape::Three);
        if threes.clone().count() < 2 {
            return;
        }
        // A three counts only if Black may go on to its open four.
        for direction in threes {
            for (end, _) in self.patterns_after(cell, direction, colour) {
                zone.insert(end);
                self.toggle(cell, stone_bits(Colour::Black));
                if shape(self, end, direction) == Shape::OpenFour {
                    self.add_foul_zone(end, colour, zone);
                }
                self.toggle(cell, stone_bits(Colour::Black));
            }
        }
    }

    fn spoilers_of_all(&self, threats: Set, least: Shape) -> Set {
        threats.into_iter().fold(self.empty(), |common, cell| common & self.spoilers(cell, least))
    }

    /// `cell`, and the points that weaken a shape of `least` or more that the opponent has there.
    fn spoilers(&self, cell: Cell, least: Shape) -> Set {
        let (us, them) = (self.side(), !self.side());
        let mut spoilers = Set::EMPTY;
        spoilers.insert(cell);
        for direction in 0..4 {
            let shape = self.shape(cell, them, direction);
            if shape >= least {
                for (other, pattern) in self.patterns_after(cell, direction, us) {
                    if pattern.shape(them) != shape {
                        spoilers.insert(other);
                    }
                }
            }
        }
        spoilers
    }

    /// Our fours, and the points that may stop every four-three that would win.
    #[inline(always)]
    fn four_three_defences(&mut self) -> Option<Set> {
        if self.patterns.can_be_blocked() {
            // In caro a four has several blocks, so the defences are not narrowed down.
            return None;
        }
        let threats = self.at_least(!self.side(), Threat::FourThree).into_iter();
        let common = threats.filter_map(|cell| self.four_three_spoilers(cell)).reduce(|a, b| a & b);
        Some(common? | self.at_least(self.side(), Threat::Four))
    }

    /// `None` if the opponent's four-three on `cell` would not win as things stand.
    fn four_three_spoilers(&mut self, cell: Cell) -> Option<Set> {
        let (us, them) = (self.side(), !self.side());
        let line_of = |shape| (0..4).find(|&direction| self.shape(cell, them, direction) == shape);
        let four = line_of(Shape::Four)?;
        let three = line_of(Shape::Three)?;
        let (block, _) = self
            .patterns_after(cell, four, them)
            .find(|(_, next)| next.shape(them) == Shape::Five)?;
        let mut spoilers = self.spoilers(cell, Shape::Three);
        // A stone that turns our forced block into a four wins the tempo back.
        for direction in 0..4 {
            match self.shape(block, us, direction) {
                Shape::Nothing | Shape::Two => {}
                Shape::ClosedThree | Shape::Three => {
                    for (other, pattern) in self.patterns_after(block, direction, us) {
                        if pattern.shape(us) >= Shape::Four {
                            spoilers.insert(other);
                        }
                    }
                }
                _ => return None,
            }
        }
        if self.patterns.has_fouls(them) {
            // The three may be false, or be left with only a forbidden way to its open four.
            spoilers =
                spoilers | self.patterns_after(cell, three, us).map(|(other, _)| other).collect();
            let is_real = self.after_pass(|board| {
                board.play(cell);
                let mut onward = board.patterns_after(cell, three, them);
                let is_real = onward.any(|(next, _)| {
                    board.threat(next, them) == Threat::OpenFour
                        && board.shape(next, them, three) == Shape::OpenFour
                });
                board.undo();
                is_real
            });
            return is_real.then_some(spoilers);
        }
        Some(spoilers)
    }
}

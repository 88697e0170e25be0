//! Renju's forbidden points on the search's board. The tables settle all but the double three.

use super::cell::Cell;
use super::patterns::stone_bits;
use super::position::Board;
use super::shape::{SIGHT, Shape};
use super::threat::Threat;
use crate::simd::Isa;
use crate::types::Colour;

impl<I: Isa> Board<I> {
    /// Whether `colour` may play on the empty `cell`.
    #[inline(always)]
    pub fn allows(&mut self, cell: Cell, colour: Colour) -> bool {
        !self.patterns.has_fouls(colour)
            || match self.threat(cell, colour) {
                Threat::Foul => false,
                Threat::DoubleThree | Threat::DoubtfulFour => self.is_legal_non_five(cell),
                _ => true,
            }
    }

    /// The threat of `colour` on the empty `cell` with false threes left out; `Foul` if forbidden.
    pub fn true_threat(&mut self, cell: Cell, colour: Colour) -> Threat {
        if !self.patterns.has_fouls(colour) {
            return self.threat(cell, colour);
        }
        match Threat::of(self.true_black_shapes(cell, 1), true) {
            Threat::DoubleThree | Threat::DoubtfulFour => Threat::Foul,
            threat => threat,
        }
    }

    /// Whether a black stone on `cell` is neither forbidden nor a five.
    fn is_legal_non_five(&mut self, cell: Cell) -> bool {
        use Threat::*;
        let threat = Threat::of(self.true_black_shapes(cell, 2), true);
        !matches!(threat, Five | Foul | DoubleThree | DoubtfulFour)
    }

    /// Black's shapes at `cell`. If `fewest` or more are threes, the false ones count as closed.
    ///
    /// It reads only the lines, so the stones that it tries need no other update.
    fn true_black_shapes(&mut self, cell: Cell, fewest: usize) -> [Shape; 4] {
        let shape = |board: &Self, cell, direction| {
            board.patterns.pattern(board.window(cell, direction)).shape(Colour::Black)
        };
        let mut shapes = [0, 1, 2, 3].map(|direction| shape(self, cell, direction));
        if shapes.iter().filter(|&&shape| shape == Shape::Three).count() < fewest {
            return shapes;
        }
        let black = stone_bits(Colour::Black);
        self.toggle(cell, black);
        for (direction, made) in shapes.iter_mut().enumerate() {
            let window = self.window(cell, direction);
            let point = |steps: isize| window >> (2 * (SIGHT as isize + steps)) & 3;
            let opens_four = |sign: isize| {
                let end = (1..SIGHT as isize).map(|n| sign * n).find(|&n| point(n) != black);
                let end = end.filter(|&n| point(n) == 0).map(|n| cell.step(direction, n));
                end.is_some_and(|end| {
                    shape(self, end, direction) == Shape::OpenFour && self.is_legal_non_five(end)
                })
            };
            if *made == Shape::Three && ![1, -1].into_iter().any(opens_four) {
                *made = Shape::ClosedThree;
            }
        }
        self.toggle(cell, black);
        shapes
    }
}

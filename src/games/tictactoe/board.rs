//! The board and the rules.

use crate::search::mcts::State;
use crate::types::{Colour, Grid, Outcome};

pub const SIZE: usize = 3;
pub const CELLS: u32 = 9;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Each side's marks, a bit for each cell.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    own: u16,
    other: u16,
    side: Colour,
}

impl State for Board {
    /// The index of a cell.
    type Move = usize;

    fn side(&self) -> Colour {
        self.side
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        (0..CELLS as usize).filter(|cell| (self.own | self.other) >> cell & 1 == 0)
    }

    fn after(&self, cell: usize) -> Self {
        Self { own: self.other, other: self.own | 1 << cell, side: !self.side }
    }

    fn outcome(&self) -> Option<Outcome> {
        let has_row = |marks: u16| LINES.iter().any(|line| line & !marks == 0);
        if has_row(self.other) {
            Some(Outcome::win(!self.side))
        } else if has_row(self.own) {
            Some(Outcome::win(self.side))
        } else {
            (self.empties() == 0).then_some(Outcome::Draw)
        }
    }
}

impl Board {
    pub fn new(grid: &Grid, side: Colour) -> Self {
        let marks = |colour| {
            let stones = grid.stones().filter(|&(_, stone)| stone == colour);
            stones.map(|(point, _)| 1 << point.index(SIZE)).sum()
        };
        Self { own: marks(side), other: marks(!side), side }
    }

    /// The cells of the mover's whole rows.
    pub fn own_rows(self) -> u16 {
        LINES.iter().filter(|&line| line & !self.own == 0).fold(0, |cells, line| cells | line)
    }

    pub fn empties(self) -> u32 {
        CELLS - (self.own | self.other).count_ones()
    }
}

//! A first evaluation, from a fixed worth for each shape and threat.

use super::Weights;
use super::board::Board;
use super::cell::Cell;
use super::kernels::Kernels;
use super::threat::Threat;

/// The move score that doubles a move's odds of being best.
pub const SCORE_PER_BIT: i32 = 64;
const SHAPES: [i32; 8] = [0, 3, 4, 10, 9, 20, 0, 20];
const THREATS: [i32; Threat::COUNT] = [0, -10, 0, 5, 0, 14, 50, 0, 22, 0, 70, 70, 40, 40];
const MOVE_SHAPES: [i32; 8] = [0, 70, 65, 150, 90, 400, 0, 900];

pub struct Evaluator<'a>(#[expect(dead_code)] &'a Weights);

impl<'a> Evaluator<'a> {
    pub fn new<I: Kernels>(weights: &'a Weights, _: &Board<I>) -> Self {
        Self(weights)
    }

    #[inline(always)]
    pub fn evaluate<I: Kernels>(&mut self, board: &Board<I>) -> i32 {
        let worth = |colour| -> i32 {
            let cells = board.at_least(colour, Threat::Build).into_iter();
            let cell = |cell| {
                let lines = (0..4).map(|line| SHAPES[board.shape(cell, colour, line) as usize]);
                lines.sum::<i32>() + THREATS[board.threat(cell, colour) as usize]
            };
            cells.map(cell).sum()
        };
        worth(board.side()) * 5 / 4 - worth(!board.side()) + 30
    }

    #[inline(always)]
    pub fn move_scorer<I: Kernels>(&mut self, board: &Board<I>) -> impl Fn(Cell) -> i32 {
        move |cell| {
            let worth = |colour| -> i32 {
                let lines =
                    (0..4).map(|line| MOVE_SHAPES[board.shape(cell, colour, line) as usize]);
                lines.sum::<i32>() + 2 * THREATS[board.threat(cell, colour) as usize]
            };
            worth(board.side()) + worth(!board.side()) * 3 / 4
        }
    }
}

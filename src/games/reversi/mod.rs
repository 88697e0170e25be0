//! Reversi on 4x4, 6x6, 8x8 and 10x10.

pub mod rules;

use crate::learning::{WeightFile, WeightsError};
use crate::search::{Report, Task};
use crate::types::{Colour, Grid};

#[derive(Clone, Debug, Default)]
pub struct Weights {}

impl Weights {
    pub fn from_file(_file: &WeightFile) -> Result<Self, WeightsError> {
        todo!()
    }
}

pub fn search(
    _grid: &Grid,
    _side: Colour,
    _weights: &Weights,
    _book: bool,
    _task: &Task,
) -> Report {
    todo!()
}

pub fn solve(_grid: &Grid, _side: Colour, _weights: &Weights, _task: &Task) -> Option<Report> {
    todo!()
}

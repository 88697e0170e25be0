//! The shape of the 8x8 network, which the fit and the search both read.
//!
//! Each corner of the board has a vector of channels: the sum of a row for each pattern near it, a
//! row for each legal move in its quadrant, and rows for the empty squares. The corners share
//! their weights. Their positive parts are added up, and a hidden layer turns that into a
//! correction of the patterns' sum. So unlike that sum, it sees how neighbouring patterns bear on
//! each other, and who can play where.
//!
//! A pattern has weights for half the channels, and the other half are those of its twin, with the
//! colours swapped. What matters in one side's discs matters in the other's, so each weight learns
//! from twice the positions.

use super::fold::MOBILITY_ROWS;
use super::patterns::LANES;
use super::sizes::Evaluated;
use crate::games::reversi::board::{Eight, reflect};

/// The channels of a corner, and the units of the hidden layer.
pub const WIDTH: usize = crate::nn::LANES;
pub const HALF: usize = WIDTH / 2;
/// With fewer empty squares than this, there is no correction.
pub const MIN_EMPTIES: i32 = 6;
/// An input of one is this many discs of the patterns' sum, and an output of one this many.
pub const INPUT_DISCS: i32 = 16;
pub const OUTPUT_DISCS: i32 = 4;

pub const CORNERS: usize = 4;
pub const QUADRANTS: [u64; CORNERS] =
    [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

pub const fn corner_of(square: usize) -> usize {
    square % 8 / 4 + square / 32 * 2
}

/// For each pattern, a bit for each corner that it belongs to. Every shape belongs to a1.
pub const CORNERS_OF: [u8; LANES] = {
    let shapes = Eight::PATTERNS.shapes();
    let mut corners = [0; LANES];
    let mut index = 0;
    while index < 8 * shapes.len() {
        let shape = shapes[index / 8];
        let symmetry = index % 8;
        if let Some(lane) = Eight::PATTERNS.lane_of(&shape.reflected(symmetry)) {
            corners[lane] |= 1 << corner_of(reflect(8, 0, symmetry));
        }
        index += 1;
    }
    corners
};

/// A stage lasts four plies, and each hidden layer serves ten or more.
pub const STAGES: usize = 15;
pub const LAYERS: usize = 4;
/// The squares of a quadrant, less mirror images.
const KINDS_OF_SQUARE: usize = 10;

// The parameters other than the patterns' are one list of rows. Each kind starts here:
pub const BY_STAGE: usize = 0;
const BY_EMPTIES: usize = BY_STAGE + STAGES;
const BY_MOVE: usize = BY_EMPTIES + 2 * 17;
pub const TO_HIDDEN: usize = BY_MOVE + 2 * KINDS_OF_SQUARE;
pub const SUM_TO_HIDDEN: usize = TO_HIDDEN + LAYERS * WIDTH;
pub const HIDDEN_BY_STEP: usize = SUM_TO_HIDDEN + 1;
pub const HIDDEN_BY_MOBILITY: usize = HIDDEN_BY_STEP + 2 * STAGES;
pub const TO_OUTPUT: usize = HIDDEN_BY_MOBILITY + MOBILITY_ROWS;
pub const DENSE_ROWS: usize = TO_OUTPUT + 2 * STAGES;

#[inline(always)]
pub fn stage(empties: i32) -> usize {
    (empties as usize / 4).min(STAGES - 1)
}

/// The stage, and the parity of the empty squares.
#[inline(always)]
pub fn step(empties: i32) -> usize {
    2 * stage(empties) + empties as usize % 2
}

#[inline(always)]
pub fn layer(empties: i32) -> usize {
    ((empties as usize).saturating_sub(8) / 10).min(LAYERS - 1)
}

/// A corner's row for the empty squares of its quadrant, at this [`step`].
#[inline(always)]
pub fn empties_row(step: usize, in_quadrant: usize) -> usize {
    BY_EMPTIES + 2 * in_quadrant + step % 2
}

/// A corner's row for a move in its quadrant. Side 0 is to move.
#[inline(always)]
pub const fn move_row(side: usize, square: usize) -> usize {
    const fn from_edge(line: usize) -> usize {
        if line < 4 { line } else { 7 - line }
    }
    let (column, row) = (from_edge(square % 8), from_edge(square / 8));
    let (near, far) = if column < row { (column, row) } else { (row, column) };
    BY_MOVE + side * KINDS_OF_SQUARE + far * (far + 1) / 2 + near
}

//! The dense layers, from the sums over all points to a value and a taste in moves.
//!
//! Every sum has a fixed order, so each instruction set gives the same bits.

use super::layout::*;
use crate::games::gomoku::kernels::Kernels;

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += row[index] * factor;
    }
}

#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for index in 0..N {
        lanes[index % 8] += a[index] * b[index];
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[inline(always)]
fn layer<const M: usize, const N: usize>(
    isa: impl Kernels,
    inputs: &[f32; M],
    rows: &[[f32; N]],
) -> [f32; N] {
    isa.affine(inputs, rows, rows[M])
}

#[inline(always)]
fn rectified<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    values
}

/// `pool` has the view of the side to move first.
#[inline(always)]
pub fn hidden(
    isa: impl Kernels,
    parameters: &[f32],
    pool: &[f32; CHANNELS],
    role: usize,
    threats: usize,
) -> [f32; HIDDEN] {
    let mut bias = HIDDEN_BY_ROLE.of(parameters)[role];
    add_scaled(&mut bias, &HIDDEN_BY_THREATS.of(parameters)[threats], 1.0);
    rectified(isa.affine(pool, POOL_TO_HIDDEN.of(parameters), bias))
}

#[inline(always)]
pub fn narrow(isa: impl Kernels, parameters: &[f32], hidden: &[f32; HIDDEN]) -> [f32; NARROW] {
    rectified(layer(isa, hidden, HIDDEN_TO_NARROW.of(parameters)))
}

/// The logarithm of the odds that the side to move wins.
#[inline(always)]
pub fn value(parameters: &[f32], narrow: &[f32; NARROW]) -> f32 {
    let weights = NARROW_TO_VALUE.of(parameters).as_flattened();
    weights.first_chunk().map_or(0.0, |weights| dot(narrow, weights)) + weights[NARROW]
}

/// What each channel of a point is worth as a move in this position, the mover's view first.
#[inline(always)]
pub fn taste(isa: impl Kernels, parameters: &[f32], hidden: &[f32; HIDDEN]) -> [f32; CHANNELS] {
    layer(isa, hidden, HIDDEN_TO_TASTE.of(parameters))
}

//! The dense layers, from the sums over all points to a value, its swing and the policy weights.
//!
//! Every sum has a fixed order, so each instruction set gives the same bits.

use super::kernel::Kernel;
use super::layout::*;
use crate::nn::vector::{add_scaled, dot};

#[inline(always)]
fn layer<const M: usize, const N: usize>(
    isa: impl Kernel,
    inputs: &[f32; M],
    rows: &[[f32; N]],
) -> [f32; N] {
    isa.affine(inputs, rows, rows[M])
}

#[inline(always)]
fn single<const M: usize>(inputs: &[f32; M], rows: &[[f32; 1]]) -> f32 {
    let weights = rows.as_flattened();
    weights.first_chunk().map_or(0.0, |weights| dot(inputs, weights)) + weights[M]
}

#[inline(always)]
fn rectified<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    values
}

/// `pooled` has the view of the side to move first. `regional` is what the regions add.
#[inline(always)]
pub fn hidden(
    isa: impl Kernel,
    parameters: &[f32],
    pooled: &[f32; CHANNELS],
    regional: [f32; HIDDEN],
    role: usize,
    threats: usize,
) -> [f32; HIDDEN] {
    let mut bias = HIDDEN_BY_ROLE.of(parameters)[role];
    add_scaled(&mut bias, &HIDDEN_BY_THREATS.of(parameters)[threats], 1.0);
    add_scaled(&mut bias, &regional, 1.0);
    rectified(isa.affine(pooled, POOLED_TO_HIDDEN.of(parameters), bias))
}

#[inline(always)]
pub fn narrow(isa: impl Kernel, parameters: &[f32], hidden: &[f32; HIDDEN]) -> [f32; NARROW] {
    rectified(layer(isa, hidden, HIDDEN_TO_NARROW.of(parameters)))
}

/// The logarithm of the odds that the side to move wins.
#[inline(always)]
pub fn value(parameters: &[f32], narrow: &[f32; NARROW]) -> f32 {
    single(narrow, NARROW_TO_VALUE.of(parameters))
}

/// How far a search is expected to fall below the value, and to rise above it. Each is the
/// logarithm of a ratio to the usual amount, so zero for weights that have not learnt it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swing {
    pub fall: f32,
    pub rise: f32,
}

#[inline(always)]
pub fn swing(parameters: &[f32], hidden: &[f32; HIDDEN]) -> Swing {
    Swing {
        fall: single(hidden, HIDDEN_TO_FALL.of(parameters)),
        rise: single(hidden, HIDDEN_TO_RISE.of(parameters)),
    }
}

/// What each channel of a point adds to its logit in this position, the mover's view first.
#[inline(always)]
pub fn policy(isa: impl Kernel, parameters: &[f32], hidden: &[f32; HIDDEN]) -> [f32; CHANNELS] {
    layer(isa, hidden, HIDDEN_TO_POLICY.of(parameters))
}

/// What each of those weights gains for each unit of its channel in the point's two regions.
#[inline(always)]
pub fn region_policy(
    isa: impl Kernel,
    parameters: &[f32],
    hidden: &[f32; HIDDEN],
) -> [f32; CHANNELS] {
    let mut weights = layer(isa, hidden, HIDDEN_TO_REGION_POLICY.of(parameters));
    for weight in &mut weights {
        *weight *= REGION_POLICY_SCALE;
    }
    weights
}

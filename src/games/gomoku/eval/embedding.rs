//! The layers from a pattern's embeddings to its row and its gate, in floating point, and back.

use super::features::{CHANNELS, FIRST_EDGE_EMBEDDING, Features, HALF_BANK, VIEW};
use super::network::{Channels, Network};
use crate::games::gomoku::board::patterns::DIAGONAL;
use crate::nn::vector::{add_scaled, each, sum};

/// A gate is clipped to this, either way.
pub const GATE_LIMIT: f32 = 3.99;
/// Gates range more widely than rows do, so their parameters count for more.
const GATE_SCALE: f32 = 2.0;

/// The channels as one colour sees them.
type View = [f32; VIEW];

impl Network {
    /// What the row with this id adds to the channels of its point.
    ///
    /// The edge only takes away, so a point that sees no stone has no channel above zero.
    #[inline(always)]
    pub fn row(&self, id: usize, features: Features) -> Channels {
        let row = self.summed(id, features);
        if is_edge(features) { each(&row, &row, |sum, _| -sum.abs()) } else { row }
    }

    #[inline(always)]
    pub fn row_backward(
        &self,
        gradient: &mut Self,
        id: usize,
        features: Features,
        to_row: &Channels,
    ) {
        let mut to_sum = *to_row;
        if is_edge(features) {
            to_sum = each(to_row, &self.summed(id, features), |to_row, sum| -to_row * sum.signum());
        }
        for (to_view, features) in views(&to_sum).iter().zip(features) {
            for feature in features.map(usize::from) {
                add_scaled(&mut gradient.embeddings[feature], to_view, 1.0);
                add_scaled(&mut gradient.diagonal_offsets[feature], to_view, offset_sign(id));
            }
        }
    }

    #[inline(always)]
    fn summed(&self, id: usize, features: Features) -> Channels {
        let mut views = [[0.0; VIEW]; 2];
        for (view, features) in views.iter_mut().zip(features) {
            for feature in features.map(usize::from) {
                *view = sum(view, &self.embeddings[feature]);
                add_scaled(view, &self.diagonal_offsets[feature], offset_sign(id));
            }
        }
        channels(&views)
    }

    /// What a point's channels are multiplied by in the sum of a line on which it has this pattern.
    #[inline(always)]
    pub fn gate(&self, features: Option<Features>) -> Channels {
        let mut views = [self.gate_bias[0]; 2];
        for (view, features) in views.iter_mut().zip(features.into_iter().flatten()) {
            for feature in features.map(usize::from) {
                *view = sum(view, &self.gates[feature]);
            }
        }
        let clipped = |one: f32, sum: f32| (one + GATE_SCALE * sum).clamp(-GATE_LIMIT, GATE_LIMIT);
        each(&[1.0; _], &channels(&views), clipped)
    }

    #[inline(always)]
    pub fn gate_backward(
        gradient: &mut Self,
        features: Option<Features>,
        gate: &Channels,
        to_gate: &Channels,
    ) {
        let unclipped =
            |to_gate, gate: f32| if gate.abs() < GATE_LIMIT { GATE_SCALE * to_gate } else { 0.0 };
        let to_views = views(&each(to_gate, gate, unclipped));
        add_scaled(&mut gradient.gate_bias[0], &sum(&to_views[0], &to_views[1]), 1.0);
        for (to_view, features) in to_views.iter().zip(features.into_iter().flatten()) {
            for feature in features.map(usize::from) {
                add_scaled(&mut gradient.gates[feature], to_view, 1.0);
            }
        }
    }
}

#[inline(always)]
fn is_edge(features: Features) -> bool {
    usize::from(features[0][0]) >= FIRST_EDGE_EMBEDDING
}

#[inline(always)]
fn offset_sign(id: usize) -> f32 {
    if id < DIAGONAL { -1.0 } else { 1.0 }
}

/// From Black's view and White's.
#[inline(always)]
fn channels(views: &[View; 2]) -> Channels {
    let mut channels = [0.0; CHANNELS];
    for (index, half) in channels.as_chunks_mut::<HALF_BANK>().0.iter_mut().enumerate() {
        *half = views[index % 2].as_chunks().0[index / 2];
    }
    channels
}

#[inline(always)]
fn views(channels: &Channels) -> [View; 2] {
    let mut views = [[0.0; VIEW]; 2];
    for (index, half) in channels.as_chunks::<HALF_BANK>().0.iter().enumerate() {
        views[index % 2].as_chunks_mut().0[index / 2] = *half;
    }
    views
}

//! Making the weights: self-play, and fitting the evaluation and the move scores to it.

mod fit;
mod game;
pub mod gradient;
mod self_play;

use super::eval::Weights;
use super::eval::weights::FAMILY;
use crate::games::gomoku::rule::Rule;
use crate::games::{Family, Fit, Fitted, Trainer, TrainingError};
use crate::search::{Simd, Table, with_isa};

const USUAL_NODES: u64 = 2000;

struct GomokuTrainer {
    rule: Rule,
    size: u8,
    weights: Weights,
    nodes: u64,
}

/// Plays under one rule and size. A fit takes games of any, and starts from `weights`.
pub fn trainer(
    rule: Rule,
    size: u8,
    weights: Weights,
    nodes_per_move: Option<u64>,
) -> impl Trainer {
    GomokuTrainer { rule, size, weights, nodes: nodes_per_move.unwrap_or(USUAL_NODES) }
}

impl Trainer for GomokuTrainer {
    fn family(&self) -> Family {
        FAMILY
    }

    fn table_mebibytes(&self) -> usize {
        4
    }

    fn self_play(&self, seed: u64, table: &mut Table) -> Vec<u8> {
        self_play::play(self.rule, self.size, &self.weights, self.nodes, seed, table).encode()
    }

    fn fit(&self, fit: &Fit) -> Result<Fitted, TrainingError> {
        with_isa!(Simd::best(), isa => fit::fit(isa, self.weights.parameters(), fit))
    }
}

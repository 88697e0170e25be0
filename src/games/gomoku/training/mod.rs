//! Making the weights: self-play, and fitting the evaluation and the move scores to it.

mod game;

use game::Game;

use super::Weights;
use crate::learning::{Fit, Fitted, Trainer, TrainingError};
use crate::search::Table;
use crate::types::Rule;

const USUAL_NODES: u64 = 4000;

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
    fn self_play(&self, seed: u64, table: &mut Table) -> Vec<u8> {
        Game::play(self.rule, self.size, &self.weights, self.nodes, seed, table).encode()
    }

    fn fit(&self, fit: &Fit) -> Result<Fitted, TrainingError> {
        fit.training.iter().try_for_each(|bytes| Game::decode(bytes).map(drop))?;
        Err(TrainingError::Empty)
    }
}

//! Making the weights: self-play, and fitting the evaluation and the move scores to it.

mod centring;
mod draws;
mod fit;
mod game;
pub mod gradient;
pub mod loss;
mod pattern_rows;
mod point_layers;
mod pooling;
mod self_play;

use game::{Game, Turn};

use super::eval::Weights;
use super::eval::layouts::{self, FAMILY};
use crate::games::gomoku::rule_table::Rule;
use crate::games::{Family, Fit, Fitted, Trainer, TrainingError, WeightFile};
use crate::search::{Limits, Table};
use crate::simd::{Simd, with_isa};
use crate::types::{Line, Point};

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

    fn share(&self) -> usize {
        // Tournaments play the plainest rule on 20x20, and the others on 15x15.
        match self.size {
            15 if self.rule.properties().can_be_blocked => 2,
            15 => 4,
            20 if self.rule.looks_past_five() => 1,
            20 => 6,
            _ => 0,
        }
    }

    fn weights(&self) -> WeightFile {
        layouts::to_file(self.weights.network())
    }

    fn limits(&self) -> Limits {
        Limits { nodes: Some(self.nodes), ..Limits::default() }
    }

    fn table_mebibytes(&self) -> usize {
        4
    }

    fn self_play(&self, seed: u64, table: &mut Table) -> Vec<u8> {
        self_play::play(self.rule, self.size, &self.weights, self.nodes, seed, table).encode()
    }

    fn encode(&self, opening: &[Point], lines: &[Line]) -> Vec<u8> {
        let opening = opening.iter().copied().map(Turn::unsearched);
        let turns = opening.chain(lines.iter().map_while(Turn::searched)).collect();
        Game { rule: self.rule, size: self.size, is_whole: false, turns }.encode()
    }

    fn fit(&self, fit: &Fit) -> Result<Fitted, TrainingError> {
        with_isa!(Simd::best(), isa => fit::fit(isa, self.weights.network(), fit))
    }
}

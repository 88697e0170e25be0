//! How much of a move's time to spend under a game clock.

use super::root::RootMove;
use super::value::Value;
use crate::games::gomoku::board::cell::Cell;

/// The best move's usual share of the nodes.
const USUAL_EFFORT: f64 = 0.65;

/// Spends more while the best move changes, its value falls, or its rivals are hard to refute.
#[derive(Default)]
pub struct Pace {
    last: Option<(Cell, Value)>,
    instability: f64,
}

impl Pace {
    /// Takes the moves after each iteration, the best first. Gives the share of the move's time
    /// after which no more iterations start.
    pub fn share_after(&mut self, moves: &[RootMove]) -> f64 {
        let best = &moves[0];
        if let Some((cell, value)) = self.last.replace((best.cell, best.value)) {
            let fall = f64::from((value - best.value).clamp(0, 60)) / 100.0;
            self.instability = 0.6 * self.instability + 0.7 * f64::from(cell != best.cell) + fall;
        }
        let nodes: u64 = moves.iter().map(|root| root.nodes).sum();
        let doubt = USUAL_EFFORT - best.nodes as f64 / nodes.max(1) as f64;
        // A one-sided game has fewer moves left to save time for.
        let imbalance = f64::from(best.value.abs().min(600) - 200) / 200.0;
        (0.45 + 0.7 * self.instability) * (1.5 * doubt + 0.16 * imbalance).exp()
    }
}

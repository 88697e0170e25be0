//! How much of a move's time to spend under a game clock.

use super::root::RootMove;
use super::value::Value;
use crate::games::gomoku::board::cell::Cell;

/// The best move's usual share of the nodes.
const USUAL_EFFORT: f64 = 0.65;

/// Spends more while the best move changes, its value falls, or its rivals are hard to refute.
#[derive(Default)]
pub struct TimeManager {
    last: Option<(Cell, Value)>,
    instability: f64,
}

impl TimeManager {
    /// Takes the moves after each iteration, the best first. Gives the share of the move's time
    /// after which no more iterations start.
    pub fn share_after(&mut self, moves: &[RootMove]) -> f64 {
        let best = &moves[0];
        let nodes = moves.iter().map(|root| root.nodes).sum::<u64>();
        self.share(best.cell, best.value, best.nodes as f64 / nodes.max(1) as f64)
    }

    /// `effort` is the best move's share of the nodes.
    fn share(&mut self, best: Cell, value: Value, effort: f64) -> f64 {
        if let Some((last_best, last_value)) = self.last.replace((best, value)) {
            let fall = f64::from((last_value - value).clamp(0, 60)) / 100.0;
            self.instability = 0.6 * self.instability + 0.7 * f64::from(best != last_best) + fall;
        }
        let doubt = USUAL_EFFORT - effort;
        // A one-sided game has fewer moves left to save time for.
        let imbalance = f64::from(value.abs().min(600) - 200) / 200.0;
        (0.45 + 0.7 * self.instability) * (1.5 * doubt + 0.16 * imbalance).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share after iterations with these best moves, values and efforts.
    fn share(iterations: &[(usize, Value, f64)]) -> f64 {
        let mut manager = TimeManager::default();
        let mut share = 0.0;
        for &(best, value, effort) in iterations {
            share = manager.share(Cell::new(best), value, effort);
        }
        share
    }

    #[test]
    fn every_kind_of_doubt_buys_time() {
        let calm = (100, 50, USUAL_EFFORT);
        let usual = share(&[calm, calm]);
        assert!(share(&[(101, 50, USUAL_EFFORT), calm]) > usual, "a new best move");
        assert!(share(&[(100, 90, USUAL_EFFORT), calm]) > usual, "a falling value");
        assert!(share(&[calm, (100, 50, 0.3)]) > usual, "close rivals");
        assert!(share(&[calm, (100, 50, 0.95)]) < usual, "no rivals");
        assert_eq!(share(&[(100, 10, USUAL_EFFORT), calm]), usual, "a rising value");
    }

    #[test]
    fn a_change_of_mind_is_forgotten() {
        let mut iterations = [(100, 50, USUAL_EFFORT); 12];
        let usual = share(&iterations);
        iterations[0].0 = 101;
        assert!(share(&iterations[..2]) > 1.5 * usual);
        assert!(share(&iterations) < 1.01 * usual);
    }
}

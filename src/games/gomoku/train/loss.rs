//! The losses of the network's outputs. Each adds to a total, and gives the gradient along its output.

use super::point_layers::Point;
use crate::games::gomoku::board::cell::Cell;
use crate::games::gomoku::eval::Swing;

/// How much the move scores count beside the value, in the layers that they share.
pub const MOVE_WEIGHT: f32 = 0.2;
/// The same for the swing, which should not take much of them.
pub const SWING_WEIGHT: f32 = 0.01;
/// A move counts as at most this many logits behind the best, so that its odds are never zero.
pub const WIDEST_GAP: f32 = 30.0;
/// In logits, how far a search usually ends below the value or above it, and the most that counts.
const USUAL_SWING: f32 = 0.25;
const MOST_SWING: f32 = 3.0;

/// Sums of losses, and their counts. All but the swing's are cross-entropies, in nats.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub values: f64,
    pub value_loss: f64,
    pub choices: f64,
    pub choice_loss: f64,
    pub choices_right: f64,
    pub swing_loss: f64,
}

impl Losses {
    pub fn plus(self, other: &Self) -> Self {
        Self {
            values: self.values + other.values,
            value_loss: self.value_loss + other.value_loss,
            choices: self.choices + other.choices,
            choice_loss: self.choice_loss + other.choice_loss,
            choices_right: self.choices_right + other.choices_right,
            swing_loss: self.swing_loss + other.swing_loss,
        }
    }

    #[inline(always)]
    pub fn value(&mut self, value: f32, win_rate: f32) -> f32 {
        let guess = (1.0 / (1.0 + (-value).exp())).clamp(1e-6, 1.0 - 1e-6);
        self.values += 1.0;
        self.value_loss -= f64::from(win_rate * guess.ln() + (1.0 - win_rate) * (1.0 - guess).ln());
        guess - win_rate
    }

    /// Poisson regression on how far the search fell below the value, and rose above it.
    #[inline(always)]
    pub fn swing(&mut self, swing: Swing, gain: f32) -> Swing {
        let mut poisson = |guess: f32, actual: f32| {
            let ratio = guess.min(5.0).exp();
            let actual = actual.clamp(0.0, MOST_SWING) / USUAL_SWING;
            self.swing_loss += f64::from(ratio - actual * guess);
            (ratio - actual) * SWING_WEIGHT
        };
        Swing { fall: poisson(swing.fall, -gain), rise: poisson(swing.rise, gain) }
    }

    /// A softmax over the moves, which replaces each logit with the gradient along it.
    #[inline(always)]
    pub fn choice(&mut self, moves: &mut [Point], best: Cell) {
        let top = moves.iter().map(|point| point.logit).fold(f32::MIN, f32::max);
        let mut total = 0.0;
        for point in &mut *moves {
            point.logit = (point.logit - top).max(-WIDEST_GAP).exp();
            total += point.logit;
        }
        for point in moves {
            if point.cell == best {
                self.choices += 1.0;
                self.choice_loss -= f64::from((point.logit / total).ln());
                self.choices_right += f64::from(point.logit == 1.0);
            }
            point.logit = (point.logit / total - f32::from(point.cell == best)) * MOVE_WEIGHT;
        }
    }
}

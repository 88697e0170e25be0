//! The evaluation weights of every game.

use super::weight_file::{WeightFile, WeightsError};
use super::{gomoku, reversi};

/// The weights that an engine plays with: the embedded ones, until a file replaces a game's.
///
/// Clones share their memory, so many engines can use one set.
///
/// ```
/// use flipfive::{Engine, Game, Variant, Weights, WeightsError};
///
/// let mut weights = Weights::default();
/// # let file = &b"flip5wts"[..];
/// // `file` holds what `flipfive train fit` wrote; this one was cut short.
/// assert!(matches!(weights.load(file), Err(WeightsError::Damaged(_))));
/// Engine::new(Variant::usual(Game::Reversi)).set_weights(weights);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Weights {
    pub(super) reversi: reversi::GameWeights,
    pub(super) gomoku: gomoku::GameWeights,
}

impl Weights {
    /// Takes the bytes of a weights file for the games that it is for, or changes nothing.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), WeightsError> {
        let file = WeightFile::unpack(bytes)?;
        let loaded = self.reversi.load(&file).or_else(|| self.gomoku.load(&file));
        loaded.unwrap_or(Err(WeightsError::Newer))
    }
}

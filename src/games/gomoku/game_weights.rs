//! The network and the search's numbers that five in a row is played with.

use super::eval::Weights;
use super::eval::layouts::FAMILY;
use super::search::Parameters;
use crate::games::{WeightFile, WeightsError};

/// The default is what is built in.
#[derive(Clone, Debug, Default)]
pub struct GameWeights {
    pub(super) network: Weights,
    pub(super) parameters: Parameters,
}

impl GameWeights {
    /// Takes a weights file; `None` if it is for another game.
    pub fn load(&mut self, file: &WeightFile) -> Option<Result<(), WeightsError>> {
        let load = || Weights::from_file(file).map(|network| self.network = network);
        (file.family == FAMILY).then(load)
    }
}

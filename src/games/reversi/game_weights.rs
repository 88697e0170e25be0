//! Reversi's weights for each size, and its search parameters.

use super::board::{Eight, Four, Six, Ten};
use super::eval::{Evaluated, Weights};
use super::search::Parameters;
use crate::games::{WeightFile, WeightsError};

/// The default is what is built in.
#[derive(Clone, Debug, Default)]
pub struct GameWeights {
    pub(super) four: Weights<Four>,
    pub(super) six: Weights<Six>,
    pub(super) eight: Weights<Eight>,
    pub(super) ten: Weights<Ten>,
    pub(super) parameters: Parameters,
}

impl GameWeights {
    /// Takes a weights file; `None` if it is for another game.
    pub fn load(&mut self, file: &WeightFile) -> Option<Result<(), WeightsError>> {
        load(&mut self.four, file)
            .or_else(|| load(&mut self.six, file))
            .or_else(|| load(&mut self.eight, file))
            .or_else(|| load(&mut self.ten, file))
    }
}

fn load<G: Evaluated>(
    weights: &mut Weights<G>,
    file: &WeightFile,
) -> Option<Result<(), WeightsError>> {
    (file.family == G::FAMILY).then(|| Weights::from_file(file).map(|loaded| *weights = loaded))
}

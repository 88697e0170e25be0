//! One board size's whole evaluation, and its file.

use super::error_model::{Deviations, ErrorModel, TERMS};
use super::fold::Fold;
use super::layout::MIN_EMPTIES;
use super::linear::Linear;
use super::network::Network;
use super::node::Node;
use super::sizes::Evaluated;
use super::value::Value;
use crate::games::reversi::board::{Board, Kernel};
use crate::games::{WeightFile, WeightsError};

/// The error model and the patterns' weights; and those, followed by a network.
const LINEAR_LAYOUT: u8 = 1;
const NETWORK_LAYOUT: u8 = 2;

pub struct Model {
    pub linear: Linear,
    pub network: Option<Network>,
    pub error_model: ErrorModel,
    pub deviations: Deviations,
}

impl Model {
    pub fn new(linear: Linear, network: Option<Network>, error_model: ErrorModel) -> Self {
        Self { linear, network, error_model, deviations: Deviations::new(&error_model) }
    }

    pub fn from_file<G: Evaluated>(file: &WeightFile) -> Result<Self, WeightsError> {
        let fold = Fold::of::<G>();
        let network_length = match file.layout {
            LINEAR_LAYOUT => 0,
            NETWORK_LAYOUT if G::HAS_NETWORK => Network::length(),
            _ => return Err(WeightsError::Newer),
        };
        let read = || {
            let (&midgame, rest) = file.values.split_first_chunk::<TERMS>()?;
            let (&endgame, rest) = rest.split_first_chunk::<TERMS>()?;
            let (linear, network) = rest.split_at_checked(Linear::length(fold))?;
            (network.len() == network_length).then(|| {
                let network = (network_length > 0).then(|| Network::from_values(network));
                let linear = Linear::from_values(fold, linear);
                Self::new(linear, network, ErrorModel { midgame, endgame })
            })
        };
        read().ok_or(WeightsError::Damaged("it has the wrong length"))
    }

    pub fn to_file<G: Evaluated>(&self) -> WeightFile {
        let mut values = [self.error_model.midgame, self.error_model.endgame].concat();
        values.extend(self.linear.values());
        values.extend(self.network.iter().flat_map(Network::values));
        let layout = if self.network.is_some() { NETWORK_LAYOUT } else { LINEAR_LAYOUT };
        WeightFile { family: G::FAMILY, layout, values }
    }

    /// The network, if it has a correction for this position.
    #[inline(always)]
    pub fn network_for<G: Evaluated>(&self, node: &Node<G>) -> Option<&Network> {
        self.network.as_ref().filter(|_| G::HAS_NETWORK && node.empties >= MIN_EMPTIES)
    }

    /// The expected final lead of a side that can move. The search has its own, cached path.
    pub fn evaluate<G: Evaluated>(&self, kernel: impl Kernel, board: Board<G>) -> Value {
        let node = Node::new(board);
        let features = self.linear.features(kernel, &node, board.moves(kernel));
        let correction = |network: &Network| network.correction(kernel, &node.indices, &features);
        features.sum + self.network_for(&node).map_or(0, correction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::reversi::board::tests::random_game;
    use crate::games::reversi::board::{Eight, Four, Six, Ten};
    use crate::games::reversi::eval::{DISC, Weights};
    use crate::simd::Portable;

    /// The mean difference between a position's value and those of its mirror images, in discs.
    fn asymmetry<G: Evaluated>() -> f64 {
        let weights = Weights::<G>::default();
        let mut differences = Vec::new();
        for empties in 1..G::SIZE.pow(2) - 4 {
            let (grid, side) = random_game(G::SIZE, empties, 5);
            let board = Board::<G>::new(&grid, side);
            let value = |way| weights.model().evaluate(Portable, board.reflected(way));
            differences.extend((1..8).map(|way| f64::from((value(way) - value(0)).abs())));
        }
        differences.iter().sum::<f64>() / differences.len() as f64 / f64::from(DISC)
    }

    #[test]
    fn mirror_images_have_one_value() {
        assert_eq!([asymmetry::<Four>(), asymmetry::<Six>(), asymmetry::<Ten>()], [0.0; 3]);
        // The network's bytes round and saturate in another order.
        assert!(asymmetry::<Eight>() < 0.25, "{}", asymmetry::<Eight>());
    }

    #[test]
    fn a_file_is_written_as_it_was_read_and_only_its_own_layouts_are() {
        let file = WeightFile::unpack(Eight::embedded()).unwrap();
        let model = Model::from_file::<Eight>(&file).unwrap();
        assert!(model.network.is_some() && model.to_file::<Eight>() == file);
        let plain = Model { network: None, ..model }.to_file::<Eight>();
        assert!(plain.layout == LINEAR_LAYOUT && file.values.starts_with(&plain.values));
        assert!(Model::from_file::<Eight>(&plain).unwrap().to_file::<Eight>() == plain);
        let small = WeightFile::unpack(Six::embedded()).unwrap();
        let refusal =
            |layout| Model::from_file::<Eight>(&WeightFile { layout, ..file.clone() }).err();
        assert!(matches!(refusal(LINEAR_LAYOUT), Some(WeightsError::Damaged(_))));
        assert_eq!(refusal(NETWORK_LAYOUT + 1), Some(WeightsError::Newer));
        let small = Model::from_file::<Six>(&WeightFile { layout: NETWORK_LAYOUT, ..small });
        assert_eq!(small.err(), Some(WeightsError::Newer));
    }
}

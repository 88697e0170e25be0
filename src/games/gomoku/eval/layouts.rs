//! The network as a weights file holds it, in today's layout and in each earlier one.

use super::features::{MOVE_TERMS, PATTERN_EMBEDDINGS, ROLES, THREAT_PAIRS};
use super::network::Network;
use crate::games::{Family, WeightFile, WeightsError};
use crate::nn::Parameters;

pub const FAMILY: Family = Family(2);
const LAYOUT: u8 = 5;
pub const FIRST_LAYOUT_WITH_DRAWS: u8 = 4;
/// A stored value for a parameter of one.
const STORED_UNIT: f32 = 1024.0;

/// The rows and columns of the tensors that each of layouts 1 to 4 added. A layer with a bias is two.
#[rustfmt::skip]
const EARLIER_LAYOUTS: [&[[usize; 2]]; 4] = [
    &[
        [PATTERN_EMBEDDINGS, 16], [32, 32], [ROLES, 32], [THREAT_PAIRS, 32], [32, 16], [1, 16], [1, 16], [1, 1],
        [32, 32], [1, 32], [MOVE_TERMS, 1],
    ],
    &[[32, 32], [32, 32], [32, 32], [1, 32]],
    &[[PATTERN_EMBEDDINGS, 16], [1, 32], [1, 1], [1, 32], [1, 1]],
    &[[22, 16], [1, 16], [1, 16], [1, 1]],
];

/// An earlier layout's tensors fill the first rows and columns of today's.
pub fn from_file(file: &WeightFile) -> Result<Network, WeightsError> {
    let mut network = Network::default();
    let widths = network.widths();
    let tensors = Vec::from_iter(network.tensors_mut().into_iter().zip(widths));
    let shapes = match file.layout {
        LAYOUT => tensors.iter().map(|(tensor, width)| [tensor.len() / width, *width]).collect(),
        layout @ 1..LAYOUT => EARLIER_LAYOUTS[..layout.into()].concat(),
        _ => return Err(WeightsError::Newer),
    };
    if file.values.len() != shapes.iter().map(|[rows, columns]| rows * columns).sum::<usize>() {
        return Err(WeightsError::Damaged("it has the wrong number of weights"));
    }
    let mut values = file.values.iter();
    for ((tensor, width), [rows, columns]) in tensors.into_iter().zip(shapes) {
        for row in tensor.chunks_mut(width).take(rows) {
            for (parameter, &value) in row[..columns].iter_mut().zip(&mut values) {
                *parameter = f32::from(value) / STORED_UNIT;
            }
        }
    }
    Ok(network)
}

pub fn to_file(network: &Network) -> WeightFile {
    let parameters = network.tensors().into_iter().flatten();
    let values = parameters.map(|value| (value * STORED_UNIT).round() as i16).collect();
    WeightFile { family: FAMILY, layout: LAYOUT, values }
}

//! The network as a weights file holds it, in today's layout and in each earlier one.

use super::features::{FIRST_EDGE_EMBEDDING, MOVE_TERMS, PATTERN_EMBEDDINGS, ROLES, THREAT_PAIRS};
use super::network::{Network, exact_parameters};
use crate::games::{Family, WeightFile, WeightsError};
use crate::nn::Parameters;

pub const FAMILY: Family = Family(2);
const LAYOUT: u8 = 6;
pub const FIRST_LAYOUT_WITH_DRAWS: u8 = 4;
/// A stored value for a parameter of one.
const STORED_UNIT: f32 = 1024.0;
/// The embeddings of exact patterns are most of a file. They are stored as multiples of this, which
/// packs smaller and costs no accuracy that can be measured.
const EXACT_STEP: f32 = 8.0;

/// The rows and columns of each tensor in a layout from 1 to 5. A layer with a bias is two tensors.
#[rustfmt::skip]
pub fn earlier_shapes(layout: u8) -> Vec<[usize; 2]> {
    let embeddings = if layout < 5 { PATTERN_EMBEDDINGS } else { FIRST_EDGE_EMBEDDING };
    let added_by_layout: [&[[usize; 2]]; 5] = [
        &[
            [embeddings, 16], [32, 32], [ROLES, 32], [THREAT_PAIRS, 32], [32, 16], [1, 16], [1, 16], [1, 1],
            [32, 32], [1, 32], [MOVE_TERMS, 1],
        ],
        &[[32, 32], [32, 32], [32, 32], [1, 32]],
        &[[embeddings, 16], [1, 32], [1, 1], [1, 32], [1, 1]],
        &[[22, 16], [1, 16], [1, 16], [1, 1]],
        &[[32, 32], [32, 32], [32, 32], [1, 32]],
    ];
    added_by_layout[..layout.into()].concat()
}

/// An earlier layout's tensors fill the first rows and columns of today's.
pub fn from_file(file: &WeightFile) -> Result<Network, WeightsError> {
    let mut network = Network::default();
    let widths = network.widths();
    let tensors = Vec::from_iter(network.tensors_mut().into_iter().zip(widths));
    let shapes = match file.layout {
        LAYOUT => tensors.iter().map(|(tensor, width)| [tensor.len() / width, *width]).collect(),
        layout @ 1..LAYOUT => earlier_shapes(layout),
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
    let values = network.tensors().into_iter().flat_map(|tensor| {
        let exact = exact_parameters(tensor);
        tensor.iter().enumerate().map(move |(index, value)| {
            let step = if index < exact { EXACT_STEP } else { 1.0 };
            ((value * STORED_UNIT / step).round() * step) as i16
        })
    });
    WeightFile { family: FAMILY, layout: LAYOUT, values: values.collect() }
}

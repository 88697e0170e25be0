//! The weights as they are stored, and as each rule's search reads them.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::features::{CHANNELS, MOVE_TERMS, VIEW, features};
use super::kernel::Row;
use super::network::{CEILING, HIDDEN, LAYOUTS, Network, PEAK_SCALE, SQUARE_SCALE};
use crate::games::gomoku::board::patterns::{DIAGONAL, Patterns};
use crate::games::gomoku::rule_table::Rule;
use crate::games::{Family, WeightFile, WeightsError};
use crate::nn::{Linear, Matrix, Parameters};
use crate::types::Colour;

pub const FAMILY: Family = Family(2);
/// A stored value for a parameter of one.
const STORED_UNIT: f32 = 1024.0;
/// A quantised channel of one. The ceiling times the points that a stone changes fits 16 bits.
pub const CHANNEL_UNIT: f32 = 256.0;
pub const QUANTISED_CEILING: i16 = (CEILING * CHANNEL_UNIT) as i16 - 1;
/// The move score that doubles a move's odds of being best.
pub const SCORE_PER_BIT: i32 = 64;
pub const SCORE_PER_LOGIT: f32 = SCORE_PER_BIT as f32 / std::f32::consts::LN_2;

/// A sum of one in the layer from the regions.
pub const REGIONAL_UNIT: f32 = (1 << 20) as f32;

/// For inputs of which `unit` make one, in the order of the colours and not of the sides.
fn matrix(layer: &Linear<CHANNELS, HIDDEN>, side: Colour, unit: f32) -> Matrix {
    Matrix::new(|input, output| {
        let weight = layer.weights[(input + side.index() * VIEW) % CHANNELS][output];
        (weight * REGIONAL_UNIT / unit).round() as i16
    })
}

/// By pattern id, and a power of two long.
pub type Rows = [Row; 2 * DIAGONAL];

/// The parts of the network that are turned into whole numbers for one rule.
pub struct Quantised {
    pub rows: Box<Rows>,
    /// A power of two long, like the rows.
    pub move_terms: [i16; MOVE_TERMS.next_power_of_two()],
    /// By the side to move: from the squares, and from the peaks.
    pub regional: [[Matrix; 2]; 2],
}

struct Loaded {
    network: Network,
    rules: [OnceLock<Quantised>; Rule::ALL.len()],
}

static EMBEDDED: LazyLock<Loaded> = LazyLock::new(|| {
    let file = WeightFile::unpack(include_bytes!("weights.bin"));
    file.and_then(|file| Loaded::from_file(&file)).expect("the embedded weights are sound")
});

impl Loaded {
    fn from_file(file: &WeightFile) -> Result<Self, WeightsError> {
        let count = LAYOUTS.get(usize::from(file.layout).wrapping_sub(1));
        let mut network = Network::default();
        let mut tensors = network.tensors_mut();
        tensors.truncate(*count.ok_or(WeightsError::Newer)?);
        if file.values.len() != tensors.iter().map(|tensor| tensor.len()).sum::<usize>() {
            return Err(WeightsError::Damaged("it has the wrong number of weights"));
        }
        for (parameter, &value) in tensors.into_iter().flatten().zip(&file.values) {
            *parameter = f32::from(value) / STORED_UNIT;
        }
        Ok(Self { network, rules: Default::default() })
    }
}

/// The evaluation's weights, for every rule. The default is the embedded set.
#[derive(Clone, Default)]
pub struct Weights(Option<Arc<Loaded>>);

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Weights(loaded)" } else { "Weights(embedded)" })
    }
}

impl Weights {
    pub fn from_file(file: &WeightFile) -> Result<Self, WeightsError> {
        Ok(Self(Some(Arc::new(Loaded::from_file(file)?))))
    }

    fn loaded(&self) -> &Loaded {
        self.0.as_deref().unwrap_or_else(|| &EMBEDDED)
    }

    pub fn network(&self) -> &Network {
        &self.loaded().network
    }

    pub fn quantised(&self, rule: Rule) -> &Quantised {
        let network = self.network();
        self.loaded().rules[rule as usize].get_or_init(|| {
            let mut rows = vec![Row([0; CHANNELS]); 2 * DIAGONAL];
            // Four rows are added, which must not overflow whatever a file holds.
            let whole = |x: f32| ((x * CHANNEL_UNIT + 8192.5) as i16).clamp(1, 16383) - 8192;
            for (number, pattern) in Patterns::of(rule).parts.iter().enumerate() {
                let Some(features) = features(pattern, rule) else { continue };
                for id in [number, number + DIAGONAL] {
                    rows[id].0 = network.pattern_row(id, features).map(whole);
                }
            }
            let term = |index: usize| network.move_terms.get(index).map_or(0.0, |[term]| *term);
            // A rounded product drops 15 bits.
            let square_unit = CHANNEL_UNIT * CHANNEL_UNIT / 32768.0 / SQUARE_SCALE;
            let layers = [
                (&network.from_squares, square_unit),
                (&network.from_peaks, CHANNEL_UNIT / PEAK_SCALE),
            ];
            let regional = |side| layers.map(|(layer, unit)| matrix(layer, side, unit));
            Quantised {
                regional: Colour::BOTH.map(regional),
                rows: rows.try_into().expect("the length is that of `Rows`"),
                move_terms: std::array::from_fn(|index: usize| {
                    (term(index) * SCORE_PER_LOGIT) as i16
                }),
            }
        })
    }
}

pub fn to_file(network: &Network) -> WeightFile {
    let parameters = network.tensors().into_iter().flatten();
    let values = parameters.map(|value| (value * STORED_UNIT).round() as i16).collect();
    WeightFile { family: FAMILY, layout: LAYOUTS.len() as u8, values }
}

//! The weights as they are stored, and as each rule's search reads them.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::layout::*;
use crate::games::gomoku::board::patterns::{DIAGONAL, Patterns};
use crate::games::gomoku::rule_table::Rule;
use crate::games::{Family, WeightFile, WeightsError};
use crate::nn::Matrix;
use crate::types::Colour;

pub const FAMILY: Family = Family(2);
const LAYOUT: u8 = 3;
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
fn matrix(rows: &[[f32; HIDDEN]], side: Colour, unit: f32) -> Matrix {
    Matrix::new(|input, output| {
        let weight = rows[(input + side.index() * VIEW) % CHANNELS][output];
        (weight * REGIONAL_UNIT / unit).round() as i16
    })
}

/// Quantised channels: a pattern's, or their sum over a region.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [i16; CHANNELS]);

/// By pattern id, and a power of two long.
pub type Rows = [Row; 2 * DIAGONAL];

/// The parts of the network that are turned into whole numbers for one rule.
pub struct Quantised {
    pub rows: Box<Rows>,
    /// A power of two long, like the rows.
    pub move_terms: [i16; MOVE_TERM_COUNT.next_power_of_two()],
    /// By the side to move: from the squares, and from the peaks.
    pub regional: [[Matrix; 2]; 2],
}

struct Network {
    parameters: Vec<f32>,
    rules: [OnceLock<Quantised>; Rule::ALL.len()],
}

static EMBEDDED: LazyLock<Network> = LazyLock::new(|| {
    let file = WeightFile::unpack(include_bytes!("weights.bin"));
    file.and_then(|file| Network::from_file(&file)).expect("the embedded weights are sound")
});

impl Network {
    fn from_file(file: &WeightFile) -> Result<Self, WeightsError> {
        let length = match file.layout {
            1 => LAYOUT_1_PARAMETERS,
            2 => LAYOUT_2_PARAMETERS,
            LAYOUT => PARAMETERS,
            _ => return Err(WeightsError::Newer),
        };
        if file.values.len() != length {
            return Err(WeightsError::Damaged("it has the wrong number of weights"));
        }
        let mut parameters =
            Vec::from_iter(file.values.iter().map(|&value| f32::from(value) / STORED_UNIT));
        parameters.resize(PARAMETERS, 0.0);
        Ok(Self { parameters, rules: Default::default() })
    }
}

/// The evaluation's weights, for every rule. The default is the embedded set.
#[derive(Clone, Default)]
pub struct Weights(Option<Arc<Network>>);

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Weights(loaded)" } else { "Weights(embedded)" })
    }
}

impl Weights {
    pub fn from_file(file: &WeightFile) -> Result<Self, WeightsError> {
        Ok(Self(Some(Arc::new(Network::from_file(file)?))))
    }

    fn network(&self) -> &Network {
        self.0.as_deref().unwrap_or_else(|| &EMBEDDED)
    }

    pub fn parameters(&self) -> &[f32] {
        &self.network().parameters
    }

    pub fn quantised(&self, rule: Rule) -> &Quantised {
        let parameters = self.parameters();
        self.network().rules[rule as usize].get_or_init(|| {
            let mut rows = vec![Row([0; CHANNELS]); 2 * DIAGONAL];
            // Four rows are added, which must not overflow whatever a file holds.
            let whole = |x: f32| ((x * CHANNEL_UNIT + 8192.5) as i16).clamp(1, 16383) - 8192;
            for (number, pattern) in Patterns::of(rule).parts.iter().enumerate() {
                let Some(features) = features(pattern, rule) else { continue };
                for id in [number, number + DIAGONAL] {
                    rows[id].0 = pattern_row(parameters, features, slant(id)).map(whole);
                }
            }
            let term =
                |index: usize| MOVE_TERMS.of(parameters).get(index).map_or(0.0, |[term]| *term);
            // A rounded product drops 15 bits.
            let square_unit = CHANNEL_UNIT * CHANNEL_UNIT / 32768.0 / SQUARE_SCALE;
            let layers =
                [(SQUARES_TO_HIDDEN, square_unit), (PEAKS_TO_HIDDEN, CHANNEL_UNIT / PEAK_SCALE)];
            let regional =
                |side| layers.map(|(layer, unit)| matrix(layer.of(parameters), side, unit));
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

pub fn to_file(parameters: &[f32]) -> WeightFile {
    let values = parameters.iter().map(|value| (value * STORED_UNIT).round() as i16).collect();
    WeightFile { family: FAMILY, layout: LAYOUT, values }
}

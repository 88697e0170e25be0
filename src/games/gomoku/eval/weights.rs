//! The weights as they are stored, and as each rule's search reads them.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::accumulator::{CHANNEL_UNIT, Row, Rows};
use super::features::{CHANNELS, features};
use super::head::Head;
use super::network::{FIRST_LAYOUT_WITH_DRAWS, LAYOUTS, Network};
use crate::games::gomoku::board::patterns::{DIAGONAL, Patterns};
use crate::games::gomoku::rule_table::Rule;
use crate::games::{Family, WeightFile, WeightsError};
use crate::nn::Parameters;
use crate::types::Colour;

pub const FAMILY: Family = Family(2);
/// A stored value for a parameter of one.
const STORED_UNIT: f32 = 1024.0;

/// The network in whole numbers, for one rule.
pub struct Quantised {
    pub rows: Box<Rows>,
    /// By the side to move.
    pub heads: Box<[Head; 2]>,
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
        let mut loaded = Loaded::from_file(file)?;
        if file.layout < FIRST_LAYOUT_WITH_DRAWS {
            loaded.network.draws = EMBEDDED.network.draws.clone();
        }
        Ok(Self(Some(Arc::new(loaded))))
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
            Quantised {
                heads: Box::new(Colour::BOTH.map(|side| Head::new(network, rule, side))),
                rows: rows.try_into().expect("the length is that of `Rows`"),
            }
        })
    }
}

pub fn to_file(network: &Network) -> WeightFile {
    let parameters = network.tensors().into_iter().flatten();
    let values = parameters.map(|value| (value * STORED_UNIT).round() as i16).collect();
    WeightFile { family: FAMILY, layout: LAYOUTS.len() as u8, values }
}

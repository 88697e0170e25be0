//! The weights as they are stored, and as each rule's search reads them.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::accumulator::{CHANNEL_UNIT, GATE_UNIT, GatedRow, Row, Rows};
use super::features::all_features;
use super::head::Head;
use super::layouts::{self, FIRST_LAYOUT_WITH_DRAWS};
use super::network::{Channels, Network};
use crate::games::gomoku::board::patterns::{DIAGONAL, PATTERNS};
use crate::games::gomoku::rule_table::Rule;
use crate::games::{WeightFile, WeightsError};
use crate::search::large_table;

struct Loaded {
    network: Network,
    head: Box<Head>,
    /// By rule.
    rows: [OnceLock<Box<Rows>>; Rule::ALL.len()],
}

static EMBEDDED: LazyLock<Loaded> = LazyLock::new(|| {
    let file = WeightFile::unpack(include_bytes!("weights.bin"));
    Loaded::new(
        file.and_then(|file| layouts::from_file(&file)).expect("the embedded weights are sound"),
    )
});

impl Loaded {
    fn new(network: Network) -> Self {
        Self { head: Box::new(Head::new(&network)), network, rows: Default::default() }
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
        let mut network = layouts::from_file(file)?;
        if file.layout < FIRST_LAYOUT_WITH_DRAWS {
            network.draws = EMBEDDED.network.draws.clone();
        }
        Ok(Self(Some(Arc::new(Loaded::new(network)))))
    }

    fn loaded(&self) -> &Loaded {
        self.0.as_deref().unwrap_or_else(|| &EMBEDDED)
    }

    pub fn network(&self) -> &Network {
        &self.loaded().network
    }

    pub(super) fn head(&self) -> &Head {
        &self.loaded().head
    }

    /// The rows in whole numbers.
    pub fn rows(&self, rule: Rule) -> &Rows {
        self.loaded().rows[rule as usize].get_or_init(|| {
            let network = self.network();
            let blank = GatedRow { row: Row::ZERO, gate: quantised_gate(network.gate(None)) };
            let mut rows = large_table(std::iter::repeat_n(blank, 2 * DIAGONAL));
            for (number, features) in all_features(rule).enumerate() {
                let Some(features) = features else { continue };
                let gate = quantised_gate(network.gate(Some(features)));
                let diagonal = (number < PATTERNS).then_some(number + DIAGONAL);
                for id in [number].into_iter().chain(diagonal) {
                    rows[id] = GatedRow { row: quantised_row(network.row(id, features)), gate };
                }
            }
            rows.try_into().expect("the length is that of `Rows`")
        })
    }
}

fn quantised_row(row: Channels) -> Row {
    // The sum of four patterns' rows then fits, whatever a file holds.
    let whole = |x: f32| ((x * CHANNEL_UNIT + 8192.5) as i16).clamp(1, 16383) - 8192;
    Row(bytemuck::must_cast(row.map(whole)))
}

fn quantised_gate(gate: Channels) -> Row {
    Row(bytemuck::must_cast(gate.map(|x| (x * GATE_UNIT) as i16)))
}

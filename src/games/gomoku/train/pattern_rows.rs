//! The rows and gates of patterns and threats in floating point, made from their embeddings when a
//! batch first needs them.

use crate::games::gomoku::board::patterns::DIAGONAL;
use crate::games::gomoku::eval::features::{Features, all_features};
use crate::games::gomoku::eval::network::{Channels, Network};
use crate::games::gomoku::rule_table::Rule;
use crate::nn::vector::add_scaled;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row {
    channels: Channels,
    gate: Channels,
    to_channels: Channels,
    to_gate: Channels,
}

/// Serves one rule at a time, while the network does not change.
pub struct Rows {
    /// By rule, then id. They are too slow to work out for each batch.
    features: [Vec<Option<Features>>; Rule::ALL.len()],
    rule: usize,
    /// The ids seen so far, and their rows, which lie close together for the cache.
    seen: Vec<u16>,
    rows: Vec<Row>,
    /// By id, its place in `rows`, or `UNSEEN`.
    places: Vec<u16>,
}

const UNSEEN: u16 = u16::MAX;
const ZERO: Row =
    Row { channels: [0.0; _], gate: [0.0; _], to_channels: [0.0; _], to_gate: [0.0; _] };

impl Rows {
    /// The place of every row with no features, whose channels are zero.
    pub const BLANK: u16 = 0;

    pub fn new() -> Self {
        let places = vec![UNSEEN; 2 * DIAGONAL];
        Self { features: Default::default(), rule: 0, seen: Vec::new(), rows: Vec::new(), places }
    }

    /// Chooses the rule for the positions up to the next [`Self::finish`].
    pub fn start(&mut self, network: &Network, rule: Rule) {
        self.rule = rule as usize;
        if self.features[self.rule].is_empty() {
            self.features[self.rule] = all_features(rule).collect();
        }
        self.rows.clear();
        self.rows.push(Row { gate: network.gate(None), ..ZERO });
    }

    /// Where the row with this id is.
    #[inline(always)]
    pub fn place(&mut self, network: &Network, id: u16) -> u16 {
        let place = &mut self.places[usize::from(id)];
        if *place == UNSEEN {
            *place = Self::BLANK;
            self.seen.push(id);
            if let Some(features) = self.features[self.rule][usize::from(id) % DIAGONAL] {
                let channels = network.row(id.into(), features);
                *place = self.rows.len() as u16;
                self.rows.push(Row { channels, gate: network.gate(Some(features)), ..ZERO });
            }
        }
        *place
    }

    #[inline(always)]
    pub fn channels(&self, place: u16) -> &Channels {
        &self.rows[usize::from(place)].channels
    }

    #[inline(always)]
    pub fn gate(&self, place: u16) -> &Channels {
        &self.rows[usize::from(place)].gate
    }

    #[inline(always)]
    pub fn add_gradient(&mut self, place: u16, to_channels: &Channels) {
        add_scaled(&mut self.rows[usize::from(place)].to_channels, to_channels, 1.0);
    }

    #[inline(always)]
    pub fn add_gate_gradient(&mut self, place: u16, to_gate: &Channels) {
        add_scaled(&mut self.rows[usize::from(place)].to_gate, to_gate, 1.0);
    }

    /// Hands each row's gradient on to its embeddings, and forgets the rows.
    #[inline(always)]
    pub fn finish(&mut self, network: &Network, gradient: &mut Network) {
        for id in self.seen.drain(..).map(usize::from) {
            let row = &self.rows[usize::from(std::mem::replace(&mut self.places[id], UNSEEN))];
            let Some(features) = self.features[self.rule][id % DIAGONAL] else { continue };
            network.row_backward(gradient, id, features, &row.to_channels);
            Network::gate_backward(gradient, Some(features), &row.gate, &row.to_gate);
        }
        let blank = &self.rows[usize::from(Self::BLANK)];
        Network::gate_backward(gradient, None, &blank.gate, &blank.to_gate);
    }
}

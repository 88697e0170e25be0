//! The rows of patterns and threats in floating point, made from their embeddings when a batch first needs them.

use crate::games::gomoku::board::patterns::DIAGONAL;
use crate::games::gomoku::eval::features::{Features, all_features};
use crate::games::gomoku::eval::network::{Channels, Network};
use crate::games::gomoku::rule_table::Rule;
use crate::nn::vector::add_scaled;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row {
    channels: Channels,
    gradient: Channels,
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
const BLANK: Row = Row { channels: [0.0; _], gradient: [0.0; _] };

impl Rows {
    /// The place of every row with no features, whose channels are zero.
    pub const BLANK: u16 = 0;

    pub fn new() -> Self {
        let places = vec![UNSEEN; 2 * DIAGONAL];
        Self { features: Default::default(), rule: 0, seen: Vec::new(), rows: vec![BLANK], places }
    }

    /// Chooses the rule for the positions up to the next [`Self::finish`].
    pub fn start(&mut self, rule: Rule) {
        self.rule = rule as usize;
        if self.features[self.rule].is_empty() {
            self.features[self.rule] = all_features(rule).collect();
        }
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
                self.rows.push(Row { channels, ..BLANK });
            }
        }
        *place
    }

    #[inline(always)]
    pub fn channels(&self, place: u16) -> &Channels {
        &self.rows[usize::from(place)].channels
    }

    #[inline(always)]
    pub fn add_gradient(&mut self, place: u16, gradient: &Channels) {
        if place != Self::BLANK {
            add_scaled(&mut self.rows[usize::from(place)].gradient, gradient, 1.0);
        }
    }

    /// Hands each row's gradient on to its embeddings, and forgets the rows.
    #[inline(always)]
    pub fn finish(&mut self, gradient: &mut Network) {
        for id in self.seen.drain(..).map(usize::from) {
            let row = &self.rows[usize::from(std::mem::replace(&mut self.places[id], UNSEEN))];
            let Some(features) = self.features[self.rule][id % DIAGONAL] else { continue };
            Network::row_backward(gradient, id, features, &row.gradient);
        }
        self.rows.truncate(1);
    }
}

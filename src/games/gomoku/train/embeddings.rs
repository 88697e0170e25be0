//! The patterns' rows in floating point, made from their embeddings when a batch first meets them.

use crate::games::gomoku::board::patterns::{DIAGONAL, Patterns};
use crate::games::gomoku::eval::layout::*;
use crate::games::gomoku::rule_table::Rule;
use crate::nn::vector::add_scaled;

pub type Channels = [f32; CHANNELS];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row {
    channels: Channels,
    gradient: Channels,
}

/// Serves one rule at a time, while the parameters stand still.
pub struct Rows {
    /// By rule, then pattern. They are too slow to work out for each batch.
    features: [Vec<Option<Features>>; Rule::ALL.len()],
    rule: usize,
    /// The patterns met so far, and their rows, which lie close together for the cache.
    met: Vec<u16>,
    rows: Vec<Row>,
    /// By pattern id, its place in `rows`, or `UNMET`.
    places: Vec<u16>,
}

const UNMET: u16 = u16::MAX;
const BLANK: Row = Row { channels: [0.0; _], gradient: [0.0; _] };

impl Rows {
    /// The place of every line with no stones, whose channels are zero.
    pub const BLANK: u16 = 0;

    pub fn new() -> Self {
        let places = vec![UNMET; 2 * DIAGONAL];
        Self { features: Default::default(), rule: 0, met: Vec::new(), rows: vec![BLANK], places }
    }

    /// Chooses the rule for the positions up to the next [`Self::finish`].
    pub fn start(&mut self, rule: Rule) {
        self.rule = rule as usize;
        if self.features[self.rule].is_empty() {
            let patterns = Patterns::of(rule).parts.iter();
            self.features[self.rule] = patterns.map(|parts| features(parts, rule)).collect();
        }
    }

    /// Where a pattern's row is.
    #[inline(always)]
    pub fn place(&mut self, parameters: &[f32], id: u16) -> u16 {
        let place = &mut self.places[usize::from(id)];
        if *place == UNMET {
            *place = Self::BLANK;
            self.met.push(id);
            if let Some(features) = self.features[self.rule][usize::from(id) % DIAGONAL] {
                let channels = pattern_row(parameters, features, slant(id.into()));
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
    pub fn finish(&mut self, gradient: &mut [f32]) {
        for id in self.met.drain(..).map(usize::from) {
            let row = &self.rows[usize::from(std::mem::replace(&mut self.places[id], UNMET))];
            let Some(features) = self.features[self.rule][id % DIAGONAL] else { continue };
            for (view, features) in row.gradient.as_chunks().0.iter().zip(features) {
                for feature in features.map(usize::from) {
                    add_scaled(&mut EMBEDDINGS.of_mut(gradient)[feature], view, 1.0);
                    add_scaled(&mut SLANTS.of_mut(gradient)[feature], view, slant(id));
                }
            }
        }
        self.rows.truncate(1);
    }
}

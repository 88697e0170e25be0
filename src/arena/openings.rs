//! Where games start. A pair's opening depends only on its number, so shards and resumed
//! matches agree on it.

use std::hash::Hasher;

use anyhow::{Result, ensure};
use fastrand::Rng;
use fnv::FnvHasher;

use crate::engine::{Searcher, Setting, balanced_opening};
use crate::games::Variant;
use crate::records::Record;
use crate::types::{Colour, Move};

/// Moves from the usual start, forced passes included.
pub type Start = Vec<(Colour, Move)>;

/// The nodes that are searched to balance each generated opening.
const BALANCING_NODES: u64 = 90_000;

pub enum Openings {
    Listed(Vec<Start>),
    Generated { variant: Variant, seed: u64 },
}

impl Openings {
    /// These openings, of which there is at least one: in their order, or shuffled by a seed.
    pub fn listed(mut list: Vec<Start>, seed: Option<u64>) -> Self {
        if let Some(seed) = seed {
            Rng::with_seed(seed).shuffle(&mut list);
        }
        Self::Listed(list)
    }

    pub fn get(&self, pair: u64) -> Result<Start> {
        match *self {
            Self::Listed(ref list) => Ok(list[(pair % list.len() as u64) as usize].clone()),
            Self::Generated { variant, seed } => {
                let base = Rng::with_seed(seed).u64(..);
                generate(variant, &mut Rng::with_seed(base.wrapping_add(pair)).fork())
            }
        }
    }

    /// A short text that identifies these openings in a result file.
    pub fn identity(&self) -> String {
        match self {
            Self::Generated { seed, .. } => format!("generated from seed {seed}"),
            Self::Listed(list) => {
                let moves = list.iter().flat_map(|opening| {
                    opening.iter().map(|(_, mv)| mv.to_string()).chain([";".to_owned()])
                });
                // FNV-1a, which unlike the standard hasher is the same in every release.
                let mut hasher = FnvHasher::default();
                moves.for_each(|name| hasher.write(name.as_bytes()));
                format!("{} listed, hash {:016x}", list.len(), hasher.finish())
            }
        }
    }
}

/// A record's moves, if a game of `variant` can go on from them.
pub fn opening_of(record: Record, variant: Variant) -> Result<Start> {
    let record = record.with_passes();
    let position = record.position();
    ensure!(position.variant() == variant, "it is {}, not {variant}", position.variant());
    ensure!(position.outcome().is_none(), "the game is over");
    let is_plain = if variant.game().profile().keeps_turns {
        record.has_usual_start()
    } else {
        record.plain_points().is_some_and(|points| points.len() == position.moves().len())
    };
    ensure!(is_plain, "an opening cannot have set-up stones or moves out of turn");
    Ok(position.moves().to_vec())
}

fn generate(variant: Variant, rng: &mut Rng) -> Result<Start> {
    let mut searcher = Searcher::default();
    let settings = [Setting::threads(1), Setting::hash(1), Setting::seed(Some(0))];
    searcher.set_all(settings.into_iter().collect())?;
    Ok(balanced_opening(&mut searcher, variant, BALANCING_NODES, rng).moves().to_vec())
}

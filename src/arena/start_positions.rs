//! Where games start. A pair's opening depends only on its number, so shards and resumed
//! matches agree on it.

use std::collections::HashSet;
use std::hash::Hasher;

use anyhow::{Result, ensure};
use fastrand::Rng;
use fnv::FnvHasher;

use crate::engine::{Go, Searcher, Setting, balanced_opening};
use crate::games::{Variant, most_even};
use crate::position::{Position, Symmetry};
use crate::records::Record;
use crate::search::Limits;
use crate::types::{Colour, Move};

/// Moves from the usual start, forced passes included.
pub type Start = Vec<(Colour, Move)>;

/// The nodes that are searched to balance each generated opening.
const BALANCING_NODES: u64 = 90_000;
/// Generated openings differ within each block of this many pairs. It bounds the memory, and the
/// draws that a resumed match has to repeat.
const BLOCK: u64 = 5000;

pub enum Openings {
    Listed(Vec<Start>),
    /// They may repeat in a match that began in a result file of version 1.
    Generated {
        variant: Variant,
        seed: u64,
        may_repeat: bool,
    },
}

impl Openings {
    /// These openings, of which there is at least one: in their order, or shuffled by a seed.
    pub fn listed(mut list: Vec<Start>, seed: Option<u64>) -> Self {
        if let Some(seed) = seed {
            Rng::with_seed(seed).shuffle(&mut list);
        }
        Self::Listed(list)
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

/// Gives the openings of pairs, in rising order.
///
/// No position is a candidate for two generated openings. So a shard needs only to repeat the draws
/// of the pairs that it skips, and not their searches.
pub struct OpeningPicker<'a> {
    openings: &'a Openings,
    /// The candidates so far, each as the least hash of its mirror images.
    drawn: HashSet<u64>,
    next_pair: u64,
}

impl<'a> OpeningPicker<'a> {
    pub fn new(openings: &'a Openings) -> Self {
        Self { openings, drawn: HashSet::new(), next_pair: 0 }
    }

    pub fn opening(&mut self, pair: u64) -> Result<Start> {
        let (variant, seed, may_repeat) = match *self.openings {
            Openings::Listed(ref list) => {
                return Ok(list[(pair % list.len() as u64) as usize].clone());
            }
            Openings::Generated { variant, seed, may_repeat } => (variant, seed, may_repeat),
        };
        let rng = |pair| Rng::with_seed(Rng::with_seed(seed).u64(..).wrapping_add(pair)).fork();
        let mut searcher = Searcher::default();
        let settings = [Setting::threads(1), Setting::hash(1), Setting::seed(Some(0))];
        searcher.set_all(settings.into_iter().collect())?;
        if may_repeat {
            let opening = balanced_opening(&mut searcher, variant, BALANCING_NODES, &mut rng(pair));
            return Ok(opening.moves().to_vec());
        }
        let block_start = pair - pair % BLOCK;
        if self.next_pair <= block_start {
            self.drawn.clear();
        }
        for mut rng in (self.next_pair.max(block_start)..pair).map(rng) {
            most_even(|| self.draw(variant, &mut rng), |_, _| None);
        }
        self.next_pair = pair + 1;
        let mut nodes_left = BALANCING_NODES;
        let score = |position: &Position, shares| {
            let nodes = nodes_left / u64::from(shares);
            nodes_left -= nodes;
            let go = Go::now().within(Limits { nodes: Some(nodes), ..Limits::default() });
            searcher.analyse(position, 1, &go).ok()?.score()
        };
        let mut rng = rng(pair);
        Ok(most_even(|| self.draw(variant, &mut rng), score).moves().to_vec())
    }

    /// Random moves, which go on while the position has been drawn before, up to a third of the board.
    fn draw(&mut self, variant: Variant, rng: &mut Rng) -> Position {
        let mut position = Position::new(variant);
        for point in variant.game().rules().random_opening(variant.size(), rng) {
            // It cannot be refused: the game gives legal points.
            let _ = position.play(position.side(), point.into());
        }
        while !self.drawn.insert(symmetric_hash(&position))
            && 3 * position.moves().len() < usize::from(variant.size()).pow(2)
            && let Some(point) = rng.choice(position.legal_points(position.side()))
            && position.play(position.side(), point.into()).is_ok()
        {
            if position.outcome().is_some() {
                position.undo();
                break;
            }
        }
        position
    }
}

/// A hash of the stones that is the same for their mirror images.
fn symmetric_hash(position: &Position) -> u64 {
    let hash = |symmetry: Symmetry| {
        let keys = position.stones().map(|(point, colour)| {
            let point = symmetry.point(point);
            let stone = u32::from_le_bytes([point.column(), point.row(), colour.index() as u8, 0]);
            Rng::with_seed(stone.into()).fork().u64(..)
        });
        keys.fold(0, u64::wrapping_add)
    };
    Symmetry::all(position.variant().size()).map(hash).fold(u64::MAX, u64::min)
}

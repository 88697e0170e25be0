//! Where games start. A pair's opening depends only on its number, so shards and resumed
//! matches agree on it.

use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::commands::games::{self, Skipped, warn};
use crate::engine::{Engine, Go, Position, Setting};
use crate::records::Record;
use crate::types::{Colour, Game, Move, Point, Variant};

/// Moves from the usual start, forced passes included.
pub type Opening = Vec<(Colour, Move)>;

/// A random opening is kept once a shallow search gives neither side more than this share.
const FAIR_WIN_RATE: f64 = 0.6;
const ATTEMPTS: usize = 100;
const JUDGE: [(&str, &str); 5] =
    [("threads", "1"), ("hash", "1"), ("depth", "4"), ("book", "off"), ("seed", "0")];

pub enum Openings {
    Listed(Vec<Opening>),
    Generated { variant: Variant, seed: u64 },
}

impl Openings {
    /// The games of a file, in its order, or shuffled if there is a seed.
    pub fn read(
        path: &Path,
        variant: Variant,
        seed: Option<u64>,
        pairs: u64,
        skipped: &mut Skipped,
    ) -> Result<Self> {
        let source = games::open(path, variant.into())?;
        let mut list: Vec<Opening> = (source.games().zip(1..))
            .filter_map(|(read, number)| {
                skipped.check(path, number, (|| opening(read?, variant))())
            })
            .collect();
        ensure!(!list.is_empty(), "{} has no opening for {variant}", path.display());
        if pairs > list.len() as u64 {
            warn(format_args!("{pairs} pairs of games repeat the {} openings", list.len()));
        }
        if let Some(seed) = seed {
            Rng::with_seed(seed).shuffle(&mut list);
        }
        Ok(Self::Listed(list))
    }

    pub fn get(&self, pair: u64) -> Result<Opening> {
        match *self {
            Self::Listed(ref list) => Ok(list[(pair % list.len() as u64) as usize].clone()),
            Self::Generated { variant, seed } => {
                let base = Rng::with_seed(seed).u64(..);
                generate(variant, &mut Rng::with_seed(base.wrapping_add(pair)).fork())
            }
        }
    }

    /// A few words that differ between any two sets of openings.
    pub fn identity(&self) -> String {
        match self {
            Self::Generated { seed, .. } => format!("generated from seed {seed}"),
            Self::Listed(list) => {
                let moves = list.iter().flat_map(|opening| {
                    opening.iter().map(|(_, mv)| mv.to_string()).chain([";".to_owned()])
                });
                // FNV-1a, which unlike the standard hasher is the same in every release.
                let hash = moves
                    .flat_map(String::into_bytes)
                    .fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| {
                        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
                    });
                format!("{} listed, hash {hash:016x}", list.len())
            }
        }
    }
}

fn opening(record: Record, variant: Variant) -> Result<Opening> {
    let record = record.with_passes();
    let position = record.position();
    ensure!(position.variant() == variant, "it is {}, not {variant}", position.variant());
    ensure!(position.outcome().is_none(), "the game is over");
    let stones = record.plain_points().map(|points| points.len());
    let is_plain = match variant.game() {
        Game::Reversi => record.has_usual_start(),
        _ => stones == Some(position.moves().len()),
    };
    ensure!(is_plain, "an opening cannot have set-up stones or moves out of turn");
    Ok(position.moves().to_vec())
}

/// The fairest of some random openings.
fn generate(variant: Variant, rng: &mut Rng) -> Result<Opening> {
    let mut judge = Engine::new(variant);
    for (option, value) in JUDGE {
        judge.set(Setting::parse(option, value)?)?;
    }
    let mut fairest = (f64::INFINITY, Opening::new());
    for _ in 0..ATTEMPTS {
        let Some(position) = random_opening(variant, rng) else { continue };
        // Every first move of tic-tac-toe draws.
        if variant.game() == Game::TicTacToe {
            return Ok(position.moves().to_vec());
        }
        *judge.position_mut() = position;
        let report = judge.analyse(judge.position().side(), 1, &Go::now())?;
        let rate = report.lines.first().map_or(1.0, |line| line.score.win_rate());
        let lead = rate.max(1.0 - rate);
        if lead < fairest.0 {
            fairest = (lead, judge.position().moves().to_vec());
        }
        if lead <= FAIR_WIN_RATE {
            break;
        }
    }
    Ok(fairest.1)
}

/// `None` if a side has no move on the way.
fn random_opening(variant: Variant, rng: &mut Rng) -> Option<Position> {
    let size = variant.size();
    let (plies, reach) = match variant.game() {
        Game::Reversi => ((size * size / 8).min(8), size),
        Game::Gomoku(_) => (rng.u8(3..=6), 3),
        Game::TicTacToe => (1, size),
    };
    let is_near = |point: &Point| {
        [point.column(), point.row()].iter().all(|line| line.abs_diff(size / 2) <= reach)
    };
    let mut position = Position::new(variant);
    for _ in 0..plies {
        let points: Vec<_> =
            position.legal_points(position.side()).into_iter().filter(is_near).collect();
        position.play(position.side(), rng.choice(points)?.into()).ok()?;
    }
    position.outcome().is_none().then_some(position)
}

//! Where games start. A pair's opening depends only on its number, so shards and resumed
//! matches agree on it.

use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::commands::games::{self, Skipped, warn};
use crate::engine::{Engine, Go, Position, Setting, balanced_opening};
use crate::records::Record;
use crate::types::{Colour, Game, Move, Variant};

/// Moves from the usual start, forced passes included.
pub type Opening = Vec<(Colour, Move)>;

/// A random opening is kept once a shallow search gives neither side a larger lead.
const FAIR_DISCS: f64 = 2.0;
const ATTEMPTS: usize = 100;
const JUDGE: [(&str, &str); 5] =
    [("threads", "1"), ("hash", "1"), ("depth", "6"), ("book", "off"), ("seed", "0")];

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

fn generate(variant: Variant, rng: &mut Rng) -> Result<Opening> {
    Ok(match variant.game() {
        Game::Reversi => fairest(variant, rng)?,
        Game::Gomoku(rule) => {
            let stones = balanced_opening(rule, variant.size(), rng.u64(..)).into_iter();
            Colour::BOTH.into_iter().cycle().zip(stones.map(Move::from)).collect()
        }
        // Every first move draws.
        Game::TicTacToe => random_moves(variant, 1, rng).unwrap_or_default(),
    })
}

/// The fairest of some random Reversi openings.
fn fairest(variant: Variant, rng: &mut Rng) -> Result<Opening> {
    let mut judge = Engine::new(variant);
    for (option, value) in JUDGE {
        judge.set(Setting::parse(option, value)?)?;
    }
    let plies = (variant.size().pow(2) / 8).min(8);
    let mut fairest = (f64::INFINITY, Opening::new());
    for opening in (0..ATTEMPTS).filter_map(|_| random_moves(variant, plies, rng)) {
        judge.new_game(variant);
        opening.iter().try_for_each(|&(colour, mv)| judge.position_mut().play(colour, mv))?;
        let report = judge.analyse(judge.position().side(), 1, &Go::now())?;
        let discs = report.lines.first().and_then(|line| line.score.discs());
        let lead = discs.map_or(f64::INFINITY, f64::abs);
        if lead <= FAIR_DISCS {
            return Ok(opening);
        } else if lead < fairest.0 {
            fairest = (lead, opening);
        }
    }
    Ok(fairest.1)
}

/// `None` if a side has no move on the way.
fn random_moves(variant: Variant, plies: u8, rng: &mut Rng) -> Option<Opening> {
    let mut position = Position::new(variant);
    for _ in 0..plies {
        let side = position.side();
        position.play(side, rng.choice(position.legal_points(side))?.into()).ok()?;
    }
    Some(position.moves().to_vec())
}

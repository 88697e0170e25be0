//! Everything that the user has said about a match or a tournament.

use std::path::PathBuf;
use std::time::Duration;

use super::adjudication::Adjudication;
use super::engine_config::EngineConfig;
use super::start_positions::Openings;
use crate::games::{Game, Rule};
use crate::protocols::client::SharedSettings;
use crate::shard::Shard;
use crate::stats::Sprt;

/// Gomocup draws a game of renju at this many stones, and other games only on a full board.
const RENJU_DRAW_AFTER: u16 = 200;

pub struct MatchConfig {
    pub shared: SharedSettings,
    pub engines: Vec<EngineConfig>,
    pub openings: Openings,
    /// The first engine plays the others, and they do not play each other.
    pub gauntlet: bool,
    /// For each pairing, over all shards.
    pub games: u64,
    pub shard: Shard,
    /// The stones at which a game is drawn. 0 is no limit, and `None` is the game's default.
    pub draw_after: Option<u16>,
    pub adjudication: Adjudication,
    /// How late a move may be.
    pub tolerance: Duration,
    pub sprt: Option<Sprt>,
    pub concurrency: u16,
    pub results: Option<PathBuf>,
}

impl MatchConfig {
    /// The stones at which a game is drawn, if there is such a limit.
    pub fn stone_limit(&self) -> Option<u16> {
        let is_renju = self.shared.variant.game() == Game::Gomoku(Rule::Renju);
        self.draw_after.or(is_renju.then_some(RENJU_DRAW_AFTER)).filter(|&stones| stones > 0)
    }
}

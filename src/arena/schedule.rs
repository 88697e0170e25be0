//! The games that are still to play, in their order and with their openings.

use std::collections::BTreeMap;

use anyhow::Result;

use super::config::MatchConfig;
use super::header::Pairing;
use super::scoreboard::Scoreboard;
use super::start_positions::{OpeningPicker, Start};

/// A game to play. A pairing's games `2n` and `2n + 1` are a pair.
#[derive(Clone, Copy)]
pub struct ScheduledGame {
    /// The index of its pairing's tally.
    pub tally: usize,
    pub engines: Pairing,
    pub index: u64,
}

/// A shard's games. The pairings take turns, a pair each, so that an unfinished tournament is
/// even, and a longer one deals the same pairs to the same shards.
pub struct Schedule<'a> {
    /// How many games the shard has.
    pub total: u64,
    /// How many of them were played earlier.
    pub saved: u64,
    games: std::vec::IntoIter<ScheduledGame>,
    picker: OpeningPicker<'a>,
    /// The openings of the pairs that have begun. Every pairing gets the same openings.
    known: BTreeMap<u64, Start>,
}

impl<'a> Schedule<'a> {
    /// The games that `scoreboard` lacks.
    pub fn new(config: &'a MatchConfig, scoreboard: &Scoreboard) -> Self {
        let count = scoreboard.tallies.len() as u64;
        let mut games = Vec::new();
        let mut known = BTreeMap::new();
        let mut saved = 0;
        for turn in (0..config.games.div_ceil(2) * count).filter(|&turn| config.shard.owns(turn)) {
            let pair = turn / count;
            let at = (turn % count) as usize;
            let tally = &scoreboard.tallies[at];
            for index in 2 * pair..config.games.min(2 * pair + 2) {
                if !tally.games_at(index).is_empty() {
                    saved += 1;
                    continue;
                }
                games.push(ScheduledGame { tally: at, engines: tally.engines, index });
                // Another release may have generated the opening of the pair's saved game.
                let other = tally.games_at(index ^ 1).first();
                known.extend(
                    other.and_then(|game| Some((pair, game.start(config.shared.variant).ok()?))),
                );
            }
        }
        let total = saved + games.len() as u64;
        Self {
            total,
            saved,
            games: games.into_iter(),
            picker: OpeningPicker::new(&config.openings),
            known,
        }
    }
}

impl Iterator for Schedule<'_> {
    type Item = Result<(ScheduledGame, Start)>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.games.next()?;
        let pair = game.index / 2;
        self.known = self.known.split_off(&pair);
        if let Some(opening) = self.known.get(&pair) {
            return Some(Ok((game, opening.clone())));
        }
        Some(self.picker.opening(pair).map(|opening| {
            self.known.insert(pair, opening.clone());
            (game, opening)
        }))
    }
}

//! The games between two engines, and their running totals.

use std::collections::{BTreeMap, HashMap};

use super::game_result::{GameResult, milliseconds};
use super::header::{Header, Pairing};
use crate::stats::{Hypothesis, Pairs};

/// The games so far. Everything is counted for the first engine.
pub struct Tally {
    /// The engines' places on the scoreboard.
    pub engines: Pairing,
    pub header: Header,
    /// By index. Separate runs can give an index several games: the nth is paired with the nth.
    games: BTreeMap<u64, Vec<GameResult>>,
    /// Losses, draws and wins.
    counts: [u64; 3],
    /// The half points of each different pair, by the [`Self::repeat_key`]s of its games.
    pub distinct_pairs: HashMap<[u64; 2], usize>,
    /// The results of the pairs, without the repeats.
    pub pairs: Pairs,
    /// The pairs whose games were both the same as those of an earlier pair.
    pub repeated_pairs: u64,
    /// The first verdict stands, whatever the games that were in progress then bring.
    pub accepted: Option<Hypothesis>,
}

impl Tally {
    pub fn new(engines: Pairing, header: Header) -> Self {
        Self {
            engines,
            header,
            games: BTreeMap::new(),
            counts: [0; 3],
            distinct_pairs: HashMap::new(),
            pairs: Pairs::default(),
            repeated_pairs: 0,
            accepted: None,
        }
    }

    pub fn add(&mut self, game: GameResult) {
        self.counts[game.half_points()] += 1;
        let earlier = self.games_at(game.index()).len();
        if let Some(other) = self.games_at(game.index() ^ 1).get(earlier) {
            let half_points = game.half_points() + other.half_points();
            let mut keys = [&game, other].map(|game| self.repeat_key(game));
            keys.rotate_left(game.starter());
            if self.distinct_pairs.insert(keys, half_points).is_none() {
                self.pairs.0[half_points] += 1;
                self.accepted = self.accepted.or_else(|| self.header.sprt?.accepts(self.pairs));
            } else {
                self.repeated_pairs += 1;
            }
        }
        self.games.entry(game.index()).or_default().push(game);
    }

    /// A key that a game shares with its repeats.
    pub fn repeat_key(&self, game: &GameResult) -> u64 {
        self.header.variant().map_or(game.key(), |variant| game.repeat_key(variant.size()))
    }

    pub fn games(&self) -> impl Iterator<Item = &GameResult> {
        self.games.values().flatten()
    }

    pub fn games_at(&self, index: u64) -> &[GameResult] {
        self.games.get(&index).map_or(&[], Vec::as_slice)
    }

    pub fn unpaired_games(&self) -> impl Iterator<Item = &GameResult> {
        self.games
            .iter()
            .flat_map(|(index, games)| games.iter().skip(self.games_at(index ^ 1).len()))
    }

    pub fn count(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// How many games there will be once every number has been played.
    pub fn planned(&self) -> u64 {
        let numbers =
            self.header.games.max(self.games.keys().next_back().map_or(0, |index| index + 1));
        numbers.saturating_add(self.count() - self.games.len() as u64)
    }

    /// The losses, draws and wins of an engine, 0 or 1.
    pub fn counts(&self, engine: usize) -> [u64; 3] {
        let [losses, draws, wins] = self.counts;
        if engine == 0 { [losses, draws, wins] } else { [wins, draws, losses] }
    }

    /// The milliseconds by which an engine went over its move time or its clock, each time that
    /// the tolerance excused it.
    pub fn overruns(&self, engine: usize) -> Vec<f64> {
        let Some(config) = self.header.engines[engine].config() else { return Vec::new() };
        let move_time = config.settings.options.move_time.map_or(f64::INFINITY, milliseconds);
        let clock = config.settings.clock;
        let mut overruns = Vec::new();
        for game in self.games() {
            let mut left = clock.map_or(f64::INFINITY, |clock| milliseconds(clock.main));
            for time in game.turn_times_of(engine) {
                overruns.extend(Some(time - move_time.min(left)).filter(|&over| over > 0.0));
                left += clock.map_or(0.0, |clock| milliseconds(clock.increment)) - time;
            }
        }
        overruns
    }

    /// A few words for the progress bar.
    pub fn progress(&self) -> String {
        let [losses, draws, wins] = self.counts;
        let llr = self.header.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(self.pairs)));
        format!("+{wins} -{losses} ={draws}{}", llr.unwrap_or_default())
    }
}

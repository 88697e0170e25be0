//! All the engines of a match, a tournament or a report, and a tally for each pairing of them.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result};

use super::engine_config::make_unique;
use super::game_result::GameResult;
use super::header::{EngineInfo, Header, Pairing};
use super::tally::Tally;
use crate::records::Record;
use crate::stats::{HeadToHead, Pairs};

#[derive(Default)]
pub struct Scoreboard {
    pub(super) engines: Vec<EngineInfo>,
    pub(super) tallies: Vec<Tally>,
}

impl Scoreboard {
    /// The games of several named files, and how many of them were given more than once.
    pub fn merge(files: Vec<(String, Header, Vec<GameResult>)>) -> Result<(Self, usize)> {
        let has_several = files.len() > 1;
        let mut scoreboard = Self::default();
        let mut pairs = Vec::new();
        let mut singles = Vec::new();
        for (name, header, games) in files {
            let tallies = scoreboard.add_header(&header).context(name)?;
            // Games are paired within their file, since other files may have the same numbers.
            let mut unpaired = BTreeMap::<_, Vec<GameResult>>::new();
            for game in games {
                let Some(pairing) = header.pairing_of(game.pairing.as_ref()) else { continue };
                let tally = tallies[pairing];
                match unpaired.get_mut(&(tally, game.index() ^ 1)).and_then(Vec::pop) {
                    Some(other) if game.starter() == 0 => pairs.push((tally, vec![game, other])),
                    Some(other) => pairs.push((tally, vec![other, game])),
                    None => unpaired.entry((tally, game.index())).or_default().push(game),
                }
            }
            for ((tally, _), games) in unpaired {
                singles.extend(games.into_iter().map(|game| (tally, vec![game])));
            }
        }
        let key = |(tally, games): &(usize, Vec<GameResult>)| {
            (*tally, games[0].index(), Vec::from_iter(games.iter().map(GameResult::key)))
        };
        // One file keeps the order in which its pairs ended, and so the verdict that stopped it.
        if has_several {
            pairs.sort_by_cached_key(key);
        }
        singles.sort_by_cached_key(key);
        scoreboard.make_names_unique();

        let mut seen = HashSet::new();
        let mut duplicates = 0;
        for entry in pairs.into_iter().chain(singles) {
            let is_new = seen.insert(key(&entry));
            let (tally, games) = entry;
            if !is_new {
                duplicates += games.len();
                continue;
            }
            for mut game in games {
                seen.insert((tally, game.index(), vec![game.key()]));
                scoreboard.add(tally, &mut game);
            }
        }
        Ok((scoreboard, duplicates))
    }

    /// Takes in the engines and pairings of a header, and gives the index of each pairing's tally.
    ///
    /// A known engine must be the same build, and a known pairing must be the same match.
    fn add_header(&mut self, header: &Header) -> Result<Vec<usize>> {
        if let Some(tally) = self.tallies.first() {
            tally.header.check_same_game(header)?;
        }
        let mut places = Vec::new();
        for engine in &header.engines {
            // An engine can play a copy of itself.
            let is_same =
                |at: &usize| self.engines[*at].is_same_engine(engine) && !places.contains(at);
            let place = (0..self.engines.len()).find(is_same).unwrap_or(self.engines.len());
            match self.engines.get_mut(place) {
                Some(known) => known.merge_files(engine)?,
                None => self.engines.push(engine.clone()),
            }
            places.push(place);
        }
        let add_pairing = |pairing: Pairing| {
            let pairing = pairing.map(|engine| places[engine]);
            let header = header.between(pairing.map(|engine| self.engines[engine].clone()));
            let Some(at) = self.tallies.iter().position(|known| known.engines == pairing) else {
                self.tallies.push(Tally::new(pairing, header));
                return Ok(self.tallies.len() - 1);
            };
            self.tallies[at].header.merge(&header).map(|()| at)
        };
        header.pairings().into_iter().map(add_pairing).collect()
    }

    /// Separate matches may have given one name to different engines.
    fn make_names_unique(&mut self) {
        let names = HashSet::<_>::from_iter(self.engines.iter().map(|engine| &engine.name));
        if names.len() < self.engines.len() {
            self.engines.iter_mut().for_each(|engine| engine.name = engine.plain_name().to_owned());
            make_unique(self.engines.iter_mut().map(|engine| &mut engine.name));
        }
        for tally in &mut self.tallies {
            tally.header.engines = tally.engines.map(|engine| self.engines[engine].clone()).into();
        }
    }

    /// Counts a game in the tally with this index. In a tournament it also names the game's pairing.
    pub fn add(&mut self, tally: usize, game: &mut GameResult) -> &Tally {
        let is_tournament = self.tallies.len() > 1;
        let tally = &mut self.tallies[tally];
        let names = || tally.engines.map(|engine| self.engines[engine].name.clone());
        game.pairing = is_tournament.then(names);
        tally.add(game.clone());
        tally
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.tallies.iter()
    }

    pub fn games(&self) -> impl Iterator<Item = &GameResult> {
        self.tallies().flat_map(Tally::games)
    }

    /// The tally, if there is only one pairing.
    pub fn only_match(&self) -> Option<&Tally> {
        if let [tally] = &self.tallies[..] { Some(tally) } else { None }
    }

    /// The results to fit ratings to, and how many pairs were left out as repeats.
    ///
    /// Two engines have two tallies if their files name them in different orders, and a pair in one
    /// may repeat a pair in the other.
    pub fn head_to_heads(&self) -> (Vec<HeadToHead>, u64) {
        let key = |tally: &Tally, starter: usize, game: u64| {
            (tally.engines[starter], tally.engines[1 - starter], game)
        };
        let mut seen_pairs = HashSet::new();
        let mut repeats = self.tallies().map(|tally| tally.repeated_pairs).sum();
        let mut results = Vec::new();
        for tally in &self.tallies {
            let mut pairs = Pairs::default();
            for (games, &half_points) in &tally.distinct_pairs {
                let mut keys = [0, 1].map(|starter| key(tally, starter, games[starter]));
                keys.sort_unstable();
                if seen_pairs.insert(keys) {
                    pairs.0[half_points] += 1;
                } else {
                    repeats += 1;
                }
            }
            results.push(HeadToHead { engines: tally.engines, pairs, singles: [0; 3] });
        }
        let mut seen_games = HashSet::<_>::from_iter(seen_pairs.into_iter().flatten());
        for (result, tally) in results.iter_mut().zip(self.tallies()) {
            for game in tally.unpaired_games() {
                let is_new = seen_games.insert(key(tally, game.starter(), tally.repeat_key(game)));
                result.singles[game.half_points()] += u64::from(is_new);
            }
        }
        (results, repeats)
    }

    /// Every game, a pairing at a time.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        self.tallies().flat_map(|tally| tally.games().map(|game| game.record(&tally.header)))
    }
}

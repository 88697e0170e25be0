//! All the engines of a match, a tournament or a report, and a tally for each pairing of them.

use anyhow::{Result, ensure};

use super::entrant::tell_apart;
use super::header::{Contestant, Header, Pairing};
use super::played::Played;
use super::tally::Tally;

#[derive(Default)]
pub struct Field {
    engines: Vec<Contestant>,
    tallies: Vec<(Pairing, Tally)>,
}

impl Field {
    /// Takes in the engines and pairings of a header, and gives the tally of each pairing.
    ///
    /// Engines that it has already are recognised, and a pairing that it has must be the same match.
    pub fn enter(&mut self, header: &Header) -> Result<Vec<usize>> {
        if let Some((_, tally)) = self.tallies.first() {
            tally.header().check_same_game(header)?;
        }
        let mut places = Vec::new();
        for engine in &header.engines {
            // An engine can meet its twin.
            let is_it =
                |at: &usize| self.engines[*at].is_same_engine(engine) && !places.contains(at);
            let place = (0..self.engines.len()).find(is_it).unwrap_or(self.engines.len());
            if place == self.engines.len() {
                self.engines.push(engine.clone());
            }
            places.push(place);
        }
        let enter = |pairing: Pairing| {
            let pairing = pairing.map(|engine| places[engine]);
            let header = header.between(pairing.map(|engine| self.engines[engine].clone()));
            let Some(at) = self.tallies.iter().position(|(known, _)| *known == pairing) else {
                self.tallies.push((pairing, Tally::new(header)));
                return Ok(self.tallies.len() - 1);
            };
            self.tallies[at].1.header_mut().absorb(&header).map(|()| at)
        };
        header.pairings().into_iter().map(enter).collect()
    }

    /// The games of several files, and how many of them were given more than once.
    pub fn merge(files: Vec<(String, Header, Vec<Played>)>) -> Result<(Self, usize)> {
        ensure!(!files.is_empty(), "no result file was given");
        let (mut field, mut all, is_one) = (Self::default(), Vec::new(), files.len() == 1);
        for (name, header, games) in files {
            let tallies = field.enter(&header).map_err(|error| error.context(name))?;
            let place =
                |game: Played| Some((tallies[header.pairing_of(game.pairing.as_ref())?], game));
            all.extend(games.into_iter().filter_map(place));
        }
        // One file keeps the order in which its games ended, and so the verdict that stopped it.
        if !is_one {
            all.sort_by_key(|(_, game)| game.index());
        }
        field.name_apart();
        let repeats =
            all.into_iter().map(|(at, game)| field.add(at, game)).filter(|&new| !new).count();
        Ok((field, repeats))
    }

    /// Separate matches may have given one name to different engines.
    fn name_apart(&mut self) {
        let names = Vec::from_iter(self.engines.iter().map(|engine| engine.name.clone()));
        if (1..names.len()).any(|at| names[..at].contains(&names[at])) {
            self.engines.iter_mut().for_each(|engine| engine.name = engine.plain_name().to_owned());
            tell_apart(self.engines.iter_mut().map(|engine| &mut engine.name));
        }
        for (pairing, tally) in &mut self.tallies {
            tally.header_mut().engines = pairing.map(|engine| self.engines[engine].clone()).into();
        }
    }

    /// Counts a game in the tally with this index, unless it has been counted.
    pub fn add(&mut self, at: usize, mut game: Played) -> bool {
        let is_tournament = self.only_match().is_none();
        let (pairing, tally) = &mut self.tallies[at];
        game.pairing =
            is_tournament.then(|| pairing.map(|engine| self.engines[engine].name.clone()));
        tally.add(game)
    }

    pub fn engines(&self) -> &[Contestant] {
        &self.engines
    }

    pub fn pairings(&self) -> &[(Pairing, Tally)] {
        &self.tallies
    }

    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.tallies.iter().map(|(_, tally)| tally)
    }

    /// The tally, if there is one pairing alone.
    pub fn only_match(&self) -> Option<&Tally> {
        if let [(_, tally)] = &self.tallies[..] { Some(tally) } else { None }
    }

    /// Every game, a pairing at a time.
    pub fn sgf(&self) -> Result<String> {
        self.tallies().map(Tally::sgf).collect()
    }
}

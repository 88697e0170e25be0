//! One search, over games that come one at a time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use fnv::FnvHashMap;

use super::query::Query;
use super::results::{Exploration, FoundGame, FoundPlayer, NextMove, PositionResults, Results};
use super::target::{Occurrence, Target};
use crate::games::Variant;
use crate::position::{Symmetry, opening_name};
use crate::records::MainLine;
use crate::review::names::{NameMatch, NamePattern};
use crate::sorting;
use crate::types::{Colour, Move, ParseError, Point};

/// Counts the games that match a query, and keeps none of them.
pub struct Explorer<'a> {
    query: &'a Query,
    player: Option<NamePattern>,
    event: Option<NamePattern>,
    /// How well a name must fit. Part of one is enough, until a whole one is met.
    needed: NameMatch,
    searched: usize,
    /// The games of each player that matched, as Black and as White.
    players: BTreeMap<String, [usize; 2]>,
    other_players: BTreeSet<String>,
    /// In the order in which they were met. In some, the query's moves may be illegal.
    variants: Vec<(Variant, Result<Tally, ParseError>)>,
}

/// A game that matched when it was met.
#[derive(Clone, Copy)]
pub struct Hit {
    id: usize,
    needed: NameMatch,
    /// Whether Black, and whether White, is the player that was sought.
    is_player: [bool; 2],
    /// `None` for a game from a set-up, when no position was asked.
    occurrence: Option<Occurrence>,
}

/// The counts for one variant.
struct Tally {
    target: Target,
    /// The symmetries that leave the position as it is.
    symmetries: Vec<Symmetry>,
    results: Results,
    /// By the least of a move's mirror images. A pass is `None`.
    moves: FnvHashMap<Option<Point>, MoveTally>,
}

#[derive(Default)]
struct MoveTally {
    results: Results,
    last_year: Option<u16>,
    /// How often each mirror image was the one played.
    images: BTreeMap<Point, usize>,
}

impl<'a> Explorer<'a> {
    pub fn new(query: &'a Query) -> Self {
        let pattern = |name: &Option<String>| {
            name.as_deref().filter(|name| !name.trim().is_empty()).map(NamePattern::new)
        };
        let asked =
            query.position.clone().map(|it| (it.variant(), Ok(Tally::new(Target::new(it)))));
        Self {
            query,
            player: pattern(&query.player),
            event: pattern(&query.event),
            needed: NameMatch::Part,
            searched: 0,
            players: BTreeMap::new(),
            other_players: BTreeSet::new(),
            variants: Vec::from_iter(asked),
        }
    }

    /// Counts a game if it matches. A later game may still rule it out: see [`Self::holds`].
    pub fn add(&mut self, game: &MainLine) -> Option<Hit> {
        let id = self.searched;
        self.searched += 1;
        let is_player = self.find_player(game);
        if !self.query.takes_variant(game.variant) {
            return None;
        }
        let index = self.variant_index(game.variant);
        let tally = self.variants[index].1.as_mut().ok()?;
        if self.player.is_some() && is_player == [false; 2]
            || self.event.as_mut().is_some_and(|it| it.test(&game.event) == NameMatch::None)
            || !self.query.takes_year(game.year())
        {
            return None;
        }
        let occurrence = tally.target.find(game);
        if occurrence.is_none() && self.query.has_position() {
            return None;
        }
        tally.add(game, occurrence.and_then(|it| it.moves(game).next()));
        for side in (0..2).filter(|&side| is_player[side]) {
            self.players.get_mut(&game.players[side])?[side] += 1;
        }
        Some(Hit { id, needed: self.needed, is_player, occurrence })
    }

    /// Whether a hit still counts. It does not once the name has turned out to be another's.
    pub fn holds(&self, hit: Hit) -> bool {
        hit.needed == self.needed
    }

    /// Notes whom the name matches, and says for each side whether that is the player sought.
    fn find_player(&mut self, game: &MainLine) -> [bool; 2] {
        let Some(pattern) = &mut self.player else { return [false; 2] };
        let matches = game.players.each_ref().map(|name| pattern.test(name));
        if matches.iter().any(|&found| found > self.needed) {
            self.needed = NameMatch::Whole;
            self.other_players = std::mem::take(&mut self.players).into_keys().collect();
            for tally in self.variants.iter_mut().filter_map(|(_, tally)| tally.as_mut().ok()) {
                tally.results = Results::default();
                tally.moves.clear();
            }
        }
        Colour::BOTH.map(|colour| {
            let name = &game.players[colour.index()];
            let found = matches[colour.index()];
            if found == self.needed {
                self.players.entry(name.clone()).or_default();
            } else if found == NameMatch::Part {
                self.other_players.insert(name.clone());
            }
            found == self.needed && self.query.colour.is_none_or(|wanted| wanted == colour)
        })
    }

    fn variant_index(&mut self, variant: Variant) -> usize {
        self.variants.iter().position(|(known, _)| *known == variant).unwrap_or_else(|| {
            let tally = self.query.position_in(variant).map(Target::new).map(Tally::new);
            self.variants.push((variant, tally));
            self.variants.len() - 1
        })
    }

    /// Why the query's moves are no position in each variant that was met, unless they are one in any.
    pub fn illegal_moves(&self) -> impl Iterator<Item = (Variant, &ParseError)> {
        let has_none = self.variants.iter().all(|(_, tally)| tally.is_err());
        let variants = self.variants.iter().filter(move |_| has_none);
        variants.filter_map(|(variant, tally)| Some((*variant, tally.as_ref().err()?)))
    }

    pub fn exploration(&self) -> Exploration {
        let player = |(name, &[as_black, as_white]): (&String, &[usize; 2])| FoundPlayer {
            name: name.clone(),
            as_black,
            as_white,
        };
        let mut players = Vec::from_iter(self.players.iter().map(player));
        sorting::by_key(&mut players, |player| Reverse(player.as_black + player.as_white));
        let tallies = self.variants.iter().filter_map(|(_, tally)| tally.as_ref().ok());
        let mut positions = Vec::from_iter(tallies.map(Tally::results));
        sorting::by_key(&mut positions, |position| Reverse(position.results.games));
        let other_players = self.other_players.iter().cloned().collect();
        Exploration { searched: self.searched, players, other_players, positions }
    }
}

impl Hit {
    /// The index of its game among those that were searched.
    pub fn id(self) -> usize {
        self.id
    }

    pub fn is_player(self, colour: Colour) -> bool {
        self.is_player[colour.index()]
    }

    /// Describes the `game` that this was given for, which has this number in this file.
    pub fn describe(self, game: &MainLine, file: &str, number: usize) -> FoundGame {
        let [black, white] = game.players.clone();
        let all =
            || game.stretches.iter().take(1).flat_map(|it| &it.moves).map(|it| it.1).collect();
        FoundGame {
            id: self.id,
            file: file.to_owned(),
            number,
            game: game.variant.game(),
            size: game.variant.size(),
            black,
            white,
            event: game.event.clone(),
            date: game.date.clone(),
            result: game.result.map(|result| result.to_string()),
            moves: self.occurrence.map_or_else(all, |it| it.moves(game).collect()),
        }
    }
}

impl Tally {
    fn new(target: Target) -> Self {
        let symmetries = Symmetry::all_of(target.position.grid());
        Self { target, symmetries, results: Results::default(), moves: FnvHashMap::default() }
    }

    fn images(&self, point: Point) -> impl Iterator<Item = Point> {
        self.symmetries.iter().map(move |symmetry| symmetry.point(point))
    }

    fn add(&mut self, game: &MainLine, next: Option<Move>) {
        let outcome = game.result.map(|result| result.outcome);
        self.results.add(outcome, self.target.mover);
        let Some(next) = next else { return };
        let least = next.point().and_then(|point| self.images(point).min());
        let tally = self.moves.entry(least).or_default();
        tally.results.add(outcome, self.target.mover);
        tally.last_year = tally.last_year.max(game.year());
        if let Move::Place(point) = next {
            *tally.images.entry(point).or_default() += 1;
        }
    }

    fn results(&self) -> PositionResults {
        let position = &self.target.position;
        let mut moves = Vec::from_iter(self.moves.values().map(|tally| self.next_move(tally)));
        sorting::by_key(&mut moves, |it| (Reverse(it.results.games), it.played.point()));
        PositionResults {
            position: position.clone(),
            game: position.variant().game(),
            size: position.variant().size(),
            side: self.target.mover,
            opening: opening_name(position),
            results: self.results,
            moves,
        }
    }

    /// A move has the name of whichever of its mirror images was played most.
    fn next_move(&self, tally: &MoveTally) -> NextMove {
        let point = tally.images.iter().min_by_key(|it| Reverse(it.1)).map(|(&point, _)| point);
        let played = point.map_or(Move::Pass, Move::from);
        let images = BTreeSet::from_iter(point.into_iter().flat_map(|point| self.images(point)));
        let mut next = self.target.position.clone();
        let is_legal = next.play_or_foul(self.target.mover, played).is_ok();
        NextMove {
            played,
            results: tally.results,
            opening: opening_name(&next).filter(|_| is_legal),
            mirror_images: images.into_iter().map(Move::from).filter(|&it| it != played).collect(),
            last_year: tally.last_year,
            game: next.variant().game(),
            size: next.variant().size(),
        }
    }
}

//! The searches that add to a book, and the games that ask for them.

use std::collections::HashSet;

use super::editor::BookEditor;
use super::entry::{Child, Choice, Entry, Unlisted, after, distinct_moves};
use super::error::Result;
use crate::engine::{Go, Searcher};
use crate::position::{Key, Position, View};
use crate::types::Move;

/// A search for a position's best move among those that have no score yet.
pub struct Job {
    pub key: Key,
    /// The position has had no search so far.
    pub is_first: bool,
    among: Vec<Move>,
    played: Option<Choice>,
}

/// A position of a game, and the move that was played there unless the game stops.
pub struct GamePosition {
    pub key: Key,
    played: Option<Choice>,
}

/// The positions of some games, to be learnt in this order. None has the same move twice.
#[derive(Default)]
pub struct Openings {
    pub(super) positions: Vec<GamePosition>,
    seen: HashSet<(Key, Option<Move>)>,
}

impl Job {
    /// `played` gets its score from the position after it, and needs none from this search.
    pub fn new(key: Key, entry: &Entry, played: Option<Choice>) -> Self {
        let is_scored = |mv| entry.choices.iter().any(|it| it.mv == mv && it.score.is_some());
        let mut among = distinct_moves(&key.position());
        among.retain(|&mv| !is_scored(mv) && played.is_none_or(|played| played.mv != mv));
        Self { is_first: entry.unlisted == Unlisted::Unsearched, among, key, played }
    }

    /// Searches within the searcher's options.
    pub fn run(&self, searcher: &mut Searcher, go: &Go) -> Result<Entry> {
        let mut lines = Vec::new();
        if !self.among.is_empty() {
            let points = Vec::from_iter(self.among.iter().filter_map(|mv| mv.point()));
            let position = self.key.position();
            searcher.prepare(position.variant());
            lines = searcher.analyse(&position, 1, &go.restarted().among(&points))?.lines;
        }
        let found = lines.first().map(|it| Choice::new(it.first(), Some(it.score), it.depth.plies));
        let bound = found.and_then(|found| found.score).filter(|_| self.among.len() > 1);
        let unlisted = bound.map_or(Unlisted::Nothing, Unlisted::AtMost);
        Ok(Entry { unlisted, ..Entry::of(found.into_iter().chain(self.played)) })
    }
}

impl Openings {
    /// Adds the first `plies` moves of a game and the position after them, from the last.
    pub fn add(&mut self, game: &Position, plies: usize) {
        let mut position = game.start();
        let mut line = Vec::new();
        let stones = game.moves().iter().filter(|(_, mv)| *mv != Move::Pass);
        'game: for &(colour, mv) in stones.take(plies) {
            let pass = position.must_pass(position.side()).then_some(Move::Pass);
            for mv in pass.into_iter().chain([mv]) {
                // A foul, or a move out of turn, ends the opening.
                let is_in_turn = mv == Move::Pass || colour == position.side();
                let Some(next) = after(&position, mv).ok().filter(|_| is_in_turn) else {
                    break 'game;
                };
                let view = View::of(&position);
                let played = Some(Choice::new(mv, None, 0).to_book(&view));
                line.push(GamePosition { key: view.key, played });
                position = next;
            }
        }
        if position.outcome().is_none() {
            line.push(GamePosition { key: Key::of(&position), played: None });
        }
        let is_new =
            |it: &GamePosition| self.seen.insert((it.key.clone(), it.played.map(|it| it.mv)));
        self.positions.extend(line.into_iter().rev().filter(is_new));
    }

    /// How many different positions there are.
    pub fn count(&self) -> usize {
        HashSet::<_>::from_iter(self.positions.iter().map(|position| &position.key)).len()
    }
}

impl BookEditor {
    /// Adds the move that a game played, or gives the search that will. The book needs the best
    /// move that was not played, to know whether the game was right.
    pub(super) fn add_played(&mut self, position: GamePosition) -> Result<Option<Job>> {
        let GamePosition { key, played } = position;
        self.back_up()?;
        let entry = self.store().get(&key)?.unwrap_or_default();
        let is_alternative = |choice: &Choice| {
            let is_leaf = matches!(choice.child, Child::Missing | Child::GameOver);
            is_leaf && choice.score.is_some() && played.is_none_or(|it| it.mv != choice.mv)
        };
        let needs_search = match entry.unlisted {
            Unlisted::Unsearched => true,
            Unlisted::AtMost(_) => !entry.choices.iter().any(is_alternative),
            Unlisted::Nothing => false,
        };
        if needs_search {
            return Ok(Some(Job::new(key, &entry, played)));
        }
        self.add(&key, Entry::of(played)).map(|()| None)
    }
}

//! The searches that add to a book.

use anyhow::Result;

use super::editor::{Editor, after};
use super::entry::{Beyond, Choice, Entry, Rest};
use crate::engine::{EngineError, Go, Searcher};
use crate::position::{Key, Position, View};
use crate::types::Move;

/// Asks for a position's best move among those that have no score yet.
pub struct Question {
    pub key: Key,
    /// The position has had no search so far.
    pub is_first: bool,
    among: Vec<Move>,
    played: Option<Move>,
}

/// A position of a game, and the move that was played there, as the book names them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Lesson {
    pub key: Key,
    played: Option<Move>,
}

impl Question {
    /// `played` gets its score from the position after it, and needs none from this search.
    pub(super) fn new(key: Key, entry: &Entry, played: Option<Move>) -> Self {
        let position = key.position();
        let (view, side) = (View::of(&position), position.side());
        let points = position.legal_points(side).into_iter().map(Move::from);
        let legal = points.chain(position.must_pass(side).then_some(Move::Pass));
        let is_scored = |mv| entry.choices.iter().any(|it| it.mv == mv && it.score.is_some());
        let among =
            legal.filter(|&mv| view.to_book(mv) == mv && !is_scored(mv) && played != Some(mv));
        Self { is_first: entry.rest == Rest::Unsearched, among: among.collect(), key, played }
    }

    /// Searches within the searcher's options.
    pub fn answer(&self, searcher: &mut Searcher, go: &Go) -> Result<Entry, EngineError> {
        let mut lines = Vec::new();
        if !self.among.is_empty() {
            let points = Vec::from_iter(self.among.iter().filter_map(|mv| mv.point()));
            let position = self.key.position();
            searcher.prepare(position.variant());
            lines = searcher.analyse(&position, 1, &go.restarted().among(&points))?.lines;
        }
        let found = lines.first().map(|it| Choice::new(it.first(), Some(it.score), it.depth.plies));
        let bound = found.and_then(|found| found.score).filter(|_| self.among.len() > 1);
        let played = self.played.map(|mv| Choice::new(mv, None, 0));
        let choices = found.into_iter().chain(played).collect();
        Ok(Entry { choices, rest: bound.map_or(Rest::Nothing, Rest::AtMost), ..Entry::default() })
    }
}

impl Lesson {
    /// The first `plies` moves of a game and the position after them, from the last.
    pub fn all_in(game: &Position, plies: usize) -> Vec<Self> {
        let (mut position, mut lessons) = (game.start(), Vec::new());
        let stones = game.moves().iter().filter(|(_, mv)| *mv != Move::Pass);
        for &(colour, mv) in stones.take(plies) {
            let pass = position.must_pass(position.side()).then_some(Move::Pass);
            for mv in pass.into_iter().chain([mv]) {
                // A foul, or a move out of turn, ends the opening.
                let is_in_turn = mv == Move::Pass || colour == position.side();
                let Some(next) = after(&position, mv).ok().filter(|_| is_in_turn) else {
                    return Self::ending_at(&position, lessons);
                };
                let view = View::of(&position);
                lessons.push(Self { played: Some(view.to_book(mv)), key: view.key });
                position = next;
            }
        }
        Self::ending_at(&position, lessons)
    }

    fn ending_at(end: &Position, mut lessons: Vec<Self>) -> Vec<Self> {
        lessons.extend(end.outcome().is_none().then(|| Self { key: Key::of(end), played: None }));
        lessons.reverse();
        lessons
    }
}

impl Editor {
    /// Adds a lesson, or gives the search that will. The book needs the best move that the game
    /// did not play, to know whether it was right.
    pub fn study(&mut self, Lesson { key, played }: Lesson) -> Result<Option<Question>> {
        self.back_up()?;
        let entry = self.store().get(&key)?.unwrap_or_default();
        let is_other = |choice: &Choice| {
            let is_last = matches!(choice.beyond, Beyond::Leaf | Beyond::End);
            is_last && choice.score.is_some() && Some(choice.mv) != played
        };
        if entry.rest != Rest::Nothing
            && (entry.rest == Rest::Unsearched || !entry.choices.iter().any(is_other))
        {
            return Ok(Some(Question::new(key, &entry, played)));
        }
        let choices = Vec::from_iter(played.map(|mv| Choice::new(mv, None, 0)));
        self.add(&key, Entry { choices, ..Entry::default() }).map(|()| None)
    }
}

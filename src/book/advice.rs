//! The book that an engine plays from, and what it says in a position.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use super::editor::after;
use super::entry::{Choice, Entry, Rest, estimate};
use super::file::open;
use super::store::{Access, Lookup, Memory};
use crate::engine::{Advice, BookLookup};
use crate::position::{Position, View};
use crate::types::{Depth, Line, Score};

/// Moves that are worth no more than this less than the best are played by turns: half a disc.
const NEAR_EQUAL: i32 = 50;

/// A user's book, opened to play from.
#[derive(Clone)]
pub struct Book {
    positions: Arc<dyn Lookup>,
    file: Arc<File>,
}

struct File {
    path: PathBuf,
    /// Hears of a look-up that fails, unless the last failed in the same way. Play goes on.
    warn: fn(&anyhow::Error),
    last_warning: Mutex<String>,
}

impl Book {
    /// How many moves of a game are learnt, unless the user says.
    pub const PLIES_TO_LEARN: usize = 20;

    pub fn open(path: &Path, warn: fn(&anyhow::Error)) -> Result<Self> {
        let mut book = Self::unwritten(path, warn);
        book.reopen().map(|()| book)
    }

    /// An empty book, whose file is made when it first learns.
    pub fn unwritten(path: &Path, warn: fn(&anyhow::Error)) -> Self {
        let file = File { path: path.to_owned(), warn, last_warning: Mutex::default() };
        Self { positions: Arc::new(Memory::default()), file: Arc::new(file) }
    }

    pub(super) fn path(&self) -> &Path {
        &self.file.path
    }

    /// Opens the file again, since it may only now have been made.
    pub(super) fn reopen(&mut self) -> Result<()> {
        let positions: Box<dyn Lookup> = open(self.path(), Access::Play)?;
        self.positions = positions.into();
        Ok(())
    }

    /// A position's entry, with every mirror image of its moves, named as they are on its board.
    pub fn entry(&self, position: &Position) -> Entry {
        Entry::look_up(&*self.positions, position).unwrap_or_else(|error| {
            let mut last = self.file.last_warning.lock().unwrap_or_else(PoisonError::into_inner);
            if std::mem::replace(&mut *last, format!("{error:#}")) != *last {
                (self.file.warn)(&error);
            }
            Entry::default()
        })
    }
}

impl BookLookup for Book {
    fn advise(&self, position: &Position) -> Advice {
        let entry = self.entry(position);
        let game = position.variant().game();
        let Some(best) = entry.choices.first() else { return Advice::default() };
        let is_won = matches!(best.score, Some(Score::Win(_) | Score::Exact(1..)));
        let is_good = |choice: &&Choice| match choice.score.zip(best.score) {
            _ if choice.is_lost() => false,
            // A win is kept in hand, and a longer one could be put off for ever.
            _ if is_won => choice.score == best.score,
            Some((score, best)) => best.rank() - score.rank() <= NEAR_EQUAL,
            // Until a search has had its say, moves from a record are a repertoire.
            None => entry.rest == Rest::Unsearched,
        };
        let good = entry.choices.iter().filter(is_good);
        let good = good.map(|choice| line(choice, choice.score.unwrap_or(estimate(game, 0))));
        // If all is lost, a search will find the best defence.
        let has_hope = !entry.rest.is_surely_below(Score::Exact(-1));
        let lost = entry.choices.iter().filter(|choice| has_hope && choice.is_lost());
        let lost = lost.filter_map(|choice| Some(line(choice, choice.score?)));
        Advice { good: good.collect(), lost: lost.collect() }
    }

    fn best_lines(&self, position: &Position) -> Vec<Line> {
        let entry = self.entry(position);
        let Some(value) = entry.value(position.variant().game()) else { return Vec::new() };
        let least = match entry.rest {
            Rest::Unsearched => value.rank(),
            Rest::AtMost(bound) => bound.rank().min(value.rank()),
            Rest::Nothing => i32::MIN,
        };
        let lines = entry.choices.iter().filter_map(|choice| Some(line(choice, choice.score?)));
        lines.take_while(|line| line.score.rank() >= least).collect()
    }
}

fn line(choice: &Choice, score: Score) -> Line {
    Line { moves: vec![choice.mv], score, depth: Depth::plies(choice.depth.into()) }
}

impl Entry {
    /// As [`Book::entry`], in any store. That of a position that it lacks is empty.
    pub fn look_up(store: &dyn Lookup, position: &Position) -> Result<Self> {
        let view = View::of(position);
        let (mut entry, mut choices) = (store.get(&view.key)?.unwrap_or_default(), Vec::new());
        for choice in entry.choices {
            for mv in view.images(choice.mv) {
                after(position, mv)?;
                choices.push(Choice { mv, ..choice });
            }
        }
        entry.choices = choices;
        Ok(entry)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Book").field(&self.path()).finish()
    }
}

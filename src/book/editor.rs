//! Adds to a book, and keeps each move's score equal to the value of the position after it.

use std::collections::BTreeSet;
use std::path::Path;

use super::entry::{Child, Choice, Entry, Unlisted, after};
use super::error::{BookError, Result};
use super::lookup::Book;
use super::storage::{Access, Store};
use crate::position::{Key, Position};
use crate::types::Score;

/// Adds to a book. [`Book`] has an example.
///
/// Changes reach the file, and the scores of earlier moves, when they are [saved](Self::save).
/// A file has one editor at a time, and any number of readers. While you edit one, do not open it
/// by other means, such as [`std::fs::copy`]: on Unix that drops the process's lock on it.
#[derive(Debug)]
pub struct BookEditor {
    book: Book,
    /// Positions whose moves may be out of date, each with whether its parents have yet to see it.
    stale: BTreeSet<(Key, bool)>,
    added: u64,
}

impl BookEditor {
    /// An empty book with no file.
    pub fn in_memory() -> Self {
        Self::of(Book::default())
    }

    /// Opens a book's file and checks all of it. The file is made if it is missing.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let mut editor = Self::of(Book::with_access(path.as_ref(), Access::Write)?);
        if editor.store().clear_unsound_links()? {
            editor.rebuild_links()?;
        }
        Ok(editor)
    }

    fn of(book: Book) -> Self {
        Self { book, stale: BTreeSet::new(), added: 0 }
    }

    /// The book as it is now. A clone of it sees later changes too, and outlives the editor.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// How many positions this editor has added, or has searched for the first time.
    pub fn added(&self) -> u64 {
        self.added
    }

    /// Adds all of another book. Of two scores for a move it keeps a proof, or else the deeper.
    pub fn merge(&mut self, other: &Book) -> Result<(), BookError> {
        let mut entries = other.store.entries_after(&[]);
        entries.try_for_each(|found| found.and_then(|(key, entry)| self.add(&key, entry)))
    }

    /// Backs the values up and saves all changes in one step. It waits for any reader in its way.
    pub fn save(&mut self) -> Result<(), BookError> {
        while !self.try_save()? {}
        Ok(())
    }

    /// As [`Self::save`], but it returns `false` if a reader stays in the way for a second. The
    /// changes then remain to be saved.
    pub fn try_save(&mut self) -> Result<bool, BookError> {
        self.back_up()?;
        self.store().commit()
    }

    pub(super) fn store(&self) -> &(dyn Store + 'static) {
        &*self.book.store
    }

    /// Takes in what is known of a position. Its moves are named as the book has them.
    pub(super) fn add(&mut self, key: &Key, mut new: Entry) -> Result<()> {
        let old = self.store().get(key)?;
        let position = key.position();
        let mut entry = old.clone().unwrap_or_default();
        for choice in new.choices.iter().filter(|choice| !entry.lists(choice.mv)) {
            self.store().link(key, &Key::of(&after(&position, choice.mv)?))?;
        }
        new.check_unlisted(&position, &entry);
        entry.merge(new);
        if old.as_ref() != Some(&entry) {
            let is_searched = |entry: &Entry| entry.unlisted != Unlisted::Unsearched;
            self.added +=
                u64::from(old.is_none_or(|old| !is_searched(&old) && is_searched(&entry)));
            self.store().put(key, &entry)?;
            self.stale.insert((key.clone(), true));
        }
        Ok(())
    }

    /// Derives the links from the positions, and then the values that bad links may have held up.
    fn rebuild_links(&mut self) -> Result<()> {
        let store = self.book.store.clone();
        for found in store.entries_after(&[]) {
            let (key, mut entry) = found?;
            let position = key.position();
            for choice in &entry.choices {
                store.link(&key, &Key::of(&after(&position, choice.mv)?))?;
            }
            entry.check_unlisted(&position, &Entry::default());
            store.put(&key, &entry)?;
            self.stale.insert((key, false));
        }
        self.back_up()
    }

    /// Backs the changes up by negamax, along every line that leads to them.
    pub(super) fn back_up(&mut self) -> Result<()> {
        // Those with the most stones come first, so that few are visited twice.
        while let Some((key, is_changed)) = self.stale.pop_last() {
            let Some(old) = self.store().get(&key)? else { continue };
            let entry = self.refreshed(&key.position(), old.clone())?;
            if entry != old {
                self.store().put(&key, &entry)?;
            }
            if is_changed || entry != old {
                let parents = self.store().parents(&key)?;
                self.stale.extend(parents.into_iter().map(|parent| (parent, false)));
            }
        }
        Ok(())
    }

    fn refreshed(&self, position: &Position, mut entry: Entry) -> Result<Entry> {
        let game = position.variant().game();
        for choice in &mut entry.choices {
            let next = after(position, choice.mv)?;
            if let Some(outcome) = next.outcome() {
                let score = match outcome.lead(position.side()) {
                    1.. if !game.profile().counts_discs => Score::Win(1),
                    lead => Score::Exact(lead),
                };
                *choice =
                    Choice { score: Some(score), depth: 1, child: Child::GameOver, ..*choice };
                continue;
            }
            let reply = self.store().get(&Key::of(&next))?;
            choice.child = reply.as_ref().map_or(Child::Missing, Entry::as_child);
            // An estimate never takes the place of a proof.
            if let Some(reply) = reply
                && let Some(value) = reply.value(game)
                && (value.is_proven() || !choice.is_proven())
            {
                choice.score = Some(value.a_ply_earlier());
                choice.depth = reply.choices[0].depth.saturating_add(1);
            }
        }
        entry.sort();
        Ok(entry)
    }
}

impl Drop for BookEditor {
    fn drop(&mut self) {
        self.store().end_writing();
    }
}

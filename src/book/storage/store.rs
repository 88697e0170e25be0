//! The interface to a book's entries, and the store that keeps them in memory.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::iter::successors;
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::book::entry::Entry;
use crate::book::error::Result;
use crate::games::Variant;
use crate::position::{Key, Position};

/// What a file is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    /// It is made if it is missing, and nobody else can write to it.
    Write,
}

pub trait Store: Send + Sync {
    fn get(&self, key: &Key) -> Result<Option<Entry>>;

    /// As [`Self::get`], but it fails where that would wait for a writer.
    fn get_at_once(&self, key: &Key) -> Result<Option<Entry>> {
        self.get(key)
    }

    /// The first entry whose key's bytes sort after these.
    fn after(&self, bytes: &[u8]) -> Result<Option<(Key, Entry)>>;

    fn put(&self, key: &Key, entry: &Entry) -> Result<()>;

    /// Notes that a move of `parent` leads to `child`, which the book need not have.
    fn link(&self, parent: &Key, child: &Key) -> Result<()>;

    /// The positions that were linked to `child`, and perhaps others.
    fn parents(&self, child: &Key) -> Result<Vec<Key>>;

    /// Deletes the links unless they are known to be whole, and says whether it did.
    fn clear_unsound_links(&self) -> Result<bool> {
        Ok(false)
    }

    /// Saves all the changes in one step. If a reader is in the way, it returns `false` after a
    /// short wait, and they stay for the next call.
    fn commit(&self) -> Result<bool> {
        Ok(true)
    }

    /// Lets the next writer in. A file loses the changes that were not committed.
    fn end_writing(&self) {}
}

impl dyn Store {
    /// A position's entry, with its moves as they are on that board. It is empty if there is none.
    pub fn look_up(&self, position: &Position) -> Result<Entry> {
        Entry::on_board(position, |key| self.get(key))
    }

    /// Each position of a variant, from those with the fewest stones.
    pub fn entries(&self, variant: Variant) -> impl Iterator<Item = Result<(Key, Entry)>> {
        self.entries_after(&Key::prefix(variant))
            .take_while(move |found| !found.as_ref().is_ok_and(|(key, _)| key.variant() != variant))
    }

    /// Each position whose key's bytes sort after these.
    pub fn entries_after<'a>(
        &'a self,
        bytes: &[u8],
    ) -> impl Iterator<Item = Result<(Key, Entry)>> + use<'a> {
        let next =
            |last: &Result<(Key, Entry)>| self.after(last.as_ref().ok()?.0.bytes()).transpose();
        successors(self.after(bytes).transpose(), next)
    }
}

#[derive(Default)]
pub struct Memory(Mutex<Tables>);

#[derive(Default)]
struct Tables {
    entries: BTreeMap<Vec<u8>, (Key, Entry)>,
    parents: HashMap<Key, BTreeSet<Key>>,
}

impl Memory {
    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FromIterator<(Key, Entry)> for Memory {
    /// A store to read from, which has no links.
    fn from_iter<I: IntoIterator<Item = (Key, Entry)>>(entries: I) -> Self {
        let entries = entries.into_iter().map(|found| (found.0.bytes().to_vec(), found)).collect();
        Self(Mutex::new(Tables { entries, ..Tables::default() }))
    }
}

impl Store for Memory {
    fn get(&self, key: &Key) -> Result<Option<Entry>> {
        Ok(self.tables().entries.get(key.bytes()).map(|(_, entry)| entry.clone()))
    }

    fn after(&self, bytes: &[u8]) -> Result<Option<(Key, Entry)>> {
        let tables = self.tables();
        let mut later = tables.entries.range::<[u8], _>((Excluded(bytes), Unbounded));
        Ok(later.next().map(|(_, found)| found.clone()))
    }

    fn put(&self, key: &Key, entry: &Entry) -> Result<()> {
        self.tables().entries.insert(key.bytes().to_vec(), (key.clone(), entry.clone()));
        Ok(())
    }

    fn link(&self, parent: &Key, child: &Key) -> Result<()> {
        self.tables().parents.entry(child.clone()).or_default().insert(parent.clone());
        Ok(())
    }

    fn parents(&self, child: &Key) -> Result<Vec<Key>> {
        Ok(self.tables().parents.get(child).into_iter().flatten().cloned().collect())
    }
}

//! Where a book's entries are kept.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::iter::successors;
use std::ops::Bound::{Excluded, Unbounded};

use anyhow::Result;

use super::entry::Entry;
use crate::games::Variant;
use crate::position::Key;

/// What a file is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Look-ups on the clock, which never wait for a writer.
    Play,
    Read,
    /// It is made if it is missing, and no other process can write to it.
    Write,
}

/// All that play needs of a book.
pub trait Lookup: Send + Sync {
    fn get(&self, key: &Key) -> Result<Option<Entry>>;
}

pub trait Store: Lookup {
    /// The first entry whose key's bytes sort after these.
    fn after(&self, bytes: &[u8]) -> Result<Option<(Key, Entry)>>;

    fn put(&mut self, key: &Key, entry: &Entry) -> Result<()>;

    /// Notes that a move of `parent` leads to `child`, which the book need not have.
    fn link(&mut self, parent: &Key, child: &Key) -> Result<()>;

    /// The positions that were linked to `child`, and perhaps others.
    fn parents(&self, child: &Key) -> Result<Vec<Key>>;

    /// Makes all changes since the last call last, or none of them.
    fn commit(&mut self) -> Result<()>;
}

impl dyn Store + '_ {
    /// Each position of a variant, from those with the fewest stones.
    pub fn entries(&self, variant: Variant) -> impl Iterator<Item = Result<(Key, Entry)>> {
        let next =
            |last: &Result<(Key, Entry)>| self.after(last.as_ref().ok()?.0.bytes()).transpose();
        successors(self.after(&Key::prefix(variant)).transpose(), next)
            .take_while(move |found| !found.as_ref().is_ok_and(|(key, _)| key.variant() != variant))
    }

    /// The games and sizes that it has positions of.
    pub fn variants(&self) -> Result<Vec<Variant>> {
        let (mut variants, mut passed) = (Vec::new(), Vec::new());
        while let Some((key, _)) = self.after(&passed)? {
            variants.push(key.variant());
            passed = [Key::prefix(key.variant()), vec![u8::MAX]].concat();
        }
        Ok(variants)
    }
}

/// A store that lasts as long as the process.
#[derive(Default)]
pub struct Memory {
    entries: BTreeMap<Vec<u8>, (Key, Entry)>,
    parents: HashMap<Key, BTreeSet<Key>>,
}

impl Lookup for Memory {
    fn get(&self, key: &Key) -> Result<Option<Entry>> {
        Ok(self.entries.get(key.bytes()).map(|(_, entry)| entry.clone()))
    }
}

impl Store for Memory {
    fn after(&self, bytes: &[u8]) -> Result<Option<(Key, Entry)>> {
        let mut later = self.entries.range::<[u8], _>((Excluded(bytes), Unbounded));
        Ok(later.next().map(|(_, found)| found.clone()))
    }

    fn put(&mut self, key: &Key, entry: &Entry) -> Result<()> {
        self.entries.insert(key.bytes().to_vec(), (key.clone(), entry.clone()));
        Ok(())
    }

    fn link(&mut self, parent: &Key, child: &Key) -> Result<()> {
        self.parents.entry(child.clone()).or_default().insert(parent.clone());
        Ok(())
    }

    fn parents(&self, child: &Key) -> Result<Vec<Key>> {
        Ok(self.parents.get(child).into_iter().flatten().cloned().collect())
    }

    fn commit(&mut self) -> Result<()> {
        Ok(())
    }
}

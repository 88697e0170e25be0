//! Adds to a book, and keeps each move's score equal to the value of the position after it.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};

use super::entry::{Beyond, Choice, Entry, Rest};
use super::store::Store;
use crate::position::{Key, Position};
use crate::types::{Move, Score};

pub struct Editor {
    store: Box<dyn Store>,
    /// Positions whose moves may be out of date, each with whether its parents have yet to see it.
    stale: BTreeSet<(Key, bool)>,
    added: u64,
}

impl Editor {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self { store, stale: BTreeSet::new(), added: 0 }
    }

    pub fn store(&self) -> &dyn Store {
        &*self.store
    }

    /// How many positions are new, or have had their first search.
    pub fn added(&self) -> u64 {
        self.added
    }

    /// Takes in what is known of a position. Its moves are named as the book has them.
    pub fn add(&mut self, key: &Key, new: Entry) -> Result<()> {
        let (old, position) = (self.store.get(key)?, key.position());
        let mut entry = old.clone().unwrap_or_default();
        for Choice { mv, .. } in &new.choices {
            if entry.choices.iter().all(|known| known.mv != *mv) {
                self.store.link(key, &Key::of(&after(&position, *mv)?))?;
            }
        }
        entry.merge(new);
        if old.as_ref() != Some(&entry) {
            let is_first = |old: Entry| old.rest == Rest::Unsearched && entry.rest != old.rest;
            self.added += u64::from(old.is_none_or(is_first));
            self.store.put(key, &entry)?;
            self.stale.insert((key.clone(), true));
        }
        Ok(())
    }

    /// Takes in the whole of another book.
    pub fn absorb(&mut self, other: &dyn Store) -> Result<()> {
        let mut entries = other.variants()?.into_iter().flat_map(|variant| other.entries(variant));
        entries.try_for_each(|found| found.and_then(|(key, entry)| self.add(&key, entry)))
    }

    /// Backs the changes up by negamax, along every line that leads to them.
    pub fn back_up(&mut self) -> Result<()> {
        // Those with the most stones come first, so that few are visited twice.
        while let Some((key, is_changed)) = self.stale.pop_last() {
            let Some(old) = self.store.get(&key)? else { continue };
            let entry = self.refreshed(&key.position(), old.clone())?;
            if entry != old {
                self.store.put(&key, &entry)?;
            }
            if is_changed || entry != old {
                self.stale.extend(self.store.parents(&key)?.into_iter().map(|key| (key, false)));
            }
        }
        Ok(())
    }

    /// Makes the changes last, with their values backed up.
    pub fn save(&mut self) -> Result<()> {
        self.back_up()?;
        self.store.commit()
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
                *choice = Choice { score: Some(score), depth: 1, beyond: Beyond::End, ..*choice };
                continue;
            }
            let reply = self.store.get(&Key::of(&next))?;
            choice.beyond = reply.as_ref().map_or(Beyond::Leaf, Entry::as_beyond);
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

/// The position after a book's move. Only a pass that is forced is one, so no line comes round.
pub fn after(position: &Position, mv: Move) -> Result<Position> {
    let (mut next, side) = (position.clone(), position.side());
    let is_legal = (mv != Move::Pass || position.must_pass(side)) && next.play(side, mv).is_ok();
    is_legal.then_some(next).ok_or_else(|| anyhow!("the book is damaged: it has an illegal move"))
}

//! Where a book grows next.
//!
//! Each move knows the cost to the nearest search beyond it, so A* goes straight there from the
//! root, however large the book is.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::editor::BookEditor;
use super::entry::after;
use super::error::Result;
use super::job::Job;
use crate::position::{Key, Symmetry, distinct};
use crate::shard::Shard;

/// Lines are dealt to the shards at the ply where there are about this many for each.
const LINES_PER_SHARD: u64 = 4;

/// A position in A*'s queue. The cheapest comes first, and of equals the one further from the root.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    total: Reverse<u32>,
    so_far: u32,
    /// The position is to be searched, and not passed through.
    is_search: bool,
    key: Key,
    /// About how many lines there are as long as this one; `None` once it is the shard's own.
    lines: Option<u64>,
}

impl BookEditor {
    /// The most useful search below `root` that belongs to `shard` and is not of a `busy` position.
    pub(super) fn next_job(
        &mut self,
        root: &Key,
        shard: Shard,
        busy: &HashSet<Key>,
    ) -> Result<Option<Job>> {
        self.back_up()?;
        let key = root.clone();
        let lines = (shard.count() > 1).then_some(1);
        let start = Candidate { total: Reverse(0), so_far: 0, is_search: false, key, lines };
        let mut queue = BinaryHeap::from([start]);
        let mut seen = HashSet::new();
        while let Some(Candidate { so_far, is_search, key, lines, .. }) = queue.pop() {
            if is_search && busy.contains(&key) || !seen.insert((key.clone(), is_search)) {
                continue;
            }
            let entry = self.store().get(&key)?.unwrap_or_default();
            let position = key.position();
            if is_search {
                return Ok(Some(Job::new(key, &entry, None)));
            }
            let lines = lines.map(|lines| {
                let points = position.legal_points(position.side());
                let moves = distinct(&Symmetry::all_of(position.grid()), points).len();
                lines.saturating_mul(moves.max(1) as u64)
            });
            let is_dealt = lines >= Some(LINES_PER_SHARD.saturating_mul(shard.count()));
            for (cost, choice) in entry.expansions() {
                let so_far = so_far.saturating_add(cost);
                let Some(choice) = choice else {
                    let total = Reverse(so_far);
                    let key = key.clone();
                    queue.push(Candidate { total, so_far, is_search: true, key, lines });
                    continue;
                };
                let Some(ahead) = choice.child.cost() else { continue };
                let key = Key::of(&after(&position, choice.mv)?);
                // FNV's low bits are poorly mixed.
                if !is_dealt || shard.owns(key.fingerprint() >> 16) {
                    let total = Reverse(so_far.saturating_add(ahead));
                    let lines = lines.filter(|_| !is_dealt);
                    queue.push(Candidate { total, so_far, is_search: false, key, lines });
                }
            }
        }
        Ok(None)
    }
}

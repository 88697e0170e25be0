//! The threads and the table that an engine's searches run on, made when first needed.
//!
//! What the user asked for is reserved at once, and a refusal is an error. A default shrinks to
//! what the system allows.

use super::{EngineError, Options};
use crate::games::Variant;
use crate::search::{MAX_THREADS, Pool, Table, drop_in_background};

/// Giving back a larger table than this takes long enough to hold up a reply.
const QUICK_TO_FREE_MIB: usize = 64;
/// What a small table has for each node of its search, and the most that it has in all.
const SMALL_BYTES_PER_NODE: u64 = 64;
const LARGEST_SMALL_MIB: usize = 16;

#[derive(Debug, Default)]
pub struct Resources {
    /// The threads that were wanted, and their pool if they need one.
    pool: Option<(usize, Option<Pool>)>,
    /// The MiB that were wanted, and the table.
    table: Option<(usize, Table)>,
    contents: Contents,
    /// For short searches that start from nothing. It is quick to empty.
    small_table: Option<Table>,
    suggested_hash: Option<usize>,
}

/// What the table holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Contents {
    #[default]
    Nothing,
    Entries(Variant),
    /// Entries that the next search must not see.
    Stale,
}

impl Resources {
    /// Takes the threads and the memory that `given` asks for, or changes nothing.
    pub fn reserve(&mut self, given: &Options) -> Result<(), EngineError> {
        let has = |&hash: &usize| self.table.as_ref().is_some_and(|(_, t)| t.mebibytes() == hash);
        let table = given.hash.filter(|hash| !has(hash)).map(Table::new).transpose()?;
        let is_running = |&threads: &usize| matches!(self.pool, Some((n, Some(_))) if n == threads);
        if let Some(threads) = given.threads.filter(|threads| !is_running(threads)) {
            self.pool =
                Some((threads, Pool::is_needed(threads).then(|| Pool::new(threads)).transpose()?));
        }
        if let Some(table) = table {
            self.replace_table(table.mebibytes(), table);
        }
        Ok(())
    }

    pub fn suggest_hash(&mut self, mebibytes: usize) {
        self.suggested_hash = Some(mebibytes);
    }

    /// The pool, unless one thread is to search, and a table with nothing of another variant.
    pub fn ready(
        &mut self,
        options: &Options,
        variant: Variant,
    ) -> Result<(Option<&Pool>, &Table), EngineError> {
        self.start_pool(options);
        if let Some(suggested) = self.suggested_hash.filter(|_| options.hash.is_none())
            && let Some((_, old)) = self.table.take_if(|(wanted, _)| *wanted != suggested)
        {
            discard(old);
        }
        if ![Contents::Nothing, Contents::Entries(variant)].contains(&self.contents) {
            self.empty_table();
        }
        let (_, table) = match &mut self.table {
            Some(table) => table,
            none => {
                let wanted = self.suggested_hash.unwrap_or(options.hash());
                none.insert((wanted, Table::at_most(wanted)?))
            }
        };
        table.next_generation();
        self.contents = Contents::Entries(variant);
        Ok((self.pool.as_ref().and_then(|(_, pool)| pool.as_ref()), table))
    }

    /// The MiB of a small table that is enough for a search of this many nodes, if there is one.
    pub fn small_table_for(options: &Options, nodes: u64) -> Option<usize> {
        let mebibytes = nodes.saturating_mul(SMALL_BYTES_PER_NODE).div_ceil(1 << 20);
        let mebibytes = usize::try_from(mebibytes.next_power_of_two()).ok()?;
        (mebibytes <= LARGEST_SMALL_MIB.min(options.hash())).then_some(mebibytes)
    }

    /// As [`Self::ready`], but with an empty table of a size from [`Self::small_table_for`].
    pub fn ready_small(
        &mut self,
        options: &Options,
        mebibytes: usize,
    ) -> Result<(Option<&Pool>, &Table), EngineError> {
        self.start_pool(options);
        let kept = self.small_table.take().filter(|table| table.mebibytes() == mebibytes);
        let table = self.small_table.insert(kept.map_or_else(|| Table::new(mebibytes), Ok)?);
        table.clear();
        table.next_generation();
        Ok((self.pool.as_ref().and_then(|(_, pool)| pool.as_ref()), table))
    }

    fn start_pool(&mut self, options: &Options) {
        let threads = options.threads();
        self.pool.get_or_insert_with(|| {
            (threads, Pool::is_needed(threads).then(|| Pool::new(threads).ok()).flatten())
        });
    }

    /// Makes the next search start from an empty table.
    pub fn invalidate_table(&mut self) {
        if self.contents != Contents::Nothing {
            self.contents = Contents::Stale;
        }
    }

    /// Replaces the table with a new one. Writing zeros over the old one would hold up the reply.
    fn empty_table(&mut self) {
        let Some((wanted, old)) = self.table.take() else { return };
        let mebibytes = old.mebibytes();
        // The old table is freed first if that is quick, or if there is no memory for both.
        let fresh = is_slow_to_free(&old).then(|| Table::new(mebibytes).ok()).flatten();
        if fresh.is_some() {
            discard(old)
        } else {
            drop(old)
        }
        self.table = fresh.or_else(|| Table::new(mebibytes).ok()).map(|table| (wanted, table));
    }

    fn replace_table(&mut self, wanted: usize, table: Table) {
        if let Some((_, old)) = self.table.replace((wanted, table)) {
            discard(old);
        }
        self.contents = Contents::Nothing;
    }
}

fn is_slow_to_free(table: &Table) -> bool {
    MAX_THREADS > 1 && table.mebibytes() > QUICK_TO_FREE_MIB
}

fn discard(table: Table) {
    if is_slow_to_free(&table) {
        drop_in_background(table);
    }
}

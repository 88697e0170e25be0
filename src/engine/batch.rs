//! Many jobs that have nothing in common, with a thread for each at a time.

use super::{EngineError, Options, Searcher};
use crate::search::map_in_order;

impl Searcher {
    /// Does `work` for each item, and hands the results to `deliver` in order, on this thread.
    ///
    /// The threads of the options work on different items, which is faster than all of them on one
    /// search. They share out the `hash` option if it was set. Each item starts from an empty
    /// table. After an error no more are begun.
    ///
    /// ```
    /// use flipfive::{EngineError, Record, Review, Searcher, Stop};
    ///
    /// let games: Vec<Record> = vec!["(;GM[4]SZ[3];B[bb];W[ba])".parse()?; 3];
    /// let mut lost_at = Vec::new();
    /// Searcher::default().side_by_side(
    ///     games,
    ///     |searcher, game| Review::of_record(searcher, game, None, Stop::default(), |_, _| ()),
    ///     |review| Ok::<_, EngineError>(lost_at.push(review.overview().lost_at)),
    /// )?;
    /// assert_eq!(lost_at, [Some(2); 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn side_by_side<T: Send, R: Send, E: From<EngineError>>(
        &mut self,
        items: Vec<T>,
        work: impl Fn(&mut Self, T) -> Result<R, EngineError> + Sync,
        deliver: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = |searcher: &mut Self, item| {
            searcher.clear_table();
            work(searcher, item)
        };
        self.side_by_side_keeping_tables(items, work, deliver)
    }

    /// The same, for jobs that can take less time than it takes to empty a table.
    pub(crate) fn side_by_side_keeping_tables<T: Send, R: Send, E: From<EngineError>>(
        &mut self,
        items: Vec<T>,
        work: impl Fn(&mut Self, T) -> Result<R, EngineError> + Sync,
        mut deliver: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let threads = self.options().threads();
        let count = threads.min(items.len());
        if count <= 1 {
            return items.into_iter().try_for_each(|item| deliver(work(self, item)?));
        }
        let hash = self.options().hash.map(|hash| (hash / count).max(1));
        let helper = |index: usize| {
            let mut helper = self.helper()?;
            let threads = Some((threads + index) / count);
            helper.set_all(Options { threads, hash, ..Options::default() }).map(|()| helper)
        };
        let helpers = (0..count).map(helper).collect::<Result<_, EngineError>>()?;
        map_in_order(helpers, items, work, |result| deliver(result?)).map_err(EngineError::from)?
    }
}

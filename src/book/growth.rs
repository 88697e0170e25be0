//! Searches for a book, one position on each thread, and saves as it goes.

use std::collections::{HashSet, VecDeque};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::editor::BookEditor;
use super::error::{BookError, Result};
use super::job::{Job, Openings};
use crate::engine::{Go, Searcher};
use crate::position::{Key, Position};
use crate::search::{STACK_BYTES, Stop, Stopwatch};
use crate::shard::Shard;

/// A save waits for the disk, so quick searches share one.
const SAVE_EVERY: Duration = Duration::from_millis(500);

/// How a [`BookEditor`] searches: with which options, until when, and who hears of its progress.
pub struct Growth<'a> {
    searcher: &'a Searcher,
    stop: Stop,
    saved: &'a (dyn Fn(u64) + Sync),
    pub(crate) shard: Shard,
}

impl<'a> Growth<'a> {
    /// Uses the searcher's weights and limits, for one position on each of its threads.
    pub fn new(searcher: &'a Searcher) -> Self {
        Self { searcher, stop: Stop::default(), saved: &|_| (), shard: Shard::default() }
    }

    /// Ends when `stop` is raised, and keeps the searches that had finished.
    pub fn until(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Passes [`BookEditor::added`] to `saved` after each save on the way.
    pub fn reporting(self, saved: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { saved, ..self }
    }
}

impl BookEditor {
    /// Learns the moves that led to `root`, and then adds `positions` from there on, best first.
    /// It returns how many of those it added, which is fewer if there are no more.
    ///
    /// It saves twice a second. Call [`Self::save`] for the last positions.
    pub fn grow(
        &mut self,
        root: &Position,
        positions: u64,
        growth: &Growth,
    ) -> Result<u64, BookError> {
        let mut line = Openings::default();
        line.add(root, usize::MAX);
        let root = Key::of(root);
        // The root's own search is the first of those that count.
        line.positions.retain(|position| position.key != root);
        if !line.positions.is_empty() {
            self.learn_openings(line, growth)?;
        }
        let before = self.added();
        let mut left = positions;
        growth.run(self, &mut |editor, busy| {
            let next = if left > 0 { editor.next_job(&root, growth.shard, busy)? } else { None };
            Ok(next.inspect(|job| left -= u64::from(job.is_first)))
        })?;
        Ok(self.added() - before)
    }

    /// Adds the first `plies` moves of each game, and in each position the best move that was not
    /// played. It saves as [`Self::grow`] does.
    pub fn learn<'a>(
        &mut self,
        games: impl IntoIterator<Item = &'a Position>,
        plies: usize,
        growth: &Growth,
    ) -> Result<(), BookError> {
        let mut openings = Openings::default();
        games.into_iter().for_each(|game| openings.add(game, plies));
        self.learn_openings(openings, growth)
    }

    /// As [`Self::learn`], for more games than would fit in memory whole.
    pub(crate) fn learn_openings(&mut self, openings: Openings, growth: &Growth) -> Result<()> {
        let mut queue = VecDeque::from(openings.positions);
        growth.run(self, &mut |editor, busy| {
            while let Some(index) = queue.iter().position(|it| !busy.contains(&it.key))
                && let Some(position) = queue.remove(index)
            {
                if let Some(job) = editor.add_played(position)? {
                    return Ok(Some(job));
                }
            }
            Ok(None)
        })
    }
}

/// Gives the next search that is not of a busy position, if there is one for now.
type NextJob<'a> = dyn FnMut(&mut BookEditor, &HashSet<Key>) -> Result<Option<Job>> + Send + 'a;

/// What the threads share.
struct Shared<'a> {
    editor: &'a mut BookEditor,
    next_job: &'a mut NextJob<'a>,
    /// The positions that are being searched.
    busy: HashSet<Key>,
    last_save: Stopwatch,
    failure: Option<BookError>,
}

impl Growth<'_> {
    fn run<'a>(&self, editor: &'a mut BookEditor, next_job: &'a mut NextJob<'a>) -> Result<()> {
        let shared = Mutex::new(Shared {
            editor,
            next_job,
            busy: HashSet::new(),
            last_save: Stopwatch::start(),
            failure: None,
        });
        let job_done = Condvar::new();
        let work = || {
            if let Err(error) = self.work(&shared, &job_done) {
                shared.lock().unwrap_or_else(PoisonError::into_inner).failure.get_or_insert(error);
            }
            job_done.notify_all();
        };
        // They wait for each other, which jobs of a rayon pool must not: one may run on another's stack.
        thread::scope(|scope| {
            let spawn =
                |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            // Those that the system allows can do all the work.
            let _ = (1..self.searcher.options().threads()).try_for_each(|it| spawn(it).map(drop));
            work();
        });
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).failure.map_or(Ok(()), Err)
    }

    fn work(&self, mutex: &Mutex<Shared>, job_done: &Condvar) -> Result<()> {
        let mut searcher = self.searcher.helper()?;
        let mut shared = mutex.lock().unwrap_or_else(PoisonError::into_inner);
        while shared.failure.is_none() && !self.stop.is_raised() {
            let Shared { editor, next_job, busy, .. } = &mut *shared;
            let Some(job) = next_job(editor, busy)? else {
                if busy.is_empty() {
                    break;
                }
                // Another thread's result may lead to more jobs.
                shared = job_done.wait(shared).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            busy.insert(job.key.clone());
            drop(shared);
            let entry = job.run(&mut searcher, &Go::now().until(self.stop.clone()))?;
            shared = mutex.lock().unwrap_or_else(PoisonError::into_inner);
            if shared.failure.is_some() || self.stop.is_raised() {
                break;
            }
            shared.busy.remove(&job.key);
            shared.editor.add(&job.key, entry)?;
            if shared.last_save.elapsed() >= SAVE_EVERY {
                // A slow reader only puts the save off.
                if shared.editor.try_save()? {
                    (self.saved)(shared.editor.added());
                }
                shared.last_save = Stopwatch::start();
            }
            job_done.notify_all();
        }
        Ok(())
    }
}

//! Searches for a book, one position on each thread, and saves as it goes.

use std::collections::{HashSet, VecDeque};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Editor, Entry, Lesson, Question};
use crate::engine::{Go, Searcher};
use crate::position::{Key, Position};
use crate::search::STACK_BYTES;
use crate::shard::Shard;

/// A save waits for the disk, so quick searches share one.
const SAVE_EVERY: Duration = Duration::from_millis(500);

pub struct Growth<'a> {
    /// Gives the threads, the weights and the limits of each search.
    pub searcher: &'a Searcher,
    /// Hears how many positions have been added, each time that they are safe on the disk.
    pub saved: &'a (dyn Fn(u64) + Sync),
}

/// Gives the next search that is not of a busy position, if there is one for now.
type Source<'a> = dyn FnMut(&mut Editor, &HashSet<Key>) -> Result<Option<Question>> + Send + 'a;

/// What the threads share.
struct Desk<'a> {
    editor: &'a mut Editor,
    source: &'a mut Source<'a>,
    busy: HashSet<Key>,
    last_save: Instant,
    failure: Option<anyhow::Error>,
}

impl Growth<'_> {
    /// Adds `positions` below `root`, best first, or as many as there are.
    pub fn grow(
        &self,
        editor: &mut Editor,
        root: &Position,
        positions: u64,
        shard: Shard,
    ) -> Result<()> {
        let (root, mut left) = (Key::of(root), positions);
        self.run(editor, &mut |editor, busy| {
            let next = if left > 0 { editor.next_question(&root, shard, busy)? } else { None };
            Ok(next.inspect(|question| left -= u64::from(question.is_first)))
        })
    }

    pub fn learn(&self, editor: &mut Editor, lessons: Vec<Lesson>) -> Result<()> {
        let mut lessons = VecDeque::from(lessons);
        self.run(editor, &mut |editor, busy| {
            while let Some(index) = lessons.iter().position(|lesson| !busy.contains(&lesson.key))
                && let Some(lesson) = lessons.remove(index)
            {
                if let Some(question) = editor.study(lesson)? {
                    return Ok(Some(question));
                }
            }
            Ok(None)
        })
    }

    fn run<'a>(&self, editor: &'a mut Editor, source: &'a mut Source<'a>) -> Result<()> {
        let (busy, last_save) = (HashSet::new(), Instant::now());
        let desk = Mutex::new(Desk { editor, source, busy, last_save, failure: None });
        let (threads, answered) = (self.searcher.options().threads(), Condvar::new());
        let work = || {
            if let Err(error) = self.work(&desk, &answered) {
                desk.lock().unwrap_or_else(PoisonError::into_inner).failure.get_or_insert(error);
            }
            answered.notify_all();
        };
        // They wait for each other, which jobs of a rayon pool must not: one may run on another's stack.
        thread::scope(|scope| {
            let spawn =
                |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            // Those that the system allows can do all the work.
            let _ = (1..threads).try_for_each(|index| spawn(index).map(drop));
            work();
        });
        let mut desk = desk.into_inner().unwrap_or_else(PoisonError::into_inner);
        desk.failure.take().map_or_else(|| self.save(&mut desk), Err)
    }

    fn work(&self, shared: &Mutex<Desk>, answered: &Condvar) -> Result<()> {
        let mut searcher = self.searcher.helper()?;
        let mut desk = shared.lock().unwrap_or_else(PoisonError::into_inner);
        while desk.failure.is_none() {
            let Desk { editor, source, busy, .. } = &mut *desk;
            match source(editor, busy)? {
                None if busy.is_empty() => break,
                // An answer may open up more.
                None => desk = answered.wait(desk).unwrap_or_else(PoisonError::into_inner),
                Some(question) => {
                    busy.insert(question.key.clone());
                    drop(desk);
                    let entry = question.answer(&mut searcher, &Go::now())?;
                    desk = shared.lock().unwrap_or_else(PoisonError::into_inner);
                    self.file(&mut desk, &question.key, entry)?;
                    answered.notify_all();
                }
            }
        }
        Ok(())
    }

    fn file(&self, desk: &mut Desk, key: &Key, entry: Entry) -> Result<()> {
        desk.busy.remove(key);
        desk.editor.add(key, entry)?;
        let is_due = desk.last_save.elapsed() >= SAVE_EVERY && desk.failure.is_none();
        if is_due { self.save(desk) } else { Ok(()) }
    }

    fn save(&self, desk: &mut Desk) -> Result<()> {
        desk.editor.save()?;
        desk.last_save = Instant::now();
        (self.saved)(desk.editor.added());
        Ok(())
    }
}

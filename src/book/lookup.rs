//! A book, to look positions up in.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::entry::Entry;
use super::error::{BookError, Result};
use super::storage::{self, Access, Memory, Store};
use crate::games::Variant;
use crate::position::{Key, Position};

/// An opening book, to look positions up in, play from and export. Its clones share the positions.
///
/// A [`BookEditor`](crate::BookEditor) makes one. The default is empty.
///
/// ```
/// use flipfive::{BookEditor, BookFormat, Go, Growth, Position, Searcher, Setting};
///
/// let mut searcher = Searcher::default();
/// searcher.set(Setting::nodes(500))?;
/// let start: Position = "reversi".parse()?;
///
/// // `BookEditor::open` does the same with a file.
/// let mut editor = BookEditor::in_memory();
/// editor.import_record(&"(;GM[2];B[fe];W[df]C[Perpendicular])".parse()?)?;
/// editor.grow(&start, 5, &Growth::new(&searcher))?;
/// editor.save()?;
///
/// let book = editor.book();
/// assert_eq!(book.look_up(&"reversi f5d6".parse()?)?.comment, "Perpendicular");
/// assert!(book.look_up(&start)?.choices[0].score.is_some());
///
/// let sgf = book.export(start.variant(), BookFormat::Record("sgf".parse()?))?;
/// assert!(String::from_utf8(sgf.bytes)?.contains(";B[fe]"));
///
/// searcher.set_book(book.clone());
/// assert_eq!(searcher.choose(&start, &Go::now())?.nodes, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Book {
    pub(super) store: Arc<dyn Store>,
    pub(super) path: Option<PathBuf>,
    on_error: Arc<dyn Fn(&BookError) + Send + Sync>,
}

impl Default for Book {
    fn default() -> Self {
        Self { store: Arc::new(Memory::default()), path: None, on_error: Arc::new(|_| ()) }
    }
}

impl Book {
    /// Opens a file for reading. It sees whatever an editor saves later.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, BookError> {
        Self::with_access(path.as_ref(), Access::Read)
    }

    pub(super) fn with_access(path: &Path, access: Access) -> Result<Self> {
        let store = storage::open(path, access)?;
        Ok(Self { store, path: Some(path.to_owned()), ..Self::default() })
    }

    /// A file to play from, whose faults go to `warn`.
    pub(crate) fn open(path: &Path, warn: fn(&anyhow::Error)) -> anyhow::Result<Self> {
        Ok(Self { store: storage::open(path, Access::Read)?, ..Self::unwritten(path, warn) })
    }

    /// An empty book, whose file is made when it first learns.
    pub(crate) fn unwritten(path: &Path, warn: fn(&anyhow::Error)) -> Self {
        let book = Self { path: Some(path.to_owned()), ..Self::default() };
        book.on_error(move |error| warn(&error.clone().into()))
    }

    /// Tells `report` when a look-up fails during play, where a search takes its place. The same
    /// error is not told twice in a row.
    pub fn on_error(self, report: impl Fn(&BookError) + Send + Sync + 'static) -> Self {
        let last = Mutex::new(None);
        let on_error = move |error: &BookError| {
            let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
            if last.replace(error.clone()).as_ref() != Some(error) {
                report(error);
            }
        };
        Self { on_error: Arc::new(on_error), ..self }
    }

    /// What is known of a position, with every mirror image of its moves. The entry is empty if
    /// the book lacks the position.
    pub fn look_up(&self, position: &Position) -> Result<Entry, BookError> {
        self.store.look_up(position)
    }

    /// A look-up during play, which neither waits for a writer nor fails.
    pub(crate) fn entry(&self, position: &Position) -> Entry {
        let entry = Entry::on_board(position, |key| self.store.get_at_once(key));
        entry.inspect_err(|error| (self.on_error)(error)).unwrap_or_default()
    }

    /// The games and sizes that it has positions of.
    pub fn variants(&self) -> Result<Vec<Variant>, BookError> {
        let mut variants = Vec::new();
        let mut passed = Vec::new();
        while let Some((key, _)) = self.store.after(&passed)? {
            variants.push(key.variant());
            passed = [Key::prefix(key.variant()), vec![u8::MAX]].concat();
        }
        Ok(variants)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Book").field(&self.path).finish()
    }
}

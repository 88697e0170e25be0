//! Opening books.

use std::path::PathBuf;

use flipfive::requests::Tree;
use flipfive::{BookEditor, BookError, BookFormat, Growth, Record};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::position::Position;
use crate::responder::{Responder, set_options};
use crate::worker::{Shared, Watchers, run};
use crate::{to_json, value_error};

/// A book to look positions up in, and its editor if it is open for writing.
#[pyclass(frozen, module = "flipfive._native")]
pub struct Book {
    pub positions: flipfive::Book,
    editor: Shared<Option<BookEditor>>,
}

fn book_error(error: BookError) -> PyErr {
    match error {
        BookError::File { .. } => PyOSError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

impl Book {
    fn edit<R: Send + 'static>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut BookEditor, &flipfive::Stop) -> PyResult<R> + Send + 'static,
    ) -> PyResult<R> {
        let editor = self.editor.clone();
        run(py, &Watchers::default(), move |stop, _| {
            let read_only = || value_error("the book is not open for writing");
            editor.with(|editor| change(editor.as_mut().ok_or_else(read_only)?, stop))
        })
    }

    /// Searches into the book with an engine's weights and threads. What was searched is saved,
    /// even after a stop.
    fn search(
        &self,
        py: Python<'_>,
        engine: &Responder,
        limits: Vec<(String, String)>,
        add: impl FnOnce(&mut BookEditor, &Growth) -> Result<u64, BookError> + Send + 'static,
    ) -> PyResult<u64> {
        let engine = engine.0.clone();
        self.edit(py, move |editor, stop| {
            engine.with(|engine| {
                let searcher = engine.searcher_mut();
                set_options(searcher, &limits)?;
                let added = add(editor, &Growth::new(searcher).until(stop.clone()));
                let saved = editor.save();
                added.and_then(|added| saved.map(|()| added)).map_err(book_error)
            })
        })
    }

    fn read<R: Send + 'static>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&flipfive::Book) -> Result<R, BookError> + Send + 'static,
    ) -> PyResult<R> {
        let book = self.positions.clone();
        run(py, &Watchers::default(), move |_, _| read(&book).map_err(book_error))
    }
}

#[pymethods]
impl Book {
    #[new]
    fn new(py: Python<'_>, path: Option<PathBuf>, write: bool) -> PyResult<Self> {
        run(py, &Watchers::default(), move |_, _| {
            let editor = match path {
                Some(path) if !write => {
                    let positions = flipfive::Book::from_file(path).map_err(book_error)?;
                    return Ok(Self { positions, editor: Shared::new(None) });
                }
                Some(path) => BookEditor::open(path).map_err(book_error)?,
                None => BookEditor::in_memory(),
            };
            Ok(Self { positions: editor.book().clone(), editor: Shared::new(Some(editor)) })
        })
    }

    fn look_up(&self, py: Python<'_>, position: &Position) -> PyResult<String> {
        let position = position.0.clone();
        to_json(&self.read(py, move |book| book.look_up(&position))?)
    }

    /// The file's bytes, and what they lack. `position` gives the game and the size.
    fn export(
        &self,
        py: Python<'_>,
        position: &Position,
        format: &str,
    ) -> PyResult<(Vec<u8>, Vec<String>)> {
        let variant = position.0.variant();
        let format = match format {
            "edax" => BookFormat::Edax,
            "text" => BookFormat::Text,
            _ => BookFormat::Record(format.parse().map_err(value_error)?),
        };
        let export = self.read(py, move |book| book.export(variant, format))?;
        Ok((export.bytes, export.losses))
    }

    /// Adds and saves a list of records, which is JSON. It returns what a book cannot hold.
    fn add(&self, py: Python<'_>, records: String) -> PyResult<Vec<&'static str>> {
        self.edit(py, move |editor, _| {
            let trees: Vec<Tree> = serde_json::from_str(&records).map_err(value_error)?;
            let records = trees.iter().map(Record::try_from).collect::<Result<Vec<_>, _>>();
            let mut losses = std::collections::BTreeSet::new();
            for record in records.map_err(value_error)? {
                losses.extend(editor.import_record(&record).map_err(book_error)?);
            }
            editor.save().map_err(book_error)?;
            Ok(losses.into_iter().collect())
        })
    }

    fn grow(
        &self,
        py: Python<'_>,
        engine: &Responder,
        limits: Vec<(String, String)>,
        root: &Position,
        positions: u64,
    ) -> PyResult<u64> {
        let root = root.0.clone();
        self.search(py, engine, limits, move |editor, growth| editor.grow(&root, positions, growth))
    }

    fn learn(
        &self,
        py: Python<'_>,
        engine: &Responder,
        limits: Vec<(String, String)>,
        games: Vec<PyRef<'_, Position>>,
        plies: usize,
    ) -> PyResult<u64> {
        let games = Vec::from_iter(games.iter().map(|game| game.0.clone()));
        self.search(py, engine, limits, move |editor, growth| {
            let before = editor.added();
            editor.learn(&games, plies, growth).map(|()| editor.added() - before)
        })
    }

    /// Gives up the editor, so that another can open the file.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        let editor = self.editor.clone();
        run(py, &Watchers::default(), move |_, _| editor.with(|it| Ok(it.take())).map(drop))
    }
}

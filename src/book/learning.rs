//! Adds a game that has just been played to the book that the engine plays from.

use super::editor::BookEditor;
use super::error::{BookError, BookFileError, Result};
use super::job::Openings;
use super::lookup::Book;
use crate::engine::{Go, Searcher};
use crate::position::Position;

impl Book {
    /// How many moves of a game are learnt, unless the user says.
    pub(crate) const PLIES_TO_LEARN: usize = 20;
}

/// Adds the opening of `game` to the file of `book`, which `searcher` then plays from. What was
/// searched before a stop is kept.
pub fn learn_game(
    book: &mut Book,
    searcher: &mut Searcher,
    game: &Position,
    go: &Go,
) -> Result<()> {
    let path = book.path.clone().unwrap_or_default();
    let mut editor = BookEditor::open(&path)?;
    let mut openings = Openings::default();
    openings.add(game, Book::PLIES_TO_LEARN);
    for position in openings.positions {
        let Some(job) = editor.add_played(position)? else { continue };
        let entry = job.run(searcher, go)?;
        if go.stop.is_raised() {
            break;
        }
        editor.add(&job.key, entry)?;
        editor.try_save()?;
    }
    while !editor.try_save()? {
        if go.stop.is_raised() {
            return Err(BookError::File { path, cause: BookFileError::BeingRead });
        }
    }
    book.store = editor.book().store.clone();
    searcher.set_book(book.clone());
    Ok(())
}

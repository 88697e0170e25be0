//! Adds a game that has just been played to the book that the engine plays from.

use anyhow::{Context, Result};

use super::advice::Book;
use super::editor::Editor;
use super::file::open;
use super::question::Lesson;
use super::store::Access;
use crate::engine::{Go, Searcher};
use crate::position::Position;

/// Adds the opening of `game` to `book`, which `searcher` then plays from. What was searched before
/// a stop is kept.
pub fn learn_game(
    book: &mut Book,
    searcher: &mut Searcher,
    game: &Position,
    go: &Go,
) -> Result<()> {
    let mut editor = Editor::new(open(book.path(), Access::Write)?);
    for lesson in Lesson::all_in(game, Book::PLIES_TO_LEARN) {
        let Some(question) = editor.study(lesson)? else { continue };
        let entry = question.answer(searcher, go).context("cannot learn")?;
        if go.stop.is_raised() {
            break;
        }
        editor.add(&question.key, entry)?;
        editor.save()?;
    }
    editor.save()?;
    drop(editor);
    book.reopen()?;
    searcher.set_book(book.clone());
    Ok(())
}

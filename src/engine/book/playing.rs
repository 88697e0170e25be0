//! How the engine plays from its book, and learns into it.

use anyhow::{Context, Result};

use super::advice::{Advice, Book};
use super::editor::Editor;
use super::entry::worth;
use super::file::open;
use super::question::Lesson;
use super::store::Access;
use crate::engine::{Engine, EngineError, Go, Position};
use crate::search::{Level, Purpose};
use crate::types::{Colour, Report};

impl Engine {
    pub(crate) fn set_book(&mut self, book: Book) {
        self.book = book;
    }

    /// The book, unless it is turned off.
    pub(crate) fn book(&self) -> Option<&Book> {
        self.options.book().then_some(&self.book)
    }

    /// A move from the book, or else from a search that heeds it.
    pub(in crate::engine) fn choose_with_book(
        &mut self,
        colour: Colour,
        go: &Go,
    ) -> Result<Report, EngineError> {
        let (variant, grid) = (self.position.variant(), self.position.grid());
        let position = Position::set_up(variant, grid.clone(), colour);
        let lost = match self.book.advise(&position, self.seed()) {
            Advice::Play(line) => {
                return Ok(Report { lines: vec![line], nodes: 0, elapsed: go.stopwatch.elapsed() });
            }
            Advice::Avoid(lost) => lost,
        };
        let (purpose, limits) = (Purpose::Play(Level::FULL), self.limits(Some(colour)));
        let Some(best_lost) = lost.first() else { return self.search(colour, purpose, limits, go) };
        let mut open = position.legal_points(colour);
        open.retain(|&point| lost.iter().all(|line| line.first() != point.into()));
        let mut report = self.search(colour, purpose, limits, &go.clone().among(&open))?;
        // The others may lose too, and by more.
        if report.score().is_some_and(|it| it.is_proven() && worth(it) < worth(best_lost.score)) {
            report.lines = vec![best_lost.clone()];
        }
        Ok(report)
    }

    /// Adds the opening of the game in progress to the user's book, if there is one. What was
    /// searched before a stop is kept.
    pub(crate) fn learn(&mut self, go: &Go) -> Result<()> {
        let Some(path) = self.book().and_then(Book::path) else { return Ok(()) };
        let mut editor = Editor::new(open(path, Access::Write)?);
        for lesson in Lesson::all_in(&self.position, Book::PLIES_TO_LEARN) {
            let Some(question) = editor.study(lesson)? else { continue };
            let entry = question.answer(self, go).context("cannot learn")?;
            if go.stop.is_raised() {
                break;
            }
            editor.add(&question.key, entry)?;
            editor.save()?;
        }
        editor.save()?;
        drop(editor);
        self.book.reopen()
    }
}

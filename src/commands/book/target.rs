//! The book that a command adds to, and what the command says of its progress.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::ProgressBar;
use serde::Serialize;

use crate::book::{Book, BookEditor};
use crate::commands::output::{Stdout, warn};
use crate::files;
use crate::games::Variant;

const OUT: Stdout = Stdout { has_files: true };

#[derive(Args)]
pub struct Target {
    /// The book to add to
    #[arg(value_name = "BOOK")]
    pub path: PathBuf,
    /// Print an object each time that positions are saved
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "saved")]
struct Saved {
    added: u64,
}

impl Target {
    /// Opens the book or makes it, so a command checks all else first.
    pub fn open(&self) -> Result<BookEditor> {
        Ok(BookEditor::open(&self.path)?)
    }

    /// The games and sizes that the book has so far.
    pub fn variants(&self) -> Result<Vec<Variant>> {
        let book = if self.path.exists() { Book::from_file(&self.path)? } else { Book::default() };
        Ok(book.variants()?)
    }

    pub fn check_source(&self, source: &Path) -> Result<()> {
        ensure!(!files::is_same(source, &self.path), "{} is the book itself", source.display());
        Ok(())
    }

    /// Tells of positions that are safe on the disk. The book matters more than what is printed.
    pub fn report_saved(&self, bar: &ProgressBar, added: u64) {
        bar.set_position(added);
        if self.json {
            let _ = bar.suspend(|| OUT.json(&Saved { added }));
        }
    }

    /// Saves the last changes, and says so.
    pub fn finish(&self, bar: &ProgressBar, mut editor: BookEditor) -> Result<()> {
        let book = self.path.display();
        if !editor.try_save()? {
            bar.suspend(|| {
                warn(format_args!("waiting for another process to finish reading {book}"))
            });
            editor.save()?;
        }
        self.report_saved(bar, editor.added());
        bar.finish_and_clear();
        if !self.json {
            OUT.line(format_args!("saved {} new positions in {book}", editor.added()))?;
        }
        Ok(())
    }
}

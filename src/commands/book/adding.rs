//! `flipfive book grow`, `learn` and `merge`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;

use super::reading::{self, BOOKS_OWN};
use crate::book::{self, Access, Book, Editor, Growth, Lesson};
use crate::commands::engine_flags::{Analysis, EngineArgs};
use crate::commands::flags::{VariantArgs, default_is};
use crate::commands::inputs::{Found, Inputs};
use crate::commands::output::{self, Stdout, warn};
use crate::files;
use crate::shard::Shard;

/// The book that a command adds to.
#[derive(Args)]
pub struct Target {
    /// The book to add to
    #[arg(value_name = "BOOK")]
    pub path: PathBuf,
    /// Print an object each time that positions are saved
    #[arg(long)]
    json: bool,
}

impl Target {
    pub fn open(&self) -> Result<Editor> {
        book::open(&self.path, Access::Write).map(Editor::new)
    }

    pub fn check_source(&self, source: &Path) -> Result<()> {
        ensure!(!files::is_same(source, &self.path), "{} is the book itself", source.display());
        Ok(())
    }

    /// Tells of positions that are safe on the disk. The book matters more than what is printed.
    pub fn saved(&self, bar: &ProgressBar, added: u64) {
        bar.set_position(added);
        if self.json {
            let object = json!({ "type": "saved", "added": added });
            let _ = bar.suspend(|| Stdout { has_files: true }.json(&object));
        }
    }

    pub fn finish(&self, bar: &ProgressBar, editor: &Editor) -> Result<()> {
        bar.finish_and_clear();
        if !self.json {
            let (added, book) = (editor.added(), self.path.display());
            Stdout { has_files: true }
                .line(format_args!("saved {added} new positions in {book}"))?;
        }
        Ok(())
    }
}

#[derive(Args)]
#[command(
    after_help = "--move-time, --depth and --nodes limit each search. A position takes about two.",
    mut_arg("game", default_is(BOOKS_OWN)),
    mut_arg("hash", default_is("64 for each thread"))
)]
pub struct GrowArgs {
    #[command(flatten)]
    target: Target,
    /// How many positions to add
    #[arg(long, value_name = "N")]
    positions: u64,
    /// Grow after these moves, such as f5d6. The book learns them first
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    from: String,
    /// Grow only the Kth of N shares of the lines, for `book merge`
    #[arg(long, value_name = "K/N", default_value_t)]
    shard: Shard,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    engine: EngineArgs<Analysis>,
}

impl GrowArgs {
    pub fn run(&self) -> Result<ExitCode> {
        // A new book is not made until all else has been found good.
        let old = self.target.path.exists().then(|| self.target.open()).transpose()?;
        let variant = reading::variant(old.as_ref().map(Editor::store), self.variant)?;
        let (root, searcher) = (reading::position(variant, &self.from)?, self.engine.searcher()?);
        ensure!(root.outcome().is_none(), "the game is over after those moves");
        let mut editor = old.map_or_else(|| self.target.open(), Ok)?;

        let mut line = Lesson::all_in(&root, usize::MAX);
        // The root's own search is the first of those that count.
        line.remove(0);
        let bar = output::bar(self.positions.saturating_add(line.len() as u64));
        let growth = Growth { searcher: &searcher, saved: &|added| self.target.saved(&bar, added) };
        if !line.is_empty() {
            growth.learn(&mut editor, line)?;
        }
        let wanted = editor.added().saturating_add(self.positions);
        bar.set_length(wanted);
        growth.grow(&mut editor, &root, self.positions, self.shard)?;
        self.target.finish(&bar, &editor)?;
        if editor.added() < wanted {
            warn("there is no position left to add from there");
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Args)]
#[command(
    after_help = "--move-time, --depth and --nodes limit each search. A new position takes one.",
    mut_arg("hash", default_is("64 for each thread"))
)]
pub struct LearnArgs {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    inputs: Inputs,
    /// How many moves of each game to add
    #[arg(long, value_name = "N", default_value_t = Book::PLIES_TO_LEARN)]
    plies: usize,
    #[command(flatten)]
    engine: EngineArgs<Analysis>,
}

impl LearnArgs {
    pub fn run(&self) -> Result<ExitCode> {
        self.inputs.files().iter().try_for_each(|file| self.target.check_source(file))?;
        let (searcher, mut lessons, mut seen) =
            (self.engine.searcher()?, Vec::new(), HashSet::new());
        let skipped = self.inputs.each(|Found { record, .. }| {
            let all = record.stretches().take(1).flat_map(|game| Lesson::all_in(&game, self.plies));
            lessons.extend(all.filter(|lesson| seen.insert(lesson.clone())));
            Ok(())
        })?;
        if !lessons.is_empty() {
            let positions = HashSet::<_>::from_iter(seen.into_iter().map(|lesson| lesson.key));
            let (mut editor, bar) = (self.target.open()?, output::bar(positions.len() as u64));
            let growth =
                Growth { searcher: &searcher, saved: &|added| self.target.saved(&bar, added) };
            growth.learn(&mut editor, lessons)?;
            self.target.finish(&bar, &editor)?;
        }
        Ok(skipped.exit_code())
    }
}

#[derive(Args)]
pub struct MergeArgs {
    #[command(flatten)]
    target: Target,
    /// The books to take positions from. They do not change
    #[arg(required = true, value_name = "OTHER")]
    others: Vec<PathBuf>,
}

impl MergeArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let others = self.others.iter().filter(|other| !files::is_same(other, &self.target.path));
        let others = others.map(|other| book::open(other, Access::Read));
        let others = others.collect::<Result<Vec<_>>>()?;
        let (mut editor, bar) = (self.target.open()?, output::spinner());
        others.iter().try_for_each(|other| editor.absorb(&**other))?;
        editor.save()?;
        self.target.saved(&bar, editor.added());
        self.target.finish(&bar, &editor).map(|()| ExitCode::SUCCESS)
    }
}

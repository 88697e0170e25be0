//! `flipfive book grow` and `learn`, which add to a book by searching.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use super::target::Target;
use super::variants::{self, Assumptions, BOOKS_OWN};
use crate::book::{Book, Growth, Openings};
use crate::commands::engine_flags::{Analysis, EngineArgs};
use crate::commands::flags::{RecordArgs, VariantArgs, default_is};
use crate::commands::inputs::{self, Skipped, Walk};
use crate::commands::output::{self, warn};
use crate::records::Format;
use crate::shard::Shard;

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
        let variant = variants::choose(&self.target.variants()?, self.variant)?;
        let root = variants::position(variant, &self.from)?;
        ensure!(root.outcome().is_none(), "the game is over after those moves");
        let searcher = self.engine.searcher()?;
        let mut editor = self.target.open()?;

        let bar = output::bar(self.positions.saturating_add(root.moves().len() as u64));
        let saved = |added| self.target.report_saved(&bar, added);
        let mut growth = Growth::new(&searcher).reporting(&saved);
        growth.shard = self.shard;
        let added = editor.grow(&root, self.positions, &growth)?;
        self.target.finish(&bar, editor)?;
        if added < self.positions {
            warn("there is no position left to add from there");
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Args)]
#[command(
    after_help = "--move-time, --depth and --nodes limit each search. A new position takes one.",
    mut_arg("game", default_is("what the file shows, or else the book's")),
    mut_arg("hash", default_is("64 for each thread"))
)]
pub struct LearnArgs {
    #[command(flatten)]
    target: Target,
    /// Game records, or the moves of a game, such as f5d6c3; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to read [default: what the file shows]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = inputs::formats(|_| true))]
    from: Option<Format>,
    /// Take only the Nth game of each file
    #[arg(long, value_name = "N")]
    only: Option<NonZeroUsize>,
    #[command(flatten)]
    records: RecordArgs,
    /// How many moves of each game to add
    #[arg(long, value_name = "N", default_value_t = Book::PLIES_TO_LEARN)]
    plies: usize,
    #[command(flatten)]
    engine: EngineArgs<Analysis>,
}

impl LearnArgs {
    pub fn run(&self) -> Result<ExitCode> {
        self.files.iter().try_for_each(|file| self.target.check_source(file))?;
        let searcher = self.engine.searcher()?;
        let mut skipped = Skipped::default();
        let openings = self.read_openings(&mut skipped)?;
        if let count @ 1.. = openings.count() {
            let mut editor = self.target.open()?;
            let bar = output::bar(count as u64);
            let saved = |added| self.target.report_saved(&bar, added);
            editor.learn_openings(openings, &Growth::new(&searcher).reporting(&saved))?;
            self.target.finish(&bar, editor)?;
        }
        Ok(skipped.exit_code())
    }

    /// A file that cannot be read ends the run only if it is alone.
    fn read_openings(&self, skipped: &mut Skipped) -> Result<Openings> {
        let own = self.target.variants()?;
        let is_alone = self.files.len() == 1;
        let mut openings = Openings::default();
        let mut assumptions = Assumptions::default();
        for path in &self.files {
            match variants::open_records(path, self.from, &self.records, &own) {
                Ok(source) if source.is_name_file() && !is_alone => {}
                Ok(source) => {
                    Walk { only: self.only, ..Walk::new(path, &source) }.each(
                        skipped,
                        |found| {
                            let record = assumptions.tell(found);
                            record
                                .stretches()
                                .take(1)
                                .for_each(|game| openings.add(&game, self.plies));
                            Ok(())
                        },
                    )?;
                }
                Err(error) if is_alone => return Err(error),
                Err(error) => skipped.tell(format_args!("{error:#}")),
            }
        }
        Ok(openings)
    }
}

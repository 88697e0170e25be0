//! `flipfive book`: a book of one's own.

mod adding;
mod exchange;
mod reading;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};

#[derive(Args)]
pub struct BookArgs {
    #[command(subcommand)]
    step: Step,
}

#[derive(Subcommand)]
enum Step {
    /// Add positions, best first. The book is made if it is missing
    Grow(adding::GrowArgs),
    /// Add the openings of games, and search them
    Learn(adding::LearnArgs),
    /// List a position's moves, best first
    Show(reading::ShowArgs),
    /// Add SGF trees, RenLib libraries or Edax's books as they are, with no search
    Import(exchange::ImportArgs),
    /// Write one game's positions as SGF, as a RenLib library or for Edax
    Export(exchange::ExportArgs),
    /// Add other books, such as shards
    Merge(adding::MergeArgs),
}

impl BookArgs {
    pub fn run(&self) -> Result<ExitCode> {
        match &self.step {
            Step::Grow(args) => args.run(),
            Step::Learn(args) => args.run(),
            Step::Show(args) => args.run(),
            Step::Import(args) => args.run(),
            Step::Export(args) => args.run(),
            Step::Merge(args) => args.run(),
        }
    }
}

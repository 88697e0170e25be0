//! `flipfive book`: the commands for opening books.

mod export;
mod import;
mod search;
mod show;
mod target;
mod variants;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};

#[derive(Args)]
pub struct BookArgs {
    #[command(subcommand)]
    command: BookCommand,
}

#[derive(Subcommand)]
enum BookCommand {
    /// Add positions, best first. The book is made if it is missing
    Grow(search::GrowArgs),
    /// Add the openings of games, and search them
    Learn(search::LearnArgs),
    /// List a position's moves, best first
    Show(show::ShowArgs),
    /// Add SGF trees, RenLib libraries or Edax's books as they are, with no search
    Import(import::ImportArgs),
    /// Write one game's positions as SGF, as a RenLib library or for Edax
    Export(export::ExportArgs),
    /// Add other books, such as shards
    Merge(import::MergeArgs),
}

impl BookArgs {
    pub fn run(&self) -> Result<ExitCode> {
        match &self.command {
            BookCommand::Grow(args) => args.run(),
            BookCommand::Learn(args) => args.run(),
            BookCommand::Show(args) => args.run(),
            BookCommand::Import(args) => args.run(),
            BookCommand::Export(args) => args.run(),
            BookCommand::Merge(args) => args.run(),
        }
    }
}

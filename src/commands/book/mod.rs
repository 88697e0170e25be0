//! `flipfive book`: a book of one's own.

mod adding;
mod exchange;
mod reading;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};

use super::flags::{Flags, Usage};

const SEARCH_FLAGS: &[&str] = &[
    "game",
    "size",
    "threads",
    "hash",
    "move-time",
    "depth",
    "nodes",
    "seed",
    "weights",
    "simd",
    "encoding",
];
const GROW_USAGE: Usage = Usage::only(SEARCH_FLAGS.split_at(SEARCH_FLAGS.len() - 1).0)
    .with(&[("game", BOOKS_OWN), ("hash", "64 for each thread")]);
const LEARN_USAGE: Usage = Usage::only(SEARCH_FLAGS)
    .with(&[("game", "what the file shows"), ("hash", "64 for each thread")]);
const IMPORT_USAGE: Usage =
    Usage::only(&["game", "size", "encoding"]).with(&[("game", "what the file shows")]);
const READ_USAGE: Usage = Usage::only(&["game", "size"]).with(&[("game", BOOKS_OWN)]);
const BOOKS_OWN: &str = "the book's, if it has only one, or else reversi";

#[derive(Args)]
pub struct BookArgs {
    #[command(subcommand)]
    step: Step,
}

#[derive(Subcommand)]
enum Step {
    /// Add positions, best first. The book is made if it is missing
    #[command(args(GROW_USAGE.args()))]
    Grow(adding::GrowArgs),
    /// Add the openings of games, and search them
    #[command(args(LEARN_USAGE.args()))]
    Learn(adding::LearnArgs),
    /// List a position's moves, best first
    #[command(args(READ_USAGE.args()))]
    Show(reading::ShowArgs),
    /// Add SGF trees, RenLib libraries or Edax's books as they are, with no search
    #[command(args(IMPORT_USAGE.args()))]
    Import(exchange::ImportArgs),
    /// Write one game's positions as SGF, as a RenLib library or for Edax
    #[command(args(READ_USAGE.args()))]
    Export(exchange::ExportArgs),
    /// Add other books, such as shards
    #[command(args(Usage::only(&[]).args()))]
    Merge(adding::MergeArgs),
}

impl BookArgs {
    pub fn run(&self, flags: &Flags) -> Result<ExitCode> {
        match &self.step {
            Step::Grow(args) => args.run(flags),
            Step::Learn(args) => args.run(flags),
            Step::Show(args) => args.run(flags),
            Step::Import(args) => args.run(flags),
            Step::Export(args) => args.run(flags),
            Step::Merge(args) => args.run(),
        }
    }
}

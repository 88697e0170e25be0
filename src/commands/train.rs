//! `flipfive train`: self-play, and fitting weights to its games.

use std::cell::Cell;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, Subcommand, value_parser};

use super::flags::{Flags, Usage};
use super::output::{self, Stdout, warn};
use crate::files;
use crate::shard::Shard;
use crate::training::Job;

const PLAY_USAGE: Usage = Usage::only(&[
    "game", "size", "threads", "depth", "nodes", "seed", "weights",
])
.with(&[("depth", "5"), ("nodes", "2000"), ("seed", "0")]);
const FIT_USAGE: Usage =
    Usage::only(&["game", "threads", "seed", "weights"]).with(&[("seed", "0")]);
const BOOK_USAGE: Usage =
    Usage::only(&["threads", "hash", "move-time", "depth", "nodes", "simd", "weights"]);

#[derive(Args)]
pub struct TrainArgs {
    #[command(subcommand)]
    step: Step,
}

#[derive(Subcommand)]
enum Step {
    /// Play games against itself, to --depth in Reversi and --nodes in gomoku. Run again to resume
    #[command(args(PLAY_USAGE.args()))]
    Play {
        /// Games in all, over every shard
        #[arg(long, value_name = "N")]
        games: u64,
        /// The file to add the games to
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Play only the Kth of N shares
        #[arg(long, value_name = "K/N", default_value_t)]
        shard: Shard,
    },
    /// Fit weights to games, going on from --weights or the embedded ones
    #[command(args(FIT_USAGE.args()))]
    Fit {
        /// Files from `train play`
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The weights file to write, after each epoch
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Passes over the games
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
        epochs: u32,
        /// Start from nothing, not from earlier weights; in Reversi, learn from results alone
        #[arg(long)]
        fresh: bool,
    },
    /// Grow a Reversi opening book, searching each position within the engine's limits
    #[command(args(BOOK_USAGE.args()))]
    Book {
        /// Positions in the book
        #[arg(long, value_name = "N")]
        positions: usize,
        /// The text file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

impl TrainArgs {
    pub fn run(&self, flags: &Flags) -> Result<ExitCode> {
        let (mut engine, bar) = (flags.engine()?, output::bar(0));
        let say = |text: String| bar.suspend(|| Stdout { has_files: true }.line(text));
        let is_damaged = Cell::new(false);
        let warn = |message| {
            is_damaged.set(true);
            bar.suspend(|| warn(message));
        };
        match &self.step {
            Step::Play { games, out, shard } => {
                let progress = |count: usize| {
                    bar.set_length(count as u64);
                    bar.inc(1);
                };
                let (count, all) = Job::new(&engine, &warn)?.play(*games, *shard, out, progress)?;
                say(format!("played {count} games; {} has {all}", out.display()))?;
            }
            Step::Fit { files, out, epochs, fresh } => {
                bar.set_length((*epochs).into());
                let begun = |games, held_out| {
                    let _ = say(format!("fitting {games} games, with {held_out} held out"));
                };
                let epoch_done = |summary: &str| {
                    bar.inc(1);
                    let _ = say(format!("epoch {}: {summary}", bar.position()));
                };
                let job = Job::new(&engine, &warn)?;
                let summary = job.fit(files, out, (*epochs, *fresh), begun, epoch_done)?;
                say(format!("wrote {}: {summary}", out.display()))?;
            }
            Step::Book { positions, out } => {
                files::check_output(out, [])?;
                bar.set_length(*positions as u64);
                let variant = engine.position().variant();
                let text = engine.grow_book(*positions, || bar.inc(1));
                files::replace(
                    out,
                    text.with_context(|| format!("{variant} has no book"))??.as_bytes(),
                )?;
            }
        }
        Ok(ExitCode::from(u8::from(is_damaged.get())))
    }
}

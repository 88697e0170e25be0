//! `flipfive train`: self-play, fitting weights to its games, and tuning the search.

use std::cell::Cell;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand, value_parser};
use indicatif::ProgressBar;

use super::flags::{Flags, Usage};
use super::output::{self, Stdout, warn};
use crate::books::Growth;
use crate::engine::book::{Editor, Memory, TEXT_VARIANT, write_text};
use crate::files;
use crate::shard::Shard;
use crate::training::{Job, Match, Plan, Progress, run_loop, tune};

const PLAY_USAGE: Usage = Usage::only(&[
    "game", "size", "threads", "depth", "nodes", "seed", "weights",
])
.with(&[("depth", "5"), ("nodes", "2000"), ("seed", "0")]);
const FIT_USAGE: Usage =
    Usage::only(&["game", "size", "threads", "seed", "weights"]).with(&[("seed", "0")]);
const LOOP_USAGE: Usage = Usage::only(&[
    "game", "size", "threads", "depth", "nodes", "seed", "weights",
])
.with(&[("depth", "5"), ("nodes", "2000"), ("seed", "0")]);
const TUNE_USAGE: Usage = Usage::only(&["game", "size", "threads", "nodes", "seed", "weights"])
    .with(&[("nodes", "5000"), ("seed", "0")]);
/// The limit on a move in the matches of `loop` and `tune`.
const MATCH_NODES: u64 = 5000;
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
    /// Repeat self-play, a fit and a match, and keep the best weights. Run again to resume
    #[command(args(LOOP_USAGE.args()))]
    Loop {
        /// Earlier games, which count as generation 0
        files: Vec<PathBuf>,
        /// The folder for the games, the weights and the record
        #[arg(long, value_name = "FOLDER")]
        out: PathBuf,
        /// Stop when the folder has this many generations [default: never]
        #[arg(long, value_name = "N")]
        generations: Option<u32>,
        /// Self-play games in a generation, over every rule and size that the weights serve
        #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(10..))]
        games: u32,
        /// Fit to the games of this many generations
        #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..))]
        window: u32,
        /// Passes over those games
        #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
        epochs: u32,
        /// Games in the match against the best weights so far
        #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(2..))]
        match_games: u32,
        /// Nodes a move in that match
        #[arg(long, value_name = "N", default_value_t = MATCH_NODES, value_parser = value_parser!(u64).range(1..))]
        match_nodes: u64,
    },
    /// Tune the search's numbers by self-play at --nodes a move (SPSA). Run again to resume
    #[command(args(TUNE_USAGE.args()))]
    Tune {
        /// Games to tune with
        #[arg(long, value_name = "N", default_value_t = 30_000, value_parser = value_parser!(u32).range(2..))]
        games: u32,
        /// The JSON file that keeps the numbers
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Add the games to this file, for `train fit`
        #[arg(long, value_name = "FILE")]
        keep: Option<PathBuf>,
        /// Games in the closing match against the built-in numbers
        #[arg(long, value_name = "N", default_value_t = 2000)]
        match_games: u32,
    },
    /// Grow a Reversi book as text, to embed, searching each position within the engine's limits
    #[command(args(BOOK_USAGE.args()))]
    Book {
        /// Positions in the book
        #[arg(long, value_name = "N")]
        positions: u64,
        /// The text file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

impl Progress for ProgressBar {
    fn step(&self, stage: &str, done: u64, steps: u64) {
        if self.message() != stage {
            self.set_message(stage.to_owned());
            self.reset();
        }
        self.set_length(steps);
        self.set_position(done);
    }

    fn say(&self, line: String) {
        // The files hold every result, so a run goes on whatever becomes of stdout.
        let _ = self.suspend(|| Stdout { has_files: true }.line(line));
    }
}

impl TrainArgs {
    pub fn run(&self, flags: &Flags) -> Result<ExitCode> {
        let (engine, bar) = (flags.engine()?, output::bar(0));
        let say = |text: String| bar.suspend(|| Stdout { has_files: true }.line(text));
        let is_damaged = Cell::new(false);
        let warn = |message| {
            is_damaged.set(true);
            bar.suspend(|| warn(message));
        };
        let job = || -> Result<Job> {
            let job = Job::new(&engine, &warn)?;
            // An engine keeps other weights for a later game, but a job would never use them.
            flags.weights.as_deref().map(|path| job.load(path)).transpose()?;
            Ok(job)
        };
        match &self.step {
            Step::Play { games, out, shard } => {
                let progress = |count: usize| {
                    bar.set_length(count as u64);
                    bar.inc(1);
                };
                let (count, all) = job()?.play(*games, *shard, out, progress)?;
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
                let summary = job()?.fit(files, out, (*epochs, *fresh), begun, epoch_done)?.summary;
                say(format!("wrote {}: {summary}", out.display()))?;
            }
            &Step::Loop {
                ref files,
                ref out,
                generations,
                games,
                window,
                epochs,
                match_games,
                match_nodes,
            } => {
                let test = Match::new(match_games, match_nodes);
                let plan = Plan {
                    folder: out,
                    generations,
                    games,
                    window,
                    first_games: files,
                    epochs,
                    test,
                };
                let best = run_loop(&job()?, &plan, &bar)?;
                say(format!("the best weights are in {}", best.display()))?;
            }
            Step::Tune { games, out, keep, match_games } => {
                let nodes = engine.training_setup().1.nodes.unwrap_or(MATCH_NODES);
                let test = Match::new(*match_games, nodes);
                tune(&job()?, *games, nodes, test, out, keep.as_deref(), &bar)?;
            }
            Step::Book { positions, out } => {
                files::check_output(out, [])?;
                let variant = engine.position().variant();
                ensure!(variant == TEXT_VARIANT, "{variant} has no book");
                bar.set_length(*positions);
                let mut editor = Editor::new(Box::new(Memory::default()));
                let growth = Growth { engine: &engine, saved: &|added| bar.set_position(added) };
                growth.grow(&mut editor, engine.position(), *positions, Shard::default())?;
                files::replace(out, write_text(editor.store())?.as_bytes())?;
            }
        }
        Ok(ExitCode::from(u8::from(is_damaged.get())))
    }
}

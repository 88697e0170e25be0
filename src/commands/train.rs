//! `flipfive train`: self-play, fitting weights to its games, and tuning the search.

use std::cell::Cell;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand, value_parser};
use indicatif::ProgressBar;

use super::engine_flags::read_weights;
use super::flags::VariantArgs;
use super::output::{self, Stdout, warn};
use crate::engine::{MAX_THREADS, Options};
use crate::games::Game;
use crate::search::Limits;
use crate::shard::Shard;
use crate::training::{Job, Match, Plan, Progress, run_loop, tune};

/// The limit on a move in the matches of `loop` and `tune`.
const MATCH_NODES: u64 = 5000;

#[derive(Args)]
struct JobArgs {
    #[command(flatten)]
    variant: VariantArgs,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Seed for every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Weights to start from [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl JobArgs {
    fn job<'a>(&self, limits: Limits, warn: &'a dyn Fn(String)) -> Result<Job<'a>> {
        let variant = self.variant.or(Game::Reversi)?;
        let threads = Options { threads: self.threads.map(usize::from), ..Options::default() };
        let weights = self.weights.as_deref().map(read_weights).transpose()?.unwrap_or_default();
        let job = Job::new(variant, weights, limits, threads.threads(), self.seed, warn)?;
        // Weights for another game would never be used.
        self.weights.as_deref().map(|path| job.load(path)).transpose()?;
        Ok(job)
    }
}

#[derive(Args)]
struct SelfPlayArgs {
    /// Plies for a move in Reversi [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    depth: Option<u32>,
    /// Nodes for a move in five in a row [default: 2000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl SelfPlayArgs {
    fn limits(&self) -> Limits {
        Limits { depth: self.depth, nodes: self.nodes, time: None }
    }
}

#[derive(Args)]
pub struct TrainArgs {
    #[command(subcommand)]
    step: Step,
}

#[derive(Subcommand)]
enum Step {
    /// Play games against itself, to --depth in Reversi and --nodes in gomoku. Run again to resume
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
        #[command(flatten)]
        self_play: SelfPlayArgs,
        #[command(flatten)]
        job: JobArgs,
    },
    /// Fit weights to games, going on from --weights or the embedded ones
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
        #[command(flatten)]
        job: JobArgs,
    },
    /// Repeat self-play, a fit and a match, and keep the best weights. Run again to resume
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
        #[command(flatten)]
        self_play: SelfPlayArgs,
        #[command(flatten)]
        job: JobArgs,
    },
    /// Tune the search's numbers by self-play at --nodes a move (SPSA). Run again to resume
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
        /// Nodes a move
        #[arg(long, value_name = "N", default_value_t = MATCH_NODES, value_parser = value_parser!(u64).range(1..))]
        nodes: u64,
        #[command(flatten)]
        job: JobArgs,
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
    pub fn run(&self) -> Result<ExitCode> {
        let bar = output::bar(0);
        let say = |text: String| bar.suspend(|| Stdout { has_files: true }.line(text));
        let is_damaged = Cell::new(false);
        let warn = |message| {
            is_damaged.set(true);
            bar.suspend(|| warn(message));
        };
        match &self.step {
            Step::Play { games, out, shard, self_play, job } => {
                let progress = |count: usize| {
                    bar.set_length(count as u64);
                    bar.inc(1);
                };
                let (count, all) =
                    job.job(self_play.limits(), &warn)?.play(*games, *shard, out, progress)?;
                say(format!("played {count} games; {} has {all}", out.display()))?;
            }
            Step::Fit { files, out, epochs, fresh, job } => {
                bar.set_length((*epochs).into());
                let begun = |games, held_out| {
                    let _ = say(format!("fitting {games} games, with {held_out} held out"));
                };
                let epoch_done = |summary: &str| {
                    bar.inc(1);
                    let _ = say(format!("epoch {}: {summary}", bar.position()));
                };
                let summary = job
                    .job(Limits::default(), &warn)?
                    .fit(files, out, (*epochs, *fresh), begun, epoch_done)?
                    .summary;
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
                ref self_play,
                ref job,
            } => {
                let test = Match::new(match_games, match_nodes);
                let plan = Plan {
                    folder: out,
                    generations,
                    games,
                    window,
                    first_games: files,
                    epochs,
                    has_given_weights: job.weights.is_some(),
                    test,
                };
                let best = run_loop(&job.job(self_play.limits(), &warn)?, &plan, &bar)?;
                say(format!("the best weights are in {}", best.display()))?;
            }
            Step::Tune { games, out, keep, match_games, nodes, job } => {
                let test = Match::new(*match_games, *nodes);
                let job = job.job(Limits { nodes: Some(*nodes), ..Limits::default() }, &warn)?;
                tune(&job, *games, *nodes, test, out, keep.as_deref(), &bar)?;
            }
        }
        Ok(ExitCode::from(u8::from(is_damaged.get())))
    }
}

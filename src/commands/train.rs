//! `flipfive train`: self-play, fitting weights to its games, and tuning the search.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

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
    fn job<'a>(&self, limits: Limits, console: &'a Console) -> Result<Job<'a>> {
        let variant = self.variant.or(Game::Reversi)?;
        let threads = Options { threads: self.threads.map(usize::from), ..Options::default() };
        let weights = self.weights.as_deref().map(read_weights).transpose()?.unwrap_or_default();
        let job = Job::new(variant, weights, limits, threads.threads(), self.seed, console)?;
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
    /// A job that plays to these limits.
    fn job<'a>(&self, args: &JobArgs, console: &'a Console) -> Result<Job<'a>> {
        let job = args.job(Limits { depth: self.depth, nodes: self.nodes, time: None }, console)?;
        let used = job.limits();
        if self.depth.is_some() && used.depth.is_none() {
            warn("--depth has no effect, since this game's self-play goes by --nodes");
        }
        if self.nodes.is_some() && used.nodes.is_none() {
            warn("--nodes has no effect, since this game's self-play goes by --depth");
        }
        Ok(job)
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
    Loop(LoopArgs),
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

#[derive(Args)]
struct LoopArgs {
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
}

/// Shows a run's progress on stderr, and its results on stdout.
struct Console {
    bar: ProgressBar,
    has_damage: AtomicBool,
}

impl Progress for Console {
    fn step(&self, stage: &str, done: u64, steps: u64) {
        if self.bar.message() != stage {
            self.bar.set_message(stage.to_owned());
            self.bar.reset();
        }
        self.bar.set_length(steps);
        self.bar.set_position(done);
    }

    fn say(&self, line: String) {
        // The files hold every result, so a run goes on whatever becomes of stdout.
        let _ = self.bar.suspend(|| Stdout { has_files: true }.line(line));
    }

    fn warn(&self, line: String) {
        self.bar.suspend(|| warn(line));
    }

    fn report_damage(&self, line: String) {
        self.has_damage.store(true, Relaxed);
        self.warn(line);
    }
}

impl TrainArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let console = &Console { bar: output::bar(0), has_damage: false.into() };
        let say = |text: String| console.bar.suspend(|| Stdout { has_files: true }.line(text));
        match &self.step {
            Step::Play { games, out, shard, self_play, job } => {
                let job = self_play.job(job, console)?;
                let played = |done, games| console.step("", done, games);
                let (count, all) = job.play(*games, *shard, out, played)?;
                say(format!("played {count} games; {} has {all}", out.display()))?;
            }
            Step::Fit { files, out, epochs, fresh, job } => {
                let report = |epoch, line| {
                    console.step("", epoch, (*epochs).into());
                    console.say(line);
                };
                let job = job.job(Limits::default(), console)?;
                let fitted = job.fit(files, out, *epochs, *fresh, report)?;
                say(format!("wrote {}: {}", out.display(), fitted.summary))?;
            }
            Step::Loop(args) => {
                let plan = Plan {
                    folder: &args.out,
                    generations: args.generations,
                    games: args.games,
                    window: args.window,
                    first_games: &args.files,
                    epochs: args.epochs,
                    has_given_weights: args.job.weights.is_some(),
                    test: Match::new(args.match_games, args.match_nodes),
                };
                let best = run_loop(&args.self_play.job(&args.job, console)?, &plan)?;
                say(format!("the best weights are in {}", best.display()))?;
            }
            Step::Tune { games, out, keep, match_games, nodes, job } => {
                let job = job.job(Limits { nodes: Some(*nodes), ..Limits::default() }, console)?;
                tune(&job, *games, *nodes, *match_games, out, keep.as_deref())?;
            }
        }
        Ok(ExitCode::from(u8::from(console.has_damage.load(Relaxed))))
    }
}

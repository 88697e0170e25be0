//! `flipfive train`: self-play, and fitting weights to its games.

pub(super) mod store;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Subcommand, value_parser};
use rayon::prelude::*;

use super::shard::Shard;
use super::{EngineArgs, progress};
use crate::engine::{Engine, Go, Position, grow_book};
use crate::files;
use crate::learning::{Family, Fit, Fitted, Trainer};
use crate::search::{Pool, Table};
use crate::types::{Game, Variant};
use store::Appender;

/// One game in this many is held out of a fit.
const HELD_OUT_ONE_IN: u64 = 25;
/// The moves that the book keeps for a position.
const BOOK_MOVES: usize = 3;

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
    },
    /// Grow a Reversi opening book, searching each position within the engine's limits
    Book {
        /// Positions in the book
        #[arg(long, value_name = "N")]
        positions: usize,
        /// The text file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

pub fn run(args: &TrainArgs, engine_args: &EngineArgs) -> Result<ExitCode> {
    let mut engine = engine_args.build()?;
    match &args.step {
        Step::Play { games, out, shard } => Job::run(&engine, |job| job.play(*games, out, *shard)),
        Step::Fit { files, out, epochs, fresh } => {
            Job::run(&engine, |job| job.fit(files, out, *epochs, *fresh))
        }
        Step::Book { positions, out } => book(&mut engine, *positions, out),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn book(engine: &mut Engine, positions: usize, out: &Path) -> Result<()> {
    let variant = Variant::usual(Game::Reversi);
    ensure!(engine.position().variant() == variant, "only {variant} has a book");
    files::check_output(out, [])?;
    let bar = progress::bar(positions as u64);
    let text = grow_book(positions, |grid, side| {
        bar.inc(1);
        *engine.position_mut() = Position::set_up(variant, grid.clone(), side);
        engine.analyse(side, BOOK_MOVES, &Go::now()).map(|report| report.lines)
    })?;
    files::replace(out, text.as_bytes())
}

struct Job<'a> {
    engine: &'a Engine,
    family: Family,
    trainer: &'a dyn Trainer,
}

impl Job<'_> {
    /// Runs `work` on the engine's number of threads.
    fn run(engine: &Engine, work: impl FnOnce(&Job) -> Result<()> + Send) -> Result<()> {
        let variant = engine.position().variant();
        let (family, trainer) =
            engine.trainer().ok_or_else(|| anyhow!("{variant} has no weights to train"))?;
        let job = Job { engine, family, trainer: &*trainer };
        Pool::new(engine.options().threads)?.run(|| work(&job))
    }

    /// A run must be the same when it is resumed, so the default seed is not random.
    fn seed(&self) -> u64 {
        self.engine.options().seed.unwrap_or(0)
    }

    /// The seed of one game, which also names it: no two variants, runs or games share one.
    fn game_seed(&self, index: u64) -> u64 {
        let variant = self.engine.position().variant().to_string();
        let parts = variant.bytes().map(u64::from).chain([self.seed(), index]);
        parts.fold(0, |seed, part| fastrand::Rng::with_seed(seed ^ part).u64(..))
    }

    fn play(&self, games: u64, out: &Path, shard: Shard) -> Result<()> {
        let (appender, played) = Appender::open(out, self.family)?;
        let share = (0..games).filter(|&index| shard.owns(index));
        let wanted = share.map(|index| self.game_seed(index)).filter(|seed| !played.contains(seed));
        let count = wanted.clone().count();
        let (appender, bar) = (Mutex::new(appender), progress::bar(count as u64));
        // Self-play searches are small, and the table is cleared for every game.
        let table = || Table::new(if self.family == Family::Reversi { 1 } else { 4 });
        wanted.par_bridge().try_for_each_init(table, |table, seed| {
            let table = table.as_mut().map_err(|error| anyhow!("{error}"))?;
            table.clear();
            let game = self.trainer.self_play(seed, table);
            bar.inc(1);
            appender.lock().unwrap_or_else(PoisonError::into_inner).add(seed, &game)
        })?;
        drop(bar);
        Ok(writeln!(
            io::stdout(),
            "played {count} games; {} has {}",
            out.display(),
            played.len() + count
        )?)
    }

    fn fit(&self, paths: &[PathBuf], out: &Path, epochs: u32, fresh: bool) -> Result<()> {
        files::check_output(out, paths)?;
        let read = |path: &PathBuf| {
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
        };
        let contents = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
        let (mut training, mut held_out, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for (path, bytes) in paths.iter().zip(&contents) {
            let (frames, _) =
                store::frames(bytes).with_context(|| format!("cannot read {}", path.display()))?;
            for frame in frames {
                ensure!(
                    frame.family == self.family as u8,
                    "{} is for another game; give --game",
                    path.display()
                );
                if seen.insert(frame.game) {
                    let games = if frame.seed % HELD_OUT_ONE_IN == 0 {
                        &mut held_out
                    } else {
                        &mut training
                    };
                    games.push(frame.game);
                }
            }
        }
        writeln!(
            io::stdout(),
            "fitting {} games, with {} held out",
            training.len(),
            held_out.len()
        )?;

        let bar = progress::bar(epochs.into());
        bar.tick();
        let epoch_done = |fitted: &Fitted| {
            bar.inc(1);
            // A checkpoint that fails is no reason to stop; the last write reports the cause.
            let _ = files::replace(out, &fitted.weights);
            let epoch = bar.position();
            let _ = bar.suspend(|| writeln!(io::stdout(), "epoch {epoch}: {}", fitted.summary));
        };
        let (training, held_out, seed) = (&training[..], &held_out[..], self.seed());
        let fitted = self.trainer.fit(&Fit {
            training,
            held_out,
            epochs,
            fresh,
            seed,
            epoch_done: &epoch_done,
        })?;
        drop(bar);
        files::replace(out, &fitted.weights)?;
        Ok(writeln!(io::stdout(), "wrote {}: {}", out.display(), fitted.summary)?)
    }
}

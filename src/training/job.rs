//! Self-play and fitting for one game, on the engine's threads.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use super::store::{Appender, Contents};
use crate::engine::Engine;
use crate::files;
use crate::games::{Fit, Fitted, Trainer, Variant};
use crate::search::{Pool, Table};
use crate::shard::Shard;

/// One game in this many is held out of a fit.
const HELD_OUT_ONE_IN: u64 = 25;

pub struct Job<'a> {
    variant: Variant,
    trainer: Box<dyn Trainer>,
    pool: Pool,
    seed: u64,
    warn: &'a dyn Fn(String),
}

impl<'a> Job<'a> {
    /// Trains the engine's game, from its weights and within its limits. `warn` hears of damage.
    pub fn new(engine: &Engine, warn: &'a dyn Fn(String)) -> Result<Self> {
        let variant = engine.position().variant();
        let trainer =
            engine.trainer().ok_or_else(|| anyhow!("{variant} has no weights to train"))?;
        // A run must be the same when it is resumed, so the default seed is not random.
        let seed = engine.options().seed().unwrap_or(0);
        Ok(Self { variant, trainer, pool: Pool::new(engine.options().threads())?, seed, warn })
    }

    /// The seed of one game, which also names it: no two variants, runs or games share one.
    fn game_seed(&self, index: u64) -> u64 {
        let variant = self.variant.to_string();
        let parts = variant.bytes().map(u64::from).chain([self.seed, index]);
        parts.fold(0, |seed, part| fastrand::Rng::with_seed(seed ^ part).u64(..))
    }

    /// Adds this shard's games to a file, and gives how many were played and how many it now has.
    ///
    /// `progress` hears after each game how many there are to play in all.
    pub fn play(
        &self,
        games: u64,
        shard: Shard,
        out: &Path,
        progress: impl Fn(usize) + Sync,
    ) -> Result<(usize, usize)> {
        let trainer = &*self.trainer;
        let (appender, played) = Appender::open(out, trainer.family(), self.warn)?;
        let share =
            (0..games).filter(|&index| shard.owns(index)).map(|index| self.game_seed(index));
        let wanted: Vec<u64> = share.filter(|seed| !played.contains(seed)).collect();
        let appender = Mutex::new(appender);
        let table = || Table::new(trainer.table_mebibytes());
        self.pool.run(|| {
            wanted.iter().par_bridge().try_for_each_init(table, |table, &seed| {
                let table = table.as_mut().map_err(|error| anyhow!("{error}"))?;
                table.clear();
                let game = trainer.self_play(seed, table);
                progress(wanted.len());
                appender.lock().unwrap_or_else(PoisonError::into_inner).add(seed, &game)
            })
        })?;
        Ok((wanted.len(), played.len() + wanted.len()))
    }

    /// Fits weights to the games of some files and writes them, after each epoch and at the end.
    ///
    /// `begun` hears how many games are fitted and held out, and `epoch_done` how good the fit is.
    pub fn fit(
        &self,
        paths: &[PathBuf],
        out: &Path,
        (epochs, fresh): (u32, bool),
        begun: impl FnOnce(usize, usize),
        epoch_done: impl Fn(&str) + Sync,
    ) -> Result<String> {
        files::check_output(out, paths)?;
        let name = |path: &PathBuf| format!("cannot read {}", path.display());
        let read = |path: &PathBuf| std::fs::read(path).with_context(|| name(path));
        let files = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
        let (mut training, mut held_out, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for (path, bytes) in paths.iter().zip(&files) {
            let contents = Contents::parse(bytes).with_context(|| name(path))?;
            contents.warning(path).into_iter().for_each(self.warn);
            for frame in contents.frames {
                let is_ours = frame.family == self.trainer.family();
                ensure!(is_ours, "{} is for another game; give --game", path.display());
                let is_held_out = frame.seed % HELD_OUT_ONE_IN == 0;
                let games = if is_held_out { &mut held_out } else { &mut training };
                games.extend(seen.insert(frame.game).then_some(frame.game));
            }
        }
        begun(training.len(), held_out.len());

        let epoch_done = &|fitted: &Fitted| {
            // A checkpoint that fails is no reason to stop; the last write reports the cause.
            let _ = files::replace(out, &fitted.weights);
            epoch_done(&fitted.summary);
        };
        let (trainer, training, held_out) = (&*self.trainer, &training[..], &held_out[..]);
        let fit = Fit { training, held_out, epochs, fresh, seed: self.seed, epoch_done };
        let fitted = self.pool.run(|| trainer.fit(&fit))?;
        files::replace(out, &fitted.weights)?;
        Ok(fitted.summary)
    }
}

//! Self-play and fitting for one game, on the engine's threads.

use std::collections::HashSet;
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use super::game_file::{Appender, Contents, FOREIGN, Settings};
use crate::files;
use crate::games::{Fit, Fitted, Game, Trainer, Variant, WeightFile, Weights, WeightsError};
use crate::search::{Limits, Pool, Table};
use crate::shard::Shard;

/// One game in this many is held out of a fit.
const HELD_OUT_ONE_IN: u64 = 25;

/// A seed that no other purpose or list of parts shares.
pub fn seed_from(purpose: &str, parts: [u64; 2]) -> u64 {
    let parts = purpose.bytes().map(u64::from).chain(parts);
    parts.fold(0, |seed, part| fastrand::Rng::with_seed(seed ^ part).u64(..))
}

/// What a long run tells its caller on the way.
pub trait Progress: Sync {
    /// A stage of the work has done so many of its steps.
    fn step(&self, stage: &str, done: u64, steps: u64);

    /// A result, in a line.
    fn say(&self, line: String);

    /// Something that the user should know, and that is no result.
    fn warn(&self, line: String);

    /// A warning that a file of games is damaged.
    fn report_damage(&self, line: String);
}

pub struct Job<'a> {
    pub(super) variant: Variant,
    pub(super) weights: Weights,
    pub(super) trainer: Box<dyn Trainer>,
    pub(super) pool: Arc<Pool>,
    pub(super) seed: u64,
    pub(super) progress: &'a dyn Progress,
}

pub(super) fn trainer(
    variant: Variant,
    weights: &Weights,
    limits: Limits,
) -> Result<Box<dyn Trainer>> {
    let trainer =
        variant.game().profile().training.map(|it| it.trainer(variant.size(), weights, limits));
    trainer.ok_or_else(|| anyhow!("{variant} has no weights to train"))
}

impl<'a> Job<'a> {
    /// Trains a game from `weights`, with self-play within `limits`.
    pub fn new(
        variant: Variant,
        weights: Weights,
        limits: Limits,
        threads: usize,
        seed: u64,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let trainer = trainer(variant, &weights, limits)?;
        let pool = Arc::new(Pool::new(threads)?);
        Ok(Self { variant, weights, trainer, pool, seed, progress })
    }

    /// The limit on a move in self-play.
    pub fn limits(&self) -> Limits {
        self.trainer.limits()
    }

    /// Another job on the same threads.
    pub(super) fn varied(
        &self,
        variant: Variant,
        weights: &Weights,
        limits: Limits,
        seed: u64,
    ) -> Result<Self> {
        let trainer = trainer(variant, weights, limits)?;
        let pool = self.pool.clone();
        Ok(Self { variant, weights: weights.clone(), trainer, pool, seed, ..*self })
    }

    /// The variants that these weights serve, each as many times as its share of the games.
    pub(super) fn mix(&self) -> Vec<Variant> {
        let sizes = |game: Game| {
            game.profile().sizes.all().flat_map(move |size| Variant::new(game, size.into()))
        };
        let places = |variant| {
            let other = trainer(variant, &self.weights, Limits::default()).ok();
            let ours = other.filter(|other| other.family() == self.trainer.family());
            std::iter::repeat_n(variant, ours.map_or(0, |other| other.share()))
        };
        Game::all().flat_map(sizes).flat_map(places).collect()
    }

    /// The weights in a file, which must be for this game and size.
    pub fn load(&self, path: &Path) -> Result<Weights> {
        let bytes = files::read(path)?;
        let mut weights = Weights::default();
        let mut load = || -> Result<()> {
            let file = WeightFile::unpack(&bytes)?;
            ensure!(file.family == self.trainer.family(), "it is {FOREIGN}");
            Ok(weights.load(&bytes)?)
        };
        load().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(weights)
    }

    /// Tells the job's weights from any others.
    pub(super) fn fingerprint(&self) -> String {
        let mut hasher = fnv::FnvHasher::default();
        let values = self.trainer.weights().values;
        // Reversi's layout 2 adds zeros at the end, and the weights are still the same.
        let length = values.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1);
        values[..length].iter().for_each(|value| hasher.write(&value.to_le_bytes()));
        format!("{:016x}", hasher.finish())
    }

    /// Whether the job has the weights in a file.
    pub(super) fn has_weights_of(&self, path: &Path) -> Result<bool> {
        let other = trainer(self.variant, &self.load(path)?, Limits::default())?;
        Ok(other.weights() == self.trainer.weights())
    }

    /// Refuses files that a fit would refuse.
    pub(super) fn check_games(&self, paths: &[PathBuf]) -> Result<()> {
        paths.iter().try_for_each(|path| self.games(path, &read(path)?).map(drop))
    }

    fn games<'b>(&self, path: &Path, bytes: &'b [u8]) -> Result<Contents<'b>> {
        let contents =
            Contents::parse(bytes).with_context(|| format!("cannot read {}", path.display()))?;
        let is_ours = contents.frames.iter().all(|frame| frame.family == self.trainer.family());
        ensure!(is_ours, "{} is {FOREIGN}", path.display());
        Ok(contents)
    }

    /// The seed of one game, which also names it: no two variants, runs or games share one.
    fn game_seed(&self, index: u64) -> u64 {
        seed_from(&self.variant.to_string(), [self.seed, index])
    }

    /// Adds this shard's games to a file, and gives how many were played and how many it now has.
    ///
    /// `played` hears after each game how many this run has played, and has to play in all.
    pub fn play(
        &self,
        games: u64,
        shard: Shard,
        out: &Path,
        played: impl Fn(u64, u64) + Sync,
    ) -> Result<(usize, usize)> {
        let trainer = &*self.trainer;
        let limits = trainer.limits();
        let limit = limits.depth.map(|depth| format!("depth {depth}"));
        let limit =
            limit.or(limits.nodes.map(|nodes| format!("{nodes} nodes"))).unwrap_or_default();
        let words = format!("{limit} and weights {}", self.fingerprint());
        let settings = Some(Settings { run: self.game_seed(0), words }).filter(|_| games > 0);
        let (appender, saved) =
            Appender::open(out, trainer.family(), settings.as_ref(), &|line| {
                self.progress.report_damage(line)
            })?;
        if appender.lacked_settings && games > 0 {
            let text = "does not record its games' weights and limit, which are taken to be these";
            self.progress.warn(format!("{} {text}", out.display()));
        }
        let share =
            (0..games).filter(|&index| shard.owns(index)).map(|index| self.game_seed(index));
        let wanted: Vec<u64> = share.filter(|seed| !saved.contains(seed)).collect();
        let done = AtomicU64::new(0);
        let table = || Table::new(trainer.table_mebibytes());
        self.pool.run(|| {
            wanted.iter().par_bridge().try_for_each_init(table, |table, &seed| {
                let table = table.as_mut().map_err(|error| anyhow!("{error}"))?;
                table.clear();
                let game = trainer.self_play(seed, table);
                played(done.fetch_add(1, Relaxed) + 1, wanted.len() as u64);
                appender.add(seed, &game)
            })
        })?;
        Ok((wanted.len(), saved.len() + wanted.len()))
    }

    /// Fits weights to the games of some files and writes them, after each epoch and at the end.
    ///
    /// `report` hears how many epochs are done and a line about them, before the first and after each.
    pub fn fit(
        &self,
        paths: &[PathBuf],
        out: &Path,
        epochs: u32,
        fresh: bool,
        report: impl Fn(u64, String) + Sync,
    ) -> Result<Fitted> {
        files::check_output(out, paths)?;
        check_holds_weights(out)?;
        let files = paths.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
        let mut training = Vec::new();
        let mut held_out = Vec::new();
        let mut seen = HashSet::new();
        for (path, bytes) in paths.iter().zip(&files) {
            let contents = self.games(path, bytes)?;
            contents.warning(path).into_iter().for_each(|line| self.progress.report_damage(line));
            for frame in contents.frames {
                let is_held_out = frame.seed % HELD_OUT_ONE_IN == 0;
                let games = if is_held_out { &mut held_out } else { &mut training };
                games.extend(seen.insert(frame.game).then_some(frame.game));
            }
        }
        // A fit needs games to learn from, and then some to be judged by.
        if training.is_empty() {
            training.extend(held_out.pop());
        } else if held_out.is_empty() && training.len() > 1 {
            held_out.extend(training.pop());
        }
        report(0, format!("fitting {} games, with {} held out", training.len(), held_out.len()));

        let done = AtomicU64::new(0);
        let epoch_done = &|fitted: &Fitted| {
            // A checkpoint that fails is no reason to stop; the last write reports the cause.
            let _ = files::replace(out, &fitted.weights);
            let epoch = done.fetch_add(1, Relaxed) + 1;
            report(epoch, format!("epoch {epoch}: {}", fitted.summary));
        };
        let seed = self.seed;
        let fit = Fit { training: &training, held_out: &held_out, epochs, fresh, seed, epoch_done };
        let trainer = &*self.trainer;
        let fitted = self.pool.run(|| trainer.fit(&fit))?;
        files::replace(out, &fitted.weights)?;
        Ok(fitted)
    }
}

/// A file of games, which may be larger than other inputs are allowed to be.
fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Refuses to replace anything but weights, since games can have cost days.
fn check_holds_weights(out: &Path) -> Result<()> {
    let bytes = if out.is_file() { read(out)? } else { Vec::new() };
    let is_foreign = !bytes.is_empty() && WeightFile::unpack(&bytes) == Err(WeightsError::Foreign);
    let name = out.display();
    ensure!(!is_foreign, "cannot write {name}: it is not a weights file, so it is not replaced");
    Ok(())
}

//! The training loop: self-play, a fit, a match against the best weights so far, and promotion.
//!
//! Each step leaves its result in one folder, and the record there says which are done, so a run
//! that is killed goes on from where it was.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

use super::job::{Job, seed_from};
use super::matches::Match;
use super::state_file::StateFile;
use crate::files::{self, AppendFile};
use crate::games::Weights;
use crate::search::Limits;
use crate::shard::Shard;

/// Self-play goes through the variants this many times, so that a part of it is a fair mix.
const ROUNDS: u64 = 10;

/// How new generations are made. One that has begun keeps its own games, seed, limits and match.
pub struct Plan<'a> {
    pub folder: &'a Path,
    /// Where to stop, counting those that the folder has.
    pub generations: Option<u32>,
    pub games: u32,
    /// How many generations' games a fit takes.
    pub window: u32,
    /// Games from elsewhere, which count as generation 0.
    pub first_games: &'a [PathBuf],
    pub epochs: u32,
    /// The user named the job's weights, so a loop that began from others is refused.
    pub has_given_weights: bool,
    pub test: Match,
}

#[derive(Default, Serialize, Deserialize)]
struct History {
    generations: Vec<Generation>,
}

#[derive(Serialize, Deserialize)]
struct Generation {
    number: usize,
    /// The generation whose weights play the games, start the fit and are the match's opponent.
    parent: usize,
    games: u32,
    /// Older records lack it.
    seed: Option<u64>,
    /// The limit on a move in self-play.
    nodes: Option<u64>,
    depth: Option<u32>,
    core_seconds: f64,
    /// The held-out error in words, once the fit is done.
    fit: Option<String>,
    held_out_loss: Option<f64>,
    #[serde(rename = "match")]
    test: Match,
    /// Known once the match is over.
    promoted: Option<bool>,
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { number, parent, games, test, .. } = self;
        let loss = self
            .held_out_loss
            .map_or("nothing held out".to_owned(), |loss| format!("held-out loss {loss:.4}"));
        let verdict = if self.promoted == Some(true) { "promoted" } else { "not promoted" };
        let minutes = self.core_seconds / 60.0;
        write!(f, "generation {number}: {games} games, {minutes:.1} core-minutes, {loss}; ")?;
        write!(f, "against generation {parent}, {test}: {verdict}")
    }
}

impl History {
    fn best(&self) -> usize {
        let promoted =
            self.generations.iter().rposition(|generation| generation.promoted == Some(true));
        promoted.map_or(0, |index| index + 1)
    }
}

struct Run<'a> {
    job: &'a Job<'a>,
    plan: &'a Plan<'a>,
    record: StateFile,
    history: History,
    /// When core time was last added to the record.
    counted: ProcessTime,
}

/// Runs the loop, and gives the file that holds the best weights.
pub fn run_loop(job: &Job, plan: &Plan) -> Result<PathBuf> {
    let folder = plan.folder;
    job.check_games(plan.first_games)?;
    let lock = || {
        std::fs::create_dir_all(folder)?;
        AppendFile::open(&folder.join("lock"), "run")
    };
    let _lock = lock().with_context(|| format!("cannot train in {}", folder.display()))?;
    let (record, history) =
        StateFile::open(&folder.join("generations.json"), "loop", job.trainer.family())?;
    let is_new = history.is_none();
    let history = history.unwrap_or_default();
    let mut run = Run { job, plan, record, history, counted: ProcessTime::try_now()? };
    let first = run.file(0, "weights");
    let best = run.file("best", "weights");
    if is_new {
        run.check_is_free(&best)?;
        // It may be the user's own, or be left by a run that was killed before it had a record.
        if !job.has_weights_of(&first).unwrap_or(false) {
            run.check_is_free(&first)?;
            files::replace(&first, &job.trainer.weights().pack())?;
        }
        run.record.save(&run.history)?;
    } else if plan.has_given_weights {
        let latest = run.file(run.history.best(), "weights");
        ensure!(
            job.has_weights_of(&first)? || job.has_weights_of(&latest)?,
            "the loop in {} has other weights; leave out --weights, or give another --out",
            folder.display()
        );
    }
    for index in 0.. {
        if plan.generations.is_some_and(|most| index >= most as usize) {
            break;
        } else if index == run.history.generations.len() {
            run.check_is_free(&run.file(index + 1, "weights"))?;
            run.begin();
        }
        if run.history.generations[index].promoted.is_none() {
            run.publish(&best)?;
            run.complete(index)?;
        }
        job.progress.say(run.history.generations[index].to_string());
    }
    run.publish(&best)?;
    Ok(best)
}

impl Run<'_> {
    fn file(&self, name: impl fmt::Display, extension: &str) -> PathBuf {
        self.plan.folder.join(format!("{name}.{extension}"))
    }

    fn check_is_free(&self, path: &Path) -> Result<()> {
        ensure!(!path.exists(), "{} is not this loop's, so it is not replaced", path.display());
        Ok(())
    }

    fn publish(&self, best: &Path) -> Result<()> {
        files::replace(best, &files::read(&self.file(self.history.best(), "weights"))?)
    }

    fn begin(&mut self) {
        let Limits { nodes, depth, .. } = self.job.trainer.limits();
        self.history.generations.push(Generation {
            number: self.history.generations.len() + 1,
            parent: self.history.best(),
            games: self.plan.games,
            seed: Some(self.job.seed),
            nodes,
            depth,
            core_seconds: 0.0,
            fit: None,
            held_out_loss: None,
            test: self.plan.test.clone(),
            promoted: None,
        });
    }

    fn save(&mut self, index: usize) -> Result<()> {
        let before = std::mem::replace(&mut self.counted, ProcessTime::try_now()?);
        let seconds = &mut self.history.generations[index].core_seconds;
        *seconds += self.counted.duration_since(before).as_secs_f64();
        *seconds = (*seconds * 1000.0).round() / 1000.0;
        self.record.save(&self.history)
    }

    /// Takes a generation through the steps that it has left.
    fn complete(&mut self, index: usize) -> Result<()> {
        self.save(index)?;
        let Generation { parent, seed, .. } = self.history.generations[index];
        let parent = self.job.load(&self.file(parent, "weights"))?;
        let seed = seed_from("generation", [seed.unwrap_or(self.job.seed), index as u64]);
        if self.history.generations[index].fit.is_none() {
            self.play(index, &parent, seed)?;
            self.fit(index, &parent, seed)?;
        }
        let candidate = self.job.load(&self.file(index + 1, "weights"))?;
        let stage = format!("generation {}: match", index + 1);
        while let test = &mut self.history.generations[index].test
            && !test.is_over()
        {
            test.play_on(self.job, &stage, [&candidate, &parent], seed)?;
            self.save(index)?;
        }
        let generation = &mut self.history.generations[index];
        generation.promoted = Some(generation.test.is_won());
        self.save(index)
    }

    fn play(&mut self, index: usize, parent: &Weights, seed: u64) -> Result<()> {
        let Generation { games, nodes, depth, .. } = self.history.generations[index];
        let games = u64::from(games);
        let limits = Limits { nodes, depth, time: None };
        let mix = self.job.mix();
        let out = self.file(index + 1, "games");
        let progress = self.job.progress;
        let stage = format!("generation {}: self-play", index + 1);
        let mut saved = 0;
        for round in 1..=ROUNDS {
            // The games so far are dealt to the places of the mix in turn.
            let mut start = 0;
            for places in mix.chunk_by(|a, b| a == b) {
                let due = |place| {
                    (games * round / ROUNDS + (mix.len() - 1 - place) as u64) / mix.len() as u64
                };
                let count = (start..start + places.len()).map(due).sum();
                start += places.len();
                let job = self.job.varied(places[0], parent, limits, seed)?;
                let played = |done, _| progress.step(&stage, saved + done, games);
                let (new, all) = job.play(count, Shard::default(), &out, played)?;
                saved = all as u64;
                if new > 0 {
                    self.save(index)?;
                }
            }
        }
        Ok(())
    }

    fn fit(&mut self, index: usize, parent: &Weights, seed: u64) -> Result<()> {
        let plan = self.plan;
        let progress = self.job.progress;
        let number = index + 1;
        let oldest = (number + 1).saturating_sub(plan.window as usize);
        let mut window = if oldest == 0 { plan.first_games.to_vec() } else { Vec::new() };
        window.extend((oldest.max(1)..=number).map(|number| self.file(number, "games")));
        let stage = format!("generation {number}: fit");
        let step = |epoch, _| progress.step(&stage, epoch, plan.epochs.into());
        let job = self.job.varied(self.job.variant, parent, Limits::default(), seed)?;
        let out = self.file(number, "weights");
        let fitted = job.fit(&window, &out, plan.epochs, false, step)?;
        let generation = &mut self.history.generations[index];
        generation.fit = Some(fitted.summary);
        generation.held_out_loss = fitted.loss;
        self.save(index)
    }
}

//! Tunes a search's numbers by simultaneous perturbation stochastic approximation (SPSA).
//!
//! Every number is moved a step up or down at random, and that set plays a pair of games against
//! its mirror image. The numbers then move a little towards the winner. One pair says almost
//! nothing, but it says it of all the numbers at once.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::game_file::Appender;
use super::job::{Job, seed_from, trainer};
use super::matches::{Match, play_pair};
use super::state_file::StateFile;
use crate::search::{Limits, Tunable};

/// Pairs between two updates. It does not depend on the threads, so neither does the result.
const BATCH: u64 = 32;
/// Over the square root of the pairs, the steps that a half point of lead first moves a number by.
/// Chance alone then moves it about a third of a step in a whole run.
const GAIN: f64 = 0.5;

/// The state of a run.
#[derive(Serialize, Deserialize)]
struct Tuning {
    games: u32,
    nodes: u64,
    /// The fingerprint of the weights, which older records lack.
    weights: Option<String>,
    /// Older records lack it too.
    seed: Option<u64>,
    pairs_played: u64,
    values: BTreeMap<String, f64>,
    /// The tuned numbers against the built-in ones.
    #[serde(rename = "match")]
    test: Match,
    /// The built-in numbers when that match was played.
    #[serde(default)]
    built_in: BTreeMap<String, f64>,
}

/// Tunes for `games` at `nodes` a move, or goes on with the run in `out`, and then plays a match.
///
/// The games are self-play like any other, and are added to the file `keep` for a fit.
pub fn tune(
    job: &Job,
    games: u32,
    nodes: u64,
    match_games: u32,
    out: &Path,
    keep: Option<&Path>,
) -> Result<()> {
    let &Job { ref weights, seed, progress, .. } = job;
    let training =
        job.variant.game().profile().training.context("the game has no search to tune")?;
    let test = Match::new(match_games, nodes);
    let (record, tuning) = StateFile::open(out, "tune", job.trainer.family())?;
    let mut tuning = tuning.unwrap_or(Tuning {
        games,
        nodes,
        pairs_played: 0,
        weights: None,
        seed: None,
        values: BTreeMap::new(),
        test: test.clone(),
        built_in: BTreeMap::new(),
    });
    let saved = (tuning.games, tuning.nodes, *tuning.seed.get_or_insert(seed));
    let flags = format!("--games {} --nodes {} --seed {}", saved.0, saved.1, saved.2);
    ensure!(saved == (games, nodes, seed), "{} is of a run with {flags}", out.display());
    let has_same_weights = *tuning.weights.get_or_insert(job.fingerprint()) == job.fingerprint();
    ensure!(has_same_weights, "{} is of a run with other weights", out.display());
    let tunables = training.tunables();
    let mix = job.mix();
    let built_in = by_name(tunables, tunables.iter().map(|tunable| tunable.default));
    tuning.test.games = test.games;
    if tuning.built_in != built_in {
        // A match against other numbers says nothing of these.
        tuning.test = test;
        tuning.built_in = built_in;
    }
    let with = |values: &[f64]| {
        let mut weights = weights.clone();
        training.set_tunables(values, &mut weights);
        weights
    };
    let stored = |tunable: &Tunable| {
        within(tunable, tuning.values.get(tunable.name).copied().unwrap_or(tunable.default))
    };
    let mut values: Vec<f64> = tunables.iter().map(stored).collect();

    let open = |path| {
        Appender::open(path, job.trainer.family(), None, &|line| progress.report_damage(line))
    };
    let kept = keep.map(open).transpose()?;
    let pair = |index: u64, [up, down]: [&[f64]; 2], seed| {
        let variant = mix[index as usize % mix.len()];
        let pair = play_pair(variant, [&with(up), &with(down)], nodes, seed, keep.is_some())?;
        if let Some((appender, _)) = &kept {
            let trainer = trainer(variant, weights, Limits::default())?;
            // The two are alike, so they share a seed, and a fit holds out both or neither.
            for lines in &pair.games {
                appender.add(seed, &trainer.encode(&pair.opening, lines))?;
            }
        }
        Ok(pair.half_points)
    };

    let pairs = u64::from(games).div_ceil(2);
    while tuning.pairs_played < pairs {
        progress.step("tuning", 2 * tuning.pairs_played, 2 * pairs);
        let batch = tuning.pairs_played..pairs.min(tuning.pairs_played + BATCH);
        tuning.pairs_played = batch.end;
        job.pool.run(|| step(tunables, &mut values, batch, pairs, seed, pair))?;
        tuning.values = by_name(tunables, values.iter().copied());
        record.save(&tuning)?;
    }

    let tuned = tunables.iter().zip(values).map(|(tunable, value)| {
        if tunable.is_whole { value.round() } else { (value * 1000.0).round() / 1000.0 }
    });
    let tuned: Vec<f64> = tuned.collect();
    for (Tunable { name, default, .. }, value) in tunables.iter().zip(&tuned) {
        progress.say(format!("{name:26} {default:8} -> {value}"));
    }
    let tuned = with(&tuned);
    while !tuning.test.is_over() {
        tuning.test.play_on(job, "match", [&tuned, weights], seed)?;
        record.save(&tuning)?;
    }
    progress.say(format!("against the built-in numbers: {}", tuning.test));
    Ok(())
}

fn by_name(tunables: &[Tunable], values: impl Iterator<Item = f64>) -> BTreeMap<String, f64> {
    let named = |(tunable, value): (&Tunable, _)| (tunable.name.to_owned(), within(tunable, value));
    tunables.iter().zip(values).map(named).collect()
}

fn within(tunable: &Tunable, value: f64) -> f64 {
    // Six decimals come back from the record as they went in.
    (value.clamp(tunable.least, tunable.most) * 1e6).round() / 1e6
}

/// Plays a batch of the run's `pairs`, and moves `values`. `pair` gives the first set's half points.
fn step(
    tunables: &[Tunable],
    values: &mut [f64],
    batch: std::ops::Range<u64>,
    pairs: u64,
    seed: u64,
    pair: impl Fn(u64, [&[f64]; 2], u64) -> Result<usize> + Sync,
) -> Result<()> {
    let trial = |index: u64| {
        let mut rng = fastrand::Rng::with_seed(seed_from("tune", [seed, index]));
        let steps: Vec<f64> = tunables
            .iter()
            .map(|tunable| if rng.bool() { tunable.step } else { -tunable.step })
            .collect();
        // A whole number is rounded at random, so that its fraction can move and be felt.
        let dither = rng.f64();
        let [up, down] = [1.0, -1.0].map(|sign| {
            let moved =
                tunables.iter().zip(&*values).zip(&steps).map(|((tunable, value), step)| {
                    let value = within(tunable, value + sign * step);
                    if tunable.is_whole { (value + dither).floor() } else { value }
                });
            moved.collect::<Vec<_>>()
        });
        let lead = pair(index, [&up, &down], rng.u64(..))? as f64 - 2.0;
        let gain = GAIN / (pairs as f64).sqrt() * (1.0 - index as f64 / pairs as f64);
        Ok((gain * lead, steps))
    };
    for (share, steps) in batch.into_par_iter().map(trial).collect::<Result<Vec<_>>>()? {
        for ((value, tunable), step) in values.iter_mut().zip(tunables).zip(steps) {
            *value = within(tunable, *value + share * step);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noisy_games_lead_to_a_known_best_and_stay_in_range() {
        let tunable = |is_whole| Tunable {
            name: "",
            default: 10.0,
            least: 8.0,
            most: 20.0,
            step: 1.0,
            is_whole,
        };
        let tunables = [false, true, false, false].map(tunable);
        let best = [12.5, 13.0, 10.0, 5.0];
        let elo = |values: &[f64]| {
            -8.0 * values.iter().zip(best).map(|(a, b)| (a - b).powi(2)).sum::<f64>()
        };
        let pair = |_, [up, down]: [&[f64]; 2], seed| {
            assert!(up[1].fract() == 0.0 && up[3] >= 8.0);
            let mut rng = fastrand::Rng::with_seed(seed);
            let chance = 1.0 / (1.0 + 10f64.powf((elo(down) - elo(up)) / 400.0));
            Ok((0..2).map(|_| 2 * usize::from(rng.f64() < chance)).sum())
        };
        let mut values = [10.0; 4];
        for start in (0..8000).step_by(BATCH as usize) {
            step(&tunables, &mut values, start..start + BATCH, 8000, 1, pair).unwrap();
        }
        for (found, expected) in values.into_iter().zip([12.5, 13.0, 10.0, 8.0]) {
            assert!((found - expected).abs() < 0.5, "{values:?}");
        }
    }
}

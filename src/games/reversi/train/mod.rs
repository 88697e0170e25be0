//! Makes the weights of each size from self-play.

mod backprop;
mod calibration;
mod descent;
mod game;
mod inputs;
mod learner;
mod regression;
mod self_play;

use descent::Descent;
use game::{Labels, Sample, Turn};
use learner::{Learner, Parameters};

use super::board::Kernel;
use super::eval::{DISC, Evaluated, Model, Weights};
use super::search::with_ranker;
use crate::games::{Family, Fit, Fitted, Trainer, TrainingError, WeightFile};
use crate::search::{Limits, Table};
use crate::simd::{Simd, with_isa};
use crate::types::{Line, Point};

const DEFAULT_DEPTH: u32 = 4;

/// Plays with `weights` to `depth`, and fits from them.
pub fn trainer<G: Evaluated>(weights: Weights<G>, depth: Option<u32>) -> impl Trainer {
    ReversiTrainer { weights, depth: depth.unwrap_or(DEFAULT_DEPTH) }
}

struct ReversiTrainer<G> {
    weights: Weights<G>,
    depth: u32,
}

impl<G: Evaluated> Trainer for ReversiTrainer<G> {
    fn family(&self) -> Family {
        G::FAMILY
    }

    fn share(&self) -> usize {
        1
    }

    fn weights(&self) -> WeightFile {
        self.weights.model().to_file::<G>()
    }

    fn limits(&self) -> Limits {
        Limits { depth: Some(self.depth), ..Limits::default() }
    }

    fn table_mebibytes(&self) -> usize {
        1
    }

    fn self_play(&self, seed: u64, table: &mut Table) -> Vec<u8> {
        let turns =
            with_ranker(&self.weights, table, |rank| self_play::play(rank, self.depth, seed));
        game::encode(&turns)
    }

    fn encode(&self, opening: &[Point], lines: &[Line]) -> Vec<u8> {
        let opening = opening.iter().map(|&point| Turn::unsearched(G::square(point)));
        game::encode(&Vec::from_iter(opening.chain(lines.iter().filter_map(Turn::searched::<G>))))
    }

    fn fit(&self, job: &Fit) -> Result<Fitted, TrainingError> {
        with_isa!(Simd::best(), kernel => fit::<G>(kernel, self.weights.model(), job))
    }
}

fn samples<G: Evaluated>(games: &[&[u8]], labels: Labels) -> Result<Vec<Sample<G>>, TrainingError> {
    let mut samples = Vec::new();
    games.iter().try_for_each(|game| game::add_samples(game, labels, &mut samples))?;
    Ok(samples)
}

fn fit<G: Evaluated>(
    kernel: impl Kernel,
    start: &Model,
    fit: &Fit,
) -> Result<Fitted, TrainingError> {
    let labels = if fit.fresh { Labels::Results } else { Labels::Blended };
    let mut training = samples::<G>(fit.training, labels)?;
    let held_out = samples::<G>(fit.held_out, labels)?;
    if training.is_empty() {
        return Err(TrainingError::Empty);
    }
    let mut rng = fastrand::Rng::with_seed(fit.seed);
    let mut descent = Descent::new((!fit.fresh).then_some(start), &training, fit.seed);
    let model = |parameters: &Parameters| Learner::rounded::<G>(parameters, start.error_model);
    let before = descent.parameters();
    let mut after = before.clone();
    for _ in 0..fit.epochs {
        rng.shuffle(&mut training);
        after = descent.epoch(kernel, &training);
        if !fit.fresh {
            let share = best_share(kernel, [&model(&before), &model(&after)], &held_out);
            for (after, before) in after.iter_mut().flatten().zip(before.iter().flatten()) {
                *after = before + (*after - before) * share;
            }
        }
        (fit.epoch_done)(&measured(kernel, &model(&after), &held_out));
    }
    let error_model = calibration::calibrate(&model(&after).into(), &held_out, start.error_model);
    Ok(measured(kernel, &Learner::rounded::<G>(&after, error_model), &held_out))
}

/// How far from the first model towards the second the held-out error is least. A fit on few games
/// forgets more than it learns, so only a part of its change is worth keeping, and none that no
/// held-out position shows.
fn best_share<G: Evaluated>(
    kernel: impl Kernel,
    models: [&Model; 2],
    held_out: &[Sample<G>],
) -> f32 {
    let (mut products, mut squares) = (0.0, 0.0);
    for &Sample { board, label } in held_out {
        let [before, after] =
            models.map(|it| f64::from(it.evaluate(kernel, board)) / f64::from(DISC));
        products += (after - before) * (f64::from(label) - before);
        squares += (after - before).powi(2);
    }
    if squares > 0.0 { (products / squares).clamp(0.0, 1.0) as f32 } else { 0.0 }
}

/// The model's file, and the error of its evaluation as the search runs it.
fn measured<G: Evaluated>(kernel: impl Kernel, model: &Model, held_out: &[Sample<G>]) -> Fitted {
    // Sums of squares and their counts, for each twenty empty squares.
    let mut sums = [(0.0, 0.0); 3];
    for &Sample { board, label } in held_out {
        let value = model.evaluate(kernel, board);
        let (sum, count) = &mut sums[(board.empties() as usize / 20).min(2)];
        *sum += f64::from(value as f32 / DISC as f32 - label).powi(2);
        *count += 1.0;
    }
    let all = sums.iter().fold((0.0, 0.0), |all, part| (all.0 + part.0, all.1 + part.1));
    let rms = |(sum, count): (f64, f64)| (sum / count).sqrt();
    let parts = sums.into_iter().zip(["1-19 empty squares", "20-39", "more"]);
    let parts = parts.filter(|(part, _)| part.1 > 0.0);
    let parts = Vec::from_iter(parts.map(|(part, name)| format!("{:.2} with {name}", rms(part))));
    let summary = format!("held-out error {:.3} discs RMS ({})", rms(all), parts.join(", "));
    Fitted::new(&model.to_file::<G>(), (!held_out.is_empty()).then_some((rms(all), summary)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::reversi::board::tests::random_game;
    use crate::games::reversi::board::{Board, Six};
    use crate::simd::Portable;

    #[test]
    fn the_share_of_a_change_that_is_kept_is_the_share_that_the_labels_bear_out() {
        let weights = Weights::<Six>::default();
        let after = weights.model();
        let zeros = Descent::new::<Six>(None, &[], 1).parameters();
        let before = Learner::rounded::<Six>(&zeros, after.error_model);
        for (scale, kept) in [(0.3, 0.3), (-1.0, 0.0), (2.0, 1.0)] {
            let sample = |empties| {
                let (grid, side) = random_game(6, empties, 1);
                let board = Board::<Six>::new(&grid, side);
                Sample {
                    board,
                    label: scale * after.evaluate(Portable, board) as f32 / DISC as f32,
                }
            };
            let share =
                best_share(Portable, [&before, after], &Vec::from_iter((5..25).map(sample)));
            assert!((share - kept).abs() < 0.001, "{share} for {scale}");
        }
    }
}

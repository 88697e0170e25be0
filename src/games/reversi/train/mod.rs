//! Makes the weights of each size from self-play.

mod backprop;
mod calibration;
mod descent;
mod game;
mod regression;
mod self_play;

use backprop::Backprop;
use descent::copies_for;
use game::{Labels, Sample, Turn};
use regression::Regression;

use super::board::Kernel;
use super::eval::{DISC, Evaluated, Model, Weights};
use crate::games::{Family, Fit, Fitted, Trainer, TrainingError, WeightFile};
use crate::search::{Limits, Table};
use crate::simd::{Simd, with_isa};
use crate::types::{Line, Point};

const DEFAULT_DEPTH: u32 = 5;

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
        game::encode(&self_play::play(&self.weights, self.depth, seed, table))
    }

    fn encode(&self, opening: &[Point], lines: &[Line]) -> Vec<u8> {
        let opening = opening.iter().map(|&point| Turn::unsearched(G::square(point)));
        game::encode(&Vec::from_iter(opening.chain(lines.iter().filter_map(Turn::searched::<G>))))
    }

    fn fit(&self, job: &Fit) -> Result<Fitted, TrainingError> {
        with_isa!(Simd::best(), kernel => fit::<G>(kernel, &self.weights, job))
    }
}

fn samples<G: Evaluated>(games: &[&[u8]], labels: Labels) -> Result<Vec<Sample<G>>, TrainingError> {
    let mut samples = Vec::new();
    games.iter().try_for_each(|game| game::add_samples(game, labels, &mut samples))?;
    Ok(samples)
}

/// Each epoch fits the patterns' sum, and then the network, to what the other leaves.
fn fit<G: Evaluated>(
    kernel: impl Kernel,
    start: &Weights<G>,
    fit: &Fit,
) -> Result<Fitted, TrainingError> {
    let labels = if fit.fresh { Labels::Results } else { Labels::Blended };
    let mut training = samples::<G>(fit.training, labels)?;
    let held_out = samples(fit.held_out, labels)?;
    if training.is_empty() {
        return Err(TrainingError::Empty);
    }
    let mut rng = fastrand::Rng::with_seed(fit.seed);
    rng.shuffle(&mut training);
    let &Model { ref linear, ref network, error_model, .. } = start.model();
    let mut regression = Regression::new(if fit.fresh { &[] } else { &linear.stored }, &training);
    let network = network.as_ref().filter(|_| !fit.fresh);
    let copies = || vec![Backprop::new(network, &training, &mut rng); copies_for(training.len())];
    let mut backprop = G::HAS_NETWORK.then(copies);
    let mut weights = start.clone();
    for epoch in 0..fit.epochs {
        let has_network = G::HAS_NETWORK && (epoch > 0 || !fit.fresh);
        let linear = regression.epoch(kernel, has_network.then(|| weights.model()), &training);
        rng.shuffle(&mut training);
        let network = backprop.as_mut().map(|it| Backprop::epoch(it, kernel, &linear, &training));
        weights = Model::new(linear, network, error_model).into();
        (fit.epoch_done)(&measured(kernel, weights.model(), &held_out));
    }

    let model = weights.model();
    let error_model = calibration::calibrate(&weights, &held_out, error_model);
    let calibrated = Model::new(model.linear.clone(), model.network.clone(), error_model);
    Ok(measured(kernel, &calibrated, &held_out))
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

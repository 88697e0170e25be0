//! Makes the 8x8 weights from self-play.

mod calibration;
mod fit;
mod game;
mod self_play;

use fit::Regression;
use game::{Labels, Sample};

use super::eval::Weights;
use super::eval::weights::{FAMILY, Model};
use crate::games::{Family, Fit, Fitted, Trainer, TrainingError};
use crate::search::{Limits, Simd, Table, with_isa};

const DEFAULT_DEPTH: u32 = 5;

/// Plays with `weights` to `depth`, and fits from them.
pub fn trainer(weights: Weights, depth: Option<u32>) -> impl Trainer {
    PatternTrainer { weights, depth: depth.unwrap_or(DEFAULT_DEPTH) }
}

struct PatternTrainer {
    weights: Weights,
    depth: u32,
}

fn samples(games: &[&[u8]], labels: Labels) -> Result<Vec<Sample>, TrainingError> {
    let mut samples = Vec::new();
    games.iter().try_for_each(|game| game::add_samples(game, labels, &mut samples))?;
    Ok(samples)
}

impl Trainer for PatternTrainer {
    fn family(&self) -> Family {
        FAMILY
    }

    fn share(&self) -> usize {
        1
    }

    fn weights(&self) -> Vec<u8> {
        self.weights.model().to_file().pack()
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

    fn fit(&self, fit: &Fit) -> Result<Fitted, TrainingError> {
        let labels = if fit.fresh { Labels::Results } else { Labels::Blended };
        let (mut training, held_out) =
            (samples(fit.training, labels)?, samples(fit.held_out, labels)?);
        if training.is_empty() {
            return Err(TrainingError::Empty);
        }
        let start = self.weights.model();
        let mut regression =
            Regression::new(if fit.fresh { &[] } else { &start.stored }, &training);
        let fitted = |regression: &Regression, model: &Model| {
            let error = |from, to| {
                regression.rms_error(&held_out, |empties| (from..=to).contains(&empties))
            };
            let summary = format!(
                "held-out error {:.3} discs RMS ({:.2} with 1-19 empty squares, {:.2} with 20-39, {:.2} with more)",
                error(0, 64),
                error(0, 19),
                error(20, 39),
                error(40, 64),
            );
            Fitted::new(&model.to_file(), (!held_out.is_empty()).then_some((error(0, 64), summary)))
        };

        let mut rng = fastrand::Rng::with_seed(fit.seed);
        for epoch in 0..fit.epochs {
            rng.shuffle(&mut training);
            let pace = |epoch: u32| 1.0 - epoch as f32 / fit.epochs as f32;
            let paces = (pace(epoch), pace(epoch + 1));
            with_isa!(Simd::best(), kernel => regression.epoch(kernel, &training, paces));
            (fit.epoch_done)(&fitted(
                &regression,
                &Model::new(regression.stored(), start.error_model),
            ));
        }

        let weights = Weights::from(Model::new(regression.stored(), start.error_model));
        let error_model = calibration::calibrate(&weights, &held_out, start.error_model);
        Ok(fitted(&regression, &Model::new(regression.stored(), error_model)))
    }
}

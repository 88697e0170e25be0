//! One thread's copy of all the weights, and the step that it takes for each sample.

use super::backprop::Backprop;
use super::game::Sample;
use super::inputs::Inputs;
use super::regression::Regression;
use crate::games::reversi::board::{Bits, Kernel};
use crate::games::reversi::eval::error_model::ErrorModel;
use crate::games::reversi::eval::fold::Fold;
use crate::games::reversi::eval::layout::MIN_EMPTIES;
use crate::games::reversi::eval::{Evaluated, Model};

/// Errors are clipped to this many discs.
const ERROR_CAP: f32 = 24.0;
/// The share of the network's correction that the patterns' sum counts on. It then does not chase
/// what the network already explains, but still serves where the search uses it alone.
const CORRECTION_SHARE: f32 = 0.9;
/// The samples between two steps of the network's dense rows.
const BATCH: usize = 1024;
/// The samples that are looked up together, so that their cache misses overlap.
const GROUP: usize = 64;

/// Values for [`Learner::parameters`].
pub type Parameters = Vec<Vec<f32>>;

pub struct Learner {
    fold: &'static Fold,
    regression: Regression,
    backprop: Option<Backprop>,
}

impl Learner {
    /// Goes on from `start`, or begins from nothing. `rates` has each row's share of the full rate.
    pub fn new<G: Evaluated>(start: Option<&Model>, rates: &[f32], seed: u64) -> Self {
        let network = start.and_then(|model| model.network.as_ref());
        Self {
            fold: Fold::of::<G>(),
            regression: Regression::new(start.map(|model| &model.linear), rates),
            backprop: G::HAS_NETWORK.then(|| Backprop::new(network, seed)),
        }
    }

    pub fn parameters(&mut self) -> Vec<&mut [f32]> {
        let network = self.backprop.iter_mut().flat_map(Backprop::parameters);
        [self.regression.parameters()].into_iter().chain(network).collect()
    }

    /// The model with these parameters, in the whole numbers that the search runs.
    pub fn rounded<G: Evaluated>(parameters: &Parameters, error_model: ErrorModel) -> Model {
        let network = parameters[1..]
            .first_chunk()
            .map(|it| Backprop::rounded(it.each_ref().map(Vec::as_slice)));
        Model::new(Regression::rounded(Fold::of::<G>(), &parameters[0]), network, error_model)
    }

    pub fn learn<G: Evaluated>(&mut self, kernel: impl Kernel, samples: &[Sample<G>]) {
        let mut group = Vec::with_capacity(GROUP);
        for batch in samples.chunks(BATCH) {
            kernel.enter(
                #[inline(always)]
                || {
                    for some in batch.chunks(GROUP) {
                        group.clear();
                        for sample in some {
                            group.push(Inputs::new(kernel, self.fold, sample));
                        }
                        for (index, inputs) in group.iter().enumerate() {
                            self.prefetch(group.get(index + 1).unwrap_or(inputs));
                            self.step(inputs);
                        }
                    }
                },
            );
            if let Some(backprop) = &mut self.backprop {
                backprop.end_batch(kernel);
            }
        }
        self.regression.exchange(self.fold);
    }

    #[inline(always)]
    fn prefetch<G: Evaluated>(&self, inputs: &Inputs<G>) {
        for &[row, twin] in inputs.patterns() {
            self.regression.prefetch(row);
            if let Some(backprop) = &self.backprop {
                backprop.prefetch(row);
                backprop.prefetch(twin);
            }
        }
    }

    #[inline(always)]
    fn step<G: Evaluated>(&mut self, inputs: &Inputs<G>) {
        let error = |value: f32| (value - inputs.label).clamp(-ERROR_CAP, ERROR_CAP);
        let Self { regression, backprop, .. } = self;
        let mut sum = regression.sum(inputs);
        let has_correction = G::HAS_NETWORK && inputs.empty.count() >= MIN_EMPTIES;
        if let Some(backprop) = backprop.as_mut().filter(|_| has_correction) {
            let activations = backprop.forward(inputs, sum);
            let error = error(sum + activations.correction);
            backprop.backward(inputs, &activations, error, |row| regression.rate(row));
            sum += CORRECTION_SHARE * activations.correction;
        }
        regression.learn(inputs, error(sum));
    }
}

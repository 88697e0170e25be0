//! Stochastic gradient descent on every thread.
//!
//! Each thread trains its own copy of the weights, and after every round the copies are averaged
//! (local SGD). Threads that wrote to one copy would spend their time passing its cache lines about.
//!
//! The rate never falls. An epoch's result is the mean of the weights after each of its rounds
//! (Polyak averaging), in which all of a common row's samples count alike. A falling rate would
//! leave such a row to its last few thousand.

use rayon::prelude::*;

use super::game::Sample;
use super::inputs::Inputs;
use super::learner::{Learner, Parameters};
use crate::games::reversi::board::Kernel;
use crate::games::reversi::eval::fold::Fold;
use crate::games::reversi::eval::{Evaluated, Model};
use crate::simd::Portable;

/// A row seen this often in an epoch learns at 0.7 of the rate, and commoner ones slower still.
const COMMON: f32 = 3000.0;
/// Beyond this many times the full rate, a step would overshoot.
const LARGEST_RATE: f32 = 2.0;
/// The samples that a thread takes between two averages, which cost as much as 20,000.
const ROUND: usize = 250_000;
/// A short epoch has shorter rounds, so that its mean has this many to go on.
const FEWEST_ROUNDS: usize = 32;
const SHORTEST_ROUND: usize = 4096;

pub struct Descent {
    copies: Vec<Learner>,
}

impl Descent {
    /// Goes on from `start`, or begins from nothing, with rates that suit `samples`.
    pub fn new<G: Evaluated>(start: Option<&Model>, samples: &[Sample<G>], seed: u64) -> Self {
        // A thread with few samples is not worth its copy.
        let count = rayon::current_num_threads().min(samples.len() / ROUND).max(1);
        // Averaging makes each step smaller.
        let full_rate = (count as f32).min(LARGEST_RATE);
        let rate = |uses: f32| full_rate / (1.0 + uses / COMMON).sqrt();
        let rates = Vec::from_iter(uses(samples).into_iter().map(rate));
        Self { copies: (0..count).map(|_| Learner::new::<G>(start, &rates, seed)).collect() }
    }

    pub fn parameters(&mut self) -> Parameters {
        self.copies[0].parameters().into_iter().map(|values| values.to_vec()).collect()
    }

    /// The mean of the parameters over one more pass.
    pub fn epoch<G: Evaluated>(
        &mut self,
        kernel: impl Kernel,
        samples: &[Sample<G>],
    ) -> Parameters {
        let mut mean = self.parameters();
        let copies = &mut self.copies;
        let round = (samples.len() / FEWEST_ROUNDS).clamp(SHORTEST_ROUND, ROUND * copies.len());
        for (rounds, some) in samples.chunks(round).enumerate() {
            let shares = some.par_chunks(some.len().div_ceil(copies.len()));
            copies.par_iter_mut().zip(shares).for_each(|(copy, share)| copy.learn(kernel, share));
            for (part, mean) in mean.iter_mut().enumerate() {
                let parts = copies.iter_mut().map(|copy| copy.parameters().swap_remove(part));
                average(parts, mean, 1.0 / (rounds + 1) as f32);
            }
        }
        mean
    }
}

/// Sets each of `copies` to their average, and moves `mean` this `share` of the way there.
fn average<'a>(copies: impl Iterator<Item = &'a mut [f32]>, mean: &mut [f32], share: f32) {
    const CHUNK: usize = 4096;
    let mut chunks = Vec::from_iter(copies.map(|copy| copy.chunks_mut(CHUNK)));
    let next = || chunks.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>();
    let chunks = Vec::from_iter(std::iter::from_fn(next));
    chunks.into_par_iter().zip(mean.par_chunks_mut(CHUNK)).for_each(|(copies, mean)| {
        let (mut average, each) = ([0.0; CHUNK], 1.0 / copies.len() as f32);
        for copy in &copies {
            average.iter_mut().zip(&**copy).for_each(|(average, value)| *average += value * each);
        }
        copies.into_iter().for_each(|copy| copy.copy_from_slice(&average[..copy.len()]));
        mean.iter_mut().zip(&average).for_each(|(mean, value)| *mean += (value - *mean) * share);
    });
}

/// About how often `samples` use each row, or its twin.
fn uses<G: Evaluated>(samples: &[Sample<G>]) -> Vec<f32> {
    let fold = Fold::of::<G>();
    let stride = samples.len() / 1_000_000 + 1;
    let mut uses = vec![0.0; fold.row_count()];
    for sample in samples.iter().step_by(stride) {
        let inputs = Inputs::new(Portable, fold, sample);
        let patterns = inputs.patterns().iter().map(|&[row, _]| row as usize);
        for row in patterns.chain([inputs.mobility_row]) {
            uses[row] += stride as f32;
            uses[fold.twins[row] as usize] += stride as f32;
        }
    }
    uses
}

//! Stochastic gradient descent, for both the patterns' sum and the network.
//!
//! Each thread trains its own copy of the weights, and after every round the copies are averaged
//! (local SGD). Threads that wrote to one copy would spend their time passing its cache lines about.
//!
//! The rate never falls. An epoch's result is the mean of the weights after each of its rounds
//! (Polyak averaging), in which all of a common row's samples count alike. A falling rate would
//! leave such a row to its last few thousand.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use rayon::prelude::*;

/// Errors are clipped to this many discs.
pub const ERROR_CAP: f32 = 24.0;
/// A row seen this often in an epoch learns at 0.7 of the rate, and commoner ones slower still.
const COMMON: f32 = 3000.0;
/// Beyond this many times the full rate, a step would overshoot.
const LARGEST_RATE: f32 = 2.0;
/// The samples that a thread takes between two averages, which cost as much as a few thousand.
const ROUND: usize = 125_000;
/// A short epoch has shorter rounds, so that its mean has this many to go on.
const FEWEST_ROUNDS: usize = 32;
const SHORTEST_ROUND: usize = 4096;

/// A thread for each core, but none with too few samples to be worth its copy.
pub fn copies_for(samples: usize) -> usize {
    rayon::current_num_threads().min(samples / ROUND).max(1)
}

/// Gives each copy its share of `samples` to `learn`, a round at a time. `merge` follows each round.
pub fn in_rounds<C: Send, S: Sync>(
    copies: &mut [C],
    samples: &[S],
    learn: impl Fn(&mut C, &[S]) + Sync,
    mut merge: impl FnMut(&mut [C]),
) {
    let round = (samples.len() / FEWEST_ROUNDS).clamp(SHORTEST_ROUND, ROUND * copies.len());
    for some in samples.chunks(round) {
        let shares = some.par_chunks(some.len().div_ceil(copies.len()));
        copies.par_iter_mut().zip(shares).for_each(|(copy, share)| learn(copy, share));
        merge(copies);
    }
}

/// Sets each of `copies` to their mean.
pub fn average<'a>(copies: impl Iterator<Item = &'a mut [f32]>) {
    const CHUNK: usize = 4096;
    let mut chunks = Vec::from_iter(copies.map(|copy| copy.chunks_mut(CHUNK)));
    let next = || chunks.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>();
    Vec::from_iter(std::iter::from_fn(next)).into_par_iter().for_each(|copies| {
        let (mut mean, share) = ([0.0; CHUNK], 1.0 / copies.len() as f32);
        for copy in &copies {
            mean.iter_mut().zip(&**copy).for_each(|(mean, value)| *mean += value * share);
        }
        copies.into_iter().for_each(|copy| copy.copy_from_slice(&mean[..copy.len()]));
    });
}

/// The mean of some weights over the rounds so far.
pub struct Mean<T> {
    pub rows: Vec<T>,
    rounds: f32,
}

impl<T: Pod> Mean<T> {
    /// Until the first round, it is `start`.
    pub fn new(start: &[T]) -> Self {
        Self { rows: start.to_vec(), rounds: 0.0 }
    }

    pub fn add(&mut self, rows: &[T]) {
        self.rounds += 1.0;
        let share = 1.0 / self.rounds;
        let means = cast_slice_mut::<T, f32>(&mut self.rows).iter_mut();
        means
            .zip(cast_slice::<T, f32>(rows))
            .for_each(|(mean, value)| *mean += (value - *mean) * share);
    }
}

/// Each row's share of the full rate, by how often `samples` use it. Averaging makes each step
/// smaller, so with several copies it is more than one.
pub fn rates<S, R: IntoIterator<Item = u32>>(
    row_count: usize,
    samples: &[S],
    rows_of: impl Fn(&S) -> R,
) -> Vec<f32> {
    let stride = samples.len() / 1_000_000 + 1;
    let mut uses = vec![0.0f32; row_count];
    let rows = samples.iter().step_by(stride).flat_map(rows_of);
    rows.for_each(|row| uses[row as usize] += stride as f32);
    let full = (copies_for(samples.len()) as f32).min(LARGEST_RATE);
    uses.into_iter().map(|uses| full / (1.0 + uses / COMMON).sqrt()).collect()
}

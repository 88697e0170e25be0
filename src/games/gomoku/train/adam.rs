//! The Adam optimiser, with decoupled weight decay.

use rayon::prelude::*;

use crate::games::gomoku::eval::layout::{BROAD_EMBEDDINGS, EMBEDDINGS, PARAMETERS, VIEW};
use crate::search::Isa;

/// What the running means of the gradient and of its square forget at each step.
const FORGETTING: [f32; 2] = [0.1, 0.002];
/// The floor keeps the steps of rare patterns small, and the decay draws them to similar ones.
const FLOOR: f32 = 0.02;
const DECAY: f32 = 0.01;
/// The embeddings of exact patterns come first. They have the least data, and learn more slowly.
const EXACT: usize = EMBEDDINGS.range().end - BROAD_EMBEDDINGS * VIEW;
const EXACT_RATE: f32 = 0.4;
/// The parameters that a thread takes at a time. `EXACT` is a multiple of it.
const CHUNK: usize = EXACT / 16;

pub struct Adam {
    mean: Vec<f32>,
    square: Vec<f32>,
    steps: i32,
}

impl Adam {
    pub fn new() -> Self {
        Self { mean: vec![0.0; PARAMETERS], square: vec![0.0; PARAMETERS], steps: 0 }
    }

    /// Moves the parameters down the sum of `gradients`.
    pub fn step(&mut self, isa: impl Isa, parameters: &mut [f32], gradients: &[&[f32]], rate: f32) {
        self.steps += 1;
        let [fast, slow] = FORGETTING;
        let unbiased = 1.0 / (1.0 - (1.0 - slow).powi(self.steps));
        // The first steps have too few gradients to judge their size by.
        let rate = rate * (self.steps as f32 / 50.0).min(1.0);
        let chunks = (
            parameters.par_chunks_mut(CHUNK),
            self.mean.par_chunks_mut(CHUNK),
            self.square.par_chunks_mut(CHUNK),
        );
        chunks.into_par_iter().enumerate().for_each(|(chunk, (parameters, means, squares))| {
            let rate = if chunk * CHUNK < EXACT { rate * EXACT_RATE } else { rate };
            isa.enter(
                #[inline(always)]
                move || {
                    // A tiny start keeps the means of unused parameters from being subnormal, and slow.
                    let mut total = [1e-12; CHUNK];
                    for gradient in gradients {
                        for (total, part) in total.iter_mut().zip(&gradient[chunk * CHUNK..]) {
                            *total += part;
                        }
                    }
                    let moments = means.iter_mut().zip(squares);
                    for ((parameter, gradient), (mean, square)) in
                        parameters.iter_mut().zip(&total).zip(moments)
                    {
                        *mean += fast * (gradient - *mean);
                        *square += slow * (gradient * gradient - *square);
                        *parameter -= rate
                            * (*mean / ((*square * unbiased).sqrt() + FLOOR) + DECAY * *parameter);
                    }
                },
            );
        });
    }
}

//! The Adam optimiser, with decoupled weight decay.

use rayon::prelude::*;

use crate::simd::Isa;

/// What the running means of the gradient and of its square forget at each step.
const FORGETTING: [f32; 2] = [0.1, 0.002];
/// The floor keeps the steps of rare patterns small, and the decay draws them to similar ones.
const FLOOR: f32 = 0.02;
const DECAY: f32 = 0.01;
/// The parameters that a thread takes at a time, all at one rate.
const CHUNK: usize = 1024;

pub struct Adam {
    mean: Vec<f32>,
    square: Vec<f32>,
    steps: i32,
}

impl Adam {
    pub fn new(parameters: usize) -> Self {
        Self { mean: vec![0.0; parameters], square: vec![0.0; parameters], steps: 0 }
    }

    /// Moves the parameters down the sum of `gradients`. Each 1,024 have the `rate` of their first.
    pub fn step(
        &mut self,
        isa: impl Isa,
        parameters: &mut [f32],
        gradients: &[&[f32]],
        rate: impl Fn(usize) -> f32 + Sync,
    ) {
        self.steps += 1;
        let [fast, slow] = FORGETTING;
        let unbiased = 1.0 / (1.0 - (1.0 - slow).powi(self.steps));
        // The first steps have too few gradients to judge their size by.
        let warm_up = (self.steps as f32 / 50.0).min(1.0);
        let chunks = (
            parameters.par_chunks_mut(CHUNK),
            self.mean.par_chunks_mut(CHUNK),
            self.square.par_chunks_mut(CHUNK),
        );
        chunks.into_par_iter().enumerate().for_each(|(chunk, (parameters, means, squares))| {
            let rate = rate(chunk * CHUNK) * warm_up;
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

//! Dense layers in floating point, each with its forward and backward step.
//!
//! A backward step takes the gradient of the loss along the outputs, adds the layer's own part to
//! `gradient`, and returns the gradient along the inputs.

use super::tensor::{Tensor, network};
use super::vector::{add_scaled, dot};

network! {
    /// `M` inputs to `N` outputs, with no bias of its own.
    pub struct Linear<const M: usize, const N: usize> {
        pub weights: Tensor<M, N>,
    }
}

impl<const M: usize, const N: usize> Linear<M, N> {
    /// Adds the outputs to `sums`.
    #[inline(always)]
    pub fn forward(&self, inputs: &[f32; M], mut sums: [f32; N]) -> [f32; N] {
        for (row, &input) in self.weights.iter().zip(inputs) {
            add_scaled(&mut sums, row, input);
        }
        sums
    }

    #[inline(always)]
    pub fn backward(
        &self,
        gradient: &mut Self,
        inputs: &[f32; M],
        to_outputs: &[f32; N],
    ) -> [f32; M] {
        let mut to_inputs = [0.0; M];
        for input in 0..M {
            add_scaled(&mut gradient.weights[input], to_outputs, inputs[input]);
            to_inputs[input] = dot(&self.weights[input], to_outputs);
        }
        to_inputs
    }
}

network! {
    /// `M` inputs to `N` outputs.
    pub struct Dense<const M: usize, const N: usize> {
        pub linear: Linear<M, N>,
        pub bias: Tensor<1, N>,
    }
}

impl<const M: usize, const N: usize> Dense<M, N> {
    #[inline(always)]
    pub fn forward(&self, inputs: &[f32; M]) -> [f32; N] {
        self.linear.forward(inputs, self.bias[0])
    }

    #[inline(always)]
    pub fn backward(
        &self,
        gradient: &mut Self,
        inputs: &[f32; M],
        to_outputs: &[f32; N],
    ) -> [f32; M] {
        add_scaled(&mut gradient.bias[0], to_outputs, 1.0);
        self.linear.backward(&mut gradient.linear, inputs, to_outputs)
    }
}

network! {
    /// `M` inputs to one output.
    pub struct Neuron<const M: usize> {
        pub weights: Tensor<1, M>,
        pub bias: Tensor<1, 1>,
    }
}

impl<const M: usize> Neuron<M> {
    #[inline(always)]
    pub fn forward(&self, inputs: &[f32; M]) -> f32 {
        dot(inputs, &self.weights[0]) + self.bias[0][0]
    }

    #[inline(always)]
    pub fn backward(&self, gradient: &mut Self, inputs: &[f32; M], to_output: f32) -> [f32; M] {
        add_scaled(&mut gradient.weights[0], inputs, to_output);
        gradient.bias[0][0] += to_output;
        self.weights[0].map(|weight| weight * to_output)
    }
}

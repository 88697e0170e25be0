//! The parts that every game's neural network is built from: layers and the optimiser.

mod adam;
mod dense;
mod quantised;
mod tensor;
pub mod vector;

pub use adam::Adam;
pub use dense::{Dense, Linear, Neuron};
pub use quantised::{LANES, Matrix, SUMS};
pub(crate) use tensor::network;
pub use tensor::{Parameters, Tensor};

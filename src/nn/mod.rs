//! The parts that every game's neural network is built from: layers and the optimiser.

mod adam;
mod dense;
mod layers;
mod tensor;
pub mod vector;

pub use adam::Adam;
pub use dense::{Dense, Linear, Neuron};
pub use layers::{ByteRow, LAYER_WIDTH, Layers, Matrix};
pub(crate) use tensor::network;
pub use tensor::{Parameters, Tensor};

//! The parts that every game's neural network is built from: layers and the optimiser.

mod adam;
mod layers;
pub mod vector;

pub use adam::Adam;
pub use layers::{ByteRow, LAYER_WIDTH, Layers, Matrix};

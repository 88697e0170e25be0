//! What the games share for making and storing their weights.

mod trainer;
mod weight_file;

pub use trainer::{Fit, Fitted, Trainer, TrainingError};
pub use weight_file::{Family, WeightFile, WeightsError};

//! Static evaluation: a sum of pattern weights, which on 8x8 a small network corrects.

pub mod error_model;
pub mod fold;
pub mod layout;
pub mod linear;
mod model;
pub mod network;
mod node;
pub mod patterns;
mod sizes;
mod value;
mod weights;

pub use model::Model;
pub use node::Node;
pub use sizes::{Evaluated, PHASES};
pub use value::{DISC, INFINITE, Value};
pub use weights::Weights;

//! Static evaluation: trained patterns on 8x8, and a formula on the other sizes.

pub mod error_model;
pub mod fold;
mod formula;
mod node;
pub mod patterns;
mod value;
pub mod weights;

pub use node::{Evaluated, Node};
pub use value::{DISC, INFINITE, Value};
pub use weights::Weights;

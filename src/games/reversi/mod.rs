//! Reversi on 4x4, 6x6, 8x8 and 10x10.

mod board;
mod book;
mod eval;
mod game_weights;
mod interface;
mod opening_names;
mod replay;
mod rules;
mod search;
mod train;

pub use game_weights::GameWeights;
pub use interface::PROFILE;

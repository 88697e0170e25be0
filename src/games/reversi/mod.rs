//! Reversi on 4x4, 6x6, 8x8 and 10x10.

mod board;
mod book;
mod eval;
mod models;
mod opening_names;
mod play;
mod rules;
mod search;
mod train;

pub use models::Models;
pub use play::PROFILE;

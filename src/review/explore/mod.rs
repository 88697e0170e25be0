//! Searching collections of games by player, event, year and position.
//!
//! An [`Explorer`] takes games one at a time, so a command can stream its files through it. A
//! [`Collection`] keeps the games, to be asked many times.

mod collection;
mod copies;
mod explorer;
mod query;
mod results;
mod target;
mod text;

pub use collection::{Collection, Contents, VariantCount};
pub use copies::Copies;
pub use explorer::Explorer;
pub use query::Query;
pub use results::{Exploration, FoundGame, FoundPlayer, NextMove, PositionResults, Results};
pub use text::game_list;

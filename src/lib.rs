//! An engine for Reversi, gomoku, renju and tic-tac-toe.
//!
//! [`Engine`] is the one face for every game: it holds a [`Position`], takes
//! [`Setting`]s and searches.
//!
//! ```
//! use flipfive::{Colour, Engine, Game, Go, Setting, Variant};
//!
//! let mut engine = Engine::new(Variant::usual(Game::Reversi));
//! engine.set(Setting::parse("depth", "4")?)?;
//! let choice = engine.choose(Colour::Black, &Go::now())?;
//! engine.position_mut().play(Colour::Black, choice.best_move())?;
//! assert_eq!(engine.position().side(), Colour::White);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The layers, from the top. Each uses only those below it.
#[doc(hidden)]
pub mod commands;

mod protocols;

mod records;

mod engine;

mod games;

mod learning;
mod search;

mod files;
mod types;

pub use engine::{Engine, EngineError, Go, IllegalMove, Position, Setting, SettingError};
pub use search::{Depth, Line, Report, Score, Stop};
pub use types::{Colour, Game, Move, Outcome, Point, Rule, UnknownGame, UnsupportedSize, Variant};

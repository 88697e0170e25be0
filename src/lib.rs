//! An engine for Reversi, gomoku, renju and tic-tac-toe.
//!
//! [`Engine`] is the one face for every game: it holds a [`Position`], takes
//! [`Setting`]s and searches.
//!
//! ```
//! use flipfive::{Colour, Engine, Go, Position, Setting};
//!
//! let mut engine = Engine::from("reversi f5d6".parse::<Position>()?);
//! engine.set(Setting::depth(4))?;
//! let choice = engine.choose(Colour::Black, &Go::now())?;
//! engine.position_mut().play(Colour::Black, choice.best_move())?;
//! assert_eq!(engine.position().side(), Colour::White);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The layers, from the top. Each uses only those below it.
#[doc(hidden)]
pub mod commands;

mod arena;
mod books;
mod review;
mod training;
#[cfg(feature = "play")]
mod tui;

mod protocols;

mod records;

mod engine;

mod games;

mod search;

mod files;
mod shard;
mod stats;
mod types;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use engine::{
    Clock, Engine, EngineError, Go, Mark, Position, Setting, SettingError, Step, TimeControl,
    Weights,
};
pub use games::{
    Attack, Game, IllegalMove, Proof, Rule, UnknownGame, UnsupportedSize, Variant, WeightsError,
};
pub use records::{Format, Node, ReadError, Record, UnknownFormat, WriteError};
pub use review::Review;
pub use search::{Level, Stop};
pub use types::{Colour, Depth, Line, Move, Outcome, ParseError, Point, Report, Score};

//! An engine for Reversi, gomoku, renju and tic-tac-toe.
//!
//! An [`Engine`] plays any of the games: it holds a [`Position`], takes [`Setting`]s and searches.
//! A [`Searcher`] searches positions that you keep yourself.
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

// WebAssembly has no processes or streams, so it leaves out the layers above `requests`,
// and with them the only users of some items.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// The layers, from the top. Each uses only those below it.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod commands;

#[cfg(not(target_family = "wasm"))]
mod arena;
#[cfg(not(target_family = "wasm"))]
mod training;
#[cfg(feature = "play")]
mod tui;

#[cfg(not(target_family = "wasm"))]
mod protocols;

pub mod requests;

mod book;
mod record_files;
mod review;

mod engine;

mod records;

mod position;

mod games;

mod nn;
mod search;

mod simd;

mod files;
#[cfg(target_family = "wasm")]
mod host;
mod shard;
mod sorting;
mod stats;
mod types;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use book::{
    Book, BookEditor, BookError, BookExport, BookFileError, BookFormat, Choice as BookMove,
    Entry as BookEntry, Growth,
};
pub use engine::{
    Advice, BookLookup, Clock, Engine, EngineError, Go, Searcher, Setting, SettingError,
    TimeControl, opening_turn,
};
pub use files::replace as replace_file;
pub use games::{
    Attack, Finding, Game, Goal, IllegalMove, Proof, ProofNode, ProofTree, Puzzle, Rule, Solution,
    Stipulation, UnknownGame, UnsupportedSize, Variant, Weights, WeightsError,
};
#[cfg(target_family = "wasm")]
pub use host::Host;
pub use position::{Action, IllegalStep, Opening, OpeningRule, Position, Turn, opening_name};
pub use records::{Format, Node, ReadError, Record, UnknownFormat, WriteError, Written};
pub use review::{
    Attempt, Collection, Contents, Decision, DecisionKind, Diagram, Exercise, Exploration,
    FoundGame, FoundPlayer, FourthMove, FourthMoves, LossGroup, Mark, NextMove, NotAnOpening,
    Overview, PlayerReport, PlayerTotals, PositionResults, PuzzleAnswer, PuzzleMove, PuzzleResult,
    Query, RepeatedMistake, Results, Review, ReviewProgress, SolvedEndgame, SolvedMove, Step,
    Suggestion, Summary, Uniqueness, VariantCount, WrongMove, worksheet,
};
pub use search::{Level, Stop};
pub use types::{Colour, Depth, Line, Move, Outcome, ParseError, Point, Report, Score};

//! The games, and the interface through which every layer above reaches them.
//!
//! [`Game::profile`] is the one place that picks a game. A game's folder has up to six
//! parts: `rules`, `board`, `eval`, `search` and `train`, and `play`, which joins them to the
//! interface. No game knows another.

mod even_opening;
mod game;
mod gomoku;
mod interface;
mod profile;
mod puzzle;
mod reversi;
mod tictactoe;
mod trainer;
mod variant;
mod verdicts;
mod weight_file;
mod weights;

pub use even_opening::most_even;
pub use game::{Game, UnknownGame};
pub use gomoku::Rule;
pub use interface::{BenchCase, ExactSolver, Rules, Search, ThreatSolver, Training};
pub use profile::{Look, Profile, Sizes, Solver};
pub use puzzle::{Finding, Goal, ProofNode, ProofTree, Puzzle, Solution, Stipulation};
pub use trainer::{Fit, Fitted, Trainer, TrainingError};
pub use variant::{UnsupportedSize, Variant};
pub use verdicts::{Attack, Foul, IllegalMove, Proof, ThreatLabel};
pub use weight_file::{Family, WeightFile, WeightsError};
pub use weights::Weights;

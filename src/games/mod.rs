//! The games, and the interface through which every layer above reaches them.
//!
//! [`Game::profile`] is the one place that picks a game. A game's folder has up to six
//! parts: `rules`, `board`, `eval`, `search` and `train`, and `play`, which joins them to the
//! interface. No game knows another.

mod even_opening;
mod game;
mod gomoku;
mod interface;
mod legality;
mod profile;
mod puzzle;
mod reversi;
mod tictactoe;
mod trainer;
mod variant;
mod weight_file;
mod weights;

pub use even_opening::most_even;
pub use game::{Game, UnknownGame};
pub use gomoku::Rule;
pub use interface::{BenchCase, ExactSolver, Replay, Rules, Search, ThreatSolver, Training};
pub use legality::{Foul, IllegalMove, ThreatLabel};
pub use profile::{BoardStyle, Profile, Sizes, Solver};
pub use puzzle::{
    Attack, Finding, Goal, Proof, ProofNode, ProofTree, Puzzle, Solution, Stipulation,
};
pub use trainer::{Fit, Fitted, Trainer, TrainingError};
pub use variant::{UnsupportedSize, Variant};
pub use weight_file::{Family, WeightFile, WeightsError};
pub use weights::Weights;

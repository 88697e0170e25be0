//! Judging games, solving problems and searching collections, with the results as text, pictures and serde types.

mod annotation;
mod attempt;
mod decisions;
mod diagram;
mod drawing;
mod endgame;
mod exercise;
mod explore;
mod fourth_moves;
mod game;
mod judge;
mod names;
mod overview;
mod phrases;
mod player_report;
mod player_text;
mod puzzle;
mod step;
mod summary;
pub mod svg;
mod text;
mod worksheet;

pub use attempt::Attempt;
pub use decisions::{Decision, DecisionKind};
pub use diagram::Diagram;
pub use endgame::{SolvedEndgame, SolvedMove};
pub use exercise::Exercise;
pub use explore::{
    Collection, Contents, Copies, Exploration, Explorer, FoundGame, FoundPlayer, NextMove,
    PositionResults, Query, Results, VariantCount, game_list,
};
pub use fourth_moves::{FourthMove, FourthMoves, NotAnOpening};
pub use game::{Review, ReviewProgress};
pub use judge::judge_moves;
pub use names::identity;
pub use overview::{Overview, Suggestion};
pub use player_report::{LossGroup, PlayerReport, RepeatedMistake, WrongMove};
pub use puzzle::{PuzzleAnswer, PuzzleMove, PuzzleResult, Uniqueness};
pub use step::{Mark, Step};
pub use summary::{PlayerTotals, Summary};
pub use worksheet::worksheet;

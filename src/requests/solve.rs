//! `solve`: the exact score of an endgame, or a forced win in five in a row.

use std::time::Duration;

use serde::Serialize;

use super::error::{RequestError, Result};
use super::fields::{Limits, request_with_limits};
use crate::engine::{EngineError, Go, Searcher};
use crate::games::{Attack, Game, Goal, Puzzle, Stipulation};
use crate::position::Position;
use crate::records::{Record, Tree};
use crate::review::{PuzzleAnswer, SolvedEndgame};
use crate::search::Stop;
use crate::types::Report;

/// For a puzzle that nothing else limits, since a search by threats need not end.
const PUZZLE_TIME: Duration = Duration::from_secs(10);

request_with_limits! {
    /// Asks for the exact score of an endgame, or in five in a row for a forced win.
    pub struct SolveRequest {
        game: Game,
        /// Scores every move. In a puzzle, finds every first move that wins.
        #[serde(default)]
        all: bool,
        /// In an endgame, reports each finished iteration.
        #[serde(default)]
        progress: bool,
        /// In an endgame, finds only whether it is a win, a draw or a loss.
        #[serde(default)]
        wld: bool,
        /// In an endgame, cuts the lines that are this sure not to matter, in percent.
        selectivity: Option<u8>,
        /// In a puzzle, the moves that the attacker may use. The default is `vct`.
        by: Option<Attack>,
        /// In a puzzle, finds the shortest win.
        #[serde(default)]
        shortest: bool,
        /// In a puzzle, finds whether the winning first move is the only one.
        #[serde(default)]
        unique: bool,
        /// In a puzzle, finds the moves after which the other side has no such win.
        #[serde(default)]
        defences: bool,
        /// In a puzzle, also gives the whole proof of a win. Only a stop limits that.
        #[serde(default)]
        proof: bool,
    }
}

/// The answer to an endgame or to a puzzle.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum SolveAnswer {
    Endgame(EndgameSolution),
    Puzzle(Box<PuzzleSolution>),
}

/// The answer to an endgame.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct EndgameSolution {
    #[cfg_attr(test, schemars(extend("const" = "endgame")))]
    r#type: &'static str,
    #[serde(flatten)]
    answer: SolvedEndgame,
}

/// The answer to a puzzle.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PuzzleSolution {
    #[cfg_attr(test, schemars(extend("const" = "puzzle")))]
    r#type: &'static str,
    #[serde(flatten)]
    answer: PuzzleAnswer,
    /// Every line of the win from the position, if that was asked for and was not stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<Tree>,
}

impl SolveRequest {
    pub fn answer(
        &self,
        searcher: &mut Searcher,
        stop: &Stop,
        progress: &(dyn Fn(&Report) + Sync),
    ) -> Result<SolveAnswer> {
        let position = self.game().replay()?.position;
        searcher.prepare(position.variant());
        let go = Go::now().until(stop.clone());
        if self.game.profile().solver.is_by_threats() {
            return Ok(SolveAnswer::Puzzle(Box::new(self.puzzle(searcher, &position, &go)?)));
        }
        let go = if self.progress { go.reporting(progress) } else { go };
        Ok(SolveAnswer::Endgame(self.endgame(searcher, position, &go)?))
    }

    /// Whether it is a puzzle that only a stop is sure to end.
    pub fn is_endless(&self) -> bool {
        self.game.profile().solver.is_by_threats() && self.puzzle_limits().is_endless()
    }

    /// In a puzzle the depth limits the win, and not the work.
    fn puzzle_limits(&self) -> Limits {
        Limits { depth: None, ..self.limits() }
    }

    fn endgame(
        &self,
        searcher: &mut Searcher,
        position: Position,
        go: &Go,
    ) -> Result<EndgameSolution> {
        let of_puzzles = [
            ("by", self.by.is_some()),
            ("shortest", self.shortest),
            ("unique", self.unique),
            ("defences", self.defences),
            ("proof", self.proof),
        ];
        refuse_given(&of_puzzles, &format!("it is for five in a row, not {}", self.game))?;
        let certainty = self.selectivity.unwrap_or(100);
        if !(1..=100).contains(&certainty) {
            return Err(RequestError::field("selectivity", "it must be from 1 to 100"));
        }
        searcher.set_all(self.limits().options(Duration::ZERO)?)?;
        let goal = Goal { is_wld: self.wld, certainty };
        let answer = SolvedEndgame::of(searcher, &position.into(), goal, self.all, go)?;
        Ok(EndgameSolution { r#type: "endgame", answer })
    }

    fn puzzle(
        &self,
        searcher: &mut Searcher,
        position: &Position,
        go: &Go,
    ) -> Result<PuzzleSolution> {
        let of_endgames = [("wld", self.wld), ("selectivity", self.selectivity.is_some())];
        refuse_given(&of_endgames, &format!("it is for endgames, not {}", self.game))?;
        refuse_given(&[("moves", position.outcome().is_some())], "the game is over")?;
        if self.defences {
            let of_wins = [
                ("all", self.all),
                ("shortest", self.shortest),
                ("unique", self.unique),
                ("proof", self.proof),
            ];
            refuse_given(&of_wins, "it cannot go with defences")?;
        }
        let stipulation = match (self.all, self.defences) {
            (true, _) => Stipulation::EveryWin,
            (_, true) => Stipulation::Defences,
            _ if self.unique => Stipulation::UniqueWin,
            _ => Stipulation::Win,
        };
        let attack = self.by.unwrap_or(Attack::Vct);
        let puzzle = Puzzle { attack, stipulation, shortest: self.shortest };
        searcher.set_all(self.limits().options(Duration::ZERO)?)?;
        let go = &go.clone().win_within(searcher.options().depth());
        searcher.set_all(self.puzzle_limits().options(PUZZLE_TIME)?)?;
        let answer = PuzzleAnswer::of(searcher, position, puzzle, go)?;
        let mut proof = None;
        if self.proof && answer.best.is_some() {
            proof = match searcher.proof_tree(position, attack, answer.findings(), go) {
                Err(EngineError::Interrupted) => None,
                tree => Some(Tree::from(&Record::of_proof(position, &tree?))),
            };
        }
        Ok(PuzzleSolution { r#type: "puzzle", answer, proof })
    }
}

/// The error for the first of these fields that is given.
fn refuse_given(fields: &[(&str, bool)], cause: &str) -> Result<()> {
    let given = fields.iter().find(|&&(_, is_given)| is_given);
    given.map_or(Ok(()), |(field, _)| Err(RequestError::field(field, cause)))
}

//! `fourth_moves`: the table from which an opening of renju is prepared.

use serde::Serialize;

use super::error::{RequestError, Result};
use super::fields::{DEFAULT_TIME, request_with_limits};
use crate::engine::Searcher;
use crate::games::Game;
use crate::position::{Position, opening_moves};
use crate::review::{FourthMove, FourthMoves};
use crate::search::Stop;

const MOST_LINES: usize = 20;

request_with_limits! {
    /// Asks for the best fifth moves after each fourth. The position has three stones, or for one
    /// row four. The limits are for each row.
    pub struct FourthMovesRequest {
        game: Game,
        /// The opening's number or name, such as `D3` or `Sosei`, in place of its stones.
        opening: Option<String>,
        /// How many fifth moves to give in each row, up to 20. The default is 10.
        lines: Option<usize>,
        /// Takes the fourth moves in the central square with this side. The default is 7.
        within: Option<usize>,
        /// Reports each row once it is searched.
        #[serde(default)]
        progress: bool,
    }
}

/// The fourth moves of an opening.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct FourthMovesAnswer {
    /// It is false after a stop, which leaves out the rows that were not finished.
    complete: bool,
    /// From the best for White.
    rows: Vec<FourthMove>,
    /// The table as `flipfive fourth-moves` prints it.
    text: String,
}

/// How far the table has come, and its latest row.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct FourthMovesProgress<'a> {
    done: usize,
    total: usize,
    row: &'a FourthMove,
}

impl FourthMovesRequest {
    pub fn answer(
        &self,
        searcher: &mut Searcher,
        stop: &Stop,
        progress: &dyn Fn(FourthMovesProgress),
    ) -> Result<FourthMovesAnswer> {
        let table = FourthMoves::new(self.position()?, self.within.unwrap_or(7));
        let mut table = table.map_err(|cause| RequestError::field("moves", cause))?;
        let lines = self.lines.unwrap_or(10);
        let total = table.points().len();
        if !(1..=MOST_LINES).contains(&lines) {
            return Err(RequestError::field("lines", format!("it must be from 1 to {MOST_LINES}")));
        } else if total == 0 {
            return Err(RequestError::field("within", "that square has no empty point"));
        }
        searcher.set_all(self.limits().options(DEFAULT_TIME)?)?;
        let mut done = 0;
        table.search(searcher, lines, stop, |row| {
            done += 1;
            if self.progress {
                progress(FourthMovesProgress { done, total, row });
            }
        })?;
        let rows = table.rows().to_vec();
        Ok(FourthMovesAnswer { complete: done == total, rows, text: table.to_string() })
    }

    fn position(&self) -> Result<Position> {
        let position = self.game().replay()?.position;
        let Some(name) = &self.opening else { return Ok(position) };
        let variant = position.variant();
        if position != Position::new(variant) {
            return Err(RequestError::field("opening", "it needs an empty board"));
        }
        let named = opening_moves(variant, name).and_then(|moves| position.after(moves).ok());
        named.ok_or_else(|| RequestError::field("opening", format!("{variant} has no such one")))
    }
}

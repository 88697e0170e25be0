//! `review` and `attempt`: judging the moves of a game, and one move in a problem.

use serde::Serialize;

use super::error::{RequestError, Result};
use super::fields::{DEFAULT_TIME, request_with_limits};
use crate::engine::{EngineError, Go, Searcher};
use crate::games::{Attack, Game, Variant};
use crate::records::{Record, Tree};
use crate::review::{Attempt, Review, ReviewProgress};
use crate::search::Stop;
use crate::types::Point;

request_with_limits! {
    /// Asks where a game was lost. The limits are for each search, and a move takes one or a few.
    pub struct ReviewRequest {
        game: Option<Game>,
        /// The game whose main line is judged, in place of the fields of a position.
        record: Option<Box<Tree>>,
        /// Marks none of this many first stones. By default those are the ones that were prescribed.
        opening: Option<usize>,
        /// Also gives the record with comments, marks and better lines.
        #[serde(default)]
        annotate: bool,
        /// Reports each move once it is judged, from the last to the first.
        #[serde(default)]
        progress: bool,
    }
}

/// A game with its moves judged.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ReviewAnswer {
    #[serde(flatten)]
    review: Review,
    /// The annotated record, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<Tree>,
}

impl ReviewRequest {
    pub fn variant(&self) -> Option<Variant> {
        self.record.as_ref().map_or(self.game().variant().ok(), |tree| tree.variant().ok())
    }

    pub fn answer(
        &self,
        searcher: &mut Searcher,
        stop: &Stop,
        progress: &dyn Fn(ReviewProgress),
    ) -> Result<ReviewAnswer> {
        let record = match self.record.as_deref() {
            Some(_) if !self.game().is_empty() => {
                return Err(RequestError::field("record", "it cannot go with a position's fields"));
            }
            Some(tree) => Record::try_from(tree).map_err(|it| RequestError::tree("record", it))?,
            None => self.game().replay()?.into_record(),
        };
        searcher.set_all(self.limits().options(DEFAULT_TIME)?)?;
        let report = |step: ReviewProgress| {
            if self.progress {
                progress(step);
            }
        };
        let review = Review::until_stopped(searcher, record, self.opening, stop.clone(), report)?;
        let record = self.annotate.then(|| Tree::from(&review.annotated()));
        Ok(ReviewAnswer { review, record })
    }
}

request_with_limits! {
    /// Asks whether a move solves the problem in a position, and for the engine's reply.
    pub struct AttemptRequest {
        game: Game,
        /// The move to judge.
        r#move: Point,
        /// In five in a row, the move must win by this means.
        by: Option<Attack>,
    }
}

impl AttemptRequest {
    pub fn answer(&self, searcher: &mut Searcher, stop: &Stop) -> Result<Attempt> {
        let game = self.game().replay()?;
        let position = &game.position;
        game.check_opening_allows("move", self.r#move)?;
        if self.by.is_some() && !self.game.profile().solver.is_by_threats() {
            let cause = format_args!("it is for five in a row, not {}", self.game);
            return Err(RequestError::field("by", cause));
        }
        searcher.set_all(self.limits().options(DEFAULT_TIME)?)?;
        searcher.prepare(position.variant());
        let go = Go::now().until(stop.clone()).during(game.unfinished_opening());
        Attempt::of(searcher, position, self.r#move, self.by, &go).map_err(|error| match error {
            EngineError::Illegal(cause) => {
                RequestError::field("move", format_args!("{}: {cause}", self.r#move))
            }
            error => error.into(),
        })
    }
}

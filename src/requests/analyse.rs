//! `analyse` and `play`: the best moves of a position, and the engine's own choice.

use std::num::NonZeroUsize;

use serde::Serialize;

use super::error::{RequestError, Result};
use super::fields::{DEFAULT_TIME, Limits, request_with_limits, setting};
use crate::engine::{Go, Options, Searcher, Setting, opening_turn};
use crate::games::Game;
use crate::position::Action;
use crate::search::{Stop, Stopwatch};
use crate::types::{Line, Move, Point, Report};

request_with_limits! {
    /// Asks for the best moves of a position, at full strength.
    pub struct AnalyseRequest {
        game: Game,
        /// How many moves to score. The default is 1.
        lines: Option<NonZeroUsize>,
        /// Considers these moves alone.
        among: Option<Vec<Point>>,
        /// Lists only one of the moves that are mirror images.
        #[serde(default)]
        distinct: bool,
        /// Reports each finished iteration.
        #[serde(default)]
        progress: bool,
    }
}

impl AnalyseRequest {
    pub fn answer(
        &self,
        searcher: &mut Searcher,
        stop: &Stop,
        progress: &(dyn Fn(&Report) + Sync),
    ) -> Result<Report> {
        let game = self.game().replay()?;
        let position = &game.position;
        searcher.set_all(self.limits().options(DEFAULT_TIME)?)?;
        searcher.prepare(position.variant());
        let mut go =
            Go::now().until(stop.clone()).distinct(self.distinct).during(game.unfinished_opening());
        if let Some(among) = &self.among {
            for (index, &point) in among.iter().enumerate() {
                let played = position.without_history().play(position.side(), point.into());
                let field = format_args!("among[{index}]");
                played.map_err(|cause| {
                    RequestError::field(field, format_args!("{point}: {cause}"))
                })?;
                game.check_opening_allows(field, point)?;
            }
            if among.is_empty() {
                return Err(RequestError::field("among", "it needs at least one move"));
            }
            go = go.among(among);
        }
        if self.progress {
            go = go.reporting(progress);
        }
        Ok(searcher.analyse(position, self.lines.map_or(1, NonZeroUsize::get), &go)?)
    }
}

request_with_limits! {
    /// Asks for the engine's move, or for its turn under an opening rule.
    pub struct PlayRequest {
        game: Game,
        /// The strength, from 1 to 10, which is the default.
        level: Option<u64>,
        /// Whether to play from the opening book, as it does unless books are turned off.
        book: Option<bool>,
    }
}

/// What the engine would do. Take its steps first, and then its move.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PlayAnswer {
    /// There is none if the steps are the whole turn.
    r#move: Option<Move>,
    /// What it does under an opening rule that is in progress.
    steps: Vec<Action>,
    /// The move's score, and what should follow it.
    line: Option<Line>,
    /// The positions that were searched for the move. An opening rule's turn does not count them.
    nodes: u64,
    seconds: f64,
}

impl PlayRequest {
    pub fn answer(&self, searcher: &mut Searcher, stop: &Stop) -> Result<PlayAnswer> {
        let game = self.game().replay()?;
        if game.position.outcome().is_some() {
            return Err(RequestError::field("moves", "the game is over"));
        }
        // Games vary unless they are seeded.
        let seed = Some(self.seed.unwrap_or_else(|| fastrand::u64(..)));
        let level = self.level.map(|level| setting("level", level)).transpose()?;
        searcher.set_all(
            Options::from_iter(level).or(Limits { seed, ..self.limits() }.options(DEFAULT_TIME)?),
        )?;
        searcher.prepare(game.position.variant());

        let stopwatch = Stopwatch::start();
        let go = Go::timed_by(stopwatch.clone()).until(stop.clone());
        let (r#move, steps, report) = match game.unfinished_opening() {
            Some(opening) => {
                let turn = opening_turn(searcher, opening, &go)?;
                (turn.reply.map(Move::from), turn.actions, Report::default())
            }
            None => {
                let usual = searcher.options().book();
                searcher.set(Setting::book(self.book.unwrap_or(usual)))?;
                let report = searcher.choose(&game.position, &go);
                searcher.set(Setting::book(usual))?;
                let report = report?;
                (Some(report.best_move()), Vec::new(), report)
            }
        };
        Ok(PlayAnswer {
            r#move,
            steps,
            line: report.lines.into_iter().next(),
            nodes: report.nodes,
            seconds: stopwatch.elapsed().as_secs_f64(),
        })
    }
}

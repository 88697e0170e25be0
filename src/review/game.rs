//! A record with its moves judged, and what follows from them.

use serde::Serialize;

use super::decisions::{Decision, judge_decisions};
use super::judge::{judge_moves, solving_if_small};
use super::step::Step;
use crate::engine::{Engine, EngineError, Go, Searcher, whole_lines};
use crate::games::Game;
use crate::position::{OpeningLimits, Position, opening_name};
use crate::records::Record;
use crate::search::Stop;
use crate::types::{Colour, Line, Move, Outcome, Score};

type Result<T> = std::result::Result<T, EngineError>;

/// How many moves are suggested where a record stops short of the end.
const SUGGESTIONS: usize = 3;
/// A side whose expected result is less than this is lost.
const LOST_BELOW: f64 = 0.25;

/// A game with each of its moves judged.
///
/// It serialises as its [`Overview`](super::Overview), with its steps as `moves`.
///
/// ```
/// use flipfive::{Engine, Mark, Position, Review};
///
/// let game: Position = "tictactoe b2 b1 a1 c3 a3".parse()?;
/// let review = Review::of(&mut Engine::new(game.variant()), game)?;
/// let first_mistake = review.steps().iter().find(|step| step.mark == Some(Mark::Blunder));
/// assert_eq!(first_mistake.map(|step| step.played), Some("b1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    pub(super) record: Record,
    pub(super) steps: Vec<Step>,
    pub(super) decisions: Vec<Decision>,
    /// The best moves at the end, unless the game is over.
    pub(super) suggestions: Vec<Line>,
    is_complete: bool,
}

/// How far a review has come.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ReviewProgress<'a> {
    /// How many stones have been judged.
    pub done: usize,
    /// How many the game has.
    pub total: usize,
    /// The one that was just judged. What is proved of the move before it may still correct it.
    #[serde(rename = "move")]
    pub step: &'a Step,
}

impl Review {
    /// Judges the moves that led to a position, searching each within the engine's options.
    pub fn of(engine: &mut Engine, game: Position) -> Result<Self> {
        Self::of_record(engine.searcher_mut(), game.into(), None, Stop::default(), |_, _| ())
    }

    /// The stones in playing order. Passes are not judged.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The swaps, offers and choices of an opening rule, as far as the record has them.
    pub fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    /// Whether it ran to its end. One that was stopped has only the game's last moves.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The index in [`Self::steps`] of the move that lost the game for good: the loser was not
    /// lost before it, and never recovered. A review that was stopped names none.
    ///
    /// ```
    /// use flipfive::{Engine, Position, Review};
    ///
    /// let game: Position = "tictactoe b2 b1 a1 c3 a3".parse()?;
    /// assert_eq!(Review::of(&mut Engine::new(game.variant()), game)?.losing_move(), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn losing_move(&self) -> Option<usize> {
        let is_lost = |score: Score| score.win_rate() < LOST_BELOW;
        let last = self.steps.last().filter(|_| self.is_complete)?;
        let loser = if is_lost(last.score) { last.colour } else { !last.colour };
        if !is_lost(last.score) && !is_lost(-last.score) {
            return None;
        }
        let own =
            Vec::from_iter(self.steps.iter().enumerate().filter(|(_, it)| it.colour == loser));
        let alive = own.iter().rposition(|(_, step)| !is_lost(step.best_score))?;
        let chosen = |(_, step): &&(usize, &Step)| !step.is_opening && step.loss > 0.0;
        if is_lost(own[alive].1.score) {
            return Some(&own[alive]).filter(chosen).map(|&(index, _)| index);
        }
        // No one move crossed the line, so the worst since the loser was last level is named.
        let level = own[..=alive].iter().rposition(|(_, step)| step.best_score.win_rate() >= 0.5);
        let slide = own[level.unwrap_or(0)..=alive].iter().filter(chosen);
        slide.max_by(|a, b| a.1.loss.total_cmp(&b.1.loss)).map(|&(index, _)| index)
    }

    /// Judges the main line of a record. The searcher's options limit each search.
    ///
    /// The first `opening` stones are scored but never marked; with `None`, the record says how
    /// many those are. `progress` gets how many moves have been judged, and how many there are.
    /// Raising `stop` ends the review with [`EngineError::Interrupted`].
    ///
    /// ```
    /// use flipfive::{Record, Review, Searcher, Stop};
    ///
    /// let record: Record = "(;GM[4]SZ[3]PW[Bo];B[bb];W[ba])".parse()?;
    /// let progress = |done, total| eprintln!("{done} of {total}");
    /// let mut searcher = Searcher::default();
    /// let review = Review::of_record(&mut searcher, record, None, Stop::default(), progress)?;
    /// let json = serde_json::to_value(&review)?;
    /// assert!(json["white"] == "Bo" && json["moves"][1]["mark"] == "blunder");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_record(
        searcher: &mut Searcher,
        record: Record,
        opening: Option<usize>,
        stop: Stop,
        progress: impl Fn(usize, usize),
    ) -> Result<Self> {
        let report = |it: ReviewProgress| progress(it.done, it.total);
        let review = Self::until_stopped(searcher, record, opening, stop, report)?;
        Some(review).filter(Self::is_complete).ok_or(EngineError::Interrupted)
    }

    /// As [`Self::of_record`], but a stop gives the moves that have been judged by then, and
    /// `progress` gets each of them. A review works from the last move back.
    ///
    /// ```
    /// use flipfive::{Record, Review, Searcher, Stop};
    ///
    /// let record: Record = "(;GM[4]SZ[3];B[bb];W[ba];B[aa])".parse()?;
    /// let stop = Stop::default();
    /// let mut searcher = Searcher::default();
    /// let review = Review::until_stopped(&mut searcher, record, None, stop.clone(), |progress| {
    ///     if progress.done == 2 {
    ///         stop.raise();
    ///     }
    /// })?;
    /// assert!(!review.is_complete());
    /// assert_eq!(Vec::from_iter(review.steps().iter().map(|step| step.number)), [2, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn until_stopped(
        searcher: &mut Searcher,
        record: Record,
        opening: Option<usize>,
        stop: Stop,
        mut progress: impl FnMut(ReviewProgress),
    ) -> Result<Self> {
        let end = record.position();
        searcher.prepare(end.variant());
        let go = Go::now().until(stop);
        let opening = record.opening_limits(opening);
        let mut suggestions = Vec::new();
        if end.outcome().is_none() {
            let mut allowed = end.legal_points(end.side());
            allowed.retain(|&point| opening.zones.allows(end, point));
            let go = solving_if_small(end, &go).distinct(true).among(&allowed);
            suggestions = whole_lines(searcher, end, SUGGESTIONS, &go)?;
            suggestions.iter_mut().for_each(|line| opening.zones.cut(end, line));
        }
        let has_suggestions = !go.stop.is_raised();
        if !has_suggestions {
            suggestions.clear();
        }

        let stones = record.moves().enumerate().filter(|(_, (.., mv))| *mv != Move::Pass);
        let stone_plies = Vec::from_iter(stones.map(|(ply, _)| ply));
        let total = stone_plies.len();
        let mut steps = Vec::new();
        let mut plies = record.moves().count();
        // Stones that are set up in mid-game start a new stretch.
        for stretch in Vec::from_iter(record.stretches()).iter().rev() {
            plies -= stretch.moves().len();
            let earlier = stone_plies.partition_point(|&ply| ply < plies);
            let in_record =
                |step: Step| Step { number: earlier + step.number, ply: plies + step.ply, ..step };
            let report = |step: &Step| {
                let step = &in_record(step.clone());
                progress(ReviewProgress { done: total + 1 - step.number, total, step });
            };
            let opening =
                OpeningLimits { plies: opening.plies.saturating_sub(plies), ..opening.clone() };
            let judged = judge_moves(searcher, stretch, &opening, &go, report)?;
            steps.splice(..0, judged.into_iter().map(in_record));
        }
        let mut decisions = Vec::new();
        let mut is_complete = has_suggestions && steps.len() == total;
        if is_complete {
            decisions = judge_decisions(searcher, &record, &go)?;
            is_complete = decisions.is_empty() || !go.stop.is_raised();
            decisions.retain(|_| is_complete);
        }
        Ok(Self { record, steps, decisions, suggestions, is_complete })
    }

    /// The judged decisions of the player who ended with this colour.
    pub(super) fn decisions_of(&self, colour: Colour) -> impl Iterator<Item = &Decision> {
        self.decisions.iter().filter(move |it| it.colour == colour && it.win_rate.is_some())
    }

    /// The position in which a step was played, with its side to move.
    pub(super) fn position_before(&self, step: &Step) -> Position {
        let mut position = self.record.position_before(step.ply + 1);
        if position.side() != step.colour {
            // The record left out this pass.
            let _ = position.play(position.side(), Move::Pass);
        }
        position
    }

    /// The moves of the game itself, from this step to the end or to the next set-up.
    pub(super) fn game_from(&self, step: &Step) -> Vec<Move> {
        let mut ply = step.ply;
        for stretch in self.record.stretches() {
            match stretch.moves().get(ply..) {
                Some(rest @ [_, ..]) => return rest.iter().map(|&(_, mv)| mv).collect(),
                _ => ply -= stretch.moves().len(),
            }
        }
        Vec::new()
    }

    pub(super) fn game(&self) -> Game {
        self.record.position().variant().game()
    }

    pub(super) fn player(&self, colour: Colour) -> &str {
        self.record.player(colour).unwrap_or(["Black", "White"][colour.index()])
    }

    pub(super) fn opening_name(&self) -> Option<&'static str> {
        opening_name(&self.record.stretches().next()?)
    }

    /// `assumed renju 15x15, W+`
    pub(super) fn caption(&self) -> String {
        let variant = self.record.position().variant().to_string();
        let result =
            self.record.result().map_or("unfinished".to_owned(), |result| match result.outcome {
                Outcome::Draw => "drawn".to_owned(),
                Outcome::Win { .. } => result.to_string(),
            });
        format!("{}, {result}", self.record.assumption().unwrap_or(variant))
    }
}

//! A record with its moves judged, and what follows from them.

use std::cell::Cell;

use super::judge::{judge_moves, solving_if_small};
use super::step::Step;
use crate::engine::{Engine, EngineError, Go, Searcher, whole_lines};
use crate::games::Game;
use crate::position::{Position, opening_name};
use crate::records::Record;
use crate::search::Stop;
use crate::types::{Colour, Line, Move, Outcome, Score};

type Result<T> = std::result::Result<T, EngineError>;

/// How many moves are suggested where a record stops short of the end.
const SUGGESTIONS: usize = 3;
/// A side with less than this chance of winning is lost.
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
    /// The best moves at the end, unless the game is over.
    pub(super) suggestions: Vec<Line>,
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

    /// The index in [`Self::steps`] of the move that lost the game for good: the loser was not
    /// lost before it, and never recovered.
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
        let last = self.steps.last()?;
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
    /// many those are. `progress` gets how many moves have been begun, and how many there are.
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
        let end = record.position();
        searcher.prepare(end.variant());
        let go = Go::now().until(stop);
        let mut suggestions = Vec::new();
        if end.outcome().is_none() {
            let go = solving_if_small(end, &go).distinct(true);
            suggestions = whole_lines(searcher, end, SUGGESTIONS, &go)?;
        }
        if go.stop.is_raised() {
            return Err(EngineError::Interrupted);
        }

        let mut stones = record.moves().enumerate().filter(|(_, (.., mv))| *mv != Move::Pass);
        let first_chosen = stones.nth(opening.unwrap_or_else(|| record.opening_stones()));
        let opening_plies = first_chosen.map_or(usize::MAX, |(ply, _)| ply);
        drop(stones);
        let total = record.moves().count();
        let done = Cell::new(0);
        let advance = || {
            done.set(done.get() + 1);
            progress(done.get(), total);
        };
        let mut steps = Vec::new();
        let mut plies = 0;
        // Stones that are set up in mid-game start a new stretch.
        for stretch in record.stretches() {
            let opening = opening_plies.saturating_sub(plies);
            for step in judge_moves(searcher, &stretch, opening, &go, advance)? {
                steps.push(Step { number: steps.len() + 1, ply: plies + step.ply, ..step });
            }
            plies += stretch.moves().len();
        }
        Ok(Self { record, steps, suggestions })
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

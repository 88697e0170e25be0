//! A record with its moves judged, and what follows from them.

use std::time::Duration;

use super::{Step, judge_moves};
use crate::engine::{Engine, EngineError, Go, Searcher, whole_lines};
use crate::games::Game;
use crate::position::{Position, opening_name};
use crate::records::Record;
use crate::types::{Colour, Line, Outcome, Score};

type Result<T> = std::result::Result<T, EngineError>;

/// How many moves are suggested where a record stops short of the end.
const SUGGESTIONS: usize = 3;
/// A side with less than this chance of winning is lost.
const LOST_BELOW: f64 = 0.25;

/// A game with each of its moves judged.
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
        Self::new(engine.searcher_mut(), game.into(), None, || ())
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
        // It slid away between searches, so the worst move since it was last level gets the blame.
        let level = own[..=alive].iter().rposition(|(_, step)| step.best_score.win_rate() >= 0.5);
        let slide = own[level.unwrap_or(0)..=alive].iter().filter(chosen);
        slide.max_by(|a, b| a.1.loss.total_cmp(&b.1.loss)).map(|&(index, _)| index)
    }

    /// Judges the main line, whose first `opening` stones were prescribed. Stones set up in
    /// mid-game start it afresh.
    pub(crate) fn new(
        searcher: &mut Searcher,
        record: Record,
        opening: Option<usize>,
        progress: impl Fn(),
    ) -> Result<Self> {
        searcher.prepare(record.position().variant());
        let suggestions = match record.position().outcome() {
            Some(_) => Vec::new(),
            None => {
                whole_lines(searcher, record.position(), SUGGESTIONS, &Go::now().distinct(true))?
            }
        };
        let stones = record.moves().enumerate().filter(|(_, (.., mv))| mv.point().is_some());
        let first_chosen = |count| stones.map(|(ply, _)| ply).nth(count).unwrap_or(usize::MAX);
        let opening = opening.or(record.prescribed_moves());
        let opening = opening.map_or_else(|| untimed_opening(&record), first_chosen);
        let (mut steps, mut plies) = (Vec::new(), 0);
        for stretch in record.stretches() {
            let length = stretch.moves().len();
            let judged = judge_moves(
                searcher,
                &stretch,
                opening.saturating_sub(plies),
                &Go::now(),
                &progress,
            )?;
            steps.extend(judged.into_iter().map(|step| Step { ply: plies + step.ply, ..step }));
            plies += length;
        }
        Ok(Self { record, steps, suggestions })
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

/// How many moves come before the first that took time. A tournament manager places those itself.
fn untimed_opening(record: &Record) -> usize {
    let mut times = record.moves().map(|(node, ..)| record.note(node).time);
    times.position(|time| time > Some(Duration::ZERO)).unwrap_or(0)
}

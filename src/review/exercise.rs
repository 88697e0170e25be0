//! Problems made from the mistakes of a game.

use std::collections::HashSet;

use serde::Serialize;

use super::game::Review;
use super::judge::{solving_if_small, value};
use super::phrases;
use super::step::Step;
use crate::engine::{EngineError, Go, Searcher, lines_of_one_depth};
use crate::games::Game;
use crate::position::{Key, Position, Symmetry};
use crate::records::{NodeId, Note, Quality, Record, Shape};
use crate::search::Stop;
use crate::types::{Colour, Line, Move, Point, Score, as_text};

type Result<T> = std::result::Result<T, EngineError>;

/// How much better than every other move an answer is: discs, or percentage points of winning.
const CLEAR_DISCS: f64 = 4.0;
const CLEAR_PERCENT: f64 = 25.0;
/// The search for the answer is this many times as large as the review's first, and so larger
/// than its last. Five in a row needs more, since a long attack can turn a move's score round.
const DEEPER_SCALE: f64 = 16.0;
const DEEPER_SCALE_WITH_THREATS: f64 = 32.0;
/// The positions after the two best moves then get a search each, of this share of that.
const REPLY_SHARE: f64 = 0.25;
/// The end of a line that is only an estimate teaches nothing.
const ESTIMATED_PLIES: usize = 7;

/// A position in which a player went wrong, and in which one move is clearly the best.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Exercise"))]
#[serde(tag = "type", rename = "exercise")]
#[non_exhaustive]
pub struct Exercise {
    /// The problem, with the game's moves up to it. The side to solve it is to move.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(test, schemars(with = "String"))]
    pub position: Position,
    /// The game that it is from, such as `Ann against Bo, Club night, 2025`. It may be empty.
    pub source: String,
    /// The number of the move in that game.
    pub number: usize,
    /// The right move, and the best play after it.
    pub answer: Line,
    /// The best of the other moves.
    pub next_best: Line,
    /// The move of the game.
    pub played: Point,
    /// Its score.
    pub played_score: Score,
}

impl Review {
    /// Makes a problem of each marked move, of one colour or of both, where a deeper search finds
    /// one clear answer. `progress` gets how many of those moves have been checked, and how many
    /// there are. A stop gives the problems so far.
    ///
    /// ```
    /// use flipfive::{Record, Review, Searcher, Stop};
    ///
    /// // O fails to block the middle column.
    /// let record: Record = "(;GM[4]SZ[3];B[bb];W[aa];B[ba];W[ca])".parse()?;
    /// let mut searcher = Searcher::default();
    /// let review = Review::of_record(&mut searcher, record, None, Stop::default(), |_, _| ())?;
    /// let exercises = review.exercises(&mut searcher, None, Stop::default(), |_, _| ())?;
    /// assert_eq!(exercises[0].answer.first(), "b1".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn exercises(
        &self,
        searcher: &mut Searcher,
        colour: Option<Colour>,
        stop: Stop,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Vec<Exercise>> {
        let go = Go::now().until(stop);
        // A problem does not state the opening rule that limited its answer.
        let limited = self.record.zones().stones();
        let is_wanted = |step: &&Step| {
            step.mark.is_some()
                && step.number > limited
                && colour.is_none_or(|it| it == step.colour)
        };
        let mut exercises = Vec::<Exercise>::new();
        let marked = Vec::from_iter(self.steps.iter().filter(is_wanted));
        progress(0, marked.len());
        for (step, done) in marked.iter().zip(1..) {
            let position = self.position_before(step);
            let found = clear_answer(searcher, &position, step.played, &go)?;
            if go.stop.is_raised() {
                break;
            }
            // A player who overlooks a move often does so for several turns.
            let is_new = |(answer, _): &(Line, Line)| {
                let key = (step.colour, answer.first());
                exercises.iter().all(|it| (it.position.side(), it.answer.first()) != key)
            };
            exercises.extend(found.filter(is_new).map(|(answer, next_best)| Exercise {
                position,
                source: self.source(),
                number: step.number,
                // The deeper search has the last word on the move played too.
                played_score: match next_best.score {
                    best if next_best.first() == step.played.into() => best,
                    best if best.rank() < step.score.rank() => best,
                    _ => step.score,
                },
                answer,
                next_best,
                played: step.played,
            }));
            progress(done, marked.len());
        }
        Ok(exercises)
    }

    fn source(&self) -> String {
        let record = &self.record;
        let has_names = Colour::BOTH.into_iter().any(|colour| record.player(colour).is_some());
        let [black, white] = Colour::BOTH.map(|colour| self.player(colour));
        let players = has_names.then(|| format!("{black} against {white}"));
        let facts = [&record.header.event, &record.header.date].into_iter();
        let facts = facts.filter(|text| !text.is_empty() && record.check_text(text).is_ok());
        Vec::from_iter(players.into_iter().chain(facts.cloned())).join(", ")
    }
}

/// The best line and the next best, if the first is clearly better and was not `played`.
fn clear_answer(
    searcher: &mut Searcher,
    position: &Position,
    played: Point,
    go: &Go,
) -> Result<Option<(Line, Line)>> {
    let game = position.variant().game();
    let limits = searcher.limits(position, go);
    let has_threats = game.profile().solver.is_by_threats();
    let scale = if has_threats { DEEPER_SCALE_WITH_THREATS } else { DEEPER_SCALE };
    let deeper = go.clone().within(limits.scaled(scale));
    let lines = lines_of_one_depth(searcher, position, 2, &solving_if_small(position, &deeper))?;
    let mut lines = lines.into_iter();
    let Some(mut answer) = lines.next() else { return Ok(None) };
    let Some(point) = answer.first().point().filter(|&point| point != played) else {
        return Ok(None);
    };
    if Symmetry::all_of(position.grid()).iter().any(|symmetry| symmetry.point(point) != point) {
        return Ok(None);
    }
    // A search need not list a move that loses at once.
    let mut others = position.legal_points(position.side());
    others.retain(|&other| other != point);
    let next_best = match lines.next() {
        Some(line) => Some(line),
        None => searcher.analyse(position, 1, &deeper.restarted().among(&others))?.lines.pop(),
    };
    let Some(next_best) = next_best.filter(|line| is_clear(game, answer.score, line.score)) else {
        return Ok(None);
    };

    let reply = go.clone().within(limits.scaled(REPLY_SHARE * scale));
    let [best, next] = [&answer, &next_best].map(|line| checked(searcher, position, line, &reply));
    if !is_clear(game, best?, next?) {
        return Ok(None);
    }
    searcher.finish_line(position, &mut answer, &solving_if_small(position, &deeper))?;
    finish_win(searcher, position, &mut answer, &reply)?;
    if !answer.score.is_proven() {
        answer.moves.truncate(ESTIMATED_PLIES);
    }
    Ok(Some((answer, next_best)))
}

/// Takes a forced win on to the five. A search's line ends where the win became certain.
fn finish_win(
    searcher: &mut Searcher,
    position: &Position,
    line: &mut Line,
    go: &Go,
) -> Result<()> {
    let Score::Win(plies) = line.score else { return Ok(()) };
    let mut end = position.without_history();
    line.moves.iter().try_for_each(|&mv| end.play_or_foul(end.side(), mv))?;
    while end.outcome().is_none() && line.moves.len() < usize::from(plies) {
        let best = searcher.analyse(&end, 1, &go.restarted())?.lines.pop();
        let Some(rest) = best.filter(|it| it.score.is_proven()) else { break };
        rest.moves.iter().try_for_each(|&mv| end.play_or_foul(end.side(), mv))?;
        line.moves.extend(rest.moves);
    }
    Ok(())
}

/// A line's score, by a search of the position after its move unless it is proven.
fn checked(searcher: &mut Searcher, position: &Position, line: &Line, go: &Go) -> Result<Score> {
    if line.score.is_proven() {
        return Ok(line.score);
    }
    let mut next = position.without_history();
    next.play(position.side(), line.first())?;
    let reply = searcher.analyse(&next, 1, &solving_if_small(&next, go))?.score();
    Ok(reply.map_or(line.score, Score::a_ply_earlier))
}

fn is_clear(game: Game, best: Score, next: Score) -> bool {
    let margin = if game.profile().counts_discs { CLEAR_DISCS } else { CLEAR_PERCENT };
    value(game, best) - value(game, next) >= margin || changes_the_result(best, next)
}

fn changes_the_result(best: Score, next: Score) -> bool {
    best.is_proven() && next.is_proven() && best.win_rate() > next.win_rate()
}

impl Exercise {
    /// Keeps the first of the problems that have one position, however it was reached or turned.
    pub fn remove_repeats(exercises: &mut Vec<Self>) {
        let mut seen = HashSet::new();
        exercises.retain(|it| seen.insert(Key::of(&it.position)));
    }

    /// `Black to move`, with `and win` or `and draw` if the answer alone is known to do that.
    pub fn task(&self) -> String {
        let best = self.answer.score;
        let aim = match best {
            Score::Win(_) => " and win",
            _ if !changes_the_result(best, self.next_best.score) => "",
            Score::Exact(0) => " and draw",
            _ => " and win",
        };
        format!("{} to move{aim}", phrases::side(self.game(), self.position.side()))
    }

    /// The problem as a tree. Its root has the stones, its main line is the answer, and the move
    /// of the game is a variation that is marked as bad.
    pub fn record(&self) -> Record {
        let side = self.position.side();
        let mut record = Record::from(self.position.without_history());
        let last_move = self.position.moves().iter().rev().find_map(|(_, mv)| mv.point());
        record.edit_note(NodeId::ROOT, |root| {
            root.marks.extend(last_move.map(|point| (Shape::Circle, point)));
            root.remark(&format!("{}.\n{}", self.task(), self.origin()));
        });
        let answer = (&self.answer.moves[..], Quality::Good, self.reason());
        let played = format!("This was played in the game. It scores {}.", self.played_score);
        for (moves, quality, comment) in
            [answer, (&[Move::from(self.played)], Quality::Bad, played)]
        {
            let line = Vec::from_iter([side, !side].into_iter().cycle().zip(moves.iter().copied()));
            let Some((first, rest)) = line.split_first() else { continue };
            // The moves are from a search or from the game, so they are legal.
            let Ok(node) = record.add_line(NodeId::ROOT, &[*first]) else { continue };
            let _ = record.add_line(node, rest);
            let note = Note { comment, quality: Some(quality), ..Note::default() };
            record.edit_note(node, |own| *own = note);
        }
        record
    }

    /// `G3 scores +8. The next best move, A4, scores +2.`
    pub(super) fn reason(&self) -> String {
        let Self { answer, next_best, .. } = self;
        let best = format!("{} scores {}.", answer.first(), answer.score);
        match next_best.score {
            Score::Loss(_) => format!("{best} Every other move loses."),
            score => format!("{best} The next best move, {}, scores {score}.", next_best.first()),
        }
    }

    /// `Move 42 of Ann against Bo.`
    pub(super) fn origin(&self) -> String {
        let of = if self.source.is_empty() { "" } else { " of " };
        format!("Move {}{of}{}.", self.number, self.source)
    }

    pub(super) fn game(&self) -> Game {
        self.position.variant().game()
    }
}

//! Judges each move of a game against the best one.
//!
//! It works from the end, so that what is proved of a position is known to the move before it.
//! Estimates are compared only within one search, and a mark must survive a larger search.

use super::step::{Mark, Step};
use crate::engine::{EngineError, Go, Searcher, lines_of_one_depth};
use crate::games::{Game, Goal, Solver};
use crate::position::{OpeningLimits, Position, Symmetry};
use crate::types::{Colour, Depth, Line, Move, Point, Score};

type Result<T> = std::result::Result<T, EngineError>;

/// The least that a blunder loses: discs in Reversi, and percentage points of winning elsewhere.
const BLUNDER_DISCS: f64 = 6.0;
const BLUNDER_PERCENT: f64 = 25.0;
/// An estimated loss must be this many times larger, since deeper searches often reduce it.
const ESTIMATE_MARGIN: f64 = 1.5;
/// A move that would be marked is judged again, with searches this many times larger.
const RECHECK_SCALE: f64 = 4.0;
/// In five in a row the better move often loses too, to a long attack, so a blunder is
/// judged a third time.
const BLUNDER_RECHECK_SCALE: f64 = 20.0;
/// When this many suggestions have been proved to lose too, the move played stands as the best.
const MOST_ALTERNATIVES: usize = 5;

/// A move to judge, in the position before it.
struct PlayedMove {
    colour: Colour,
    played: Point,
    /// Its line, if the position after it is proved.
    known: Option<Line>,
}

/// The move played beside the best one, which may be the same.
struct Comparison {
    played: Line,
    best: Line,
    /// The best move's score is the position's, beyond doubt.
    is_proved: bool,
}

impl Comparison {
    fn new(game: Game, played: Line, alternative: Line, is_settled: bool) -> Self {
        // Of two wins the shorter is better, and of two losses the longer.
        let rank = |line: &Line| match line.score {
            Score::Win(plies) => (value(game, line.score), -i32::from(plies)),
            Score::Loss(plies) => (value(game, line.score), i32::from(plies)),
            score => (value(game, score), 0),
        };
        let is_better = rank(&alternative) > rank(&played);
        let best = if is_better { alternative } else { played.clone() };
        let played = if best.first() == played.first() { best.clone() } else { played };
        Self {
            is_proved: is_settled && is_proved(&best) || matches!(best.score, Score::Win(_)),
            played,
            best,
        }
    }

    fn loss(&self, game: Game) -> f64 {
        value(game, self.best.score) - value(game, self.played.score)
    }

    fn mark(&self, game: Game) -> Option<Mark> {
        let (score, best) = (self.played.score, self.best.score);
        let is_won = |score| matches!(score, Score::Win(_) | Score::Exact(1..));
        let (is_spoilt, least) = if game.profile().counts_discs {
            (value(game, score) <= 0.0, BLUNDER_DISCS)
        } else {
            (!is_won(score), BLUNDER_PERCENT)
        };
        let throws_a_draw = best == Score::Exact(0) && matches!(score, Score::Exact(..0));
        let margin = if score.is_proven() && best.is_proven() { 1.0 } else { ESTIMATE_MARGIN };
        if is_won(best) && is_spoilt {
            Some(Mark::MissedWin)
        } else if self.loss(game) >= margin * least || throws_a_draw {
            Some(Mark::Blunder)
        } else {
            (self.loss(game) >= least).then_some(Mark::Mistake)
        }
    }
}

/// The mark for losing this many percentage points of winning, by an estimate.
pub fn mark_of_estimate(loss: f64) -> Option<Mark> {
    let mark =
        if loss >= ESTIMATE_MARGIN * BLUNDER_PERCENT { Mark::Blunder } else { Mark::Mistake };
    (loss >= BLUNDER_PERCENT).then_some(mark)
}

/// Judges the stones that led to `game` against the moves that its `opening` allowed. The options
/// limit each search, and a stop leaves only the last stones judged.
///
/// `progress` gets each step as soon as it is judged, from the last one back.
pub fn judge_moves(
    searcher: &mut Searcher,
    game: &Position,
    opening: &OpeningLimits,
    go: &Go,
    progress: impl FnMut(&Step),
) -> Result<Vec<Step>> {
    let go = go.clone().silent().within(searcher.limits(game, go));
    let go = searcher.begin_job(game, go);
    let mut judge = Judge { searcher, position: game.clone(), opening };
    let mut steps = judge.judge_backwards(&go, progress)?;
    steps.reverse();
    carry_proofs_forward(game.variant().game(), &mut steps);
    Ok(steps)
}

/// A searcher, and the position that the review has gone back to.
struct Judge<'a> {
    searcher: &'a mut Searcher,
    position: Position,
    opening: &'a OpeningLimits,
}

impl Judge<'_> {
    fn judge_backwards(&mut self, go: &Go, mut progress: impl FnMut(&Step)) -> Result<Vec<Step>> {
        let game = self.position.variant().game();
        let mut steps = Vec::new();
        // Who placed the next stone, and their best line if it is proved.
        let mut next: Option<(Colour, Option<Line>)> = None;
        while let Some(&(colour, mv)) = self.position.moves().last() {
            let Move::Place(played) = mv else {
                self.position.undo();
                continue;
            };
            let known = match next.take() {
                Some((replier, line)) if replier != colour => line.map(|it| preceded(mv, it)),
                // The other side had to pass.
                Some((_, line)) if game.profile().keeps_turns => {
                    line.map(|it| preceded(mv, preceded(Move::Pass, it)))
                }
                _ => self.line_of_last_move(colour, played, go)?.filter(is_proved),
            };
            self.position.undo();
            let subject = PlayedMove { colour, played, known };
            let ply = self.position.moves().len();
            let is_opening = ply < self.opening.plies;
            let mut found = self.compare(&subject, false, go)?;
            let is_five_in_a_row = game.profile().solver.is_by_threats();
            for size in [RECHECK_SCALE, BLUNDER_RECHECK_SCALE] {
                let is_certain = found.is_proved && is_proved(&found.played);
                let is_due =
                    |mark| size == RECHECK_SCALE || is_five_in_a_row && mark == Mark::Blunder;
                if found.mark(game).is_some_and(is_due) && !is_certain && !is_opening {
                    let larger = self.searcher.limits(&self.position, go).scaled(size);
                    found = self.compare(&subject, true, &go.clone().within(larger))?;
                }
            }
            if go.stop.is_raised() {
                break;
            }
            let before = self.position.with_side(colour);
            self.searcher.finish_line(&before, &mut found.best, &solving_if_small(&before, go))?;
            for line in [&mut found.best, &mut found.played] {
                self.opening.zones.cut(&before, line);
            }
            next = Some((colour, found.is_proved.then(|| found.best.clone())));
            let earlier = self.position.moves().iter().filter(|(_, mv)| *mv != Move::Pass);
            let step = Step {
                number: earlier.count() + 1,
                ply,
                colour,
                played,
                score: found.played.score,
                best: found.best.first(),
                best_score: found.best.score,
                loss: found.loss(game),
                mark: found.mark(game).filter(|_| !is_opening),
                depth: found.best.depth,
                best_line: found.best.moves,
                played_line: found.played.moves,
                is_opening,
                drawishness: is_five_in_a_row
                    .then_some(found.played.drawishness.unwrap_or_default()),
            };
            progress(&step);
            steps.push(step);
        }
        Ok(steps)
    }

    /// Compares the move played with the best alternative. In a recheck the position after that
    /// alternative gets its own search, as the position after the move played has had.
    fn compare(&mut self, subject: &PlayedMove, is_recheck: bool, go: &Go) -> Result<Comparison> {
        let &PlayedMove { colour, played, .. } = subject;
        let game = self.position.variant().game();
        let symmetries = Symmetry::all_of(self.position.grid());
        let mut alternatives = self.position.legal_points(colour);
        alternatives
            .retain(|&point| symmetries.iter().all(|symmetry| symmetry.point(played) != point));
        alternatives.retain(|&point| self.opening.zones.allows(&self.position, point));
        // What is proved needs no estimate. But a search ends sooner if it has a win to find.
        let mut known = subject.known.clone();
        let is_searched = known.as_ref().is_none_or(|line| matches!(line.score, Score::Win(_)));
        for _ in 0..MOST_ALTERNATIVES {
            let among = Vec::from_iter(
                is_searched.then_some(played).into_iter().chain(alternatives.clone()),
            );
            let best = if among.is_empty() {
                None
            } else {
                self.best_line(colour, &go.restarted().among(&among))?
            };
            let Some(mut alternative) = best else { break };
            let is_settled = is_proved(&alternative);
            if known.is_none() && alternative.first() == played.into() {
                return Ok(Comparison::new(game, alternative.clone(), alternative, is_settled));
            }
            let point = alternative.first().point().unwrap_or(played);
            let own = match known.clone() {
                Some(line) => line,
                None => {
                    let pair = [point, played];
                    let lines = lines_of_one_depth(
                        self.searcher,
                        &self.position.with_side(colour),
                        2,
                        &go.restarted().among(&pair),
                    )?;
                    let line_of = |point: Point| lines.iter().find(|it| it.first() == point.into());
                    alternative =
                        line_of(point).filter(|_| !is_settled).cloned().unwrap_or(alternative);
                    line_of(played).unwrap_or(&alternative).clone()
                }
            };
            let is_last_estimate = known.is_some() && is_small(&self.position, 1);
            if !is_proved(&alternative) && (is_recheck || is_last_estimate) {
                alternative =
                    self.line_of_move(colour, point, go)?.filter(is_proved).unwrap_or(alternative);
            }
            if is_settled || !matches!(alternative.score, Score::Loss(_)) {
                return Ok(Comparison::new(game, own, alternative, is_settled));
            }
            alternatives.retain(|&other| other != point);
            known = known.or(Some(own).filter(is_proved));
        }
        let own = match known {
            Some(line) => Some(line),
            None => self.line_of_move(colour, played, go)?,
        };
        let even = Line::new(vec![played.into()], Score::Points(0), Depth::plies(0));
        let own = own.unwrap_or(even);
        let is_settled = alternatives.is_empty() && is_proved(&own);
        Ok(Comparison::new(game, own.clone(), own, is_settled))
    }

    /// If its score is proved, so is that no move that `go` considers has a better one.
    fn best_line(&mut self, colour: Colour, go: &Go) -> Result<Option<Line>> {
        let lines = if is_small(&self.position, 0) {
            let solution = self.searcher.solve(
                &self.position.with_side(colour),
                Goal::EXACT,
                1,
                &go.clone().endless(),
            )?;
            solution.report.lines
        } else {
            lines_of_one_depth(self.searcher, &self.position.with_side(colour), 1, go)?
        };
        Ok(lines.into_iter().next())
    }

    /// A move's line, from a search of the position after it.
    fn line_of_move(&mut self, colour: Colour, point: Point, go: &Go) -> Result<Option<Line>> {
        self.position.play_or_foul(colour, point.into())?;
        let line = self.line_of_last_move(colour, point, go);
        self.position.undo();
        line
    }

    fn line_of_last_move(&mut self, colour: Colour, point: Point, go: &Go) -> Result<Option<Line>> {
        let Some(outcome) = self.position.outcome() else {
            return Ok(self
                .best_line(!colour, &go.restarted())?
                .map(|it| preceded(point.into(), it)));
        };
        let (score, certainty) =
            match (self.position.variant().game().profile().solver, outcome.lead(colour)) {
                (Solver::Threats(_), 1..) => (Score::Win(1), None),
                (Solver::Threats(_), ..=-1) => (Score::Loss(1), None),
                (_, lead) => (Score::Exact(lead), Some(100)),
            };
        Ok(Some(Line::new(vec![point.into()], score, Depth { plies: 1, certainty })))
    }
}

/// Whether the position is quick to solve after this many more stones.
fn is_small(position: &Position, stones: usize) -> bool {
    let solver = position.variant().game().profile().solver;
    matches!(solver, Solver::Exact { at_once, .. } if position.empties() <= at_once + stones)
}

/// A new search like `go`, but without its limits if the position is quick to solve.
pub fn solving_if_small<'a>(position: &Position, go: &Go<'a>) -> Go<'a> {
    if is_small(position, 0) { go.restarted().endless() } else { go.restarted() }
}

/// A score on the scale that losses are measured on.
pub fn value(game: Game, score: Score) -> f64 {
    score.discs().filter(|_| game.profile().counts_discs).unwrap_or(100.0 * score.win_rate())
}

fn is_proved(line: &Line) -> bool {
    line.score.is_proven()
}

/// The line of a move to which the other side has `reply`.
fn preceded(mv: Move, mut reply: Line) -> Line {
    reply.moves.insert(0, mv);
    reply.depth.plies += u32::from(mv != Move::Pass);
    reply.score = reply.score.a_ply_earlier();
    reply
}

/// A search can prove what the next position's own search missed. After a move that wins no reply
/// is a mistake, and after one that loses its refutation is the best.
fn carry_proofs_forward(game: Game, steps: &mut [Step]) {
    for index in 1..steps.len() {
        let [.., before, step] = &mut steps[..=index] else { continue };
        match (before.score, step.best_score) {
            _ if before.colour == step.colour => {}
            (Score::Win(_), Score::Loss(_)) | (Score::Loss(_), Score::Win(_)) => {}
            (Score::Win(plies), _) => {
                let lost = Score::Loss(plies.saturating_sub(1));
                step.score = lost;
                step.best_score = lost;
                step.best = step.played.into();
                step.loss = 0.0;
                step.mark = None;
                step.best_line.clone_from(&step.played_line);
            }
            (Score::Loss(plies), _) if before.played_line.len() > 1 => {
                step.best_line = before.played_line[1..].to_vec();
                step.best = step.best_line[0];
                step.best_score = Score::Win(plies.saturating_sub(1));
                if step.best == step.played.into() {
                    step.score = step.best_score;
                    step.played_line.clone_from(&step.best_line);
                }
                // The move played had no search for a win, so only a large loss is held against it.
                step.loss = value(game, step.best_score) - value(game, step.score);
                let is_missed = step.loss >= BLUNDER_PERCENT && !step.is_opening;
                step.mark = is_missed.then_some(Mark::MissedWin);
            }
            _ => {}
        }
    }
}

//! Scores every move of a game against the best one.

use std::fmt;

use crate::engine::{Engine, EngineError, Go, Position};
use crate::games::{Game, Solver};
use crate::records::Record;
use crate::types::{Colour, Move, Outcome, Point, Score};

type Result<T> = std::result::Result<T, EngineError>;

/// The least that a blunder loses: discs in Reversi, and percentage points of winning elsewhere.
const BLUNDER_DISCS: f64 = 6.0;
const BLUNDER_PERCENT: f64 = 25.0;

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// It lost much, or turned a draw into a loss.
    Blunder,
    /// The mover had a forced win, and after this move has none that the search can see.
    MissedWin,
}

impl Mark {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.words())
    }
}

/// One stone, judged. Scores are the mover's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Its index among the game's moves, which count passes.
    pub ply: usize,
    /// The side that played it.
    pub colour: Colour,
    /// Where.
    pub played: Point,
    /// The worth of that move.
    pub score: Score,
    /// The best move that was found, which may be the one played.
    pub best: Move,
    /// The worth of that.
    pub best_score: Score,
    /// The difference: discs in Reversi, and percentage points of winning elsewhere.
    pub loss: f64,
    /// Set on the moves that matter.
    pub mark: Option<Mark>,
}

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
}

impl Review {
    /// Judges the moves that led to a position, searching each within the engine's options.
    pub fn of(engine: &mut Engine, game: Position) -> Result<Self> {
        let own = engine.position().clone();
        let review = Self::new(engine, game.into(), || ());
        *engine.position_mut() = own;
        review
    }

    /// The stones in playing order. Passes are not judged.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Judges the main line. Stones set up in mid-game start it afresh.
    pub(crate) fn new(engine: &mut Engine, record: Record, progress: impl Fn()) -> Result<Self> {
        let (mut steps, mut plies) = (Vec::new(), 0);
        for stretch in record.stretches() {
            let length = stretch.moves().len();
            let judged = Self::judge_stretch(engine, stretch, &progress)?.into_iter();
            steps.extend(judged.map(|step| Step { ply: plies + step.ply, ..step }));
            plies += length;
        }
        Ok(Self { record, steps })
    }

    /// Searches each position once, from the end back, so that the table knows what came of it.
    fn judge_stretch(engine: &mut Engine, end: Position, progress: impl Fn()) -> Result<Vec<Step>> {
        let game = end.variant().game();
        *engine.position_mut() = end;
        let mut steps = Vec::new();
        // Who placed the next stone, and the best that they had.
        let mut next: Option<(Colour, Score)> = None;
        while let Some(&(colour, mv)) = engine.position().moves().last() {
            progress();
            let Move::Place(played) = mv else {
                engine.position_mut().undo();
                continue;
            };
            let after = match (engine.position().outcome(), next) {
                (Some(outcome), _) => final_score(game, outcome, colour),
                (None, Some((replier, score))) if replier != colour => before_reply(score),
                // The other side had to pass.
                (None, Some((_, score))) if game.profile().keeps_turns => score,
                (None, _) => before_reply(search(engine, !colour)?.1),
            };
            engine.position_mut().undo();
            let best = rival(engine, colour, played, after)?;
            let ply = engine.position().moves().len();
            let step = judge(game, ply, colour, (played, after), best);
            next = Some((colour, step.best_score));
            steps.push(step);
        }
        steps.reverse();
        excuse_lost_positions(&mut steps);
        Ok(steps)
    }

    pub(super) fn game(&self) -> Game {
        self.record.position().variant().game()
    }

    pub(super) fn player(&self, colour: Colour) -> &str {
        match self.record.players[colour.index()].as_str() {
            "" => ["Black", "White"][colour.index()],
            name => name,
        }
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

/// A score on the scale that losses are measured on.
pub fn worth(game: Game, score: Score) -> f64 {
    score.discs().filter(|_| game.profile().counts_discs).unwrap_or(100.0 * score.win_rate())
}

fn search(engine: &mut Engine, colour: Colour) -> Result<(Move, Score)> {
    let position = engine.position();
    let solver = position.variant().game().profile().solver;
    let is_small = matches!(solver, Solver::Exact { at_once, .. } if position.empties() <= at_once)
        && position.side() == colour;
    let go = Go::now();
    let report = if is_small { engine.solve(&go)? } else { engine.analyse(colour, 1, &go)? };
    Ok((report.best_move(), report.score().unwrap_or(Score::Exact(0))))
}

/// The search's best move, or its second best if the best is `played`, and known to lose.
fn rival(
    engine: &mut Engine,
    colour: Colour,
    played: Point,
    after: Score,
) -> Result<(Move, Score)> {
    let (best, score) = search(engine, colour)?;
    if best != played.into() || !is_lost(after) || is_lost(score) {
        return Ok((best, score));
    }
    let lines = engine.analyse(colour, 2, &Go::now())?.lines;
    let other = lines.iter().find(|line| line.first() != best);
    Ok(other.map_or((best, after), |line| (line.first(), line.score)))
}

fn is_lost(score: Score) -> bool {
    matches!(score, Score::Loss(_))
}

/// After a move that is known to win, no reply is a mistake, though its own search saw no loss.
fn excuse_lost_positions(steps: &mut [Step]) {
    for index in 1..steps.len() {
        let Step { colour, score, .. } = steps[index - 1];
        let step = &mut steps[index];
        if let Score::Win(plies) = score
            && colour != step.colour
            && !is_lost(step.best_score)
        {
            let lost = Score::Loss(plies.saturating_sub(1));
            (step.score, step.best_score) = (lost, lost);
            (step.best, step.loss, step.mark) = (step.played.into(), 0.0, None);
        }
    }
}

/// The worth of a move after which the other side has `reply`.
fn before_reply(reply: Score) -> Score {
    match -reply {
        Score::Win(plies) => Score::Win(plies.saturating_add(1)),
        Score::Loss(plies) => Score::Loss(plies.saturating_add(1)),
        score => score,
    }
}

/// The worth to `colour` of its move that ended the game.
fn final_score(game: Game, outcome: Outcome, colour: Colour) -> Score {
    match (game.profile().solver, outcome.lead(colour)) {
        (Solver::Threats, 1..) => Score::Win(1),
        (Solver::Threats, ..=-1) => Score::Loss(1),
        (_, lead) => Score::Exact(lead),
    }
}

fn judge(
    game: Game,
    ply: usize,
    colour: Colour,
    (played, after): (Point, Score),
    (best, best_score): (Move, Score),
) -> Step {
    // The next position was searched a ply further, so it can show the move to be the best.
    let (score, best, best_score) = if worth(game, after) > worth(game, best_score) {
        (after, played.into(), after)
    } else if best == played.into() {
        (best_score, best, best_score)
    } else {
        (after, best, best_score)
    };
    let loss = worth(game, best_score) - worth(game, score);
    let is_won = |score| matches!(score, Score::Win(_) | Score::Exact(1..));
    let (is_spoilt, least) = if game.profile().counts_discs {
        (worth(game, score) <= 0.0, BLUNDER_DISCS)
    } else {
        (!is_won(score), BLUNDER_PERCENT)
    };
    let throws_a_draw = best_score == Score::Exact(0) && matches!(score, Score::Exact(..0));
    let mark = if is_won(best_score) && is_spoilt {
        Some(Mark::MissedWin)
    } else {
        (loss >= least || throws_a_draw).then_some(Mark::Blunder)
    };
    Step { ply, colour, played, score, best, best_score, loss, mark }
}

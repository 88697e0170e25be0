//! Scores every move of a game against the best one.

use anyhow::Result;

use crate::commands::games;
use crate::engine::{Engine, Go};
use crate::records::Record;
use crate::search::Score;
use crate::types::{Colour, Game, Move, Outcome, Point};

/// The least that a blunder loses: discs in Reversi, and percentage points of winning elsewhere.
const BLUNDER_DISCS: f64 = 6.0;
const BLUNDER_PERCENT: f64 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Blunder,
    /// The mover had a forced win, and after this move has none that the search can see.
    MissedWin,
}

impl Mark {
    pub fn words(self) -> &'static str {
        match self {
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
        }
    }
}

/// One stone, judged. Scores are the mover's.
#[derive(Clone, Copy)]
pub struct Step {
    /// Its index among the record's moves, which count passes.
    pub ply: usize,
    pub colour: Colour,
    pub played: Point,
    pub score: Score,
    pub best: Move,
    pub best_score: Score,
    pub loss: f64,
    pub mark: Option<Mark>,
}

pub struct Review {
    pub record: Record,
    /// In playing order. Passes have none.
    pub steps: Vec<Step>,
}

impl Review {
    /// Searches each position once, from the end back, so that the table knows what came of it.
    pub fn new(engine: &mut Engine, record: Record, progress: impl Fn()) -> Result<Self> {
        let game = record.position().variant().game();
        *engine.position_mut() = record.position().clone();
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
                (None, Some((_, score))) if game == Game::Reversi => score,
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
        Ok(Self { record, steps })
    }

    pub fn game(&self) -> Game {
        self.record.position().variant().game()
    }

    pub fn player(&self, colour: Colour) -> &str {
        match self.record.players[colour.index()].as_str() {
            "" => ["Black", "White"][colour.index()],
            name => name,
        }
    }

    /// `assumed renju 15x15, W+`
    pub fn caption(&self) -> String {
        let variant = self.record.position().variant().to_string();
        let result =
            self.record.result().map_or("unfinished".to_owned(), |result| match result.outcome {
                Outcome::Draw => "drawn".to_owned(),
                Outcome::Win { .. } => result.to_string(),
            });
        format!("{}, {result}", games::assumption(&self.record).unwrap_or(variant))
    }
}

/// A score on the scale that losses are measured on.
pub fn worth(game: Game, score: Score) -> f64 {
    score.discs().filter(|_| game == Game::Reversi).unwrap_or(100.0 * score.win_rate())
}

fn search(engine: &mut Engine, colour: Colour) -> Result<(Move, Score)> {
    let position = engine.position();
    let is_small = position.variant().game() == Game::TicTacToe && position.side() == colour;
    let go = Go::now();
    let report = if is_small { engine.solve(&go)? } else { engine.analyse(colour, 1, &go)? };
    Ok((report.best_move(), report.lines.first().map_or(Score::Exact(0), |line| line.score)))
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
        let (Step { colour, score, .. }, step) = (steps[index - 1], &mut steps[index]);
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
    let Outcome::Win { winner, margin } = outcome else { return Score::Exact(0) };
    let won = match game {
        Game::Gomoku(_) => Score::Win(1),
        _ => Score::Exact(margin.unwrap_or(1).into()),
    };
    if winner == colour { won } else { -won }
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
    let is_spoilt = match game {
        Game::Reversi => worth(game, score) <= 0.0,
        _ => !is_won(score),
    };
    let least = if game == Game::Reversi { BLUNDER_DISCS } else { BLUNDER_PERCENT };
    let throws_a_draw = best_score == Score::Exact(0) && matches!(score, Score::Exact(..0));
    let mark = if is_won(best_score) && is_spoilt {
        Some(Mark::MissedWin)
    } else {
        (loss >= least || throws_a_draw).then_some(Mark::Blunder)
    };
    Step { ply, colour, played, score, best, best_score, loss, mark }
}

//! A player's move in a problem: whether it is right, and how the engine answers it.

use serde::Serialize;

use super::judge::judge_moves;
use super::phrases::rounded;
use crate::engine::{EngineError, Go, Searcher};
use crate::games::{Attack, Finding, Proof, Puzzle, Stipulation};
use crate::position::{OpeningLimits, Position};
use crate::types::{Move, Point, Score};

type Result<T> = std::result::Result<T, EngineError>;

/// What a move may lose by an estimate and still be right: discs, or percentage points of winning.
const TOLERANCE_DISCS: f64 = 2.0;
const TOLERANCE_PERCENT: f64 = 5.0;

/// The verdict on one move in a problem, and the engine's reply to it.
///
/// ```
/// use flipfive::{Attempt, Go, Position, Searcher};
///
/// let problem: Position = "tictactoe b2 b1".parse()?;
/// let attempt = Attempt::of(&mut Searcher::default(), &problem, "b3".parse()?, None, &Go::now())?;
/// assert_eq!((attempt.correct, attempt.forced), (Some(false), true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Attempt {
    /// The move keeps the win, or is as good as the best. It is unknown if the limit came first.
    pub correct: Option<bool>,
    /// The position's result is proved, so the problem can be played on to its end.
    pub forced: bool,
    /// The move ended the game.
    pub over: bool,
    /// The longest defence that was found, or the refutation of a wrong move.
    pub reply: Option<Move>,
    /// A right move.
    pub best: Option<Move>,
    /// What the move lost, if it was measured: discs, or percentage points of winning.
    pub loss: Option<f64>,
}

impl Attempt {
    /// Judges `played` for the side to move in `problem`. The options limit each of a few searches.
    ///
    /// In five in a row, where that side has a win by threats, a right move is one that is proved
    /// to win. With an `attack` it must win by that means.
    pub fn of(
        searcher: &mut Searcher,
        problem: &Position,
        played: Point,
        attack: Option<Attack>,
        go: &Go,
    ) -> Result<Self> {
        let mut after = problem.without_history();
        after.play_or_foul(problem.side(), played.into())?;
        let by = attack.unwrap_or(Attack::Vct);
        let has_threats = problem.variant().game().profile().solver.is_by_threats();
        let wins = if has_threats {
            findings(searcher, problem, by, Stipulation::Win, go)?
        } else {
            vec![]
        };
        let Some(&[winning, ..]) = wins.iter().find_map(Finding::line) else {
            return Ok(Self::by_search(searcher, &after, go)?.0);
        };

        let unsettled = Self { forced: true, best: Some(winning.into()), ..Self::default() };
        let right = Self { correct: Some(true), best: Some(played.into()), ..unsettled };
        if let Some(outcome) = after.outcome() {
            let is_won = outcome.winner() == Some(problem.side());
            let verdict = if is_won { right } else { Self { correct: Some(false), ..unsettled } };
            return Ok(Self { over: true, ..verdict });
        }
        let replies = findings(searcher, &after, by, Stipulation::Defences, go)?;
        if replies.iter().all(|reply| reply.line().is_some()) {
            let longest = replies.iter().max_by_key(|reply| reply.plies).and_then(|it| it.first);
            return Ok(Self { reply: Some(longest.map_or(Move::Pass, Move::from)), ..right });
        }
        let (searched, score) = Self::by_search(searcher, &after, go)?;
        let reply = searched.reply;
        // The solver's own win needs no second proof, which the limit may not allow.
        if played == winning || attack.is_none() && matches!(score, Some(Score::Win(_))) {
            return Ok(Self { reply, ..right });
        }
        let holds = |findings: &[Finding]| findings.iter().any(|it| it.proof == Proof::None);
        let mut is_refuted = holds(&replies) || matches!(score, Some(Score::Loss(_)));
        // The limit was shared among all the replies, so the best one gets it again.
        if let Some(reply) = reply.filter(|_| !is_refuted) {
            after.play(after.side(), reply)?;
            is_refuted = after.outcome().is_some()
                || holds(&findings(searcher, &after, by, Stipulation::Win, go)?);
        }
        Ok(Self { correct: is_refuted.then_some(false), reply, ..unsettled })
    }

    /// Judges the one move of `after` as a review does, and also gives its score.
    fn by_search(
        searcher: &mut Searcher,
        after: &Position,
        go: &Go,
    ) -> Result<(Self, Option<Score>)> {
        let over = after.outcome().is_some();
        let Some(step) =
            judge_moves(searcher, after, &OpeningLimits::default(), &go.restarted(), |_| ())?.pop()
        else {
            return Ok((Self { over, ..Self::default() }, None));
        };
        let tolerance = match after.variant().game().profile().counts_discs {
            _ if step.score.is_proven() && step.best_score.is_proven() => 0.0,
            true => TOLERANCE_DISCS,
            false => TOLERANCE_PERCENT,
        };
        let reply = match step.played_line.get(1) {
            _ if over => None,
            Some(&reply) => Some(reply),
            None => Some(searcher.analyse(after, 1, &go.restarted())?.best_move()),
        };
        let attempt = Self {
            correct: Some(step.mark.is_none() && step.loss <= tolerance),
            forced: step.best_score.is_proven(),
            over,
            reply,
            best: Some(step.best),
            loss: Some(rounded(step.loss, 2)),
        };
        Ok((attempt, Some(step.score)))
    }
}

fn findings(
    searcher: &mut Searcher,
    position: &Position,
    attack: Attack,
    stipulation: Stipulation,
    go: &Go,
) -> Result<Vec<Finding>> {
    searcher.puzzle(position, Puzzle { attack, stipulation, shortest: false }, &go.restarted())
}

//! An endgame solved, and checked against the scores that its file claims.

use serde::{Serialize, Serializer};

use super::phrases;
use crate::engine::{EngineError, Go, Searcher};
use crate::games::Goal;
use crate::records::Record;
use crate::types::{Depth, Line, Move, Score};

/// The answer to an endgame. It serialises as a line of `flipfive solve --json`.
///
/// ```
/// use flipfive::{Go, Goal, Record, Searcher, SolvedEndgame};
///
/// let problem: Record = "-----OX--XO----- X; B1:-8".parse()?;
/// let answer = SolvedEndgame::of(&mut Searcher::default(), &problem, Goal::EXACT, false, &Go::now())?;
/// assert_eq!((answer.best.score, answer.wrong_claim), (-10, Some(("b1".parse()?, -8))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SolvedEndgame {
    /// The best move.
    #[serde(flatten)]
    pub best: SolvedMove,
    /// Every move, best first, if they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<SolvedMove>,
    /// The empty squares of the position.
    pub empties: usize,
    /// The positions that were searched.
    pub nodes: u64,
    /// How long that took.
    pub seconds: f64,
    /// No limit cut the solve short.
    pub finished: bool,
    /// A move with the score that the file gives it, if that is wrong. JSON says only whether.
    #[serde(rename = "contradicted", serialize_with = "is_some")]
    #[cfg_attr(test, schemars(with = "bool"))]
    pub wrong_claim: Option<(Move, i32)>,
}

fn is_some<S: Serializer>(claim: &Option<(Move, i32)>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(claim.is_some())
}

/// One move of a [`SolvedEndgame`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SolvedMove {
    /// The move.
    #[serde(rename = "move")]
    pub first: Move,
    /// The mover's final lead in whole discs, or 1, 0 or -1 if only the result was asked for.
    pub score: i32,
    /// `score` is the lead after perfect play, and neither an estimate nor a bound.
    pub exact: bool,
    /// `win`, `draw` or `loss` if only that was asked for, with `?` after an estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
    /// The plies that were searched.
    pub depth: u32,
    /// How sure each cut was, in percent, if the search reached the end of the game.
    pub certainty: Option<u8>,
    /// The move, and the best play after it.
    pub pv: Vec<Move>,
    #[serde(skip)]
    unrounded: Score,
}

impl SolvedMove {
    fn new(line: &Line, goal: Goal) -> Self {
        let score = line.score.discs().unwrap_or_default().round() as i32;
        Self {
            first: line.first(),
            score,
            exact: line.score.is_proven() && (!goal.is_wld || score == 0),
            result: goal.is_wld.then(|| goal.score_text(line.score)),
            depth: line.depth.plies,
            certainty: line.depth.certainty,
            pv: line.moves.clone(),
            unrounded: line.score,
        }
    }

    fn row(&self, work: &str) -> String {
        let score = self.result.clone().unwrap_or(self.unrounded.to_string());
        let mut row = format!("{:4} {score:>6} {work:25}  ", self.first);
        if !self.unrounded.is_proven() {
            let depth = Depth { plies: self.depth, certainty: self.certainty };
            row += &format!("(not exact: depth {depth}) ");
        }
        row + &phrases::joined(&self.pv)
    }
}

impl SolvedEndgame {
    /// Solves the last position of a game of Reversi or tic-tac-toe, for its best move or for
    /// `every_move`, as [`Searcher::solve`] does.
    pub fn of(
        searcher: &mut Searcher,
        problem: &Record,
        goal: Goal,
        every_move: bool,
        go: &Go,
    ) -> Result<Self, EngineError> {
        let position = problem.position();
        let solution =
            searcher.solve(position, goal, if every_move { usize::MAX } else { 1 }, go)?;
        let report = solution.report;
        let moves = Vec::from_iter(report.lines.iter().map(|line| SolvedMove::new(line, goal)));
        let best = moves.first().ok_or(EngineError::Interrupted)?.clone();
        let mut wrong_claim = None;
        if best.exact && !goal.is_wld {
            wrong_claim = find_wrong_claim(searcher, problem, &moves, &go.clone().silent())?;
        }
        Ok(Self {
            best,
            moves: if every_move { moves } else { Vec::new() },
            empties: position.empties(),
            nodes: report.nodes,
            seconds: report.elapsed.as_secs_f64(),
            finished: solution.is_finished,
            wrong_claim,
        })
    }

    /// Its rows in the table of `flipfive solve`.
    pub(crate) fn rows(&self, line: usize) -> String {
        let work = format!("{:14} {:10.3}", self.nodes, self.seconds);
        let mut rows = format!("{line:5} {:8}  {}", self.empties, self.best.row(&work));
        rows.extend(self.moves.iter().skip(1).map(|other| format!("\n{:16}{}", "", other.row(""))));
        rows
    }
}

/// A score in the file that cannot be right, given the `solved` moves, of which the first is best.
fn find_wrong_claim(
    searcher: &mut Searcher,
    problem: &Record,
    solved: &[SolvedMove],
    go: &Go,
) -> Result<Option<(Move, i32)>, EngineError> {
    let position = problem.position();
    let best = solved[0].score;
    let known = |mv| solved.iter().find(|it| it.first == mv && it.exact).map(|it| it.score);
    let mut score_of = |mv| -> Result<Option<i32>, EngineError> {
        let mut next = position.clone();
        if known(mv).is_some() || next.play(position.side(), mv).is_err() {
            return Ok(known(mv));
        }
        let replies = searcher.solve(&next, Goal::EXACT, 1, &go.restarted())?.report.lines;
        let reply = replies.first().map(|line| SolvedMove::new(line, Goal::EXACT));
        Ok(reply.filter(|reply| reply.exact).map(|reply| -reply.score))
    };

    if let Some((mv, claimed)) = problem.claim_without_empties {
        // The empty squares go to the winner, so they can only take a lead further from zero.
        let fits = |score: i32| {
            let added = score.abs_diff(claimed) as usize;
            score.signum() == claimed.signum()
                && score.unsigned_abs() >= claimed.unsigned_abs()
                && added <= position.empties()
        };
        let is_legal = position.clone().play(position.side(), mv).is_ok();
        let is_right = is_legal && fits(best) && score_of(mv)?.is_none_or(fits);
        return Ok((!is_right).then_some((mv, claimed)));
    }
    let claims = problem.claims.iter().copied();
    let is_wrong = |&(mv, claimed): &_| claimed > best || known(mv).is_some_and(|it| it != claimed);
    let wrong = claims.clone().find(is_wrong);
    // The file's own best move need not be the one that was solved.
    match claims.max_by_key(|&(_, claimed)| claimed) {
        Some((mv, claimed)) if wrong.is_none() && claimed < best => {
            Ok(score_of(mv)?.is_some_and(|score| score != claimed).then_some((mv, claimed)))
        }
        _ => Ok(wrong),
    }
}

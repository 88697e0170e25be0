//! What can be proved: exact scores with their whole lines, and wins by threats.

use std::time::Duration;

use super::{Engine, EngineError, Go, Position};
use crate::games::{Ask, Attack, Finding, Goal, Proof, Puzzle, Solution, Solver, Strategy};
use crate::search::{Budget, Limits, Purpose};
use crate::types::{Colour, Depth, Line, Move, Point, Report, Score};

type Result<T> = std::result::Result<T, EngineError>;

/// With this few empty points a solve takes microseconds, so no limit need cut it short.
const INSTANT_EMPTIES: usize = 14;
/// What the threat solver gets for finding defences, if neither time nor nodes are limited.
const DEFENCE_NODES: u64 = 2_000_000;
const ONE_LINE: Purpose = Purpose::Analyse { lines: 1 };

impl Engine {
    /// The best move and exact score for the side to move, in Reversi or tic-tac-toe.
    ///
    /// The report has one line, which runs to the end of the game, and is a pass if the game is
    /// over. Only a [`Stop`](crate::Stop) ends it early.
    pub fn solve(&mut self, go: &Go) -> Result<Report> {
        let solution =
            self.solve_for(self.position.side(), Goal::EXACT, 1, &go.clone().endless())?;
        solution.is_finished.then_some(solution.report).ok_or(EngineError::Interrupted)
    }

    /// Solves the best `lines` moves, within the limits that the options set. There is no default
    /// time.
    pub(crate) fn solve_for(
        &mut self,
        colour: Colour,
        goal: Goal,
        lines: usize,
        go: &Go,
    ) -> Result<Solution> {
        let go = go.clone().within(go.limits.unwrap_or(self.given_limits()));
        let mut solution = self.run_solver(colour, goal, lines, &go)?;
        for line in solution.report.lines.iter_mut().filter(|_| !goal.is_wld) {
            self.finish_line(colour, line, &go)?;
        }
        Ok(solution)
    }

    /// The limits that the options set, without the default time.
    fn given_limits(&self) -> Limits {
        let usual = self.limits(None);
        Limits { time: self.options.move_time.and(usual.time), ..usual }
    }

    /// A search within the time and nodes that the options set, or if they set neither, `time`.
    pub(crate) fn go_within(&self, time: Duration) -> Go<'static> {
        let mut limits = self.given_limits();
        if self.options.move_time.is_none() && limits.nodes.is_none() {
            limits.time = Some(Budget::fixed(time));
        }
        Go::now().within(limits)
    }

    fn run_solver(
        &mut self,
        colour: Colour,
        goal: Goal,
        lines: usize,
        go: &Go,
    ) -> Result<Solution> {
        let game = self.position.variant().game();
        let Solver::Exact { .. } = game.profile().solver else {
            return Err(EngineError::NoSolver(game));
        };
        let purpose = Purpose::Analyse { lines };
        let solution = self.run(purpose, self.limits(None), go, |position, weights, task| {
            let Some(lead) = position.outcome().map(|outcome| outcome.lead(colour)) else {
                return game.play().solve(position.grid(), colour, goal, weights.models(), task);
            };
            let score = Score::Exact(if goal.is_wld { lead.signum() } else { lead });
            let depth = Depth { plies: 0, certainty: Some(100) };
            let report = task.report(vec![Line { moves: vec![Move::Pass], score, depth }]);
            Some(Solution { report, is_finished: true })
        })?;
        solution.ok_or(EngineError::NoSolver(game))
    }

    /// Takes a line with an exact score on to the end of the game. A search reads its line from the
    /// table, which does not keep the last moves.
    pub(super) fn finish_line(&mut self, colour: Colour, line: &mut Line, go: &Go) -> Result<()> {
        let solver = self.position.variant().game().profile().solver;
        if !matches!((line.score, solver), (Score::Exact(_), Solver::Exact { .. })) {
            return Ok(());
        }
        let here = Position::set_up(self.position.variant(), self.position.grid().clone(), colour);
        let game = std::mem::replace(&mut self.position, here);
        let finished = self.play_out(&line.moves, &go.clone().reporting(&|_| ()));
        let played = std::mem::replace(&mut self.position, game);
        if played.moves().len() > line.moves.len() {
            line.moves = played.moves().iter().map(|&(_, mv)| mv).collect();
        }
        finished
    }

    /// Plays `moves`, and then perfectly for as long as the limits allow.
    fn play_out(&mut self, moves: &[Move], go: &Go) -> Result<()> {
        moves.iter().try_for_each(|&mv| self.position.play(self.position.side(), mv))?;
        while self.position.outcome().is_none() {
            let is_instant = self.position.empties() <= INSTANT_EMPTIES;
            let go = if is_instant { &Go::now().endless() } else { go };
            let solution = self.run_solver(self.position.side(), Goal::EXACT, 1, go)?;
            let Some(line) = solution.report.lines.first().filter(|_| solution.is_finished) else {
                break;
            };
            line.moves.iter().try_for_each(|&mv| self.position.play(self.position.side(), mv))?;
        }
        Ok(())
    }

    /// Looks for a win by threats for the side to move, within the options, in five in a row.
    ///
    /// ```
    /// use flipfive::{Attack, Engine, Go, Position, Proof};
    ///
    /// let mut engine = Engine::from("renju h8 a1 i8 a3 j8 a5".parse::<Position>()?);
    /// let Proof::Win(line) = engine.prove(Attack::Vcf, &Go::now())? else { panic!("no win") };
    /// assert_eq!(line.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(&mut self, attack: Attack, go: &Go) -> Result<Proof> {
        let findings = self.puzzle(Puzzle { attack, ask: Ask::Win, shortest: false }, go)?;
        Ok(findings.into_iter().next().map_or(Proof::None, |finding| finding.proof))
    }

    /// Answers a puzzle for the side to move, within the options: the wins from the shortest, and
    /// then the rest. A finished game has no findings.
    pub(crate) fn puzzle(&mut self, puzzle: Puzzle, go: &Go) -> Result<Vec<Finding>> {
        let game = self.position.variant().game();
        if game.profile().solver != Solver::Threats {
            return Err(EngineError::NoSolver(game));
        } else if self.position.outcome().is_some() {
            return Ok(Vec::new());
        }
        let mut findings =
            self.run(ONE_LINE, self.limits(None), go, |position, weights, task| {
                game.play().puzzle(position.grid(), position.side(), puzzle, weights.models(), task)
            })?;
        findings.sort_by_key(|finding| (finding.line().is_none(), finding.plies));
        Ok(findings)
    }

    /// The whole proof of the wins among `findings`. Only a stop limits it.
    pub(crate) fn strategy(
        &mut self,
        attack: Attack,
        findings: &[Finding],
        go: &Go,
    ) -> Result<Strategy> {
        let wins = Vec::from_iter(findings.iter().filter(|it| it.line().is_some()).cloned());
        let (play, go) = (self.play(), go.clone().endless());
        let strategy = self.run(ONE_LINE, Limits::default(), &go, |position, weights, task| {
            play.strategy(position.grid(), position.side(), attack, &wins, weights.models(), task)
        })?;
        let is_stopped = go.stop.is_raised();
        strategy.ok_or(if is_stopped {
            EngineError::Interrupted
        } else {
            EngineError::ProofTooLarge
        })
    }

    /// The lines of the moves that may save the side to move, best first, and the moves that lose.
    /// The threat solver gets half of the limits, and a search of the moves that it leaves the rest.
    pub(crate) fn defend(&mut self, go: &Go) -> Result<(Vec<Line>, Vec<Point>)> {
        let side = self.position.side();
        let go = go.clone().within(go.limits.unwrap_or(self.limits(None)).scaled(0.5));
        let puzzle = Puzzle { attack: Attack::Vct, ask: Ask::Defences, shortest: false };
        let bounded = Limits { nodes: Some(DEFENCE_NODES), ..Limits::default() };
        let ends = go.limits.is_some_and(|it| it.nodes.is_some() || it.time.is_some());
        let findings =
            self.puzzle(puzzle, &if ends { go.clone() } else { go.clone().within(bounded) })?;
        let mut lost = Vec::from_iter(findings.iter().filter_map(|it| it.line().and(it.first)));
        let mut left = self.candidates(side, &go);
        left.retain(|point| !lost.contains(point));
        let mut lines = self.analyse(side, left.len(), &go.afresh().among(&left))?.lines;
        let is_lost = |line: &Line| matches!(line.score, Score::Loss(_));
        let refuted = lines.iter().filter(|line| is_lost(line) && !left.is_empty());
        lost.extend(refuted.filter_map(|line| line.first().point()));
        // The best move is kept even if it loses, since one has to be played.
        lines.truncate(lines.iter().filter(|line| !is_lost(line)).count().max(1));
        Ok((lines, lost))
    }
}

//! Searches any position that it is handed, with options, weights, a table and threads.

use std::sync::Arc;
use std::time::Duration;

use super::book_lookup::{Advice, BookLookup};
use super::mirror_images::MirrorImages;
use super::resources::Resources;
use super::{EngineError, Go, Options, Setting, clock};
use crate::games::{
    Attack, Finding, Goal, ProofTree, Puzzle, Solution, Solver, ThreatSolver, Variant, Weights,
};
use crate::position::{Position, Zones};
use crate::search::{Budget, Control, Level, Limits, Purpose, Task, random};
use crate::sorting;
use crate::types::{Depth, Line, Move, Point, Report, Score};

type Result<T> = std::result::Result<T, EngineError>;

/// With this few empty points a solve takes microseconds, so no limit need cut it short.
const INSTANT_EMPTIES: usize = 14;
const ONE_LINE: Purpose = Purpose::Analyse { lines: 1 };

/// Searches positions of every game, for the side to move.
///
/// It keeps its options, weights, table and threads from one search to the next, and takes no
/// memory or threads until the first. With one thread it searches on the caller's, unless it was
/// built with no optimisation.
///
/// ```
/// use flipfive::{Go, Position, Searcher, Setting};
///
/// let mut searcher = Searcher::default();
/// searcher.set(Setting::nodes(10_000))?;
/// for text in ["reversi f5d6", "renju h8 h9"] {
///     let position: Position = text.parse()?;
///     assert_eq!(searcher.analyse(&position, 2, &Go::now())?.lines.len(), 2);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Searcher {
    options: Options,
    weights: Weights,
    /// The user's book, which takes the place of the games' built-in openings.
    book: Option<Arc<dyn BookLookup>>,
    resources: Resources,
}

impl Searcher {
    /// Changes an option. It fails if the system refuses the memory or the threads.
    pub fn set(&mut self, setting: Setting) -> Result<()> {
        self.set_all(setting.into())
    }

    /// Changes each option that `given` has a value for.
    pub(crate) fn set_all(&mut self, given: Options) -> Result<()> {
        let options = given.or(self.options);
        self.resources.reserve(&given)?;
        // A weaker level must not see what a stronger one found.
        if options.level() != self.options.level() {
            self.resources.invalidate_table();
        }
        self.options = options;
        Ok(())
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// Sizes the table, in MiB, for as long as the `hash` option is not set.
    pub(crate) fn suggest_hash(&mut self, mebibytes: usize) {
        self.resources.suggest_hash(mebibytes);
    }

    /// Uses these weights from now on.
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = weights;
        self.resources.invalidate_table();
    }

    /// Plays from this book, in place of the built-in openings.
    pub fn set_book(&mut self, book: impl BookLookup + 'static) {
        self.book = Some(Arc::new(book));
    }

    /// The user's book, unless books are turned off.
    pub(super) fn book(&self) -> Option<&dyn BookLookup> {
        self.book.as_deref().filter(|_| self.options.book())
    }

    /// Makes the next search start from an empty table.
    pub fn clear_table(&mut self) {
        self.resources.invalidate_table();
    }

    /// Unpacks the weights of a variant, which its first search would do on the clock.
    pub fn prepare(&self, variant: Variant) {
        variant.game().search().prepare(variant.size(), &self.weights);
    }

    /// [`Self::prepare`], as a job for another thread.
    pub(crate) fn preparation(&self, variant: Variant) -> impl FnOnce() + Send + use<> {
        let weights = self.weights.clone();
        move || variant.game().search().prepare(variant.size(), &weights)
    }

    /// Another searcher with the same options and weights, to work beside this one on one thread.
    pub(crate) fn helper(&self) -> Result<Self> {
        let mut helper = Self { weights: self.weights.clone(), ..Self::default() };
        helper.set_all(Options { threads: Some(1), ..self.options })?;
        Ok(helper)
    }

    /// Chooses a move at the level of the options, from the book or by a search.
    ///
    /// It is a pass when the game is over or there is no legal point.
    pub fn choose(&mut self, position: &Position, go: &Go) -> Result<Report> {
        let purpose = Purpose::Play(self.options.level());
        let uses_book = self.options.book() && purpose.level() == Level::FULL && go.among.is_none();
        let Advice { good, lost } =
            if uses_book { self.advice(position) } else { Advice::default() };
        if let Some(line) = random::choice(&mut fastrand::Rng::with_seed(self.seed(position)), good)
        {
            let lines = vec![self.with_draw_rate(position, line)];
            return Ok(Report { lines, nodes: 0, elapsed: go.stopwatch.elapsed() });
        }
        let Some(best_lost) = lost.first() else { return self.search(position, purpose, go) };
        let mut others = position.legal_points(position.side());
        others.retain(|&point| lost.iter().all(|line| line.first() != point.into()));
        let mut report = self.search(position, purpose, &go.clone().among(&others))?;
        // The others may lose too, and by more.
        let is_worse = |score: Score| score.is_proven() && score.rank() < best_lost.score.rank();
        if report.score().is_some_and(is_worse) {
            report.lines = vec![self.with_draw_rate(position, best_lost.clone())];
        }
        Ok(report)
    }

    /// A book keeps only scores.
    fn with_draw_rate(&self, position: &Position, line: Line) -> Line {
        let search = position.variant().game().search();
        search.with_draw_rate(position.grid(), position.side(), line, &self.weights)
    }

    fn advice(&self, position: &Position) -> Advice {
        let search = position.variant().game().search();
        let prepared = || search.book_moves(position.grid(), position.side());
        match self.book() {
            Some(book) => book.advise(position),
            None => Advice { good: prepared(), lost: Vec::new() },
        }
    }

    /// Scores the best `lines` moves, at full strength, within the options.
    ///
    /// Moves that are mirror images get one score. A side that must pass gets one line, which
    /// starts with the pass.
    pub fn analyse(&mut self, position: &Position, lines: usize, go: &Go) -> Result<Report> {
        let Some(opening) = go.opening else {
            return self.analyse_freely(position, lines, go);
        };
        let mut allowed = opening.next_points(position);
        allowed.retain(|point| go.among.is_none_or(|among| among.contains(point)));
        let zones = Zones::of(opening.rule());
        let cut = |mut report: Report| {
            report.lines.iter_mut().for_each(|line| zones.cut(position, line));
            report
        };
        let progress = |report: &Report| (go.progress)(&cut(report.clone()));
        let go = go.clone().among(&allowed).reporting(&progress);
        self.analyse_freely(position, lines, &go).map(cut)
    }

    fn analyse_freely(&mut self, position: &Position, lines: usize, go: &Go) -> Result<Report> {
        let purpose = Purpose::Analyse { lines };
        let Some(images) = MirrorImages::of(position, lines, go) else {
            return self.search(position, purpose, go);
        };
        let progress = |report: &Report| (go.progress)(&images.add_to(report));
        let go = go.clone().among(&images.searched).reporting(&progress);
        Ok(images.add_to(&self.search(position, purpose, &go)?))
    }

    /// Solves the best `lines` moves in Reversi or tic-tac-toe, within the limits that the options
    /// set. There is no default time. Exact lines run to the end of the game.
    pub fn solve(
        &mut self,
        position: &Position,
        goal: Goal,
        lines: usize,
        go: &Go,
    ) -> Result<Solution> {
        let go = go.clone().within(go.limits.unwrap_or(self.given_limits()));
        let mut solution = self.run_solver(position, goal, lines, &go)?;
        for line in solution.report.lines.iter_mut().filter(|_| !goal.is_wld) {
            self.finish_line(position, line, &go)?;
        }
        Ok(solution)
    }

    fn run_solver(
        &mut self,
        position: &Position,
        goal: Goal,
        lines: usize,
        go: &Go,
    ) -> Result<Solution> {
        let game = position.variant().game();
        let Solver::Exact { solver, .. } = game.profile().solver else {
            return Err(EngineError::NoSolver(game));
        };
        self.run(position, Purpose::Analyse { lines }, go, |weights, task| {
            let Some(lead) = position.outcome().map(|outcome| outcome.lead(position.side())) else {
                return solver.solve(position.grid(), position.side(), goal, weights, task);
            };
            let score = Score::Exact(if goal.is_wld { lead.signum() } else { lead });
            let depth = Depth { plies: 0, certainty: Some(100) };
            let report = task.report(vec![Line::new(vec![Move::Pass], score, depth)]);
            Solution { report, is_finished: true }
        })
    }

    /// Takes a line with an exact score on to the end of the game, as far as the limits allow. A
    /// search reads its line from the table, which does not keep the last moves.
    pub(crate) fn finish_line(
        &mut self,
        position: &Position,
        line: &mut Line,
        go: &Go,
    ) -> Result<()> {
        let solver = position.variant().game().profile().solver;
        if solver.is_by_threats() || !matches!(line.score, Score::Exact(_)) {
            return Ok(());
        }
        let silent = go.clone().silent();
        let mut end = position.without_history();
        line.moves.iter().try_for_each(|&mv| end.play(end.side(), mv))?;
        while end.outcome().is_none() {
            let go = if end.empties() <= INSTANT_EMPTIES { &Go::now().endless() } else { &silent };
            let Solution { report, is_finished } = self.run_solver(&end, Goal::EXACT, 1, go)?;
            let Some(rest) = report.lines.first().filter(|_| is_finished) else { break };
            rest.moves.iter().try_for_each(|&mv| end.play(end.side(), mv))?;
            line.moves.extend(&rest.moves);
        }
        Ok(())
    }

    /// Answers a puzzle in five in a row, within the options: the wins from the shortest, and then
    /// the rest. A finished game has no findings.
    pub fn puzzle(&mut self, position: &Position, puzzle: Puzzle, go: &Go) -> Result<Vec<Finding>> {
        self.puzzle_and_nodes(position, puzzle, go).map(|(findings, _)| findings)
    }

    /// The same, with the nodes that it took.
    pub(crate) fn puzzle_and_nodes(
        &mut self,
        position: &Position,
        puzzle: Puzzle,
        go: &Go,
    ) -> Result<(Vec<Finding>, u64)> {
        let solver = threat_solver(position)?;
        if position.outcome().is_some() {
            return Ok((Vec::new(), 0));
        }
        let go = go.clone().within(Limits { depth: go.win_plies, ..self.limits(position, go) });
        self.run(position, ONE_LINE, &go, |weights, task| {
            let mut findings =
                solver.puzzle(position.grid(), position.side(), puzzle, weights, task);
            sorting::by_key(&mut findings, |finding| (finding.line().is_none(), finding.plies));
            (findings, task.control.nodes())
        })
    }

    /// The whole proof of the wins among the `findings` that [`Self::puzzle`] gave for this
    /// position and attack. Only a stop limits it.
    pub fn proof_tree(
        &mut self,
        position: &Position,
        attack: Attack,
        findings: &[Finding],
        go: &Go,
    ) -> Result<ProofTree> {
        let solver = threat_solver(position)?;
        let wins = Vec::from_iter(findings.iter().filter(|it| it.line().is_some()).cloned());
        let is_win_here = |line: &[Point]| {
            let mut end = position.without_history();
            let is_legal = line.iter().all(|&point| end.play(end.side(), point.into()).is_ok());
            is_legal && end.outcome().and_then(|outcome| outcome.winner()) == Some(position.side())
        };
        if wins.is_empty() || !wins.iter().filter_map(Finding::line).all(is_win_here) {
            return Err(EngineError::NoWin);
        }
        let tree = self.run(position, ONE_LINE, &go.clone().endless(), |weights, task| {
            solver.proof_tree(position.grid(), position.side(), attack, &wins, weights, task)
        })?;
        let is_stopped = go.stop.is_raised();
        tree.ok_or(if is_stopped { EngineError::Interrupted } else { EngineError::ProofTooLarge })
    }

    fn search(&mut self, position: &Position, purpose: Purpose, go: &Go) -> Result<Report> {
        let side = position.side();
        // A search that repeats leaves nothing for the next, and emptying a large table would take
        // longer than a short search does.
        let nodes = self.limits(position, go).nodes.filter(|_| self.starts_afresh(position, go));
        let small_table = nodes.and_then(|nodes| Resources::small_table_for(&self.options, nodes));
        self.run_on(small_table, position, purpose, go, |weights, task| {
            if !position.can_move(side) && !position.must_pass(side) {
                return task.report(Vec::new());
            }
            let has_legal = |among: &&[Point]| {
                position.legal_points(side).iter().any(|point| among.contains(point))
            };
            let task = Task { among: go.among.filter(has_legal), ..*task };
            position.variant().game().search().search(position.grid(), side, weights, &task)
        })
    }

    /// Runs a game's search with the table and threads.
    fn run<R: Send>(
        &mut self,
        position: &Position,
        purpose: Purpose,
        go: &Go,
        search: impl FnOnce(&Weights, &Task) -> R + Send,
    ) -> Result<R> {
        self.run_on(None, position, purpose, go, search)
    }

    /// The same, on a small table of its own if that is given a size in MiB.
    fn run_on<R: Send>(
        &mut self,
        small_table: Option<usize>,
        position: &Position,
        purpose: Purpose,
        go: &Go,
        search: impl FnOnce(&Weights, &Task) -> R + Send,
    ) -> Result<R> {
        // The weights come first, since a table of the default size can shrink to the memory left.
        self.prepare(position.variant());
        let limits = self.limits(position, go);
        let seed = self.seed(position);
        if self.starts_afresh(position, go) {
            self.clear_table();
        }
        let Self { options, weights, resources, .. } = self;
        let (pool, table) = match small_table {
            Some(mebibytes) => resources.ready_small(options, mebibytes)?,
            None => resources.ready(options, position.variant())?,
        };
        let task = Task {
            purpose,
            among: None,
            control: &Control::new(limits, go.stopwatch.clone(), go.stop.clone()),
            table,
            threads: pool.map_or(1, |_| options.threads()),
            simd: options.simd(),
            seed,
            progress: go.progress,
        };
        let search = || search(weights, &task);
        Ok(match pool {
            Some(pool) => pool.run(search),
            None => search(),
        })
    }

    /// A seeded search to a fixed depth or node count repeats, whatever came before it.
    fn starts_afresh(&self, position: &Position, go: &Go) -> bool {
        let limits = self.limits(position, go);
        let is_counted = limits.depth.is_some() || limits.nodes.is_some();
        self.options.seed().is_some() && is_counted && !go.keeps_table
    }

    /// `go` for a job of many searches that learn from each other. With a seed, the job repeats as a whole.
    pub(crate) fn begin_job<'a>(&mut self, position: &Position, go: Go<'a>) -> Go<'a> {
        if self.starts_afresh(position, &go) {
            self.clear_table();
        }
        Go { keeps_table: true, ..go }
    }

    /// The seed for the random choices in a position. No other code in a search draws entropy.
    pub(super) fn seed(&self, position: &Position) -> u64 {
        let stones = position.stones().count() as u64;
        self.options.seed().map_or_else(|| fastrand::u64(..), |seed| seed ^ (stones << 48))
    }

    /// The limits of a search: those of `go`, or else of the options and its clock.
    pub(crate) fn limits(&self, position: &Position, go: &Go) -> Limits {
        go.limits.unwrap_or_else(|| {
            match go.clock.budget(position.variant().game(), position.empties() as u32) {
                // The default time for a move gives way to a clock.
                Some(budget) => {
                    let given = self.given_limits();
                    let time = given.time.map_or(budget, |time| time.min(budget));
                    Limits { time: Some(time), ..given }
                }
                None => self.limits_with(self.options.move_time()),
            }
        })
    }

    /// The limits that the options set, without the default time.
    fn given_limits(&self) -> Limits {
        self.limits_with(self.options.move_time.unwrap_or_default())
    }

    fn limits_with(&self, move_time: Duration) -> Limits {
        Limits {
            depth: Some(self.options.depth()).filter(|&depth| depth > 0),
            nodes: Some(self.options.nodes()).filter(|&nodes| nodes > 0),
            time: (!move_time.is_zero()).then(|| clock::move_time_budget(move_time)),
        }
    }

    /// A search within the time and nodes that the options set or, if they set neither, `time`.
    pub(crate) fn go_within(&self, time: Duration) -> Go<'static> {
        let mut limits = self.given_limits();
        if self.options.move_time.is_none() && limits.nodes.is_none() {
            limits.time = Some(Budget::fixed(time));
        }
        Go::now().within(limits)
    }
}

fn threat_solver(position: &Position) -> Result<&'static dyn ThreatSolver> {
    let game = position.variant().game();
    match game.profile().solver {
        Solver::Threats(solver) => Ok(solver),
        Solver::Exact { .. } => Err(EngineError::NoSolver(game)),
    }
}

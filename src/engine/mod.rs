//! One face for every game: position, options, clock and search.

mod clock;
mod options;
mod position;
mod resources;
mod swap2;

use std::time::Instant;

pub use clock::{Clock, TimeControl};
pub use options::{Change, MAX_HASH_MIB, MAX_THREADS, Options, Setting, SettingError};
pub use position::{IllegalMove, Position};
pub use resources::Weights;
use resources::{Contents, Resources};
pub use swap2::Swap2;

pub use crate::games::gomoku::{Attack, Proof, balanced_opening};
pub use crate::games::reversi::grow_book;
use crate::games::{gomoku, reversi, tictactoe};
use crate::learning::{Family, Trainer, WeightsError};
use crate::search::{Budget, Control, Depth, Limits, Line, Pool, PoolError, Purpose};
use crate::search::{Report, Score, Stop, Table, TableError, Task};
use crate::types::{Colour, Game, Move, Outcome, Variant};

/// Why the engine could not do what was asked. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The side that was asked may not move now.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The game has no such solver.
    #[error("{0} has no such solver")]
    NoSolver(Game),
    /// The request makes sense only in Reversi.
    #[error("that is for Reversi only")]
    ReversiOnly,
    /// A solve was stopped before it had the exact score.
    #[error("interrupted")]
    Interrupted,
    /// The system refused memory or threads.
    #[error("{0}")]
    Resources(String),
}

impl From<TableError> for EngineError {
    fn from(error: TableError) -> Self {
        Self::Resources(error.to_string())
    }
}

impl From<PoolError> for EngineError {
    fn from(error: PoolError) -> Self {
        Self::Resources(error.to_string())
    }
}

/// The caller's hold on one search: when its time began, how to stop it and who hears of it.
#[derive(Clone)]
pub struct Go<'a> {
    started: Instant,
    stop: Stop,
    progress: &'a (dyn Fn(&Report) + Sync),
    limits: Option<Limits>,
}

impl<'a> Go<'a> {
    /// A silent search whose time starts now.
    pub fn now() -> Self {
        Self::since(Instant::now())
    }

    /// A silent search whose time started when the request arrived.
    pub(crate) fn since(started: Instant) -> Self {
        Self { started, stop: Stop::default(), progress: &|_| (), limits: None }
    }

    /// Ends the search when `stop` is raised.
    pub fn until(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Passes each finished iteration to `progress`, on a search thread.
    pub fn reporting(self, progress: &'a (dyn Fn(&Report) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Uses these limits in place of the options and the clock. The default ones are endless.
    pub(crate) fn within(self, limits: Limits) -> Self {
        Self { limits: Some(limits), ..self }
    }
}

/// A player and analyst of every game. Any number can live in one process.
#[derive(Debug)]
pub struct Engine {
    position: Position,
    options: Options,
    clock: Clock,
    weights: Weights,
    resources: Resources,
}

impl Engine {
    /// An engine at the start of a game. It takes no memory or threads until it searches.
    pub fn new(variant: Variant) -> Self {
        Self {
            position: Position::new(variant),
            options: Options::default(),
            clock: Clock::default(),
            weights: Weights::default(),
            resources: Resources::default(),
        }
    }

    /// The game in progress.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The game in progress, to play moves in or to replace with one of any variant.
    pub fn position_mut(&mut self) -> &mut Position {
        &mut self.position
    }

    /// Clears the board and restarts the clock.
    pub(crate) fn new_game(&mut self, variant: Variant) {
        self.position = Position::new(variant);
        self.clock.restart();
    }

    /// Changes an option. It fails if the system refuses the memory or the threads.
    pub fn set(&mut self, Setting(change): Setting) -> Result<(), EngineError> {
        match change {
            Change::Hash(mebibytes) if mebibytes != self.options.hash => {
                self.resources.table = Some(Table::new(mebibytes)?);
                self.resources.contents = Contents::Nothing;
            }
            Change::Threads(threads) if threads != self.options.threads => {
                self.resources.pool = Some(Pool::new(threads)?);
            }
            // A weaker level must not see what a stronger one found.
            Change::Level(level) if level != self.options.level => self.resources.forget(),
            _ => {}
        }
        self.options.apply(change);
        Ok(())
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    pub(crate) fn clock_mut(&mut self) -> &mut Clock {
        &mut self.clock
    }

    /// Uses a weights file for the games that it is for.
    pub(crate) fn load_weights(&mut self, bytes: &[u8]) -> Result<(), WeightsError> {
        self.weights.load(bytes)?;
        self.resources.forget();
        Ok(())
    }

    /// Makes the next search start from an empty table.
    pub(crate) fn clear_table(&mut self) {
        self.resources.forget();
    }

    /// Chooses a move for `colour` within the options and the clock, and does not play it.
    ///
    /// It is a pass when the game is over or `colour` has no legal point.
    pub fn choose(&mut self, colour: Colour, go: &Go) -> Result<Report, EngineError> {
        self.position.check_turn(colour)?;
        let clock = self.clock.budget(colour, self.moves_to_go());
        self.search(colour, Purpose::Play(self.options.level), self.limits(clock), go)
    }

    /// Chooses a move, plays it and charges the time to `colour`.
    pub(crate) fn play_best(&mut self, colour: Colour, go: &Go) -> Result<Report, EngineError> {
        let report = self.choose(colour, go)?;
        self.position.play(colour, report.best_move())?;
        self.clock.charge(colour, go.started.elapsed());
        Ok(report)
    }

    /// Scores the best `lines` moves of `colour`, at full strength, within the options.
    ///
    /// A side that must pass gets one line, which starts with the pass.
    pub fn analyse(
        &mut self,
        colour: Colour,
        lines: usize,
        go: &Go,
    ) -> Result<Report, EngineError> {
        self.search(colour, Purpose::Analyse { lines }, self.limits(None), go)
    }

    /// The best move and exact score for the side to move, in Reversi or tic-tac-toe.
    ///
    /// The report has one line, a pass if the game is over. Only a [`Stop`] ends it early.
    pub fn solve(&mut self, go: &Go) -> Result<Report, EngineError> {
        let (game, side) = (self.position.variant().game(), self.position.side());
        if let Game::Gomoku(_) = game {
            return Err(EngineError::NoSolver(game));
        }
        let purpose = Purpose::Analyse { lines: 1 };
        self.run(purpose, Limits::default(), go, |position, weights, task| {
            let grid = position.grid();
            match (position.outcome(), game) {
                (Some(outcome), _) => Some(task.report(vec![final_line(outcome, side)])),
                (None, Game::Reversi) => reversi::solve(grid, side, &weights.reversi, task),
                (None, _) => Some(task.report(vec![tictactoe::solve(grid, side)])),
            }
        })?
        .ok_or(EngineError::Interrupted)
    }

    /// Looks for a win by threats for the side to move, within the options.
    pub(crate) fn prove(&mut self, attack: Attack, go: &Go) -> Result<Proof, EngineError> {
        let game = self.position.variant().game();
        let Game::Gomoku(rule) = game else { return Err(EngineError::NoSolver(game)) };
        if self.position.outcome().is_some() {
            return Ok(Proof::None);
        }
        self.run(Purpose::Analyse { lines: 1 }, self.limits(None), go, |position, weights, task| {
            gomoku::prove(rule, position.grid(), position.side(), attack, &weights.gomoku, task)
        })
    }

    /// Whether only a stop would end a search: an analysis, or a move on `mover`'s clock.
    pub(crate) fn is_endless(&self, mover: Option<Colour>) -> bool {
        /// Reversi with no more empty squares than this is solved while a person waits.
        const SOLVABLE_EMPTIES: usize = 30;
        let clock = mover.and_then(|colour| self.clock.budget(colour, self.moves_to_go()));
        let ends_itself = !matches!(self.position.variant().game(), Game::Gomoku(_))
            && self.position.grid().empty_points().count() <= SOLVABLE_EMPTIES;
        !ends_itself && self.limits(clock) == Limits::default()
    }

    /// The leaves of Reversi's move tree at `depth`.
    pub(crate) fn perft(&self, depth: u32) -> Result<u64, EngineError> {
        let Self { position, options, .. } = self;
        match position.variant().game() {
            Game::Reversi => {
                Ok(reversi::perft(position.grid(), position.side(), depth, options.simd))
            }
            _ => Err(EngineError::ReversiOnly),
        }
    }

    /// Self-play and fitting with these weights and limits, if this variant has weights.
    pub(crate) fn trainer(&self) -> Option<(Family, Box<dyn Trainer>)> {
        let (variant, Options { depth, nodes, .. }) = (self.position.variant(), &self.options);
        match variant.game() {
            Game::Reversi if variant.size() == 8 => Some((
                Family::Reversi,
                Box::new(reversi::trainer(self.weights.reversi.clone(), *depth)),
            )),
            Game::Gomoku(rule) => Some((
                Family::Gomoku,
                Box::new(gomoku::trainer(
                    rule,
                    variant.size(),
                    self.weights.gomoku.clone(),
                    *nodes,
                )),
            )),
            _ => None,
        }
    }

    fn search(
        &mut self,
        colour: Colour,
        purpose: Purpose,
        limits: Limits,
        go: &Go,
    ) -> Result<Report, EngineError> {
        let book = self.options.book;
        self.run(purpose, limits, go, |position, weights, task| {
            let grid = position.grid();
            let is_legal = |point| position.foul(colour, point).is_none();
            match position.variant().game() {
                _ if position.outcome().is_some() => task.report(Vec::new()),
                Game::Reversi => reversi::search(grid, colour, &weights.reversi, book, task),
                Game::Gomoku(rule) if grid.empty_points().any(is_legal) => {
                    gomoku::search(rule, grid, colour, &weights.gomoku, task)
                }
                Game::Gomoku(_) => task.report(Vec::new()),
                Game::TicTacToe => tictactoe::search(grid, colour, task),
            }
        })
    }

    /// Runs a game's search on the pool.
    fn run<R: Send>(
        &mut self,
        purpose: Purpose,
        limits: Limits,
        go: &Go,
        search: impl FnOnce(&Position, &Weights, &Task) -> R + Send,
    ) -> Result<R, EngineError> {
        let Self { position, options, weights, resources, .. } = self;
        let limits = go.limits.unwrap_or(limits);
        // A seeded search to a fixed depth or node count repeats, whatever came before it.
        if options.seed.is_some() && (limits.depth.is_some() || limits.nodes.is_some()) {
            resources.forget();
        }
        let (pool, table) = resources.ready(options, position.variant(), limits.time)?;
        let stones = position.grid().stones().count() as u64;
        let task = Task {
            purpose,
            control: &Control::new(limits, go.started, go.stop.clone()),
            table,
            threads: options.threads.get(),
            simd: options.simd,
            seed: options.seed.map_or_else(|| fastrand::u64(..), |seed| seed ^ (stones << 48)),
            progress: go.progress,
        };
        Ok(pool.run(|| search(position, weights, &task)))
    }

    fn limits(&self, clock: Option<Budget>) -> Limits {
        let move_time = self.options.move_time(clock.is_some()).map(clock::move_time_budget);
        let time = [clock, move_time]
            .into_iter()
            .flatten()
            .reduce(|a, b| Budget { target: a.target.min(b.target), limit: a.limit.min(b.limit) });
        Limits { depth: self.options.depth, nodes: self.options.nodes, time }
    }

    /// How many more moves a side should expect to spend time on.
    fn moves_to_go(&self) -> u32 {
        let empties = self.position.grid().empty_points().count() as u32;
        match self.position.variant().game() {
            // The last dozen or so squares are solved at once.
            Game::Reversi => (empties.saturating_sub(14) / 2).max(3),
            Game::Gomoku(_) | Game::TicTacToe => (empties / 2).clamp(2, 22),
        }
    }
}

/// A finished game as a solved line.
fn final_line(outcome: Outcome, side: Colour) -> Line {
    let result = match outcome {
        Outcome::Win { winner, margin } => {
            i32::from(margin.unwrap_or(1)) * if winner == side { 1 } else { -1 }
        }
        Outcome::Draw => 0,
    };
    let depth = Depth { plies: 0, certainty: Some(100) };
    Line { moves: vec![Move::Pass], score: Score::Exact(result), depth }
}

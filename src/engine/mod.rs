//! One face for every game: position, options, clock and search.

mod analysis;
mod balance;
pub mod book;
mod clock;
mod error;
mod go;
mod judge;
mod names;
mod notation;
mod opening;
mod option_values;
mod options;
mod position;
mod resources;
mod solving;
mod symmetry;
#[cfg(test)]
mod tests;
mod weights;

use book::Book;
pub use clock::{Clock, TimeControl};
pub use error::EngineError;
pub use go::Go;
pub use judge::{Mark, Step, worth};
pub use opening::{Action, Opening, OpeningRule, Turn};
#[cfg(feature = "play")]
pub use opening::{IllegalStep, Step as OpeningStep};
pub use options::{Declaration, MAX_HASH_MIB, MAX_THREADS, Options, Setting, SettingError};
pub use position::Position;
use resources::Resources;
pub use symmetry::Symmetry;
pub use weights::Weights;

// What the engine's own face speaks of, for the layers that know nothing below it.
pub use crate::games::{Ask, Finding, Goal, Puzzle, Stage, Strategy};
pub use crate::games::{Attack, Game, IllegalMove, Proof, Rule, Solver, UnsupportedSize, Variant};
pub use crate::search::{Level, Stop, Stopwatch};

use crate::games::{Models, Play};
use crate::search::{Budget, Control, Limits, Purpose, Task};
use crate::types::{Colour, Point, Report};

/// A player and analyst of every game. Any number can live in one process.
///
/// With one thread it searches on the caller's, unless it was built with no optimisation.
#[derive(Debug)]
pub struct Engine {
    position: Position,
    options: Options,
    /// Black's, then White's.
    clocks: [Clock; 2],
    weights: Weights,
    book: Book,
    resources: Resources,
}

impl Engine {
    /// An engine at the start of a game. It takes no memory or threads until it searches.
    pub fn new(variant: Variant) -> Self {
        Position::new(variant).into()
    }

    /// The game in progress.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The game in progress, to play moves in or to replace with one of any variant.
    pub fn position_mut(&mut self) -> &mut Position {
        &mut self.position
    }

    /// Clears the board and restarts the clocks.
    pub fn new_game(&mut self, variant: Variant) {
        self.position = Position::new(variant);
        self.clocks.iter_mut().for_each(Clock::restart);
    }

    /// Changes an option. It fails if the system refuses the memory or the threads.
    pub fn set(&mut self, setting: Setting) -> Result<(), EngineError> {
        self.set_all(setting.into())
    }

    /// Takes each option that `given` has a value for.
    pub(crate) fn set_all(&mut self, given: Options) -> Result<(), EngineError> {
        let options = given.or(self.options);
        self.resources.reserve(&given)?;
        // A weaker level must not see what a stronger one found.
        if options.level() != self.options.level() {
            self.resources.forget();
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

    /// Gives both sides this much time, from now.
    pub fn set_time_control(&mut self, control: TimeControl) {
        self.clocks = [Clock::new(control); 2];
    }

    /// A side's clock.
    pub fn clock(&self, colour: Colour) -> &Clock {
        &self.clocks[colour.index()]
    }

    /// A side's clock, to correct or to replace.
    pub fn clock_mut(&mut self, colour: Colour) -> &mut Clock {
        &mut self.clocks[colour.index()]
    }

    /// Gives each side the other's clock, as when the players exchange colours.
    pub(crate) fn swap_clocks(&mut self) {
        self.clocks.reverse();
    }

    /// Uses these weights from now on.
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = weights;
        self.resources.forget();
    }

    /// Makes the next search start from an empty table.
    pub(crate) fn clear_table(&mut self) {
        self.resources.forget();
    }

    /// Unpacks the weights of the game in progress, which its first search would do on the clock.
    pub fn prepare(&self) {
        self.prepare_for(self.position.variant());
        self.book().inspect(|book| book.prepare(self.position.variant()));
    }

    pub(crate) fn prepare_for(&self, variant: Variant) {
        variant.game().play().prepare(variant.size(), self.weights.models());
    }

    /// Chooses a move for `colour` within the options and the clock, and does not play it.
    ///
    /// It is a pass when the game is over or `colour` has no legal point.
    pub fn choose(&mut self, colour: Colour, go: &Go) -> Result<Report, EngineError> {
        self.position.check_turn(colour)?;
        let level = self.options.level();
        if self.options.book() && level == Level::FULL && go.among.is_none() {
            return self.choose_with_book(colour, go);
        }
        self.search(colour, Purpose::Play(level), self.limits(Some(colour)), go)
    }

    /// Chooses a move, plays it and charges the time to `colour`.
    pub fn play_best(&mut self, colour: Colour, go: &Go) -> Result<Report, EngineError> {
        let report = self.choose(colour, go)?;
        self.position.play(colour, report.best_move())?;
        self.clock_mut(colour).charge_reply(go.stopwatch.elapsed());
        Ok(report)
    }

    /// If pondering is on, fills the table from this position until `stop`.
    pub(crate) fn ponder(&mut self, stop: &Stop) {
        // A weaker level must not profit from a search at full strength.
        if self.options.ponder() && self.options.level() == Level::FULL && !stop.is_raised() {
            // If memory or threads are lacking, the next search reports it.
            let _ = self.analyse(self.position.side(), 1, &Go::now().until(stop.clone()).endless());
        }
    }

    /// Whether only a stop would end a search: an analysis, or a move on `mover`'s clock.
    pub(crate) fn is_endless(&self, mover: Option<Colour>) -> bool {
        let ends_itself = match self.position.variant().game().profile().solver {
            Solver::Exact { in_a_while, .. } => self.position.empties() <= in_a_while,
            Solver::Threats => false,
        };
        !ends_itself && self.limits(mover) == Limits::default()
    }

    /// Whether the options let an analysis of any position go on until it is stopped.
    pub(crate) fn has_no_limit(&self) -> bool {
        self.limits(None) == Limits::default()
    }

    /// The leaves of Reversi's move tree at `depth`.
    pub(crate) fn perft(&self, depth: u32) -> Result<u64, EngineError> {
        let (grid, side) = (self.position.grid(), self.position.side());
        self.play().perft(grid, side, depth, self.options.simd()).ok_or(EngineError::ReversiOnly)
    }

    /// The weights and the limits that training starts from.
    pub(crate) fn training_setup(&self) -> (Models, Limits) {
        (self.weights.models().clone(), self.limits(None))
    }

    /// Another engine with the same options and weights, to search beside this one on one thread.
    pub(crate) fn helper(&self) -> Result<Self, EngineError> {
        let mut helper = Self { weights: self.weights.clone(), ..self.position.clone().into() };
        helper.set_all(Options { threads: Some(1), ..self.options })?;
        Ok(helper)
    }

    fn play(&self) -> &'static dyn Play {
        self.position.variant().game().play()
    }

    fn search(
        &mut self,
        colour: Colour,
        purpose: Purpose,
        limits: Limits,
        go: &Go,
    ) -> Result<Report, EngineError> {
        let play = self.play();
        self.run(purpose, limits, go, |position, weights, task| {
            if position.can_move(colour) || position.must_pass(colour) {
                let has_legal = |among: &&[Point]| {
                    position.legal_points(colour).iter().any(|point| among.contains(point))
                };
                let task = Task { among: go.among.filter(has_legal), ..*task };
                play.search(position.grid(), colour, weights.models(), &task)
            } else {
                task.report(Vec::new())
            }
        })
    }

    /// Runs a game's search with the engine's table and threads.
    fn run<R: Send>(
        &mut self,
        purpose: Purpose,
        limits: Limits,
        go: &Go,
        search: impl FnOnce(&Position, &Weights, &Task) -> R + Send,
    ) -> Result<R, EngineError> {
        // The weights come before the table, which can make do with the memory that is left.
        self.prepare_for(self.position.variant());
        let (limits, seed) = (go.limits.unwrap_or(limits), self.seed());
        let Self { position, options, weights, resources, .. } = self;
        // A seeded search to a fixed depth or node count repeats, whatever came before it.
        if options.seed().is_some() && (limits.depth.is_some() || limits.nodes.is_some()) {
            resources.forget();
        }
        let (pool, table) = resources.ready(options, position.variant())?;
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
        let search = || search(position, weights, &task);
        Ok(match pool {
            Some(pool) => pool.run(search),
            None => search(),
        })
    }

    /// For the random choices in this position.
    fn seed(&self) -> u64 {
        let stones = self.position.stones().count() as u64;
        self.options.seed().map_or_else(|| fastrand::u64(..), |seed| seed ^ (stones << 48))
    }

    /// The limits of an analysis, or of a move on `mover`'s clock.
    fn limits(&self, mover: Option<Colour>) -> Limits {
        let (play, empties) = (self.play(), self.position.empties() as u32);
        let (moves_to_go, quick_moves) = (play.moves_to_go(empties), play.quick_moves(empties));
        let clock = mover.and_then(|colour| self.clock(colour).budget(moves_to_go, quick_moves));
        let options = &self.options;
        // The default time for a move gives way to a clock.
        let move_time = if clock.is_some() { options.move_time } else { Some(options.move_time()) };
        let move_time = move_time.filter(|time| !time.is_zero()).map(clock::move_time_budget);
        let time = [clock, move_time]
            .into_iter()
            .flatten()
            .reduce(|a, b| Budget { target: a.target.min(b.target), limit: a.limit.min(b.limit) });
        let (depth, nodes) = (options.depth(), options.nodes());
        Limits { depth: (depth > 0).then_some(depth), nodes: (nodes > 0).then_some(nodes), time }
    }
}

impl From<Position> for Engine {
    /// An engine at this position, with the default options.
    fn from(position: Position) -> Self {
        Self {
            position,
            options: Options::default(),
            clocks: Default::default(),
            weights: Weights::default(),
            book: Book::default(),
            resources: Resources::default(),
        }
    }
}

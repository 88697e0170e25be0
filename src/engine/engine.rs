//! The engine as a player: a game in progress and its clocks, on top of a searcher.

use super::{Clock, EngineError, Go, Options, Searcher, Setting, TimeControl, opening_turn};
use crate::games::{Attack, Goal, Proof, Puzzle, Solver, Stipulation, Variant, Weights};
use crate::position::{Opening, Position, Turn};
use crate::search::{Level, Limits, Stop};
use crate::types::{Colour, Report};

type Result<T> = std::result::Result<T, EngineError>;

/// A player of every game: a [`Searcher`], a game in progress and both sides' clocks.
///
/// Any number can live in one process.
#[derive(Debug)]
pub struct Engine {
    pub(crate) searcher: Searcher,
    pub(crate) position: Position,
    /// Black's, then White's.
    clocks: [Clock; 2],
}

impl Engine {
    /// An engine at the start of a game. It takes no memory or threads until it searches.
    pub fn new(variant: Variant) -> Self {
        Position::new(variant).into()
    }

    /// An engine at `position` that searches with `searcher`.
    pub fn with_searcher(position: Position, searcher: Searcher) -> Self {
        Self { searcher, position, clocks: Default::default() }
    }

    /// Its searcher, to search other positions with the same options, table and threads.
    pub fn searcher_mut(&mut self) -> &mut Searcher {
        &mut self.searcher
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
    pub fn set(&mut self, setting: Setting) -> Result<()> {
        self.searcher.set(setting)
    }

    pub(crate) fn options(&self) -> &Options {
        self.searcher.options()
    }

    /// Uses these weights from now on.
    pub fn set_weights(&mut self, weights: Weights) {
        self.searcher.set_weights(weights);
    }

    /// Unpacks the weights of the game in progress, which its first search would do on the clock.
    pub fn prepare(&self) {
        self.searcher.prepare(self.position.variant());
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

    /// Chooses a move for `colour` within the options and the clock, and does not play it.
    ///
    /// It is a pass when the game is over or `colour` has no legal point.
    pub fn choose(&mut self, colour: Colour, go: &Go) -> Result<Report> {
        self.position.check_turn(colour)?;
        let go = go.clone().on_clock(*self.clock(colour));
        self.searcher.choose(&self.position.with_side(colour), &go)
    }

    /// Chooses a move, plays it and charges the time to `colour`.
    pub fn play_best(&mut self, colour: Colour, go: &Go) -> Result<Report> {
        let report = self.choose(colour, go)?;
        self.position.play(colour, report.best_move())?;
        self.clock_mut(colour).charge_reply(go.stopwatch.elapsed());
        Ok(report)
    }

    /// Chooses the next turn of an opening, in the time of one move, and does not take it.
    pub fn open(&mut self, opening: &Opening, go: &Go) -> Result<Turn> {
        let clock = opening.actor().map(|colour| *self.clock(colour));
        opening_turn(&mut self.searcher, opening, &go.clone().on_clock(clock.unwrap_or_default()))
    }

    /// Scores the best `lines` moves of `colour`, as [`Searcher::analyse`] does.
    pub fn analyse(&mut self, colour: Colour, lines: usize, go: &Go) -> Result<Report> {
        self.searcher.analyse(&self.position.with_side(colour), lines, go)
    }

    /// The best move and exact score for the side to move, in Reversi or tic-tac-toe.
    ///
    /// The report has one line, which runs to the end of the game, and is a pass if the game is
    /// over. Only a [`Stop`] ends it early.
    pub fn solve(&mut self, go: &Go) -> Result<Report> {
        let solution =
            self.searcher.solve(&self.position, Goal::EXACT, 1, &go.clone().endless())?;
        solution.is_finished.then_some(solution.report).ok_or(EngineError::Interrupted)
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
        let puzzle = Puzzle { attack, stipulation: Stipulation::Win, shortest: false };
        let findings = self.searcher.puzzle(&self.position, puzzle, go)?;
        Ok(findings.into_iter().next().map_or(Proof::None, |finding| finding.proof))
    }

    /// If pondering is on, fills the table from this position until `stop`.
    pub(crate) fn ponder(&mut self, stop: &Stop) {
        // A weaker level must not profit from a search at full strength.
        if self.options().ponder() && self.options().level() == Level::FULL && !stop.is_raised() {
            // If memory or threads are lacking, the next search reports it.
            let _ = self.analyse(self.position.side(), 1, &Go::now().until(stop.clone()).endless());
        }
    }

    /// Whether only a stop would end a search: an analysis, or a move on `mover`'s clock.
    pub(crate) fn is_endless(&self, mover: Option<Colour>) -> bool {
        let ends_itself = match self.position.variant().game().profile().solver {
            Solver::Exact { in_a_while, .. } => self.position.empties() <= in_a_while,
            Solver::Threats(_) => false,
        };
        !ends_itself && self.has_no_limit(mover)
    }

    /// Whether the options, and `mover`'s clock, set no limit on a search.
    pub(crate) fn has_no_limit(&self, mover: Option<Colour>) -> bool {
        let go = Go::now().on_clock(mover.map(|colour| *self.clock(colour)).unwrap_or_default());
        self.searcher.limits(&self.position, &go) == Limits::default()
    }
}

impl From<Position> for Engine {
    /// An engine at this position, with the default options.
    fn from(position: Position) -> Self {
        Self::with_searcher(position, Searcher::default())
    }
}

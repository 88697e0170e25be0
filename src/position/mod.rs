//! A game in progress, under the rules of any variant: its moves, its symmetries and its opening.

mod key;
mod named_opening;
mod opening;
mod setup;
mod symmetry;
mod text;

use std::borrow::Cow;

pub use key::{Key, Orientation, View};
pub use named_opening::{opening_moves, opening_name};
pub use opening::{
    Action, IllegalStep, Opening, OpeningLimits, OpeningRule, OpeningStep, Turn, Zones,
};
pub use setup::Setup;
pub use symmetry::{Symmetry, distinct};
pub use text::read_moves;

use crate::games::{Foul, IllegalMove, Rules, ThreatLabel, Variant};
use crate::types::{Colour, Grid, Move, Outcome, Point};

/// What a move changes.
#[derive(Clone, Debug, PartialEq, Eq)]
struct State {
    grid: Grid,
    side: Colour,
    outcome: Option<Outcome>,
}

/// A board, the side to move, and the moves that led there.
///
/// As text it is the variant, then any set-up, then the moves, with or without spaces between them.
/// A set-up is a character for each point (`X`, `O` or `-`, from A1 along row 1) and the side to
/// move. A move out of turn has its side before it, as in `W:h8`; a forced pass may be left out.
/// A forbidden point is played, and loses.
///
/// ```
/// use flipfive::{Colour, Position};
///
/// let mut position: Position = "reversi f5d6".parse()?;
/// position.play(Colour::Black, "c3".parse()?)?;
/// assert_eq!(position.to_string(), "reversi 8x8 F5 D6 C3");
///
/// let won: Position = "tictactoe XX-OO---- X c1".parse()?;
/// assert_eq!(won.outcome().and_then(|outcome| outcome.winner()), Some(Colour::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    variant: Variant,
    now: State,
    moves: Vec<(Colour, Move)>,
    /// The side that was to move before each of `moves`.
    sides: Vec<Colour>,
    /// The board before each stone. Passes have no limit, so they store none.
    grids: Vec<Grid>,
}

impl Position {
    /// The start of a game.
    pub fn new(variant: Variant) -> Self {
        Self::set_up(variant, variant.game().rules().start(variant.size()), Colour::Black)
    }

    /// These stones on an empty board, with `side` to move and no history.
    ///
    /// ```
    /// use flipfive::{Colour, Position};
    ///
    /// let stones = [("a1".parse()?, Colour::White), ("b1".parse()?, Colour::Black)];
    /// let position = Position::with_stones("reversi 4x4".parse()?, stones, Colour::White)?;
    /// assert_eq!(position.legal_points(Colour::White), ["c1".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_stones(
        variant: Variant,
        stones: impl IntoIterator<Item = (Point, Colour)>,
        side: Colour,
    ) -> Result<Self, IllegalMove> {
        let mut grid = Grid::new(variant.size());
        for (point, colour) in stones {
            check_empty(&grid, point)?;
            grid.set(point, Some(colour));
        }
        Ok(Self::set_up(variant, grid, side))
    }

    /// Any arrangement of stones, with no history. `grid` has the size of `variant`.
    pub(crate) fn set_up(variant: Variant, grid: Grid, side: Colour) -> Self {
        debug_assert_eq!(grid.size(), variant.size());
        let outcome = variant.game().rules().outcome(&grid, !side);
        let now = State { grid, side, outcome };
        Self { variant, now, moves: Vec::new(), sides: Vec::new(), grids: Vec::new() }
    }

    /// The game and board size.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The side to move. In Reversi its only move may be a pass.
    pub fn side(&self) -> Colour {
        self.now.side
    }

    /// The stone on a point, if any.
    pub fn stone(&self, point: Point) -> Option<Colour> {
        self.now.grid.get(point)
    }

    /// Every stone, from A1 along row 1, then row 2.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Colour)> {
        self.now.grid.stones()
    }

    /// How many stones or discs a side has on the board.
    ///
    /// ```
    /// use flipfive::{Colour, Position};
    ///
    /// let position: Position = "reversi f5".parse()?;
    /// assert_eq!((position.count(Colour::Black), position.count(Colour::White)), (4, 1));
    /// assert_eq!(position.empties(), 59);
    /// # Ok::<(), flipfive::ParseError>(())
    /// ```
    pub fn count(&self, colour: Colour) -> usize {
        self.now.grid.count(colour)
    }

    /// How many points are empty.
    pub fn empties(&self) -> usize {
        self.now.grid.empty_points().count()
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.now.outcome
    }

    /// The moves so far, as they were given: a pass that was left out is not among them.
    pub fn moves(&self) -> &[(Colour, Move)] {
        &self.moves
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.now.grid
    }

    /// The position before the first of [`Self::moves`].
    pub(crate) fn start(&self) -> Self {
        let grid = self.grids.first().unwrap_or(&self.now.grid).clone();
        Self::set_up(self.variant, grid, self.sides.first().copied().unwrap_or(self.now.side))
    }

    pub(crate) fn without_history(&self) -> Self {
        let now = self.now.clone();
        Self { now, moves: Vec::new(), sides: Vec::new(), grids: Vec::new(), ..*self }
    }

    /// The same board with `side` to move, which has no history unless that side is to move already.
    pub(crate) fn with_side(&self, side: Colour) -> Cow<'_, Self> {
        if side == self.side() {
            return Cow::Borrowed(self);
        }
        let mut position = self.without_history();
        position.now.side = side;
        Cow::Owned(position)
    }

    /// Where `colour` could play if it were its turn; nowhere after the end.
    pub fn legal_points(&self, colour: Colour) -> Vec<Point> {
        self.each_legal_point(colour).collect()
    }

    /// What the side to move can play: its legal points, or a pass if it has none and the game goes on.
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves = Vec::from_iter(self.each_legal_point(self.now.side).map(Move::from));
        if moves.is_empty() && self.now.outcome.is_none() { vec![Move::Pass] } else { moves }
    }

    pub(crate) fn can_move(&self, colour: Colour) -> bool {
        self.now.outcome.is_none() && self.rules().can_move(&self.now.grid, colour)
    }

    /// Whether `colour` has no move in a game that goes on by a pass, as Reversi does.
    pub fn must_pass(&self, colour: Colour) -> bool {
        self.keeps_turns() && self.now.outcome.is_none() && !self.can_move(colour)
    }

    /// The side that places the next stone, after any forced pass.
    pub(crate) fn mover(&self) -> Colour {
        if self.must_pass(self.side()) { !self.side() } else { self.side() }
    }

    /// Why `point` is forbidden to `colour`, if it is empty and forbidden.
    pub(crate) fn foul(&self, colour: Colour, point: Point) -> Option<Foul> {
        check_empty(&self.now.grid, point).ok()?;
        self.rules().foul(&self.now.grid, point, colour)
    }

    /// The empty points that are forbidden to Black; none outside renju.
    pub fn forbidden_points(&self) -> Vec<Point> {
        let empty = self.now.grid.empty_points();
        empty.filter(|&point| self.foul(Colour::Black, point).is_some()).collect()
    }

    /// The stones of the rows that won the game, if it was won by a row.
    pub fn winning_stones(&self) -> Vec<Point> {
        let winner = self.now.outcome.and_then(Outcome::winner);
        winner.map_or_else(Vec::new, |winner| self.rules().winning_stones(&self.now.grid, winner))
    }

    /// Each empty point where `colour` would make a threat; none outside five in a row.
    pub(crate) fn threats(&self, colour: Colour) -> Vec<(Point, ThreatLabel)> {
        self.rules().threats(&self.now.grid, colour)
    }

    /// Where turns are kept, a side may move out of turn only by leaving out a forced pass.
    pub(crate) fn check_turn(&self, colour: Colour) -> Result<(), IllegalMove> {
        let side = self.now.side;
        let is_early = self.keeps_turns() && colour != side && self.can_move(side);
        if is_early { Err(IllegalMove::OutOfTurn) } else { Ok(()) }
    }

    /// Plays a move, or changes nothing. After the end only passes are accepted.
    pub fn play(&mut self, colour: Colour, mv: Move) -> Result<(), IllegalMove> {
        self.check_turn(colour)?;
        match mv {
            Move::Place(point) => {
                let (grid, outcome) = self.place(colour, point)?;
                self.record_stone(colour, point, grid, outcome);
            }
            Move::Pass if self.keeps_turns() && self.can_move(colour) => {
                return Err(IllegalMove::UnforcedPass);
            }
            Move::Pass => self.record(colour, mv),
        }
        Ok(())
    }

    /// Like [`Self::play`], but a forbidden point is played and loses, as it does in tournaments.
    pub(crate) fn play_or_foul(&mut self, colour: Colour, mv: Move) -> Result<(), IllegalMove> {
        match (self.play(colour, mv), mv) {
            (Err(IllegalMove::Forbidden), Move::Place(point)) => {
                let mut grid = self.now.grid.clone();
                grid.set(point, Some(colour));
                self.record_stone(colour, point, grid, Some(Outcome::win(!colour)));
                Ok(())
            }
            (result, _) => result,
        }
    }

    /// Takes back the last move and returns it; `None` if there is none.
    pub fn undo(&mut self) -> Option<(Colour, Move)> {
        let (colour, mv) = self.moves.pop()?;
        self.now.side = self.sides.pop()?;
        if mv != Move::Pass {
            self.now.grid = self.grids.pop()?;
            self.now.outcome = None;
        }
        Some((colour, mv))
    }

    fn rules(&self) -> &'static dyn Rules {
        self.variant.game().rules()
    }

    fn keeps_turns(&self) -> bool {
        self.variant.game().profile().keeps_turns
    }

    fn each_legal_point(&self, colour: Colour) -> impl Iterator<Item = Point> {
        let State { grid, outcome, .. } = &self.now;
        let rules = self.rules();
        let empty = grid.empty_points().take_while(|_| outcome.is_none());
        empty.filter(move |&point| rules.check(grid, point, colour).is_ok())
    }

    /// The board and the result after a stone.
    fn place(&self, colour: Colour, point: Point) -> Result<(Grid, Option<Outcome>), IllegalMove> {
        let mut grid = self.now.grid.clone();
        if grid.contains(point) && self.now.outcome.is_some() {
            return Err(IllegalMove::GameOver);
        }
        check_empty(&grid, point)?;
        self.rules().check(&grid, point, colour)?;
        let outcome = self.rules().place(&mut grid, point, colour);
        Ok((grid, outcome))
    }

    fn record_stone(&mut self, colour: Colour, point: Point, grid: Grid, end: Option<Outcome>) {
        self.grids.push(std::mem::replace(&mut self.now.grid, grid));
        self.now.outcome = end;
        self.record(colour, point.into());
    }

    fn record(&mut self, colour: Colour, mv: Move) {
        self.moves.push((colour, mv));
        self.sides.push(std::mem::replace(&mut self.now.side, !colour));
    }
}

fn check_empty(grid: &Grid, point: Point) -> Result<(), IllegalMove> {
    match grid.get(point) {
        _ if !grid.contains(point) => Err(IllegalMove::OffBoard),
        Some(_) => Err(IllegalMove::Occupied),
        None => Ok(()),
    }
}

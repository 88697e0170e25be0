//! A game in progress, under the rules of any variant.

use crate::games::gomoku::{self, Threat, rules::Foul};
use crate::games::{reversi, tictactoe};
use crate::types::{Colour, Game, Grid, Move, Outcome, Point, Variant};

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The board has no such point.
    #[error("the point is off the board")]
    OffBoard,
    /// The point has a stone on it.
    #[error("the point is taken")]
    Occupied,
    /// No stone may be played after the end.
    #[error("the game is over")]
    GameOver,
    /// In Reversi, the other side is to move and can.
    #[error("it is the other side's turn")]
    OutOfTurn,
    /// In Reversi, the move turns nothing.
    #[error("it flips no disc")]
    NoFlips,
    /// In Reversi, a side that can move passed.
    #[error("a side that can move may not pass")]
    UnforcedPass,
    /// In renju, Black would make an overline, a double four or a double three.
    #[error("the point is forbidden to Black")]
    Forbidden,
}

/// What a move changes.
#[derive(Clone, Debug, PartialEq, Eq)]
struct State {
    grid: Grid,
    side: Colour,
    outcome: Option<Outcome>,
}

/// A board, the side to move, and the moves that led there.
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
        let grid = match variant.game() {
            Game::Reversi => reversi::rules::start(variant.size()),
            Game::Gomoku(_) | Game::TicTacToe => Grid::new(variant.size()),
        };
        Self::set_up(variant, grid, Colour::Black)
    }

    /// Any arrangement of stones, with no history. `grid` has the size of `variant`.
    pub(crate) fn set_up(variant: Variant, grid: Grid, side: Colour) -> Self {
        debug_assert_eq!(grid.size(), variant.size());
        let outcome = match variant.game() {
            Game::Reversi => reversi::rules::outcome(&grid),
            Game::Gomoku(rule) => gomoku::rules::outcome(rule, &grid, !side),
            Game::TicTacToe => tictactoe::outcome(&grid, !side),
        };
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

    /// Where `colour` could play if it were its turn; nowhere after the end.
    pub fn legal_points(&self, colour: Colour) -> Vec<Point> {
        let grid = &self.now.grid;
        match self.variant.game() {
            _ if self.now.outcome.is_some() => Vec::new(),
            Game::Reversi => reversi::rules::moves(grid, colour).collect(),
            _ => grid.empty_points().filter(|&point| self.foul(colour, point).is_none()).collect(),
        }
    }

    /// Why renju forbids the empty `point` to `colour`, if it does.
    pub(crate) fn foul(&self, colour: Colour, point: Point) -> Option<Foul> {
        let Game::Gomoku(rule) = self.variant.game() else { return None };
        gomoku::rules::foul(rule, &self.now.grid, point, colour)
    }

    /// Black's forbidden points; none outside renju.
    pub(crate) fn forbidden_points(&self) -> Vec<Point> {
        let empty = self.now.grid.empty_points();
        empty.filter(|&point| self.foul(Colour::Black, point).is_some()).collect()
    }

    /// Each empty point where `colour` would make a threat; none outside the gomoku rules.
    pub(crate) fn threats(&self, colour: Colour) -> Vec<(Point, Threat)> {
        let Game::Gomoku(rule) = self.variant.game() else { return Vec::new() };
        gomoku::threats(rule, &self.now.grid, colour)
    }

    /// Reversi keeps turns, though a forced pass may be left out. Other games let either side move.
    pub(crate) fn check_turn(&self, colour: Colour) -> Result<(), IllegalMove> {
        let State { grid, side, .. } = &self.now;
        let keeps_turns = self.variant.game() == Game::Reversi;
        if keeps_turns && colour != *side && reversi::rules::can_move(grid, *side) {
            return Err(IllegalMove::OutOfTurn);
        }
        Ok(())
    }

    /// Plays a move, or changes nothing. After the end only passes are accepted.
    pub fn play(&mut self, colour: Colour, mv: Move) -> Result<(), IllegalMove> {
        self.check_turn(colour)?;
        match mv {
            Move::Place(point) => {
                let (grid, outcome) = self.place(colour, point)?;
                self.record_stone(colour, point, grid, outcome);
            }
            Move::Pass => {
                let is_reversi = self.variant.game() == Game::Reversi;
                if is_reversi && reversi::rules::can_move(&self.now.grid, colour) {
                    return Err(IllegalMove::UnforcedPass);
                }
                self.record(colour, mv);
            }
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

    /// The board and the result after a stone.
    fn place(&self, colour: Colour, point: Point) -> Result<(Grid, Option<Outcome>), IllegalMove> {
        let mut grid = self.now.grid.clone();
        if !grid.contains(point) {
            return Err(IllegalMove::OffBoard);
        } else if self.now.outcome.is_some() {
            return Err(IllegalMove::GameOver);
        } else if grid.get(point).is_some() {
            return Err(IllegalMove::Occupied);
        } else if self.foul(colour, point).is_some() {
            return Err(IllegalMove::Forbidden);
        }
        grid.set(point, Some(colour));
        let outcome = match self.variant.game() {
            Game::Reversi if reversi::rules::play(&mut grid, point, colour) => {
                reversi::rules::outcome(&grid)
            }
            Game::Reversi => return Err(IllegalMove::NoFlips),
            Game::Gomoku(rule) if gomoku::rules::wins(rule, &grid, point, colour) => {
                Some(Outcome::win(colour))
            }
            Game::Gomoku(_) => grid.empty_points().next().is_none().then_some(Outcome::Draw),
            Game::TicTacToe => tictactoe::outcome(&grid, colour),
        };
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

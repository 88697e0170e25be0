//! The board as the protocol has it: stones belong to a player, not to a colour.

use super::command::{Owner, Place};
use crate::engine::{Game, Rule, UnsupportedSize, Variant};
use crate::position::Position;
use crate::types::{Colour, Grid, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("{0} is off the board")]
    Outside(Place),
    #[error("{0} already has a stone")]
    Taken(Place),
    #[error("{0} has no stone")]
    Empty(Place),
}

#[derive(Clone, Debug)]
pub struct Board {
    /// Only its size counts, since the rule may be given later.
    variant: Variant,
    /// In the order that they were given.
    stones: Vec<(Point, Owner)>,
    /// Who is to move, which settles the colours.
    mover: Owner,
}

impl Board {
    pub fn new(size: usize) -> Result<Self, UnsupportedSize> {
        let variant = Variant::new(Game::Gomoku(Rule::Freestyle), size)?;
        Ok(Self { variant, stones: Vec::new(), mover: Owner::Engine })
    }

    /// An empty board of the same size.
    pub fn cleared(&self) -> Self {
        Self { variant: self.variant, stones: Vec::new(), mover: Owner::Engine }
    }

    pub fn size(&self) -> u8 {
        self.variant.size()
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> {
        self.stones.iter().map(|&(point, _)| point)
    }

    pub fn put(&mut self, place: Place, owner: Owner) -> Result<(), BoardError> {
        let point = self.point(place)?;
        if self.points().any(|taken| taken == point) {
            return Err(BoardError::Taken(place));
        }
        self.stones.push((point, owner));
        self.mover = other(owner);
        Ok(())
    }

    pub fn remove(&mut self, place: Place) -> Result<(), BoardError> {
        let point = self.point(place)?;
        let index = self.points().position(|taken| taken == point);
        (_, self.mover) = self.stones.remove(index.ok_or(BoardError::Empty(place))?);
        Ok(())
    }

    /// A board with these stones, played in turn. The last of them is `last`'s.
    pub fn played(&self, points: &[Point], last: Owner) -> Self {
        let owner = |index| if (points.len() - index) % 2 == 1 { last } else { other(last) };
        let stones = points.iter().enumerate().map(|(index, &point)| (point, owner(index)));
        Self { variant: self.variant, stones: stones.collect(), mover: other(last) }
    }

    /// The same stones, with the engine to move whoever put the last one.
    pub fn with_engine_to_move(self) -> Self {
        Self { mover: Owner::Engine, ..self }
    }

    /// The same position, in which the engine takes over the side that is to move.
    pub fn taken_over(mut self) -> Self {
        if self.mover == Owner::Opponent {
            self.stones.iter_mut().for_each(|(_, owner)| *owner = other(*owner));
        }
        self.with_engine_to_move()
    }

    /// The position. The player to move is White if it has fewer stones.
    pub fn position(&self, rule: Rule) -> Result<Position, UnsupportedSize> {
        let own = self.stones.iter().filter(|&&(_, owner)| owner == self.mover).count();
        let side = if 2 * own < self.stones.len() { Colour::White } else { Colour::Black };
        let mut grid = Grid::new(self.size());
        for &(point, owner) in &self.stones {
            grid.set(point, Some(if owner == self.mover { side } else { !side }));
        }
        Ok(Position::set_up(self.variant(rule)?, grid, side))
    }

    pub fn variant(&self, rule: Rule) -> Result<Variant, UnsupportedSize> {
        Variant::new(Game::Gomoku(rule), self.size().into())
    }

    pub fn point(&self, place: Place) -> Result<Point, BoardError> {
        let on_board = |line| u8::try_from(line).ok().filter(|&line| line < self.size());
        let point = on_board(place.x).zip(on_board(place.y)).and_then(|(x, y)| Point::new(x, y));
        point.ok_or(BoardError::Outside(place))
    }
}

fn other(owner: Owner) -> Owner {
    if owner == Owner::Engine { Owner::Opponent } else { Owner::Engine }
}

//! The board as the protocol has it: stones belong to a player, not to a colour.

use super::command::Place;
use crate::engine::Position;
use crate::types::{Colour, Game, Grid, Point, Rule, UnsupportedSize, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Engine,
    Opponent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("{},{} is off the board", .0.x, .0.y)]
    Outside(Place),
    #[error("{},{} already has a stone", .0.x, .0.y)]
    Taken(Place),
    #[error("{},{} has no stone", .0.x, .0.y)]
    Empty(Place),
}

#[derive(Clone, Debug)]
pub struct Board {
    /// Only its size counts, since the rule may be given later.
    variant: Variant,
    /// In the order that they were given.
    stones: Vec<(Point, Owner)>,
}

impl Board {
    pub fn new(size: usize) -> Result<Self, UnsupportedSize> {
        let variant = Variant::new(Game::Gomoku(Rule::Freestyle), size)?;
        Ok(Self { variant, stones: Vec::new() })
    }

    /// An empty board of the same size.
    pub fn cleared(&self) -> Self {
        Self { variant: self.variant, stones: Vec::new() }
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
        Ok(())
    }

    pub fn remove(&mut self, place: Place) -> Result<(), BoardError> {
        let point = self.point(place)?;
        let index = self.points().position(|taken| taken == point);
        self.stones.remove(index.ok_or(BoardError::Empty(place))?);
        Ok(())
    }

    /// A board with these stones, played in turn. The last of them is `last`'s.
    pub fn played(&self, points: &[Point], last: Owner) -> Self {
        let other = if last == Owner::Engine { Owner::Opponent } else { Owner::Engine };
        let owner = |index| if (points.len() - index) % 2 == 1 { last } else { other };
        let stones = points.iter().enumerate().map(|(index, &point)| (point, owner(index)));
        Self { variant: self.variant, stones: stones.collect() }
    }

    /// The position with the engine to move. It is White if it has fewer stones.
    pub fn position(&self, rule: Rule) -> Result<Position, UnsupportedSize> {
        let own = self.stones.iter().filter(|&&(_, owner)| owner == Owner::Engine).count();
        let side = if 2 * own < self.stones.len() { Colour::White } else { Colour::Black };
        let mut grid = Grid::new(self.size());
        for &(point, owner) in &self.stones {
            grid.set(point, Some(if owner == Owner::Engine { side } else { !side }));
        }
        Ok(Position::set_up(Variant::new(Game::Gomoku(rule), self.size().into())?, grid, side))
    }

    fn point(&self, place: Place) -> Result<Point, BoardError> {
        let on_board = |line| u8::try_from(line).ok().filter(|&line| line < self.size());
        let point = on_board(place.x).zip(on_board(place.y)).and_then(|(x, y)| Point::new(x, y));
        point.ok_or(BoardError::Outside(place))
    }
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self { x: point.column().into(), y: point.row().into() }
    }
}

/// `x,y`.
pub fn spell(point: Point) -> String {
    format!("{},{}", point.column(), point.row())
}

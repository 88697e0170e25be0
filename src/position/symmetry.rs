//! The rotations and reflections that leave a position as it is. Every game's rules have all eight.

use crate::types::{Grid, Line, Move, Point};

#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    /// A bit each to mirror the columns, to mirror the rows, and to swap the two.
    way: u8,
    size: u8,
}

impl Symmetry {
    /// Those that leave `grid` as it is, the identity first.
    pub fn all_of(grid: &Grid) -> Vec<Self> {
        let keeps = |symmetry: &Self| {
            grid.stones().all(|(point, stone)| grid.get(symmetry.point(point)) == Some(stone))
        };
        Self::all(grid.size()).filter(keeps).collect()
    }

    pub fn all(size: u8) -> impl Iterator<Item = Self> {
        (0..8).map(move |way| Self { way, size })
    }

    /// The one that undoes this. Only the quarter turns do not undo themselves.
    pub fn inverse(self) -> Self {
        Self { way: if matches!(self.way, 5 | 6) { self.way ^ 3 } else { self.way }, ..self }
    }

    pub fn point(self, point: Point) -> Point {
        let mirror = |line, bit: u8| if self.way & bit == 0 { line } else { self.size - 1 - line };
        let (x, y) = (mirror(point.column(), 1), mirror(point.row(), 2));
        if self.way & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }.unwrap_or(point)
    }

    pub fn line(self, line: &Line) -> Line {
        let image = |mv: &Move| mv.point().map_or(Move::Pass, |point| self.point(point).into());
        Line { moves: line.moves.iter().map(image).collect(), ..*line }
    }
}

/// The first of each set of `points` that are mirror images.
pub fn distinct(symmetries: &[Symmetry], points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut kept = Vec::new();
    for point in points {
        if !symmetries.iter().any(|symmetry| kept.contains(&symmetry.point(point))) {
            kept.push(point);
        }
    }
    kept
}

//! The table from which renju's openings are prepared: each fourth move, and Black's best answers.

use std::fmt;

use serde::Serialize;

use super::phrases::{self, percent};
use crate::engine::{EngineError, Go, Searcher};
use crate::position::{Position, Symmetry, distinct, opening_name};
use crate::search::Stop;
use crate::sorting;
use crate::types::{Colour, Line, Point};

/// The most fifth moves that may be declared under Soosõrv-8.
const MOST_DECLARED: usize = 8;

/// The fourth moves of an opening. It displays as the table of `flipfive fourth-moves`.
///
/// ```
/// use flipfive::{FourthMoves, Searcher, Setting, Stop};
///
/// let mut searcher = Searcher::default();
/// searcher.set(Setting::nodes(2000))?;
/// let mut table = FourthMoves::new("renju h8 h9 j10".parse()?, 3)?;
/// table.search(&mut searcher, 2, &Stop::default(), |_| ())?;
/// assert!(table.rows().len() == 7 && table.rows()[0].fifth_moves.len() == 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FourthMoves {
    /// The first three stones.
    opening: Position,
    points: Vec<Point>,
    rows: Vec<FourthMove>,
}

/// One fourth move. It serialises as a line of `flipfive fourth-moves --json`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FourthMove"))]
#[serde(tag = "type", rename = "fourth_move")]
#[non_exhaustive]
pub struct FourthMove {
    /// White's stone.
    #[serde(rename = "move")]
    pub point: Point,
    /// Black's best answers, best first, with only one of any that are mirror images.
    pub fifth_moves: Vec<Line>,
    /// The number of fifth moves, up to 8, whose last leaves the game most even.
    pub declare: usize,
}

/// The error for a position that is no opening of five in a row.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an opening is the first three stones of five in a row, or the first four")]
#[non_exhaustive]
pub struct NotAnOpening;

impl FourthMoves {
    /// An empty table for the fourth moves in the central square whose side is `within`, without
    /// their mirror images. If `opening` has a fourth stone, the table is for that alone.
    pub fn new(mut opening: Position, within: usize) -> Result<Self, NotAnOpening> {
        let stones = Colour::BOTH.map(|colour| opening.count(colour));
        let has_fourth = stones == [2, 2] && opening.side() == Colour::Black;
        let fourth = if has_fourth { opening.undo().and_then(|(_, mv)| mv.point()) } else { None };
        let stones = Colour::BOTH.map(|colour| opening.count(colour));
        let variant = opening.variant();
        if stones != [2, 1] || opening.side() != Colour::White || variant.game().rule().is_none() {
            return Err(NotAnOpening);
        }
        let is_near = |line: u8| usize::from((2 * line + 1).abs_diff(variant.size())) < within;
        let mut points = opening.legal_points(Colour::White);
        points.retain(|point| is_near(point.column()) && is_near(point.row()));
        let points = distinct(&Symmetry::all_of(opening.grid()), points);
        Ok(Self { points: fourth.map_or(points, |point| vec![point]), opening, rows: Vec::new() })
    }

    /// The fourth moves that the table is for.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The moves that have been searched, from the best for White.
    pub fn rows(&self) -> &[FourthMove] {
        &self.rows
    }

    /// Finds `count` fifth moves for each fourth move, in a search within the searcher's options.
    /// `progress` gets each row. A stop leaves the rows that were finished.
    pub fn search(
        &mut self,
        searcher: &mut Searcher,
        count: usize,
        stop: &Stop,
        mut progress: impl FnMut(&FourthMove),
    ) -> Result<(), EngineError> {
        let Self { opening, points, rows } = self;
        let search = |searcher: &mut Searcher, point: Point| {
            let mut position = opening.clone();
            position.play(Colour::White, point.into())?;
            searcher.prepare(position.variant());
            let go = Go::now().until(stop.clone()).distinct(true);
            let lines = searcher.analyse(&position, count.max(1), &go)?.lines;
            Ok((!stop.is_raised()).then(|| FourthMove::new(point, lines)))
        };
        rows.clear();
        searcher.side_by_side(points.clone(), search, |row| {
            rows.extend(row.inspect(&mut progress));
            Ok::<_, EngineError>(())
        })?;
        sorting::by(rows, |a, b| a.rates().sum::<f64>().total_cmp(&b.rates().sum()));
        Ok(())
    }
}

impl FourthMove {
    fn new(point: Point, fifth_moves: Vec<Line>) -> Self {
        let row = Self { point, fifth_moves, declare: 1 };
        let imbalances = row.rates().map(|rate| (rate - 0.5).abs()).zip(1..=MOST_DECLARED);
        let declare = imbalances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1, |(_, count)| count);
        Self { declare, ..row }
    }

    fn rates(&self) -> impl Iterator<Item = f64> {
        self.fifth_moves.iter().map(|line| line.score.win_rate())
    }
}

impl fmt::Display for FourthMoves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = opening_name(&self.opening).map(|name| format!(" ({name})")).unwrap_or_default();
        writeln!(f, "{}{name}: Black's expected result with each fifth move", self.opening)?;
        let columns = self.rows.iter().map(|row| row.fifth_moves.len()).max().unwrap_or(0);
        let ranks = (1..=columns).map(|rank| rank.to_string());
        let heading = ["Fourth", "Declare"].map(String::from).into_iter().chain(ranks);
        let cell = |line: &Line| format!("{} {:>3}", line.first(), percent(line.score.win_rate()));
        let rows = self.rows.iter().map(|row| {
            let fifth_moves = row.fifth_moves.iter().map(cell);
            [row.point.to_string(), row.declare.to_string()].into_iter().chain(fifth_moves)
        });
        f.write_str(&phrases::table(heading, 1..columns + 2, rows))
    }
}

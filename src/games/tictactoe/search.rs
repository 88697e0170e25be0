//! Monte Carlo tree search chooses the move. Playouts only estimate, and a limit may cut them
//! short, so a look-ahead first strikes out the moves that it sees to be worse than another.
//! At level 10 it sees to the end, which takes well under a millisecond.

use std::cmp::{Ordering, Reverse};

use super::board::{Board, CELLS, SIZE};
use crate::search::mcts::{self, Candidate, State};
use crate::search::{Purpose, Task};
use crate::sorting;
use crate::types::{Colour, Depth, Grid, Line, Move, Outcome, Point, Report, Score};

/// For each level, the plies that it sees exactly and the playouts that it runs.
///
/// One ply takes a row, two block one, three make a fork and four avoid one.
const LEVELS: [(u32, u64); 10] =
    [(1, 1), (1, 6), (1, 16), (2, 4), (2, 16), (3, 25), (3, 80), (4, 120), (5, 400), (9, 3000)];

impl Board {
    /// Above any value: a win scores one more than the cells that it leaves empty.
    const INFINITE: i32 = CELLS as i32 + 1;

    /// Alpha-beta for the side to move. A draw is 0, and so is whatever lies past the look-ahead.
    fn value(self, lookahead: u32, mut alpha: i32, beta: i32) -> i32 {
        match self.outcome() {
            Some(Outcome::Win { .. }) => return -(self.empties() as i32 + 1),
            None if lookahead > 0 => {}
            _ => return 0,
        }
        for cell in self.moves() {
            alpha = alpha.max(-self.after(cell).value(lookahead - 1, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }

    fn value_of(self, cell: usize, lookahead: u32) -> i32 {
        -self.after(cell).value(lookahead - 1, -Self::INFINITE, Self::INFINITE)
    }

    /// The quickest win, or the longest defence; `None` once the game is over.
    fn best(self) -> Option<usize> {
        let moves = self.moves().filter(|_| self.outcome().is_none());
        moves.min_by_key(|&cell| -self.value_of(cell, CELLS))
    }

    /// `first`, then perfect play to the end.
    fn perfect_line(self, first: Option<usize>) -> Vec<Move> {
        let mut board = self;
        let mut next = first;
        let mut line = Vec::new();
        while let Some(cell) = next {
            line.push(place(cell));
            board = board.after(cell);
            next = board.best();
        }
        line
    }

    /// A move's line: proved if the look-ahead saw its end, and otherwise as the playouts had it.
    fn line(
        self,
        Candidate { line, win_rate }: Candidate<usize>,
        value: i32,
        lookahead: u32,
    ) -> Line {
        let plies = (self.empties() + 1 - value.unsigned_abs()) as u16;
        let score = match value.cmp(&0) {
            Ordering::Greater => Score::Win(plies),
            Ordering::Less => Score::Loss(plies),
            Ordering::Equal if lookahead >= self.empties() => Score::Exact(0),
            Ordering::Equal => {
                let points = (win_rate / (1.0 - win_rate)).ln() * Score::POINTS_PER_LOGIT;
                let depth = Depth::plies(lookahead.max(line.len() as u32));
                let moves = line.into_iter().map(place).collect();
                return Line::new(moves, Score::Points(points as i32), depth);
            }
        };
        let depth = Depth::plies(lookahead.min(self.empties()));
        Line::new(self.perfect_line(line.first().copied()), score, depth)
    }
}

fn place(cell: usize) -> Move {
    Point::from_index(cell, SIZE).into()
}

/// Searches an unfinished game.
pub fn search(grid: &Grid, side: Colour, task: &Task) -> Report {
    let board = Board::new(grid, side);
    let (lookahead, mut playouts) = LEVELS[usize::from(task.purpose.level().get() - 1)];
    let mut cells: Vec<usize> = board.moves().collect();
    cells.retain(|&cell| task.considers(Point::from_index(cell, SIZE)));
    let mut values = [-Board::INFINITE; CELLS as usize];
    for &cell in &cells {
        values[cell] = board.value_of(cell, lookahead);
    }
    if let Purpose::Play(_) = task.purpose {
        cells.retain(|&cell| values.iter().all(|&value| value <= values[cell]));
        if cells.len() == 1 {
            playouts = 0;
        }
    }

    let value = |candidate: &Candidate<usize>| values[candidate.line[0]];
    let mut ranked = mcts::search(&board, &cells, playouts, task);
    sorting::by_key(&mut ranked, |candidate| Reverse(value(candidate)));
    let lines = ranked.into_iter().take(task.purpose.lines()).map(|candidate| {
        let value = value(&candidate);
        board.line(candidate, value, lookahead)
    });
    let report = task.report(lines.collect());
    (task.progress)(&report);
    report
}

/// Each move of an unfinished game with its exact score, best first.
pub fn solve_each(grid: &Grid, side: Colour) -> impl Iterator<Item = Line> {
    let board = Board::new(grid, side);
    let mut cells = Vec::from_iter(board.moves().map(|cell| (board.value_of(cell, CELLS), cell)));
    sorting::by_key(&mut cells, |&(value, _)| Reverse(value));
    let depth = Depth { plies: board.empties(), certainty: Some(100) };
    cells.into_iter().map(move |(value, cell)| {
        Line::new(board.perfect_line(Some(cell)), Score::Exact(value.signum()), depth)
    })
}

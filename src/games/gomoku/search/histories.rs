//! What a search learns apart from its entries, and hands on to the search of a later move.

use super::correction::Corrections;
use super::history::History;
use crate::games::gomoku::board::cell::Set;
use crate::search::Table;

/// What was learnt in a position that differs on more points than this would only mislead.
const MOST_CHANGED_POINTS: usize = 6;

#[derive(Clone)]
pub struct Histories {
    pub moves: History,
    pub corrections: Corrections,
    /// The empty points of the root.
    empty: Set,
}

impl Histories {
    pub fn new(empty: Set) -> Self {
        Self { moves: History::new(), corrections: Corrections::new(), empty }
    }

    /// Those that the last search left with `table`, if its root had about these empty points.
    pub fn resumed(table: &Table, empty: Set) -> Self {
        let is_near = |kept: &Self| {
            let changed = (kept.empty - empty) | (empty - kept.empty);
            changed.into_iter().count() <= MOST_CHANGED_POINTS
        };
        match table.take_histories().filter(is_near) {
            Some(kept) => Self { moves: kept.moves.halved(), empty, ..kept },
            None => Self::new(empty),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gomoku::board::Board;
    use crate::games::gomoku::eval::Weights;
    use crate::games::gomoku::rule_table::Rule;
    use crate::games::gomoku::search::{Parameters, search};
    use crate::search::{Control, Limits, Task};
    use crate::simd::Portable;
    use crate::types::{Colour, Grid, Point};

    #[test]
    fn corrections_outlive_a_search_for_a_near_position_until_the_table_is_cleared() {
        let mut grid = Grid::new(15);
        for (at, colour) in [(6, Colour::Black), (7, Colour::White)] {
            grid.set(Point::new(at, 7).unwrap(), Some(colour));
        }
        let root = Board::new(Portable, Rule::Renju, &grid, Colour::Black);
        let is_corrected = |added_stones: usize, is_cleared: bool| {
            let mut table = Table::new(1).unwrap();
            let control = Control::within(Limits { nodes: Some(3000), ..Limits::default() });
            let task = Task::alone(&control, &table);
            search(Rule::Renju, &grid, Colour::Black, &Weights::default(), &task);
            if is_cleared {
                table.clear();
            }
            let empty = root.empty().into_iter().skip(added_stones).collect();
            let Histories { corrections, .. } = Histories::resumed(&table, empty);
            root.near().into_iter().any(|cell| {
                let mut board = root.clone();
                board.play(cell);
                corrections.of(&board, &Parameters::DEFAULT) != 0
            })
        };
        assert!(is_corrected(2, false) && is_corrected(MOST_CHANGED_POINTS, false));
        assert!(!is_corrected(MOST_CHANGED_POINTS + 1, false) && !is_corrected(2, true));
    }
}

//! A paper scoresheet: the board, with each move's number on its square.

use crate::records::builder::Builder;
use crate::records::error::ReadError;
use crate::records::notation::board;
use crate::records::note::Note;
use crate::records::raw_file::{Input, VOTERS};
use crate::types::Move;

/// A line's cells, each with its number if it has one.
fn row(line: &str) -> Option<Vec<Option<usize>>> {
    let cells = match ['|', '\t', ';', ','].into_iter().find(|&it| line.contains(it)) {
        Some(delimiter) => Vec::from_iter(line.trim_matches('|').split(delimiter)),
        None => Vec::from_iter(line.split_whitespace()),
    };
    let cell = |text: &str| match text.trim_matches([' ', '"']) {
        text if text.chars().all(|c| "XxOoBbWw*-._()#●○⚫⚪".contains(c)) => Some(None),
        "00" => Some(None),
        text => text.parse().ok().filter(|&number| number > 0).map(Some),
    };
    cells.into_iter().map(cell).collect::<Option<Vec<_>>>().filter(|cells| cells.len() > 1)
}

/// The rows, if the text has a square of them and no other.
fn grid(text: &str) -> Option<Vec<Vec<Option<usize>>>> {
    let mut rows =
        Vec::from_iter(text.lines().take(VOTERS).filter_map(|line| row(line.trim_matches(' '))));
    // A spreadsheet may add rows that are as empty as those of the board.
    while rows.len() > rows.first()?.len()
        && rows.pop_if(|row| row.iter().all(Option::is_none)).is_some()
    {}
    let size = rows.len();
    for (number, row) in (1..).zip(&mut rows) {
        if row.len() > size && row[0] == Some(number) {
            row.remove(0);
            if row.len() > size {
                row.pop_if(|last| *last == Some(number));
            }
        } else if row.len() + 2 == size && [number, number - 1].contains(&(size / 2)) {
            // Reversi's first four discs were left blank.
            row.splice(size / 2 - 1..size / 2 - 1, [None; 2]);
        }
    }
    let has = |cell| rows.iter().any(|row| row.contains(&cell));
    let is_grid =
        size >= 4 && rows.iter().all(|row| row.len() == size) && has(None) && has(Some(1));
    is_grid.then_some(rows)
}

pub fn recognises(input: &Input) -> bool {
    grid(input.preview()).is_some()
}

pub fn read(input: &Input) -> Result<Builder, ReadError> {
    let no_board = || ReadError::new("it is no square board of move numbers");
    let rows = grid(input.text()).ok_or_else(no_board)?;
    let variant = board::variant_of(rows.len().pow(2), input.hint).ok_or_else(no_board)?;
    let mut moves = Vec::new();
    for (y, row) in (0..).zip(&rows) {
        let cells = (0..).zip(row);
        moves.extend(cells.filter_map(|(x, &number)| Some((number?, variant.point_at(x, y)?))));
    }
    moves.sort();
    let mut game = Builder::assuming(variant);
    for (due, (number, point)) in (1..).zip(moves) {
        if number > due {
            return Err(game.fault("no square has its number"));
        } else if number < due {
            return Err(ReadError::at_move(number, "two squares have its number"));
        }
        game.play(None, Some(Move::from(point)), &point.to_string(), Note::default())?;
    }
    Ok(game)
}

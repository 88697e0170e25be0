//! Boards as text: in one line, in groups, in rows, or as Edax's FEN.

use crate::games::{Game, Variant};
use crate::position::Position;
use crate::records::builder::Builder;
use crate::records::error::{ReadError, excerpt};
use crate::records::hint::{FREESTYLE, Hint, sized};
use crate::types::{Colour, Grid};

const NO_SIDE: &str = "the board must be followed by the side to move: X, O, Black or White";

fn is_cell(c: char) -> bool {
    "XxOo*-.BbWw".contains(c)
}

/// The side to move, as one character.
pub fn side(symbol: char) -> Option<Colour> {
    match symbol.to_ascii_uppercase() {
        'X' | '*' | 'B' => Some(Colour::Black),
        'O' | 'W' => Some(Colour::White),
        _ => None,
    }
}

/// Whether a line starts as a board does.
pub fn starts_as_board(line: &str) -> bool {
    line.chars().filter(|c| !c.is_whitespace()).take(3).filter(|&c| is_cell(c)).count() == 3
}

/// A line that starts as a board, cut before the moves or scores that follow the side to move.
pub fn split(line: &str) -> (&str, &str) {
    let end = line.find(|c: char| c.is_ascii_digit() || ";#%{".contains(c)).unwrap_or(line.len());
    let mut board = &line[..end];
    if line[end..].starts_with(|c: char| c.is_ascii_digit()) {
        board = board.strip_suffix(|c: char| c.is_ascii_alphabetic()).unwrap_or(board);
    }
    let board = without(board, &["pass", "pa", "ps"]).unwrap_or(board);
    line.split_at(board.len())
}

/// `text` without the first of `endings` that it has, in any case.
fn without<'a>(text: &'a str, endings: &[&str]) -> Option<&'a str> {
    let text = text.trim_end();
    endings.iter().find_map(|ending| {
        let (rest, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(rest)
    })
}

/// The text before the side that ends it: `X`, `Black` or `White to move`.
fn split_side(text: &str) -> Option<(&str, Colour)> {
    let text = without(text, &["to move", "to play"]).unwrap_or(text).trim_end();
    let word = |word, colour| Some((without(text, &[word])?, colour));
    let mut chars = text.chars();
    let symbol = chars.next_back().and_then(side).map(|side| (chars.as_str(), side));
    let (rest, side) = word("black", Colour::Black).or(word("white", Colour::White)).or(symbol)?;
    Some((rest.trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ':'), side))
}

/// The variant whose board has this many cells: Reversi, if it can be.
pub fn variant_of(cells: usize, hint: Hint) -> Option<Variant> {
    let size = Some(cells.isqrt()).filter(|size| size * size == cells)?;
    let other = hint.game.unwrap_or(FREESTYLE);
    Variant::new(Game::Reversi, size).or(Variant::new(other, size)).ok()
}

/// The game that starts from the cells, from A1 along row 1, and the side to move after them.
pub fn read(text: &str, hint: Hint) -> Result<Builder, ReadError> {
    let count = |cells: &str| cells.chars().filter(|c| !c.is_whitespace()).count();
    let sided = split_side(text).filter(|_| variant_of(count(text), hint).is_none());
    let (cells, side) = sided.ok_or(ReadError::new(NO_SIDE)).or_else(|error| {
        // A board with a cell too few has as many characters as one with no side.
        split_side(text).filter(|(cells, _)| text[cells.len()..].starts_with(' ')).ok_or(error)
    })?;
    let variant = variant_of(count(cells), hint).unwrap_or(Variant::usual(Game::Reversi));
    let grid = Grid::from_cells(variant.size(), cells).map_err(ReadError::new)?;
    let mut game = Builder::new(Position::set_up(variant, grid, side));
    game.record.assumes_game = variant.game().rule().is_some();
    Ok(game)
}

/// One row of a diagram, such as `XO--`, `X O - -` or `3 |X|O|-|-| 3`.
pub struct Row<'a> {
    number: Option<usize>,
    cells: String,
    /// What follows the cells.
    rest: &'a str,
}

impl<'a> Row<'a> {
    /// The row that `line` is, on a board of this `size` or of any.
    fn new(line: &'a str, size: Option<usize>) -> Option<Self> {
        let is_frame = |c: char| c.is_whitespace() || c == '|';
        let body = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = line[..line.len() - body.len()].parse().ok();
        let mut cells = String::new();
        let mut rest = body.trim_start_matches(is_frame);
        while let Some(cell) =
            rest.chars().next().filter(|&c| is_cell(c) && Some(cells.len()) != size)
        {
            cells.push(cell);
            rest = rest[1..].trim_start_matches(is_frame);
        }
        let rest = if rest.parse().ok() == number {
            rest.trim_start_matches(char::is_numeric)
        } else {
            rest
        };
        let fits = size.map_or(rest.is_empty() && cells.len() >= 3, |size| cells.len() == size);
        fits.then_some(Self { number, cells, rest })
    }

    pub fn is_row(line: &str) -> bool {
        Row::new(line, None).is_some()
    }
}

/// Whether a line is the letters above or below a diagram.
pub fn is_column_letters(line: &str) -> bool {
    let letters = line.chars().filter(|&c| !c.is_whitespace() && c != '|');
    letters.take(4).map(|c| c.to_ascii_uppercase()).eq("ABCD".chars())
}

/// If the first `lines` are a board in rows, takes them and its side, and puts them on one line.
pub fn join_rows<'a>(
    lines: &mut (impl Iterator<Item = (usize, &'a str)> + Clone),
    hint: Hint,
) -> Option<String> {
    let mut ahead = lines.clone();
    let size = Row::new(ahead.clone().next()?.1, None)?.cells.len();
    let variant = variant_of(size * size, hint)?;
    let rows = ahead.by_ref().take(size).map_while(|(_, line)| Row::new(line, Some(size)));
    let mut rows = Some(Vec::from_iter(rows)).filter(|rows| rows.len() == size)?;
    let (last, others) = rows.split_last()?;
    let mut rest = Some(last.rest).filter(|_| others.iter().all(|row| row.rest.is_empty()))?;
    let is_side = |line| split_side(split(line).0).is_some_and(|(before, _)| before.is_empty());
    if rest.is_empty() && ahead.clone().next().is_some_and(|(_, line)| is_side(line)) {
        rest = ahead.next()?.1;
    }
    let on_top = variant.game().profile().has_row_one_on_top;
    if !rows[0].number.map_or(on_top, |number| number == 1) {
        rows.reverse();
    }
    *lines = ahead;
    Some(rows.iter().map(|row| &*row.cells).chain([" ", rest]).collect())
}

/// The board and the side to move, as OBF has them.
pub fn write(position: &Position) -> String {
    format!("{} {}", position.grid().to_cells(), position.side().symbol())
}

/// Edax's `8/8/8/3pP3/3Pp3/8/8/8 b`: the last row first, `p` for black and digits for gaps.
pub fn fen(text: &str) -> Result<Position, ReadError> {
    let unreadable = || ReadError::new(format!("cannot read the FEN {:?}", excerpt(text)));
    let mut fields = text.split_whitespace();
    let rows = fields.next().unwrap_or_default().rsplit('/');
    let variant = sized(Game::Reversi, rows.clone().count()).map_err(|_| unreadable())?;
    let cells = |c: char| match c {
        'p' => "X".to_owned(),
        'P' => "O".to_owned(),
        _ => c.to_digit(10).map_or("?".to_owned(), |gap| "-".repeat(gap as usize)),
    };
    let rows = Vec::from_iter(rows.map(|row| String::from_iter(row.chars().map(cells))));
    let is_square = rows.iter().all(|row| row.len() == rows.len());
    let grid = Grid::from_cells(variant.size(), &rows.concat()).ok().filter(|_| is_square);
    let side = fields.next().and_then(|field| side(field.parse().ok()?));
    grid.zip(side).map(|(grid, side)| Position::set_up(variant, grid, side)).ok_or_else(unreadable)
}

/// The inverse of [`fen`].
pub fn fen_text(position: &Position) -> String {
    let cells = position.grid().to_cells().replace('X', "p").replace('O', "P");
    let rows = cells.as_bytes().rchunks(position.variant().size().into());
    let rows = Vec::from_iter(rows.map(String::from_utf8_lossy)).join("/");
    let rows =
        (1..10).rev().fold(rows, |rows, gap| rows.replace(&"-".repeat(gap), &gap.to_string()));
    format!("{rows} {}", position.side().initial().to_ascii_lowercase())
}

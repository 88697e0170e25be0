//! A table with a game in each row and its moves in one column, such as eOthello's.

use csv::{ReaderBuilder, StringRecord, Trim, WriterBuilder};

use crate::games::Variant;
use crate::records::builder::{Builder, Games};
use crate::records::error::{ReadError, Unwritable, excerpt, one_line};
use crate::records::notation::{board, guess, movetext};
use crate::records::parts::Part;
use crate::records::raw_file::{Input, Output, VOTERS, Warning, has_extension};
use crate::records::record::Record;
use crate::records::tags;
use crate::records::verdict::{Ending, Verdict};
use crate::types::{Colour, Outcome};

/// Spreadsheets use the semicolon where the comma is the decimal mark.
const DELIMITERS: [u8; 3] = *b",;\t";
/// Words in the name of a column of moves.
const MOVE_WORDS: [&str; 3] = ["move", "transcript", "kifu"];
/// Every game repeats the names of the columns that it keeps as remarks.
const LONGEST_NAME: usize = 40;

struct Layout {
    delimiter: u8,
    /// How many rows stand before the first game.
    head_rows: usize,
    /// The columns' names, if the table has them.
    names: StringRecord,
    moves: usize,
}

/// The rows that are neither empty nor the fence of a table pasted from a chat.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // Reading text from memory, with rows of any length, cannot fail.
    let rows = builder.from_reader(text.as_bytes()).into_records().flatten();
    rows.filter(|row| row.iter().any(|cell| !cell.is_empty() && !cell.starts_with("```")))
}

/// `is_declared` says that the file is known to be a table.
fn layout(text: &str, is_declared: bool) -> Option<Layout> {
    let layouts =
        DELIMITERS.into_iter().filter_map(|delimiter| layout_with(text, delimiter, is_declared));
    layouts.min_by_key(|layout| std::cmp::Reverse(layout.names.len()))
}

/// The column that is named for moves and has some, or else the only one that has several.
fn layout_with(text: &str, delimiter: u8, is_declared: bool) -> Option<Layout> {
    let first = Vec::from_iter(rows(text, delimiter).take(VOTERS));
    let columns = |row: &StringRecord| {
        Vec::from_iter(row.iter().enumerate().filter(|it| movetext::is_moves(it.1)).map(|it| it.0))
    };
    let named = first.iter().enumerate().find_map(|(index, names)| {
        let is_named = |name: &str| {
            let name = name.to_ascii_lowercase();
            name.len() <= LONGEST_NAME
                && !name.starts_with(['#', '%'])
                && MOVE_WORDS.iter().any(|word| name.contains(word))
        };
        let length = |column| {
            let cells = first[index + 1..].iter().filter_map(|row| row.get(column));
            cells.filter(|cell| movetext::is_moves(cell)).map(str::len).sum::<usize>()
        };
        let is_head = columns(names).is_empty() && first.get(index + 1)?.len() <= names.len();
        let found = names.iter().enumerate().filter(|&(_, name)| is_head && is_named(name));
        let (_, moves) = found.map(|(at, _)| (length(at), at)).max().filter(|it| it.0 > 0)?;
        Some(Layout { delimiter, head_rows: index + 1, names: names.clone(), moves })
    });
    named.or_else(|| {
        let (index, row) = first.iter().enumerate().find(|(_, row)| !columns(row).is_empty())?;
        let [moves] = columns(row)[..] else { return None };
        let above = first[..index].last().filter(|names| names.len() == row.len());
        // Without a head, `f5d6,c3x` is a list of moves with a slip in it.
        let is_table = row.len() > 1
            && (is_declared || above.is_some() || moves > 0 && !movetext::starts_as_moves(&row[0]))
            && movetext::points(&row[moves]).count() > 1
            && !row[0].starts_with(['#', '%'])
            && !board::starts_as_board(&row[0]);
        let head_rows = if above.is_some() { index } else { 0 };
        is_table.then(|| Layout {
            delimiter,
            head_rows,
            names: above.cloned().unwrap_or_default(),
            moves,
        })
    })
}

pub fn recognises(input: &Input) -> bool {
    let text = input.preview();
    let is_declared = input.has_extension("csv");
    // A table that lacks its moves is still a table, and no list of offsets.
    let is_head = |row: StringRecord| row.len() > 1 && !row.as_slice().contains(char::is_numeric);
    layout(text, is_declared).is_some()
        || is_declared && rows(text, b',').next().is_some_and(is_head)
}

pub fn read(input: &Input) -> Games<'_> {
    let text = input.text();
    let Some(layout) = layout(text, false).or_else(|| layout(text, true)) else {
        return Box::new(std::iter::once(Err(ReadError::new("it has no column of moves"))));
    };
    let first = Vec::from_iter(rows(text, layout.delimiter).skip(layout.head_rows).take(VOTERS));
    let games = rows(text, layout.delimiter).skip(layout.head_rows);
    let variant = guess::variant(first.iter().filter_map(|row| row.get(layout.moves)), input.hint);
    // Joined files repeat their head.
    Box::new(games.filter_map(move |row| {
        (row != layout.names).then(|| layout.replay(&row, variant.clone()?, input))
    }))
}

impl Layout {
    fn replay(
        &self,
        row: &StringRecord,
        variant: Variant,
        input: &Input,
    ) -> Result<Builder, ReadError> {
        let moves = row.get(self.moves).filter(|moves| !moves.is_empty());
        let is_spilt =
            !self.names.is_empty() && row.iter().skip(self.names.len()).any(|it| !it.is_empty());
        if is_spilt {
            return Err(ReadError::new("the row has more cells than the head of the table"));
        }
        let get =
            |name: &str| row.get(self.names.iter().position(|it| it.eq_ignore_ascii_case(name))?);
        let mut game = tags::start(get, variant)?;
        movetext::replay(&mut game, moves.ok_or(ReadError::new("the row has no moves"))?)?;
        let cells = self.names.iter().zip(row).enumerate().filter(|&(at, _)| at != self.moves);
        for (_, (name, cell)) in cells {
            let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
            if name.eq_ignore_ascii_case("winner") && !cell.is_empty() {
                if let Some(verdict) = winner(cell, variant) {
                    game.record.stated = Some(verdict);
                    continue;
                }
                let words =
                    format_args!("the winner {:?} is not 1, -1, 0 or a colour", excerpt(cell));
                input.warn(Warning::Winner, words);
            }
            game.record.describe(
                name,
                cell.strip_prefix('\'').filter(|it| is_formula(it)).unwrap_or(cell),
            );
        }
        Ok(game)
    }
}

/// 1 for Black, -1 for White and 0 for a draw, or the same in words.
fn winner(cell: &str, variant: Variant) -> Option<Verdict> {
    match cell.replace(',', ".").replace('\u{2212}', "-").parse() {
        Ok(1.0) => Some(Verdict::win(Colour::Black, Ending::Score)),
        Ok(-1.0) => Some(Verdict::win(Colour::White, Ending::Score)),
        Ok(0.0) => Some(Outcome::Draw.into()),
        _ => Verdict::parse(cell, variant.game()),
    }
}

/// A spreadsheet would run such a cell, unless it is written after an apostrophe.
fn is_formula(cell: &str) -> bool {
    cell.starts_with(['=', '+', '-', '@'])
}

pub fn keeps(record: &Record, part: Part) -> bool {
    part == Part::Result || record.is_in_tags(part)
}

/// A row, after the head of the table if it is the first.
pub fn write(record: &Record, output: &Output) -> Result<String, Unwritable> {
    let position = record.position();
    let points = match position.variant().game().profile().keeps_turns {
        true if record.has_usual_start() => {
            Vec::from_iter(position.moves().iter().filter_map(|(_, mv)| mv.point()))
        }
        _ => record.plain_points().ok_or(Unwritable::Irregular)?,
    };
    if points.is_empty() {
        return Err(Unwritable::NoMoves);
    }
    // A spreadsheet would turn `1-0` into a date, so the result is written as in SGF.
    let result = record.result().map(|result| result.to_string()).unwrap_or_default();
    let columns = record.tags(result).into_iter().chain([("Moves", movetext::write(points))]);
    let (names, cells): (Vec<_>, Vec<_>) = columns.unzip();
    let cells = cells
        .iter()
        .map(|cell| one_line(cell))
        .map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell });
    let delimiter = if has_extension(output.name.as_deref(), "tsv") { b'\t' } else { b',' };
    let mut table = WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    // Writing rows of one length to memory cannot fail.
    let _ = output.is_empty.then(|| table.write_record(names));
    let _ = table.write_record(cells);
    Ok(String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned())
}

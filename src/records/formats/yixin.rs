//! Yixin-Board's `.sav`: the height, the width and the number of moves, then `row column` for each.

use super::lists;
use crate::records::builder::Builder;
use crate::records::error::{ReadError, Unwritable};
use crate::records::hint::{FREESTYLE, STANDARD, sized, square};
use crate::records::note::Note;
use crate::records::raw_file::{self, Input, Output};
use crate::records::record::Record;
use crate::types::Move;

fn header<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Option<[usize; 3]> {
    let mut number = || lines.next()?.parse().ok();
    Some([number()?, number()?, number()?])
}

fn stone(line: &str) -> Option<(i64, i64)> {
    let (row, column) = line.split_once(char::is_whitespace)?;
    Some((row.parse().ok()?, column.trim_start().parse().ok()?))
}

pub fn recognises(input: &Input) -> bool {
    let mut lines = raw_file::lines(input.preview());
    header(&mut lines)
        .is_some_and(|[_, _, count]| lines.next().map_or(count == 0, |it| stone(it).is_some()))
}

pub fn read(input: &Input) -> Result<Builder, ReadError> {
    let mut lines = raw_file::lines(input.text());
    let [height, width, count] = header(&mut lines)
        .ok_or(ReadError::new("it does not start with a height, a width and a number of moves"))?;
    let size = square(width, height)?;
    let found = lines.clone().count();
    if found != count {
        return Err(ReadError::new(format_args!("it counts {count} moves, but has {found}")));
    }
    let replay = |rule| {
        let variant = sized(rule, size)?;
        let mut game = Builder::on_board(variant, true);
        for line in lines.clone() {
            let (row, column) = stone(line).ok_or_else(|| game.unreadable(line))?;
            game.play(None, variant.point_at(column, row).map(Move::from), line, Note::default())?;
        }
        Ok::<_, ReadError>(game)
    };
    match input.hint.gomoku() {
        Some(rule) => replay(rule),
        // The file has no rule. Only in standard gomoku does play go on after an overline.
        None => replay(FREESTYLE).or_else(|error| replay(STANDARD).or(Err(error))),
    }
}

pub fn write(record: &Record, _: &Output) -> Result<String, Unwritable> {
    let points = lists::gomoku_points(record)?;
    let variant = record.position().variant();
    let mut out = format!("{0}\n{0}\n{1}\n", variant.size(), points.len());
    let places = points.into_iter().map(|point| variant.place_of(point));
    out.extend(places.map(|(column, row)| format!("{row} {column}\n")));
    Ok(out)
}

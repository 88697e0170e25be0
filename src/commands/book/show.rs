//! `flipfive book show`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

use super::variants::{self, BOOKS_OWN};
use crate::book::{Book, Choice};
use crate::commands::flags::{VariantArgs, default_is};
use crate::commands::output::{Stdout, warn};
use crate::position::{Position, opening_name};
use crate::types::Move;

#[derive(Args)]
#[command(mut_arg("game", default_is(BOOKS_OWN)))]
pub struct ShowArgs {
    #[arg(value_name = "BOOK")]
    path: PathBuf,
    /// The moves to the position, such as f5d6 [default: the start]
    moves: Vec<String>,
    /// Print an object for each move, in place of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: VariantArgs,
}

/// A move, with the name and the comment of the position after it.
#[derive(Serialize)]
struct Row {
    r#move: Move,
    score: Option<String>,
    depth: u8,
    proven: bool,
    opening: Option<&'static str>,
    comment: String,
}

impl Row {
    fn new(book: &Book, position: &Position, choice: &Choice) -> Result<Self> {
        let mut next = position.clone();
        next.play(position.side(), choice.mv)?;
        Ok(Self {
            r#move: choice.mv,
            score: choice.score.map(|score| score.to_string()),
            depth: choice.depth,
            proven: choice.is_proven(),
            opening: opening_name(&next),
            comment: book.look_up(&next)?.comment,
        })
    }
}

impl ShowArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let book = Book::from_file(&self.path)?;
        let own = book.variants()?;
        let variant = variants::choose(&own, self.variant)?;
        let position = variants::position(variant, &self.moves.join(" "))?;
        let entry = book.look_up(&position)?;
        let rows = entry.choices.iter().map(|choice| Row::new(&book, &position, choice));
        let rows = rows.collect::<Result<Vec<_>>>()?;
        if rows.is_empty() {
            let lack = variants::lack(&own, variant);
            warn(lack.as_deref().unwrap_or("the book has no move in this position"));
        }
        let out = Stdout::ALONE;
        if self.json {
            rows.iter().try_for_each(|row| out.json(row))?;
            return Ok(ExitCode::SUCCESS);
        }
        let opening = opening_name(&position);
        let name = opening.map(|name| format!(" ({name})")).unwrap_or_default();
        out.line(format_args!("{position}{name}, {} to move", position.side()))?;
        entry.comment.lines().try_for_each(|line| out.line(format_args!("  {line}")))?;
        if !rows.is_empty() {
            out.line(table(&rows, opening).trim_fmt())?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// A move's opening is named only if it differs from `opening`, which is the position's.
fn table(rows: &[Row], opening: Option<&str>) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(["Move", "Score", "Depth", ""]);
    for row in rows {
        let notes = [
            row.proven.then_some("proven"),
            row.opening.filter(|_| row.opening != opening),
            row.comment.lines().next(),
        ];
        table.add_row([
            row.r#move.to_string(),
            row.score.clone().unwrap_or("-".to_owned()),
            row.depth.to_string(),
            Vec::from_iter(notes.into_iter().flatten()).join(", "),
        ]);
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if matches!(index, 1 | 2) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table
}

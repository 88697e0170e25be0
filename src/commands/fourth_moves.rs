//! `flipfive fourth-moves`: the table from which an opening of renju is prepared.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};

use super::engine_flags::{Analysis, EngineArgs};
use super::flags::{VariantArgs, default_is};
use super::output::{self, Stdout};
use crate::games::{Game, Rule};
use crate::position::{Position, opening_moves};
use crate::review::FourthMoves;
use crate::search::Stop;

#[derive(Args)]
#[command(mut_arg("game", default_is("renju")))]
#[command(after_help = "--move-time, --depth and --nodes limit the search of each fourth move.")]
pub struct FourthMovesArgs {
    /// Its number or name, as in D3 or Sosei; its three stones, as in h8h9j10; or four, for one row
    #[arg(required = true, value_name = "OPENING")]
    opening: Vec<String>,
    /// How many fifth moves to give for each fourth move
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u8).range(1..=20))]
    lines: u8,
    /// Take the fourth moves in the central square with this side; 7 is Taraguchi's
    #[arg(long, value_name = "N", default_value_t = 7)]
    within: usize,
    /// Print an object for each fourth move, in place of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    engine: EngineArgs<Analysis>,
}

impl FourthMovesArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let variant = self.variant.or(Game::Gomoku(Rule::Renju))?;
        let text = self.opening.join(" ");
        let moves = opening_moves(variant, &text).unwrap_or(&text);
        let opening = Position::new(variant).after(moves);
        let opening = opening.with_context(|| format!("{text:?} is no opening of {variant}"))?;
        let mut table = FourthMoves::new(opening, self.within)?;
        ensure!(!table.points().is_empty(), "the central {0}x{0} has no empty point", self.within);

        let mut searcher = self.engine.searcher()?;
        let bar = output::bar(table.points().len() as u64);
        table.search(&mut searcher, self.lines.into(), &Stop::default(), |_| bar.inc(1))?;
        bar.finish_and_clear();
        if self.json {
            table.rows().iter().try_for_each(|row| Stdout::ALONE.json(row))?;
        } else {
            Stdout::ALONE.line(table)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

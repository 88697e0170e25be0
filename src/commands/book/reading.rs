//! `flipfive book show`, and how every command finds the game and the position that are meant.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;

use crate::book::{self, Access, Entry, Store};
use crate::commands::flags::{VariantArgs, default_is};
use crate::commands::output::{Stdout, warn};
use crate::games::{Game, Variant};
use crate::position::{Position, opening_name};

/// The default of `--game`, for the help.
pub const BOOKS_OWN: &str = "the book's, if it has only one, or else reversi";

/// The variant that the flags name, or else the one of the book's that they leave.
pub fn variant(store: Option<&dyn Store>, flags: VariantArgs) -> Result<Variant> {
    let mut variants = store.map(<dyn Store>::variants).transpose()?.unwrap_or_default();
    variants.retain(|variant| {
        flags.game.is_none_or(|game| game == variant.game())
            && flags.size.is_none_or(|size| size == usize::from(variant.size()))
    });
    if let [only] = variants[..] {
        return Ok(only);
    }
    let usual = flags.or(Game::Reversi)?;
    let is_meant = variants.is_empty() || variants.contains(&usual);
    ensure!(is_meant, "the book has {}; choose with --game and --size", names(&variants));
    Ok(usual)
}

fn names(variants: &[Variant]) -> String {
    Vec::from_iter(variants.iter().map(Variant::to_string)).join(", ")
}

pub fn position(variant: Variant, moves: &str) -> Result<Position> {
    Position::new(variant).after(moves).with_context(|| format!("in {variant}"))
}

/// `the book has no renju 15x15; it has reversi 8x8`, if that is so.
pub fn lack(store: &dyn Store, variant: Variant) -> Result<Option<String>> {
    let variants = store.variants()?;
    let names = names(&variants);
    let has = if names.is_empty() { "nothing" } else { &names };
    Ok((!variants.contains(&variant)).then(|| format!("the book has no {variant}; it has {has}")))
}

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

impl ShowArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let store = book::open(&self.path, Access::Read)?;
        let position = position(variant(Some(&*store), self.variant)?, &self.moves.join(" "))?;
        let Entry { choices, comment, .. } = Entry::look_up(&*store, &position)?;
        let (out, name) = (Stdout::ALONE, opening_name(&position));
        if choices.is_empty() {
            let lack = lack(&*store, position.variant())?;
            warn(lack.unwrap_or("the book has no move in this position".to_owned()));
        }
        if !self.json {
            let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
            out.line(format_args!("{position}{name}, {} to move", position.side()))?;
            comment.lines().try_for_each(|line| out.line(format_args!("  {line}")))?;
            choices.first().map_or(Ok(()), |_| out.line("Move    Score  Depth"))?;
        }
        for choice in choices {
            let mut next = position.clone();
            next.play(position.side(), choice.mv)?;
            let (mv, depth, is_proven) = (choice.mv.to_string(), choice.depth, choice.is_proven());
            let (score, opening) = (choice.score.map(|it| it.to_string()), opening_name(&next));
            let comment = Entry::look_up(&*store, &next)?.comment;
            if self.json {
                out.json(&json!({
                    "move": mv,
                    "score": score,
                    "depth": depth,
                    "proven": is_proven,
                    "opening": opening,
                    "comment": comment,
                }))?;
            } else {
                let notes = [
                    is_proven.then_some("proven"),
                    opening.filter(|_| opening != name),
                    comment.lines().next(),
                ];
                let notes = Vec::from_iter(notes.into_iter().flatten()).join(", ");
                let score = score.as_deref().unwrap_or("-");
                out.line(format!("{mv:4} {score:>8} {depth:6}  {notes}").trim_end())?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

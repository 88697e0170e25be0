//! The book as text, which is the form of Reversi's prepared openings.
//!
//! After a version line, each line has the moves to a position, or `-` for the start, and then its
//! best moves with their scores in hundredths of a disc: `f5d6 c3:-12 c5:-80`.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};

use super::editor::after;
use super::entry::{Choice, Entry, Rest};
use super::store::{Memory, Store};
use crate::games::{Game, Variant};
use crate::position::{Key, Position, View};
use crate::types::{Move, Score};

pub const MAGIC: &str = "flipfive book ";
const VERSION: &str = "1";
/// The one variant that the format has.
pub const VARIANT: Variant = Variant::usual(Game::Reversi);

/// The whole of a file, every line of which is checked.
pub fn read(text: &str) -> Result<Memory> {
    let mut lines = text.lines().map(str::trim);
    let version = lines.next().and_then(|line| line.strip_prefix(MAGIC));
    ensure!(version == Some(VERSION), "it is a book of a newer flipfive");
    let mut store = Memory::default();
    for (line, number) in lines.zip(2..).filter(|(line, _)| !line.is_empty()) {
        let (key, entry) = parse(line).with_context(|| format!("line {number} is damaged"))?;
        store.put(&key, &entry)?;
    }
    Ok(store)
}

fn parse(line: &str) -> Option<(Key, Entry)> {
    let mut words = line.split_whitespace();
    let position = Position::new(VARIANT).after(words.next()?.trim_matches('-')).ok()?;
    let (view, mut entry) = (View::of(&position), Entry::default());
    for word in words {
        let (name, score) = word.split_once(':')?;
        let (mv, score) =
            (name.parse().ok()?, Score::CentiDiscs(score.parse::<i16>().ok()?.into()));
        after(&position, mv).ok()?;
        let choices = vec![Choice::new(view.to_book(mv), Some(score), 0)];
        entry.merge(Entry { choices, rest: Rest::AtMost(score), ..Entry::default() });
    }
    Some((view.key, entry))
}

/// The positions that can be reached from the start.
pub fn write(store: &dyn Store) -> Result<String> {
    let (mut lines, mut seen) = (Vec::new(), HashSet::new());
    let mut to_visit = vec![(Position::new(VARIANT), String::new())];
    while let Some((position, path)) = to_visit.pop() {
        let view = View::of(&position);
        let Some(entry) = store.get(&view.key)?.filter(|_| seen.insert(view.key.clone())) else {
            continue;
        };
        let (mut line, first) =
            (if path.is_empty() { "-" } else { &path }.to_owned(), to_visit.len());
        for Choice { mv, score, .. } in entry.choices {
            let (mv, Some(score)) = (view.images(mv)[0], score) else { continue };
            let name = mv.point().map(|it| it.to_string().to_ascii_lowercase()).unwrap_or_default();
            if mv != Move::Pass {
                line += &format!(" {name}:{:+}", score.rank());
            }
            to_visit.insert(first, (after(&position, mv)?, path.clone() + &name));
        }
        // A pass is left to the line after it, whose moves are the same.
        if line.contains(' ') {
            lines.push(line + "\n");
        }
    }
    lines.sort();
    Ok(format!("{MAGIC}{VERSION}\n{}", lines.concat()))
}

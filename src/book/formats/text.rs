//! The book as text, which is the form of the embedded Reversi book.
//!
//! After a version line, each line has the moves to a position, or `-` for the start, and then its
//! best moves with their scores in hundredths of a disc: `f5d6 c3:-12 c5:-80`.

use std::collections::{BTreeSet, HashSet};

use crate::book::entry::{Choice, Entry, Unlisted, after};
use crate::book::error::{BookError, BookFileError, Result};
use crate::book::storage::Store;
use crate::games::{Game, Variant};
use crate::position::{Key, Position, View};
use crate::types::{Move, Score};

pub const MAGIC: &str = "flipfive book ";
const VERSION: &str = "1";
const VARIANT: Variant = Variant::usual(Game::Reversi);

/// The whole of a file, every line of which is checked.
pub fn read(text: &str) -> Result<Vec<(Key, Entry)>, BookFileError> {
    let mut lines = text.lines().map(str::trim);
    let version = lines.next().and_then(|line| line.strip_prefix(MAGIC)).unwrap_or_default();
    if version != VERSION {
        return Err(BookFileError::Newer(version.chars().take(8).collect()));
    }
    let damaged = |number: usize| BookFileError::Damaged(format!("line {number} is damaged"));
    let lines = lines.zip(2..).filter(|(line, _)| !line.is_empty());
    lines.map(|(line, number)| parse(line).ok_or_else(|| damaged(number))).collect()
}

fn parse(line: &str) -> Option<(Key, Entry)> {
    let mut words = line.split_whitespace();
    let position = Position::new(VARIANT).after(words.next()?.trim_matches('-')).ok()?;
    let view = View::of(&position);
    let mut entry = Entry::default();
    for word in words {
        let (name, score) = word.split_once(':')?;
        let mv = name.parse().ok()?;
        let score = Score::CentiDiscs(score.parse::<i16>().ok()?.into());
        after(&position, mv).ok()?;
        let choice = Choice::new(mv, Some(score), 0).to_book(&view);
        entry.merge(Entry { unlisted: Unlisted::AtMost(score), ..Entry::of([choice]) });
    }
    Some((view.key, entry))
}

/// The positions that can be reached from the start.
pub fn write(
    store: &(dyn Store + 'static),
    variant: Variant,
    left_out: &mut BTreeSet<&'static str>,
) -> Result<String> {
    if variant != VARIANT {
        return Err(BookError::Variant("text books"));
    }
    let mut lines = Vec::new();
    let mut seen = HashSet::new();
    let mut to_visit = vec![(Position::new(VARIANT), String::new())];
    while let Some((position, path)) = to_visit.pop() {
        let view = View::of(&position);
        let Some(entry) = store.get(&view.key)?.filter(|_| seen.insert(view.key.clone())) else {
            continue;
        };
        let mut line = if path.is_empty() { "-" } else { &path }.to_owned();
        let first_child = to_visit.len();
        for choice in entry.choices {
            let mv = view.image(choice.mv, choice.orientation);
            let name = mv.point().map(|it| it.to_string().to_ascii_lowercase()).unwrap_or_default();
            // A pass is left to the line after it, whose moves are the same.
            if let Some(score) = choice.score.filter(|_| mv != Move::Pass) {
                line += &format!(" {name}:{:+}", score.rank());
            }
            to_visit.insert(first_child, (after(&position, mv)?, path.clone() + &name));
        }
        if line.contains(' ') {
            lines.push(line + "\n");
        }
    }
    for found in store.entries(VARIANT) {
        let (key, entry) = found?;
        let any = |test: fn(&Choice) -> bool| entry.choices.iter().any(test);
        let parts = [
            ("comments", !entry.comment.is_empty()),
            ("depths", any(|choice| choice.depth > 0)),
            ("proofs", any(Choice::is_proven)),
            ("moves that have no score", any(|choice| choice.score.is_none())),
            ("positions that the start does not lead to", !seen.contains(&key)),
        ];
        left_out.extend(parts.into_iter().filter_map(|(part, is_there)| is_there.then_some(part)));
    }
    lines.sort();
    Ok(format!("{MAGIC}{VERSION}\n{}", lines.concat()))
}

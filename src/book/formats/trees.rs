//! Books to and from game trees, as SGF and RenLib have them.
//!
//! A tree has each position's moves once. Where lines transpose, the later one stops. In SGF a
//! move's score is in `BKM`, and the bound on a position's unlisted moves in `BKR`. A bound that is
//! proven would become a false proof if a variation were deleted, so `BKL` names the listed moves.

use std::collections::{BTreeSet, HashSet};

use crate::book::editor::BookEditor;
use crate::book::entry::{Choice, Entry, Unlisted, after, estimate};
use crate::book::error::{BookError, Result};
use crate::book::storage::Store;
use crate::games::Variant;
use crate::position::{Key, Position, View};
use crate::records::{Format, Note, Property, Record};
use crate::types::{Colour, Move, Score};

const MOVE: &str = "BKM";
const BOUND: &str = "BKR";
const LISTED: &str = "BKL";
const NO_UNLISTED: &str = "none";

/// Adds every line of a record, and returns what it left out.
pub fn read(record: &Record, editor: &mut BookEditor) -> Result<BTreeSet<&'static str>> {
    let mut left_out = BTreeSet::from_iter(record.parts_outside_a_book(&[MOVE, BOUND, LISTED]));
    let mut bounds = Vec::new();
    record
        .each_position(|before, played, position, note| {
            if let Some((colour, mv)) = played {
                let scored = value(note, MOVE, |values| read_move(mv, values))?;
                // What follows such a move is kept, with no link to it.
                if !add_move(editor, before, colour, scored.unwrap_or(Choice::new(mv, None, 0)))? {
                    left_out.insert("fouls, free passes and moves out of turn");
                }
            }
            if !note.comment.is_empty() {
                record.check_text(&note.comment).map_err(BookError::from)?;
                let comment = note.comment.clone();
                editor.add(&Key::of(position), Entry { comment, ..Entry::default() })?;
            }
            if let Some(unlisted) = value(note, BOUND, read_bound)? {
                let view = View::of(position);
                let listed = value(note, LISTED, |names| {
                    names.iter().map(|name| read_listed(position, &view, name)).collect()
                })?;
                bounds.push((view.key, unlisted, listed));
            }
            Ok(())
        })
        .map_err(typed)?;
    // Only now is it known which moves each position has.
    for (key, unlisted, listed) in bounds {
        let known = editor.store().get(&key)?.unwrap_or_default();
        let is_whole = |listed: Vec<_>| listed.into_iter().all(|mv| known.lists(mv));
        let trusted = match (unlisted, listed.map(is_whole)) {
            (_, Some(false)) => Unlisted::Unsearched,
            // With no list to check it by, a proof counts only as an estimate.
            (Unlisted::AtMost(Score::Exact(lead)), None) => {
                Unlisted::AtMost(estimate(key.variant().game(), lead))
            }
            (_, None) if is_proven(unlisted) => Unlisted::Unsearched,
            _ => unlisted,
        };
        let mut entry = Entry { unlisted: trusted, ..Entry::default() };
        entry.check_unlisted(&key.position(), &known);
        if entry.unlisted != unlisted {
            left_out.insert("proofs of positions where a variation may have been deleted");
        }
        editor.add(&key, entry)?;
    }
    Ok(left_out)
}

fn is_proven(unlisted: Unlisted) -> bool {
    matches!(unlisted, Unlisted::AtMost(bound) if bound.is_proven())
}

/// The property of this name, if the note has it.
fn value<T>(note: &Note, name: &str, read: impl Fn(&[String]) -> Option<T>) -> Result<Option<T>> {
    let bad =
        || BookError::Import(format!("the property {name} is not one that `book export` wrote"));
    let property = note.properties.iter().find(|property| property.name == name);
    property.map(|property| read(&property.values).ok_or_else(bad)).transpose()
}

/// Adds a move, after any forced pass that the record omits. Says whether a book can have it.
fn add_move(
    editor: &mut BookEditor,
    position: &Position,
    colour: Colour,
    choice: Choice,
) -> Result<bool> {
    let side = position.side();
    if choice.mv != Move::Pass && position.must_pass(side) {
        add_move(editor, position, side, Choice::new(Move::Pass, None, 0))?;
        return add_move(editor, &after(position, Move::Pass)?, colour, choice);
    }
    let is_legal = colour == side && after(position, choice.mv).is_ok();
    if is_legal {
        let view = View::of(position);
        editor.add(&view.key, Entry::of([choice.to_book(&view)]))?;
    }
    // Passes after the end are no loss.
    Ok(is_legal || position.outcome().is_some())
}

/// The tree from the start, and in SGF one from each position that no earlier tree reaches.
pub fn write(
    store: &(dyn Store + 'static),
    variant: Variant,
    format: Format,
    left_out: &mut BTreeSet<&'static str>,
) -> Result<Vec<Record>> {
    let is_whole = format == Format::SGF;
    let mut seen = HashSet::new();
    let mut records = vec![tree(store, Position::new(variant), is_whole, &mut seen)?];
    for found in store.entries(variant) {
        let (key, entry) = found?;
        if !is_whole {
            left_out
                .extend(entry.choices.iter().find_map(|choice| choice.score.and(Some("scores"))));
            let is_apart = !seen.contains(&key);
            left_out.extend(is_apart.then_some("positions that the start does not lead to"));
        } else if !seen.contains(&key) {
            let orientation = entry.choices.iter().find_map(|choice| choice.orientation);
            let root = orientation.map_or_else(|| key.position(), |it| key.oriented(it));
            records.push(tree(store, root, true, &mut seen)?);
        }
    }
    Ok(records)
}

fn tree(
    store: &dyn Store,
    root: Position,
    has_scores: bool,
    seen: &mut HashSet<Key>,
) -> Result<Record> {
    Record::grown(root, |position, note| {
        let view = View::of(position);
        let found = store.get(&view.key)?.filter(|_| seen.insert(view.key.clone()));
        let Entry { choices, unlisted, comment } = found.unwrap_or_default();
        let child = |choice: &Choice| {
            let note = move_note(choice, position.side()).filter(|_| has_scores);
            (view.image(choice.mv, choice.orientation), note.unwrap_or_default())
        };
        let children = Vec::from_iter(choices.iter().map(child));
        note.comment = comment;
        if has_scores {
            note.properties.extend(match unlisted {
                Unlisted::Unsearched => None,
                Unlisted::AtMost(bound) => Some(property(BOUND, [score_text(bound)])),
                Unlisted::Nothing => Some(property(BOUND, [NO_UNLISTED.to_owned()])),
            });
            let names = children.iter().map(|(mv, _)| mv.to_string());
            note.properties.extend(is_proven(unlisted).then(|| property(LISTED, names)));
        }
        Ok(children)
    })
    .map_err(typed)
}

/// An error of ours that passed through a traversal, whose own only error is an illegal move.
fn typed(error: anyhow::Error) -> BookError {
    error.downcast().unwrap_or(BookError::IllegalMove)
}

fn move_note(choice: &Choice, side: Colour) -> Option<Note> {
    let score = choice.score?;
    let properties = vec![property(MOVE, [score_text(score), choice.depth.to_string()])];
    let blacks = if side == Colour::Black { score } else { -score };
    Some(Note { score: blacks.discs(), properties, ..Note::default() })
}

fn property(name: &str, values: impl IntoIterator<Item = String>) -> Property {
    Property { name: name.to_owned(), values: values.into_iter().collect() }
}

/// As a score is shown, with `=` before an exact one.
fn score_text(score: Score) -> String {
    if let Score::Exact(_) = score { format!("={score}") } else { score.to_string() }
}

fn read_score(text: &str) -> Option<Score> {
    let number = |text: &str| text.parse::<i16>().ok().map(i32::from);
    match (text.strip_prefix('='), text.split_once('M'), text.split_once('.')) {
        (Some(lead), ..) => number(lead).map(Score::Exact),
        (_, Some(("+", plies)), _) => plies.parse().ok().map(Score::Win),
        (_, Some(("-", plies)), _) => plies.parse().ok().map(Score::Loss),
        (.., Some((discs, cents))) if cents.len() == 2 => {
            number(&[discs, cents].concat()).map(Score::CentiDiscs)
        }
        _ => number(text).map(Score::Points),
    }
}

fn read_move(mv: Move, values: &[String]) -> Option<Choice> {
    let [score, depth] = values else { return None };
    Some(Choice::new(mv, Some(read_score(score)?), depth.parse().ok()?))
}

fn read_bound(values: &[String]) -> Option<Unlisted> {
    let [bound] = values else { return None };
    if bound == NO_UNLISTED {
        Some(Unlisted::Nothing)
    } else {
        read_score(bound).map(Unlisted::AtMost)
    }
}

/// A move of `BKL`, as the book names it. One off the board matches none of the position's.
fn read_listed(position: &Position, view: &View, name: &str) -> Option<Move> {
    let mv: Move = name.parse().ok()?;
    let is_on_board = mv.point().is_none_or(|point| position.grid().contains(point));
    Some(if is_on_board { view.to_book(mv) } else { mv })
}

//! Books to and from game trees, as SGF and RenLib have them.
//!
//! A tree has each position's moves once. Where lines transpose, the later one stops. In SGF a
//! move's score is in `BKM`, and what is known of a position's other moves in `BKR`.

use std::collections::HashSet;

use anyhow::{Context, Result};

use super::{Choice, Editor, Entry, Rest, Store};
use crate::games::Variant;
use crate::position::{Key, Position, View};
use crate::records::{Note, Property, Record};
use crate::types::{Colour, Move, Score};

const MOVE: &str = "BKM";
const REST: &str = "BKR";
const NO_REST: &str = "none";

/// Adds every line of a record, with its comments and any scores that [`export`] wrote.
pub fn import(editor: &mut Editor, record: &Record) -> Result<()> {
    let bad = |name| format!("the property {name} is not one that `book export` wrote");
    record.each_position(|before, played, position, note| {
        let value =
            |name| note.properties.iter().find(|it| it.name == name).map(|it| &it.values[..]);
        if let Some((colour, mv)) = played {
            let mut before = before.clone();
            if mv != Move::Pass && before.must_pass(before.side()) {
                add_move(editor, &before, Choice::new(Move::Pass, None, 0))?;
                before.play(before.side(), Move::Pass)?;
            }
            let is_due = mv != Move::Pass || before.must_pass(colour);
            // What follows a foul, a free pass or a move out of turn is kept, with no link to it.
            if is_due && colour == before.side() && before.clone().play(colour, mv).is_ok() {
                let scored =
                    value(MOVE).map(|values| read_move(mv, values).with_context(|| bad(MOVE)));
                add_move(editor, &before, scored.unwrap_or(Ok(Choice::new(mv, None, 0)))?)?;
            }
        }
        record.check_text(&note.comment)?;
        let rest = value(REST).map(|values| read_rest(values).with_context(|| bad(REST)));
        let (rest, comment) = (rest.transpose()?.unwrap_or_default(), note.comment.clone());
        let entry = Entry { choices: Vec::new(), rest, comment };
        if entry == Entry::default() { Ok(()) } else { editor.add(&Key::of(position), entry) }
    })
}

fn add_move(editor: &mut Editor, position: &Position, mut choice: Choice) -> Result<()> {
    let view = View::of(position);
    choice.mv = view.to_book(choice.mv);
    editor.add(&view.key, Entry { choices: vec![choice], ..Entry::default() })
}

/// The tree from the start, and then one from each position that no earlier tree reaches.
pub fn export(store: &dyn Store, variant: Variant) -> Result<Vec<Record>> {
    let mut seen = HashSet::new();
    let mut records = vec![tree(store, Position::new(variant), &mut seen)?];
    for found in store.entries(variant) {
        let (key, _) = found?;
        if !seen.contains(&key) {
            records.push(tree(store, key.position(), &mut seen)?);
        }
    }
    Ok(records)
}

fn tree(store: &dyn Store, root: Position, seen: &mut HashSet<Key>) -> Result<Record> {
    Record::grown(root, |position, note| {
        let view = View::of(position);
        let found = store.get(&view.key)?.filter(|_| seen.insert(view.key.clone()));
        let Entry { choices, rest, comment } = found.unwrap_or_default();
        note.comment = comment;
        note.properties.extend(match rest {
            Rest::Unsearched => None,
            Rest::AtMost(bound) => Some(property(REST, [spell(bound)])),
            Rest::Nothing => Some(property(REST, [NO_REST.to_owned()])),
        });
        let child =
            |choice: &Choice| (view.images(choice.mv)[0], move_note(choice, position.side()));
        Ok(choices.iter().map(child).collect())
    })
}

fn move_note(choice: &Choice, side: Colour) -> Note {
    let Some(score) = choice.score else { return Note::default() };
    let properties = vec![property(MOVE, [spell(score), choice.depth.to_string()])];
    let blacks = if side == Colour::Black { score } else { -score };
    Note { score: blacks.discs(), properties, ..Note::default() }
}

fn property<const N: usize>(name: &str, values: [String; N]) -> Property {
    Property { name: name.to_owned(), values: values.into() }
}

/// As a score is shown, with `=` before an exact one.
fn spell(score: Score) -> String {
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

fn read_rest(values: &[String]) -> Option<Rest> {
    let [bound] = values else { return None };
    if bound == NO_REST { Some(Rest::Nothing) } else { read_score(bound).map(Rest::AtMost) }
}

//! Answers Yixin-Board's database queries from the user's book.

use super::command::Query;
use super::yixin::value;
use crate::book::{Book, Choice};
use crate::position::Position;
use crate::types::Score;

/// The `bound` field of a score that is exact.
const EXACT: u8 = 3;

impl Query {
    pub fn answer(self, book: &Book, position: &Position) -> Vec<String> {
        let entry = book.entry(position);
        let mut lines = Vec::new();
        if matches!(self, Self::Moves | Self::MovesAndComment) {
            lines.push("REFRESH".to_owned());
            lines.extend(entry.choices.iter().filter_map(mark));
            lines.push("DONE".to_owned());
        }
        if matches!(self, Self::Comment | Self::MovesAndComment) {
            // A line break would let a comment pass for a reply.
            let text = entry.comment.replace(char::is_control, " ");
            lines.push(format!("TEXT \"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")));
        }
        if self == Self::Value {
            let known = entry.value(position.variant().game()).zip(entry.choices.first());
            lines.push(known.map_or("ONE 0 0 0 0".to_owned(), |(score, best)| {
                format!("ONE 0 {} {} {EXACT} {}", value(score), best.depth, label(Some(score)))
            }));
        }
        lines.into_iter().map(|line| format!("MESSAGE DATABASE {line}")).collect()
    }
}

/// The point, its label with a character in each byte of a number, and its score.
fn mark(choice: &Choice) -> Option<String> {
    let point = choice.mv.point()?;
    let depth = choice.depth;
    let tag = label(choice.score).bytes().fold(0, |tag, byte| tag << 8 | u32::from(byte));
    let (value, bound) = choice.score.map_or((0, 0), |score| (value(score), EXACT));
    Some(format!("{} {} {tag} {value} {depth} {bound} 0", point.column(), point.row()))
}

/// At most four characters.
fn label(score: Option<Score>) -> String {
    match score {
        None => "?".to_owned(),
        Some(Score::Win(plies)) => format!("W{}", plies.min(999)),
        Some(Score::Loss(plies)) => format!("L{}", plies.min(999)),
        Some(Score::Exact(0)) => "D".to_owned(),
        Some(score) => format!("{:.0}%", (100.0 * score.win_rate()).min(99.0)),
    }
}

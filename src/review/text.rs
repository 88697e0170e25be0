//! A review as a table, as JSON lines and as commented SGF.

use serde_json::{Value, json};

use super::game::Review;
use super::summary::Totals;
use super::{Mark, Step, words};
use crate::records::{Format, NodeId, Quality, Record, WriteError, Written};
use crate::types::{Colour, Line, Move};

/// The moves of a line that the table has room for.
const SHOWN: usize = 8;
const LOST_HERE: &str = "the game was lost here";

pub fn table(review: &Review, file: &str, number: usize) -> String {
    let [black, white] = Colour::BOTH.map(|colour| review.player(colour));
    let mut out = format!("{file}, game {number}: {black} against {white}, {}\n", review.caption());
    out.extend(review.opening_name().map(|name| format!("Opening: {name}\n")));
    if !review.steps.is_empty() {
        out += &moves(review);
        out.extend(Colour::BOTH.map(|colour| totals(review, colour)));
    }
    if let Some(index) = review.losing_move() {
        let Step { colour, score, best_score, best_line, played_line, .. } = &review.steps[index];
        out += &format!("{} lost the game at move {}.\n", review.player(*colour), index + 1);
        out += &format!("  played {score:>7}  {}\n", words::line(played_line, 2 * SHOWN));
        out += &format!("  better {best_score:>7}  {}\n", words::line(best_line, 2 * SHOWN));
    }
    if !review.suggestions.is_empty() {
        out += &format!("Best moves for {}:\n", review.record.position().side());
        out.extend(review.suggestions.iter().map(|line| format!("  {}\n", suggestion(line))));
    }
    out + "\n"
}

fn moves(review: &Review) -> String {
    let mut out =
        "   # Side  Move   Score  Best   Score    Loss  Mark         Depth  Better line\n"
            .to_owned();
    for (step, number) in review.steps.iter().zip(1..) {
        let Step { colour, played, score, best, best_score, depth, .. } = step;
        let (lost, line) = match step.loss > 0.0 {
            true => (words::loss(review.game(), step.loss), words::line(&step.best_line, SHOWN)),
            false => Default::default(),
        };
        let mark = words::label(step);
        let row = format!(
            "{number:4} {colour} {played:<4} {score:>7}  {best:<4} {best_score:>7} {lost:>7}  \
             {mark:10} {depth:>7}  {line}"
        );
        out.extend([row.trim_end(), "\n"]);
    }
    out
}

fn totals(review: &Review, colour: Colour) -> String {
    let mut totals = Totals::default();
    totals.add(review, colour);
    format!(
        "{}: mean loss {}, blunders {}, missed wins {}\n",
        review.player(colour),
        words::loss(review.game(), totals.mean_loss()),
        totals.blunders,
        totals.missed_wins,
    )
}

fn suggestion(Line { moves, score, depth }: &Line) -> String {
    format!("{score} at depth {depth}: {}", words::line(moves, 2 * SHOWN))
}

fn names(moves: &[Move]) -> Value {
    moves.iter().map(Move::to_string).collect()
}

pub fn json(review: &Review, file: &str, game: usize) -> String {
    let (record, variant) = (&review.record, review.record.position().variant());
    let suggestions = review.suggestions.iter().map(|line| {
        json!({
            "move": line.first().to_string(),
            "score": line.score.to_string(),
            "depth": line.depth.plies,
            "pv": names(&line.moves),
        })
    });
    let head = json!({
        "type": "game",
        "file": file,
        "number": game,
        "game": variant.game().name(),
        "size": variant.size(),
        "assumed": record.is_assumed(),
        "black": record.player(Colour::Black).unwrap_or_default(),
        "white": record.player(Colour::White).unwrap_or_default(),
        "result": record.result().map(|result| result.to_string()),
        "opening_name": review.opening_name(),
        "lost_at": review.losing_move().map(|index| index + 1),
        "best_moves": Value::from_iter(suggestions),
    });
    let rounded = |value: f64, scale: f64| (value * scale).round() / scale;
    let moves = review.steps.iter().zip(1..).map(|(step, number): (_, usize)| {
        json!({
            "type": "move",
            "number": number,
            "colour": step.colour.to_string(),
            "move": step.played.to_string(),
            "score": step.score.to_string(),
            "win_rate": rounded(step.score.win_rate(), 1e4),
            "best": step.best.to_string(),
            "best_score": step.best_score.to_string(),
            "loss": rounded(step.loss, 1e2),
            "mark": step.mark.map(|mark| mark.words().replace(' ', "-")),
            "opening": step.is_opening,
            "depth": step.depth.plies,
            "certainty": step.depth.certainty,
            "pv": names(&step.best_line),
            "played_pv": names(&step.played_line),
        })
    });
    [head].into_iter().chain(moves).map(|object| format!("{object}\n")).collect()
}

/// The whole tree, with our comments on its main line after those that it had, and each better
/// line as a variation.
pub fn sgf(review: &Review) -> Result<Written, WriteError> {
    let (mut record, losing_move) = (review.record.clone(), review.losing_move());
    let nodes = Vec::from_iter(record.moves().map(|(node, ..)| node));
    for (index, step) in review.steps.iter().enumerate() {
        record.edit_note(nodes[step.ply], |note| {
            note.remark(&words::comment(review.game(), step));
            note.quality = note.quality.or(step.mark.map(quality));
            if losing_move == Some(index) {
                note.remark(LOST_HERE);
            }
        });
        if let Some(before) = record.parent(nodes[step.ply]).filter(|_| step.loss > 0.0) {
            add_better_line(&mut record, before, step);
        }
    }
    for line in &review.suggestions {
        record.edit_note(record.last_node(), |note| {
            note.remark(&format!("next {}", suggestion(line)))
        });
    }
    record.remark(&record.assumption().unwrap_or_default());
    Format::SGF.export(&record)
}

fn quality(mark: Mark) -> Quality {
    if mark == Mark::Mistake { Quality::Doubtful } else { Quality::Bad }
}

fn add_better_line(record: &mut Record, before: NodeId, step: &Step) {
    let sides = [step.colour, !step.colour].into_iter().cycle();
    let line = Vec::from_iter(sides.zip(step.best_line.iter().copied()));
    // A line from a search is legal, so neither call fails.
    if let Ok(first) = record.add_line(before, &line[..1]) {
        let comment = format!("score {} at depth {}", step.best_score, step.depth);
        record.edit_note(first, |note| note.remark(&comment));
        let _ = record.add_line(first, &line[1..]);
    }
}

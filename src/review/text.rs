//! A review as a table, as JSON lines and as commented SGF.

use serde_json::json;

use super::judge::{Mark, Review, Step};
use crate::games::Game;
use crate::records::{Quality, sgf};
use crate::types::Colour;

/// A loss with its unit.
pub fn loss(game: Game, loss: f64) -> String {
    if game.profile().counts_discs { format!("{loss:.2}") } else { format!("{loss:.1}%") }
}

pub fn table(review: &Review, file: &str, number: usize) -> String {
    let [black, white] = Colour::BOTH.map(|colour| review.player(colour));
    let mut out = format!("{file}, game {number}: {black} against {white}, {}\n", review.caption());
    out += "   # Side  Move   Score  Best   Score    Loss\n";
    for (step, number) in review.steps.iter().zip(1..) {
        let Step { colour, played, score, best, best_score, .. } = step;
        let lost = if step.loss > 0.0 { loss(review.game(), step.loss) } else { String::new() };
        let mark = step.mark.map_or("", Mark::words);
        let row = format!(
            "{number:4} {colour} {played:<4} {score:>7}  {best:<4} {best_score:>7} {lost:>7}  {mark}"
        );
        out.extend([row.trim_end(), "\n"]);
    }
    for colour in Colour::BOTH {
        let steps = || review.steps.iter().filter(move |step| step.colour == colour);
        let count = |mark| steps().filter(|step| step.mark == Some(mark)).count();
        let mean = steps().fold(0.0, |sum, step| sum + step.loss) / steps().count().max(1) as f64;
        out += &format!(
            "{}: mean loss {}, blunders {}, missed wins {}\n",
            review.player(colour),
            loss(review.game(), mean),
            count(Mark::Blunder),
            count(Mark::MissedWin),
        );
    }
    out + "\n"
}

pub fn json(review: &Review, file: &str, game: usize) -> String {
    let (record, variant) = (&review.record, review.record.position().variant());
    let head = json!({
        "type": "game",
        "file": file,
        "number": game,
        "game": variant.game().name(),
        "size": variant.size(),
        "assumed": record.assumed,
        "black": record.players[0],
        "white": record.players[1],
        "result": record.result().map(|result| result.to_string()),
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
        })
    });
    [head].into_iter().chain(moves).map(|object| format!("{object}\n")).collect()
}

/// `score -3.00; best D3, +4.00; loss 7.00; blunder`
pub fn comment(game: Game, step: &Step) -> String {
    let Step { score, best, best_score, .. } = step;
    let mut text = format!("score {score}");
    if *best != step.played.into() {
        text += &format!("; best {best}, {best_score}; loss {}", loss(game, step.loss));
    }
    text.extend(step.mark.into_iter().flat_map(|mark| ["; ", mark.words()]));
    text
}

/// The whole tree, with our comments on its main line after those that it had.
pub fn sgf(review: &Review) -> String {
    let mut record = review.record.clone();
    let nodes = Vec::from_iter(record.moves().map(|(node, ..)| node));
    for step in &review.steps {
        record.edit_note(nodes[step.ply], |note| {
            note.remark(&comment(review.game(), step));
            note.quality = note.quality.or(step.mark.map(|_| Quality::Bad));
        });
    }
    record.remark(&record.assumption().unwrap_or_default());
    sgf::write(&record)
}

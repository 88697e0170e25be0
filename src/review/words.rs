//! The phrases that every form of a review shares.

use super::{Mark, Step};
use crate::games::Game;
use crate::types::Move;

/// A loss with its unit.
pub fn loss(game: Game, loss: f64) -> String {
    if game.profile().counts_discs { format!("{loss:.2}") } else { format!("{loss:.1}%") }
}

/// The first `most` moves, with a sign if there are more.
pub fn line(moves: &[Move], most: usize) -> String {
    let names = moves.iter().take(most).map(Move::to_string);
    Vec::from_iter(names.chain((moves.len() > most).then(|| "...".to_owned()))).join(" ")
}

/// `blunder`, `opening` or nothing.
pub fn label(step: &Step) -> &'static str {
    step.mark.map_or(if step.is_opening { "opening" } else { "" }, Mark::words)
}

/// `score -3.00; best D3, +4.00; loss 7.00; blunder`
pub fn comment(game: Game, step: &Step) -> String {
    let Step { score, best, best_score, .. } = step;
    let mut text = format!("score {score}");
    if *best != step.played.into() {
        text += &format!("; best {best}, {best_score}; loss {}", loss(game, step.loss));
    }
    if !label(step).is_empty() {
        text.extend(["; ", label(step)]);
    }
    text
}

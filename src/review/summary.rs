//! Each player's play over many games.

use std::collections::BTreeMap;

use serde_json::json;

use super::game::Review;
use super::{Mark, words};
use crate::games::Game;
use crate::types::Colour;

/// One player's moves in one kind of game. Prescribed moves do not count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    games: usize,
    moves: usize,
    /// Those that lost nothing.
    best_moves: usize,
    loss: f64,
    pub blunders: usize,
    pub missed_wins: usize,
}

impl Totals {
    pub fn add(&mut self, review: &Review, colour: Colour) {
        self.games += 1;
        for step in review.steps.iter().filter(|step| step.colour == colour && !step.is_opening) {
            self.moves += 1;
            self.best_moves += usize::from(step.loss <= 0.0);
            self.loss += step.loss;
            self.blunders += usize::from(step.mark == Some(Mark::Blunder));
            self.missed_wins += usize::from(step.mark == Some(Mark::MissedWin));
        }
    }

    pub fn mean_loss(&self) -> f64 {
        self.loss / self.moves.max(1) as f64
    }
}

/// By the game's name and then the player's, since games measure losses differently.
#[derive(Default)]
pub struct Summary {
    players: BTreeMap<(&'static str, String), (Game, Totals)>,
    pub games: usize,
}

impl Summary {
    pub fn add(&mut self, review: &Review) {
        self.games += 1;
        for colour in Colour::BOTH {
            let key = (review.game().name(), review.player(colour).to_owned());
            self.players
                .entry(key)
                .or_insert((review.game(), Totals::default()))
                .1
                .add(review, colour);
        }
    }

    pub fn table(&self) -> String {
        let mut out =
            "Game        Games  Moves  Best  Mean loss  Blunders  Missed wins  Player\n".to_owned();
        for ((name, player), &(game, totals)) in &self.players {
            let Totals { games, moves, blunders, missed_wins, .. } = totals;
            let best = 100 * totals.best_moves / moves.max(1);
            let loss = words::loss(game, totals.mean_loss());
            out += &format!(
                "{name:10} {games:6} {moves:6} {best:4}% {loss:>10} {blunders:9} {missed_wins:12}  {player}\n"
            );
        }
        out
    }

    pub fn json(&self) -> String {
        let row = |((game, name), (_, totals)): (&(&str, String), &(Game, Totals))| {
            let object = json!({
                "type": "player",
                "name": name,
                "game": game,
                "games": totals.games,
                "moves": totals.moves,
                "best_moves": totals.best_moves,
                "mean_loss": (totals.mean_loss() * 100.0).round() / 100.0,
                "blunders": totals.blunders,
                "missed_wins": totals.missed_wins,
            });
            format!("{object}\n")
        };
        self.players.iter().map(row).collect()
    }
}

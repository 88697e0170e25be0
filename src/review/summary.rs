//! Each player's play over many games.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::game::Review;
use super::names::is_name;
use super::phrases;
use super::step::Mark;
use crate::games::Game;
use crate::types::Colour;

/// One player's moves in one kind of game. Moves of the opening do not count.
///
/// It serialises as a `player` line of `flipfive analyze --json`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "PlayerTotals"))]
#[serde(tag = "type", rename = "player")]
#[non_exhaustive]
pub struct PlayerTotals {
    /// The name in the records, or else `Black` or `White`.
    pub name: String,
    /// The kind of game.
    pub game: Game,
    /// How many games they played.
    pub games: usize,
    /// How many moves they chose.
    pub moves: usize,
    /// The moves that lost nothing.
    pub best_moves: usize,
    /// What a move lost on average, in the unit of [`Step::loss`](super::Step::loss).
    #[serde(serialize_with = "in_hundredths")]
    pub mean_loss: f64,
    /// The moves marked as blunders.
    pub blunders: usize,
    /// The moves marked as missed wins.
    pub missed_wins: usize,
    /// How many of their decisions in opening rules were judged.
    pub decisions: usize,
    /// What those lost in all, in percentage points of winning.
    #[serde(serialize_with = "in_hundredths")]
    pub decision_loss: f64,
}

pub fn in_hundredths<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(phrases::rounded(*value, 2))
}

impl PlayerTotals {
    /// A player with nothing counted yet.
    pub(super) fn new(name: &str, game: Game) -> Self {
        Self {
            name: name.to_owned(),
            game,
            games: 0,
            moves: 0,
            best_moves: 0,
            mean_loss: 0.0,
            blunders: 0,
            missed_wins: 0,
            decisions: 0,
            decision_loss: 0.0,
        }
    }

    pub(super) fn add(&mut self, review: &Review, colour: Colour) {
        self.games += 1;
        for decision in review.decisions_of(colour) {
            self.decisions += 1;
            self.decision_loss += decision.loss;
        }
        for step in review.steps.iter().filter(|step| step.colour == colour && !step.is_opening) {
            self.moves += 1;
            self.best_moves += usize::from(step.loss <= 0.0);
            self.mean_loss += (step.loss - self.mean_loss) / self.moves as f64;
            self.blunders += usize::from(step.mark == Some(Mark::Blunder));
            self.missed_wins += usize::from(step.mark == Some(Mark::MissedWin));
        }
    }
}

/// The totals of each player over many reviews. It displays as a table, and serialises as a list.
///
/// A side with no name has totals only while there is one game, since it may be anyone in the next.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Games measure losses differently, so the key has the game's name before the player's.
    players: BTreeMap<(&'static str, String), PlayerTotals>,
    games: usize,
    /// The sides that had no name.
    unnamed: usize,
}

impl Summary {
    /// Counts a game for both of its players.
    pub fn add(&mut self, review: &Review) {
        self.games += 1;
        if self.games == 2 {
            self.players.retain(|_, player| is_name(&player.name));
        }
        for colour in Colour::BOTH {
            let empty = PlayerTotals::new(review.player(colour), review.game());
            self.unnamed += usize::from(!is_name(&empty.name));
            if self.games > 1 && !is_name(&empty.name) {
                continue;
            }
            let key = (empty.game.name(), empty.name.clone());
            self.players.entry(key).or_insert(empty).add(review, colour);
        }
    }

    /// How many reviews have been added.
    pub fn games(&self) -> usize {
        self.games
    }

    /// The totals, sorted by game and then by name.
    pub fn players(&self) -> impl Iterator<Item = &PlayerTotals> {
        self.players.values()
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.players())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.players.is_empty() {
            return f.write_str("The games name no players, so there are no totals.");
        }
        f.write_str("Game        Games  Moves  Best  Mean loss  Blunders  Missed wins  Player")?;
        self.players().try_for_each(|totals| {
            let PlayerTotals { name, game, games, moves, blunders, missed_wins, .. } = totals;
            let best = 100 * totals.best_moves / moves.max(&1);
            let loss = phrases::loss(*game, totals.mean_loss);
            write!(f, "\n{:10} {games:6} {moves:6} {best:4}% {loss:>10} ", game.name())?;
            write!(f, "{blunders:9} {missed_wins:12}  {name}")
        })?;
        if self.games > 1 && self.unnamed > 0 {
            write!(f, "\nLeft out: {} with no name.", phrases::counted(self.unnamed, "side"))?;
        }
        Ok(())
    }
}

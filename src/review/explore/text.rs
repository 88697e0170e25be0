//! A search's results as tables.

use std::fmt;

use super::results::{Exploration, FoundGame, NextMove, PositionResults, Results};
use crate::review::phrases::{self, counted, percent};

/// How many of the players that matched are named.
const MOST_NAMES: usize = 8;
/// The moves that are shown of a listed game.
const NEXT_MOVES: usize = 4;

impl Exploration {
    /// How many games matched.
    pub fn games(&self) -> usize {
        self.positions.iter().map(|position| position.results.games).sum()
    }

    /// Says whom the player's name matched, and whom it left out, in a line each.
    pub(crate) fn name_lines(&self) -> Vec<String> {
        let players = self
            .players
            .iter()
            .map(|it| format!("{} ({} as Black, {} as White)", it.name, it.as_black, it.as_white));
        let matched = match self.players.len() {
            0 => None,
            1 => Some(format!("Player: {}", first_names(players))),
            count => Some(format!("{count} players match: {}", first_names(players))),
        };
        let others = (!self.other_players.is_empty()).then(|| {
            format!("Similar names, left out: {}", first_names(self.other_players.iter().cloned()))
        });
        matched.into_iter().chain(others).collect()
    }
}

fn first_names(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().checked_sub(MOST_NAMES).filter(|&more| more > 0);
    let more = more.map(|more| format!("and {more} more"));
    Vec::from_iter(names.take(MOST_NAMES).chain(more)).join("; ")
}

impl fmt::Display for Exploration {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Found {} of {}.", self.games(), counted(self.searched, "game"))?;
        self.name_lines().iter().try_for_each(|line| write!(f, "\n{line}"))?;
        let mut played = self.positions.iter().filter(|position| position.results.games > 0);
        played.try_for_each(|position| write!(f, "\n\n{position}"))
    }
}

impl fmt::Display for PositionResults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.opening.map(|name| format!(" ({name})")).unwrap_or_default();
        match self.position.outcome() {
            Some(_) => writeln!(f, "{}{name}, with the results of {}", self.position, self.side)?,
            None => writeln!(f, "{}{name}, {} to move", self.position, self.side)?,
        }
        let row = |name: String, results: Results, next: Option<&NextMove>| {
            let Results { wins, draws, losses, .. } = results;
            let opening = next.and_then(|it| it.opening).filter(|&it| Some(it) != self.opening);
            [
                name,
                results.games.to_string(),
                percent(results.games as f64 / self.results.games.max(1) as f64),
                wins.to_string(),
                draws.to_string(),
                losses.to_string(),
                results.score.map_or("-".to_owned(), percent),
                next.and_then(|it| it.last_year).map(|year| year.to_string()).unwrap_or_default(),
                opening.unwrap_or_default().to_owned(),
            ]
        };
        let moves = self.moves.iter().map(|it| row(it.played.to_string(), it.results, Some(it)));
        let rows = moves.chain([row("All".to_owned(), self.results, None)]);
        let heading =
            ["Move", "Games", "Share", "Won", "Drawn", "Lost", "Score", "Last", "Opening"];
        f.write_str(&phrases::table(heading, 1..8, rows))
    }
}

/// The table of `flipfive explore --list`.
pub fn game_list(games: impl IntoIterator<Item = FoundGame>) -> String {
    let rows = games.into_iter().map(|game| {
        let FoundGame { file, number, date, black, white, result, event, moves, .. } = game;
        let result = result.unwrap_or("?".to_owned());
        let next = phrases::joined(moves.iter().take(NEXT_MOVES));
        [file, number.to_string(), date, black, white, result, next, event]
    });
    let heading = ["File", "Game", "Date", "Black", "White", "Result", "Next", "Event"];
    phrases::table(heading, 1..2, rows)
}

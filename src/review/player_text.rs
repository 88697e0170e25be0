//! A player's report as text.

use std::fmt;

use super::explore::Results;
use super::phrases::{self, counted, percent};
use super::player_report::{LossGroup, PlayerReport, RepeatedMistake, WrongMove};
use super::step::Step;
use super::summary::PlayerTotals;

/// The text has no more than this many openings, and as many repeated positions.
const MOST_ROWS: usize = 8;

impl fmt::Display for PlayerReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let PlayerTotals {
            name, game, moves, best_moves, mean_loss, blunders, missed_wins, ..
        } = self.totals();
        let Results { games, wins, draws, losses, unknown, .. } = self.results();
        write!(f, "{name}, {} of {game}: ", counted(games, "game"))?;
        write!(f, "won {wins}, drew {draws}, lost {losses}")?;
        if unknown > 0 {
            write!(f, ", {unknown} with no result")?;
        }
        let best = percent(*best_moves as f64 / *moves.max(&1) as f64);
        let unit = if game.profile().counts_discs { " discs" } else { "" };
        write!(f, "\n{}, {best} of them best; ", counted(*moves, "move"))?;
        write!(f, "mean loss {}{unit}, ", self.loss(*mean_loss))?;
        writeln!(f, "blunders {blunders}, missed wins {missed_wins}\n")?;
        self.write_groups(f)?;

        let worst = self.worst();
        if !worst.is_empty() {
            let heading =
                ["Move", "Played", "Score", "Best", "Score", "Loss", "Mark", "Against", "Game"];
            let rows = worst.into_iter().map(|wrong| self.row(wrong));
            write!(f, "\n\nThe worst moves\n{}", phrases::table(heading, 0..6, rows))?;
        }
        let repeated = self.repeated();
        if repeated.is_empty() {
            return f.write_str("\n\nNo position went wrong more than once.");
        }
        f.write_str("\n\nPositions that went wrong more than once")?;
        repeated.iter().take(MOST_ROWS).try_for_each(|it| self.write_repeated(f, it))?;
        write_rest(f, repeated.len(), "position")
    }
}

impl PlayerReport {
    fn loss(&self, loss: f64) -> String {
        phrases::loss(self.totals().game, loss)
    }

    fn write_groups(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let openings = self.by_opening();
        let row = |name: String, has_score: bool, group: &LossGroup| {
            let score = group.results.score.map_or("-".to_owned(), percent);
            [
                name,
                group.results.games.to_string(),
                if has_score { score } else { String::new() },
                group.moves.to_string(),
                self.loss(group.mean_loss),
                group.marked.to_string(),
            ]
        };
        let phases =
            self.by_phase().into_iter().map(|it| row(format!("In the {}", it.name), false, it));
        let colours =
            self.by_colour().into_iter().map(|it| row(format!("As {}", it.name), true, it));
        let named = openings.iter().take(MOST_ROWS).map(|it| row(it.name.clone(), true, it));
        let heading = ["", "Games", "Score", "Moves", "Mean loss", "Marked"];
        f.write_str(&phrases::table(heading, 1..6, phases.chain(colours).chain(named)))?;
        write_rest(f, openings.len(), "opening")
    }

    fn row(&self, wrong: &WrongMove) -> [String; 9] {
        let Step { number, played, score, best, best_score, loss, .. } = wrong.step;
        [
            number.to_string(),
            played.to_string(),
            score.to_string(),
            best.to_string(),
            best_score.to_string(),
            self.loss(loss),
            wrong.step.label().to_owned(),
            wrong.opponent.clone(),
            wrong.game.clone(),
        ]
    }

    fn write_repeated(&self, f: &mut fmt::Formatter, mistake: &RepeatedMistake) -> fmt::Result {
        let RepeatedMistake { position, opening, games, played, best, mean_loss } = mistake;
        let name = opening.map(|name| format!(" ({name})")).unwrap_or_default();
        let mut different = played.clone();
        different.sort_by_key(|mv| mv.point());
        different.dedup();
        let played = Vec::from_iter(different.iter().map(ToString::to_string)).join(" or ");
        let loss = self.loss(*mean_loss);
        write!(f, "\n{position}{name}\n  {played} in {} games, ", games.len())?;
        write!(f, "where {best} is better; mean loss {loss}; first in {}", games[0])
    }
}

fn write_rest(f: &mut fmt::Formatter, rows: usize, noun: &str) -> fmt::Result {
    match rows.saturating_sub(MOST_ROWS) {
        0 => Ok(()),
        more => write!(f, "\nand {}", counted(more, &format!("more {noun}"))),
    }
}

//! A review as a table.

use std::fmt;

use super::game::Review;
use super::phrases::{self, LONG_LINE};
use super::step::Step;
use super::summary::PlayerTotals;
use crate::types::{Colour, Line};

/// The moves of a better line that fit in a row of the table.
const SHORT_LINE: usize = 8;
const HEADING: &str =
    "   # Side  Move   Score  Best   Score    Loss  Mark         Depth  Better line";

/// The table that `flipfive analyze` prints.
impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [black, white] = Colour::BOTH.map(|colour| self.player(colour));
        writeln!(f, "{black} against {white}, {}", self.caption())?;
        if let Some(name) = self.opening_name() {
            writeln!(f, "Opening: {name}")?;
        }
        for decision in &self.decisions {
            writeln!(f, "{}: {decision}", self.player(decision.colour))?;
        }
        if !self.steps.is_empty() {
            writeln!(f, "{HEADING}")?;
            self.steps.iter().try_for_each(|step| writeln!(f, "{}", self.row(step).trim_end()))?;
            Colour::BOTH.into_iter().try_for_each(|colour| self.write_totals(f, colour))?;
        }
        if let Some(index) = self.losing_move() {
            self.write_losing_move(f, &self.steps[index])?;
        }
        if !self.suggestions.is_empty() {
            writeln!(f, "Best moves for {}:", self.record.position().side())?;
        }
        self.suggestions.iter().try_for_each(|Line { moves, score, depth, .. }| {
            writeln!(f, "  {}", phrases::scored_line(*score, *depth, moves))
        })
    }
}

impl Review {
    fn row(&self, step: &Step) -> String {
        let Step { number, colour, played, score, best, best_score, depth, .. } = step;
        let if_worse = |text| if step.loss > 0.0 { text } else { String::new() };
        let loss = if_worse(phrases::loss(self.game(), step.loss));
        let line = if_worse(phrases::line(&step.best_line, SHORT_LINE));
        let mark = step.label();
        format!(
            "{number:4} {colour} {played:<4} {score:>7}  {best:<4} {best_score:>7} {loss:>7}  \
             {mark:10} {depth:>7}  {line}"
        )
    }

    fn write_totals(&self, f: &mut fmt::Formatter, colour: Colour) -> fmt::Result {
        let mut totals = PlayerTotals::new(self.player(colour), self.game());
        totals.add(self, colour);
        let PlayerTotals { name, blunders, missed_wins, mean_loss, .. } = totals;
        let loss = phrases::loss(self.game(), mean_loss);
        writeln!(f, "{name}: mean loss {loss}, blunders {blunders}, missed wins {missed_wins}")
    }

    /// How the game went on, how it should have if that differs, and the better line.
    fn write_losing_move(&self, f: &mut fmt::Formatter, step: &Step) -> fmt::Result {
        writeln!(f, "{} lost the game at move {}.", self.player(step.colour), step.number)?;
        let mut row = |name, score, moves| {
            writeln!(f, "  {name:8} {score:>7}  {}", phrases::line(moves, LONG_LINE))
        };
        let played = self.game_from(step);
        row("played", step.score, &played)?;
        if !played.starts_with(&step.played_line) {
            row("expected", step.score, &step.played_line)?;
        }
        row("better", step.best_score, &step.best_line)
    }
}

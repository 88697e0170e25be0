//! Which of a book's moves an engine plays, and which it avoids.

use super::entry::{Choice, Unlisted, after, estimate};
use super::lookup::Book;
use crate::engine::{Advice, BookLookup};
use crate::position::Position;
use crate::types::{Depth, Line, Move, Point, Score};

/// Moves that score no more than this below the best are as good as it: half a disc.
const NEAR_EQUAL: i32 = 50;

impl BookLookup for Book {
    fn advise(&self, position: &Position) -> Advice {
        let entry = self.entry(position);
        let game = position.variant().game();
        let Some(best) = entry.choices.first() else { return Advice::default() };
        let is_won = best.is_won();
        let is_good = |choice: &&Choice| match choice.score.zip(best.score) {
            _ if choice.is_lost() => false,
            // A longer win could be put off for ever.
            _ if is_won => choice.score == best.score,
            Some((score, best)) => best.rank() - score.rank() <= NEAR_EQUAL,
            // Until the position has been searched, moves from a record are a repertoire.
            None => entry.unlisted == Unlisted::Unsearched,
        };
        let good = entry.choices.iter().filter(is_good).filter(|it| !is_blunder(position, it));
        let good = good.map(|choice| line(choice, choice.score.unwrap_or(estimate(game, 0))));
        // If all is lost, a search finds the best defence. It must also be free to block a five.
        let has_choice = !entry.unlisted.is_surely_below(Score::Exact(-1)) && !is_forced(position);
        let lost = entry.choices.iter().filter(|choice| has_choice && choice.is_lost());
        let lost = lost.filter_map(|choice| Some(line(choice, choice.score?)));
        Advice { good: good.collect(), lost: lost.collect() }
    }

    fn best_lines(&self, position: &Position) -> Vec<Line> {
        let entry = self.entry(position);
        let Some(value) = entry.value(position.variant().game()) else { return Vec::new() };
        let least = match entry.unlisted {
            Unlisted::Unsearched => value.rank(),
            Unlisted::AtMost(bound) => bound.rank().min(value.rank()),
            Unlisted::Nothing => i32::MIN,
        };
        let sound = entry.choices.iter().take_while(|choice| !is_blunder(position, choice));
        let lines = sound.filter_map(|choice| Some(line(choice, choice.score?)));
        lines.take_while(|line| line.score.rank() >= least).collect()
    }
}

fn line(choice: &Choice, score: Score) -> Line {
    Line::new(vec![choice.mv], score, Depth::plies(choice.depth.into()))
}

/// Whether a move misses a win within two moves, or allows one. A record may hold any move, and a
/// score may be another program's, so neither is trusted with this.
fn is_blunder(position: &Position, choice: &Choice) -> bool {
    let Ok(next) = after(position, choice.mv) else { return true };
    let misses = |wins: Vec<Point>| {
        !wins.is_empty() && choice.mv.point().is_none_or(|point| !wins.contains(&point))
    };
    // In Reversi a later win can be a larger one.
    let may_wait = choice.is_won() && position.variant().game().profile().counts_discs;
    let wins = wins_at_once(position);
    if !wins.is_empty() {
        return misses(wins) && !may_wait;
    }
    !wins_at_once(&next).is_empty()
        || !wins_in_two(&next).is_empty()
        || misses(wins_in_two(position)) && !choice.is_won()
}

/// Whether either side could win with one stone.
fn is_forced(position: &Position) -> bool {
    !wins_at_once(position).is_empty() || is_threatened(position)
}

fn is_threatened(position: &Position) -> bool {
    !wins_at_once(&position.with_side(!position.side())).is_empty()
}

/// The points where the side to move ends the game as its winner.
fn wins_at_once(position: &Position) -> Vec<Point> {
    if position.variant().game().profile().solver.is_by_threats() {
        return threats(position, &["five"]);
    }
    let side = position.side();
    let outcome = |point| after(position, Move::Place(point)).ok()?.outcome();
    let mut points = position.legal_points(side);
    points.retain(|&point| outcome(point).is_some_and(|outcome| outcome.winner() == Some(side)));
    points
}

/// The points where the side to move threatens two fives, with none to block first.
fn wins_in_two(position: &Position) -> Vec<Point> {
    let points = threats(position, &["open-four", "double-four"]);
    if points.is_empty() || is_threatened(position) { Vec::new() } else { points }
}

fn threats(position: &Position, names: &[&str]) -> Vec<Point> {
    let all = position.threats(position.side()).into_iter();
    all.filter(|(_, label)| names.contains(&label.name)).map(|(point, _)| point).collect()
}

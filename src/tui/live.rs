//! Live analysis: what the engine has found so far, and what to ask it next.

use std::collections::HashMap;

use super::study::Study;
use super::worker::{Job, JobKind};
use crate::position::Position;
use crate::types::{Colour, Grid, Line, Report, Score};

/// A board, and the side that places the next stone.
type Key = (Grid, Colour);

#[derive(Default)]
pub struct Live {
    /// Black's, for each position that has been looked at.
    scores: HashMap<Key, Score>,
    /// The best lines of one position, and whether its search has ended.
    lines: Option<(Key, Vec<Line>, bool)>,
}

fn key(position: &Position) -> Key {
    let side = position.side();
    (position.grid().clone(), if position.must_pass(side) { !side } else { side })
}

/// The positions of the line that is shown, from the last back to its start or last set-up.
fn line_backwards(study: &Study) -> impl Iterator<Item = Position> {
    let (line, _) = study.line();
    let mut game = line.last().map(|&end| study.record.position_at(end));
    std::iter::from_fn(move || {
        let position = game.as_mut()?;
        let (grid, side) = key(position);
        let here = Position::set_up(position.variant(), grid, side);
        if std::iter::from_fn(|| position.undo()).all(|(_, mv)| mv.point().is_none()) {
            game = None;
        }
        Some(here)
    })
}

impl Live {
    /// The next search: a quick one of the position shown, then of each that the graph lacks, and
    /// then an endless one of the position shown.
    pub fn job(&self, study: &Study, shown: &Position) -> Option<Job> {
        let is_open = shown.outcome().is_none();
        let has_ended = self.known(shown).map(|(_, has_ended)| has_ended);
        let is_missing =
            |it: &Position| it.outcome().is_none() && !self.scores.contains_key(&key(it));
        let first = (is_open && has_ended.is_none()).then(|| shown.clone());
        match first.or_else(|| line_backwards(study).find(is_missing)) {
            Some(position) => Some(Job { position, opening: None, kind: JobKind::QuickScore }),
            None => (is_open && has_ended == Some(false)).then(|| Job {
                position: shown.clone(),
                opening: None,
                kind: JobKind::Analysis,
            }),
        }
    }

    pub fn on_result(&mut self, job: &Job, report: Report, has_ended: bool, shown: &Position) {
        let key = key(&job.position);
        let score = report.score().unwrap_or(Score::Points(0));
        let score = if job.position.side() == Colour::Black { score } else { -score };
        if job.kind == JobKind::Analysis || !self.scores.contains_key(&key) {
            self.scores.insert(key.clone(), score);
        }
        if key == self::key(shown) {
            self.lines = Some((key, report.lines, has_ended && job.kind == JobKind::Analysis));
        }
    }

    fn known(&self, shown: &Position) -> Option<(&[Line], bool)> {
        let (_, lines, has_ended) = self.lines.as_ref().filter(|(of, ..)| *of == key(shown))?;
        Some((lines, *has_ended))
    }

    pub fn lines(&self, shown: &Position) -> &[Line] {
        self.known(shown).map_or(&[], |(lines, _)| lines)
    }

    /// Black's score at each position of the line, where it is known.
    pub fn graph(&self, study: &Study) -> Vec<Option<Score>> {
        let score = |position: Position| {
            let result =
                position.outcome().map(|outcome| Score::Exact(outcome.lead(Colour::Black)));
            result.or_else(|| self.scores.get(&key(&position)).copied())
        };
        let unknown = std::iter::repeat(None);
        let scores = line_backwards(study).map(score).chain(unknown).take(study.line().0.len());
        Vec::from_iter(scores).into_iter().rev().collect()
    }
}

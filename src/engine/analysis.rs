//! The best moves of a position, with scores that can be compared.

use std::sync::{Mutex, PoisonError};

use super::symmetry::{Symmetry, distinct};
use super::{Engine, EngineError, Go};
use crate::search::Purpose;
use crate::types::{Colour, Line, Point, Report, Score};

impl Engine {
    /// Scores the best `lines` moves of `colour`, at full strength, within the options.
    ///
    /// Moves that are mirror images get one score. A side that must pass gets one line, which
    /// starts with the pass.
    pub fn analyse(
        &mut self,
        colour: Colour,
        lines: usize,
        go: &Go,
    ) -> Result<Report, EngineError> {
        let (purpose, limits) = (Purpose::Analyse { lines }, self.limits(None));
        let symmetries = if lines > 1 { Symmetry::all_of(self.position.grid()) } else { vec![] };
        let points = if symmetries.len() > 1 { self.candidates(colour, go) } else { vec![] };
        if points.is_empty() {
            return self.search(colour, purpose, limits, go);
        }
        let searched = distinct(&symmetries, points.iter().copied());
        let shown = if go.is_distinct { &searched } else { &points };
        let with_images = |report: &Report| {
            let mut all: Vec<Line> = Vec::new();
            for line in &report.lines {
                for image in symmetries.iter().map(|symmetry| symmetry.line(line)) {
                    let is_shown = image.first().point().is_some_and(|it| shown.contains(&it));
                    if is_shown && all.iter().all(|known| known.first() != image.first()) {
                        all.push(image);
                    }
                }
            }
            all.truncate(lines);
            Report { lines: all, ..*report }
        };
        let progress = |report: &Report| (go.progress)(&with_images(report));
        let go = go.clone().among(&searched).reporting(&progress);
        Ok(with_images(&self.search(colour, purpose, limits, &go)?))
    }

    /// As [`Self::analyse`], and each exact line goes on to the end of the game.
    pub(crate) fn best_lines(
        &mut self,
        colour: Colour,
        lines: usize,
        go: &Go,
    ) -> Result<Vec<Line>, EngineError> {
        let mut lines = self.analyse(colour, lines, go)?.lines;
        lines.iter_mut().try_for_each(|line| self.finish_line(colour, line, go))?;
        Ok(lines)
    }

    /// The lines of the last iteration that finished, so that all have one depth.
    pub(super) fn level_lines(
        &mut self,
        colour: Colour,
        lines: usize,
        go: &Go,
    ) -> Result<Vec<Line>, EngineError> {
        let finished = Mutex::new(None);
        let keep = |report: &Report| {
            *finished.lock().unwrap_or_else(PoisonError::into_inner) = Some(report.lines.clone());
        };
        let latest = self.analyse(colour, lines, &go.clone().reporting(&keep))?.lines;
        let finished = finished.into_inner().unwrap_or_else(PoisonError::into_inner);
        // A win holds, whatever the rest of its iteration would have found.
        let is_won = latest.first().is_some_and(|line| matches!(line.score, Score::Win(_)));
        Ok(finished.filter(|_| !is_won).unwrap_or(latest))
    }

    /// The legal points that a search with `go` considers.
    pub(super) fn candidates(&self, colour: Colour, go: &Go) -> Vec<Point> {
        let legal = self.position.legal_points(colour);
        let is_allowed = |point: &Point| go.among.is_none_or(|among| among.contains(point));
        let allowed = Vec::from_iter(legal.iter().copied().filter(is_allowed));
        if allowed.is_empty() { legal } else { allowed }
    }
}

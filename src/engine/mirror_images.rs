//! In a symmetric position, moves that are mirror images are searched once and share the score.

use super::Go;
use crate::position::{Position, Symmetry, distinct};
use crate::types::{Line, Point, Report};

pub struct MirrorImages {
    symmetries: Vec<Symmetry>,
    /// One move of each set of images.
    pub searched: Vec<Point>,
    /// The moves that a report may list.
    shown: Vec<Point>,
    lines: usize,
}

impl MirrorImages {
    /// `None` if an analysis of `lines` moves has no images to share scores among.
    pub fn of(position: &Position, lines: usize, go: &Go) -> Option<Self> {
        let symmetries = (lines > 1).then(|| Symmetry::all_of(position.grid()))?;
        let points = (symmetries.len() > 1).then(|| go.candidates(position))?;
        let searched = distinct(&symmetries, points.iter().copied());
        let shown = if go.is_distinct { searched.clone() } else { points };
        (!searched.is_empty()).then_some(Self { symmetries, searched, shown, lines })
    }

    /// The report with each line followed by its images.
    pub fn add_to(&self, report: &Report) -> Report {
        let mut lines: Vec<Line> = Vec::new();
        for line in &report.lines {
            for image in self.symmetries.iter().map(|symmetry| symmetry.line(line)) {
                let is_shown = image.first().point().is_some_and(|it| self.shown.contains(&it));
                if is_shown && lines.iter().all(|known| known.first() != image.first()) {
                    lines.push(image);
                }
            }
        }
        lines.truncate(self.lines);
        Report { lines, ..*report }
    }
}

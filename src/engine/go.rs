//! How one search is run.

use super::Clock;
use crate::position::{Opening, Position};
use crate::search::{Limits, Stop, Stopwatch};
use crate::types::{Point, Report};

/// How one search is run: when its time began, what stops it, and what is told of its progress.
#[derive(Clone)]
pub struct Go<'a> {
    pub(super) stopwatch: Stopwatch,
    pub(crate) stop: Stop,
    pub(super) progress: &'a (dyn Fn(&Report) + Sync),
    pub(super) clock: Clock,
    pub(super) limits: Option<Limits>,
    pub(super) among: Option<&'a [Point]>,
    pub(super) opening: Option<&'a Opening>,
    pub(super) is_distinct: bool,
    pub(crate) win_plies: Option<u32>,
    /// It goes on from what earlier searches of the same job left in the table.
    pub(super) keeps_table: bool,
}

impl<'a> Go<'a> {
    /// A silent search whose time starts now.
    pub fn now() -> Self {
        Self::timed_by(Stopwatch::start())
    }

    /// A silent search whose time started when the request arrived.
    pub(crate) fn timed_by(stopwatch: Stopwatch) -> Self {
        Self {
            stopwatch,
            stop: Stop::default(),
            progress: &|_| (),
            clock: Clock::default(),
            limits: None,
            among: None,
            opening: None,
            is_distinct: false,
            win_plies: None,
            keeps_table: false,
        }
    }

    /// Ends the search when `stop` is raised.
    pub fn until(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Passes each finished iteration to `progress`, on a search thread.
    pub fn reporting(self, progress: &'a (dyn Fn(&Report) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Reports no progress.
    pub(crate) fn silent(self) -> Self {
        self.reporting(&|_| ())
    }

    /// Takes the search's time from the mover's clock, which it does not charge.
    pub fn on_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Ignores the limits of the options and the clock: only a stop or a solve ends the search.
    pub fn endless(self) -> Self {
        self.within(Limits::default())
    }

    /// Considers these moves alone, unless none of them is legal.
    pub fn among(self, points: &'a [Point]) -> Self {
        Self { among: Some(points), ..self }
    }

    /// In a puzzle, counts only the wins of at most this many plies, the five included.
    /// Zero is no limit.
    pub fn win_within(self, plies: u32) -> Self {
        Self { win_plies: (plies > 0).then_some(plies), ..self }
    }

    /// Keeps an analysis to the rule of an opening that is under way.
    pub(crate) fn during(self, opening: Option<&'a Opening>) -> Self {
        Self { opening, ..self }
    }

    /// Whether to list only one of the moves that are mirror images.
    pub(crate) fn distinct(self, is_distinct: bool) -> Self {
        Self { is_distinct, ..self }
    }

    /// The same, with its time starting now.
    pub(crate) fn restarted(&self) -> Self {
        Self { stopwatch: Stopwatch::start(), ..self.clone() }
    }

    /// Uses these limits in place of the options and the clock.
    pub(crate) fn within(self, limits: Limits) -> Self {
        Self { limits: Some(limits), ..self }
    }

    /// The legal points that a search of `position` considers.
    pub(super) fn candidates(&self, position: &Position) -> Vec<Point> {
        let legal = position.legal_points(position.side());
        let is_allowed = |point: &Point| self.among.is_none_or(|among| among.contains(point));
        let allowed = Vec::from_iter(legal.iter().copied().filter(is_allowed));
        if allowed.is_empty() { legal } else { allowed }
    }
}

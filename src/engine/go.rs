//! The caller's hold on one search.

use crate::search::{Limits, Stop, Stopwatch};
use crate::types::{Point, Report};

/// The caller's hold on one search: when its time began, how to stop it and who hears of it.
#[derive(Clone)]
pub struct Go<'a> {
    pub(super) stopwatch: Stopwatch,
    pub(super) stop: Stop,
    pub(super) progress: &'a (dyn Fn(&Report) + Sync),
    pub(super) limits: Option<Limits>,
    pub(super) among: Option<&'a [Point]>,
    pub(super) is_distinct: bool,
}

impl<'a> Go<'a> {
    /// A silent search whose time starts now.
    pub fn now() -> Self {
        Self::timed_by(Stopwatch::start())
    }

    /// A silent search whose time started when the request arrived.
    pub(crate) fn timed_by(stopwatch: Stopwatch) -> Self {
        let stop = Stop::default();
        Self { stopwatch, stop, progress: &|_| (), limits: None, among: None, is_distinct: false }
    }

    /// Ends the search when `stop` is raised.
    pub fn until(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Passes each finished iteration to `progress`, on a search thread.
    pub fn reporting(self, progress: &'a (dyn Fn(&Report) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Sets aside the limits of the options and the clock: only a stop or a solve ends it.
    pub fn endless(self) -> Self {
        self.within(Limits::default())
    }

    /// Considers these moves alone, unless none of them is legal.
    pub(crate) fn among(self, points: &'a [Point]) -> Self {
        Self { among: Some(points), ..self }
    }

    /// Whether to list only one of the moves that are mirror images.
    pub(crate) fn distinct(self, is_distinct: bool) -> Self {
        Self { is_distinct, ..self }
    }

    /// The same, with its time starting now.
    pub(super) fn afresh(&self) -> Self {
        Self { stopwatch: Stopwatch::start(), ..self.clone() }
    }

    /// Uses these limits in place of the options and the clock.
    pub(crate) fn within(self, limits: Limits) -> Self {
        Self { limits: Some(limits), ..self }
    }
}

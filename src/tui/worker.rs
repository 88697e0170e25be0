//! The engine, on a thread of its own.

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use ratatui::crossterm::event::Event;

use crate::engine::{EngineError, Go, Searcher, Setting, opening_turn};
use crate::position::{Action, Opening, Position};
use crate::search::{Level, Limits, Stop};
use crate::types::Report;

/// A quicker reply would hide what the person's own move did.
const SHORTEST_REPLY: Duration = Duration::from_millis(350);
const QUICK_SCORE_NODES: u64 = 20_000;
/// How many lines an analysis has in five in a row. The other games get one for every move.
const LINES: usize = 6;

/// What wakes the main loop.
pub enum Message {
    Input(io::Result<Event>),
    Done(Box<JobResult>),
    /// An analysis so far.
    Progress(Box<JobResult>),
}

/// A search that the screen is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    pub position: Position,
    /// With an opening that is not over, the job is for its next turn.
    pub opening: Option<Opening>,
    pub kind: JobKind,
}

/// What a search is for. Only a move is played at less than full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    Move(Level),
    Hint,
    /// A score for the graph.
    QuickScore,
    /// The best lines, until the job is dropped.
    Analysis,
}

pub struct JobResult {
    pub job: Job,
    pub result: Result<Output, EngineError>,
}

pub enum Output {
    Move(Report),
    Steps(Vec<Action>),
}

impl Job {
    pub fn run<'a>(
        &self,
        searcher: &mut Searcher,
        stop: Stop,
        progress: &'a (dyn Fn(&Report) + Sync),
    ) -> JobResult {
        let go = Go::now().until(stop);
        // The level is set for a hint too, so that a weak level never sees what a hint found.
        let level = if let JobKind::Move(level) = self.kind { level } else { Level::FULL };
        let search = |searcher: &mut Searcher, go: Go<'a>| match self.kind {
            JobKind::Move(_) => searcher.choose(&self.position, &go),
            JobKind::Hint => searcher.analyse(&self.position, 1, &go),
            JobKind::QuickScore => {
                let limits = Limits { nodes: Some(QUICK_SCORE_NODES), ..Limits::default() };
                searcher.analyse(&self.position, 1, &go.within(limits))
            }
            JobKind::Analysis => {
                let profile = self.position.variant().game().profile();
                let lines = if profile.solver.is_by_threats() { LINES } else { usize::MAX };
                searcher.analyse(&self.position, lines, &go.endless().reporting(progress))
            }
        };
        let result = searcher.set(Setting::level(level)).and_then(|()| match &self.opening {
            Some(opening) => {
                opening_turn(searcher, opening, &go).map(|turn| Output::Steps(turn.actions))
            }
            None => search(searcher, go).map(Output::Move),
        });
        JobResult { job: self.clone(), result }
    }
}

pub struct Worker {
    jobs: Sender<(Job, Stop)>,
    current: Option<(Job, Stop)>,
}

impl Worker {
    pub fn start(mut searcher: Searcher, messages: Sender<Message>) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<(Job, Stop)>();
        thread::Builder::new().spawn(move || {
            for (job, stop) in queue {
                let started = Instant::now();
                let progress = |report: &Report| {
                    let result =
                        JobResult { job: job.clone(), result: Ok(Output::Move(report.clone())) };
                    let _ = messages.send(Message::Progress(Box::new(result)));
                };
                let result = job.run(&mut searcher, stop.clone(), &progress);
                if matches!(job.kind, JobKind::Move(_)) && !stop.is_raised() {
                    thread::sleep(SHORTEST_REPLY.saturating_sub(started.elapsed()));
                }
                if !stop.is_raised() {
                    let _ = messages.send(Message::Done(Box::new(result)));
                }
            }
        })?;
        Ok(Self { jobs, current: None })
    }

    /// Starts `job`, and stops any other. A job that is already running goes on.
    pub fn work_on(&mut self, job: Option<Job>) {
        if self.current.as_ref().map(|(current, _)| current) == job.as_ref() {
            return;
        }
        if let Some((_, stop)) = &self.current {
            stop.raise();
        }
        self.current = job.map(|job| (job, Stop::default()));
        if let Some(job) = self.current.clone() {
            let _ = self.jobs.send(job);
        }
    }
}

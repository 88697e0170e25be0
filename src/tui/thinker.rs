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
const GLANCE_NODES: u64 = 20_000;
/// The lines of an analysis, where every empty point is a move.
const LINES: usize = 6;

/// What wakes the main loop.
pub enum Message {
    Input(io::Result<Event>),
    Answer(Box<Answer>),
    /// An analysis so far.
    Progress(Box<Answer>),
}

/// What the screen is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub position: Position,
    /// With an opening that is not over, the question is for its next turn.
    pub opening: Option<Opening>,
    pub wanted: Wanted,
}

/// All but a move are at full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Move(Level),
    Hint,
    /// A score for the graph.
    Glance,
    /// The best lines, for as long as it is asked.
    Analysis,
}

pub struct Answer {
    pub question: Question,
    pub result: Result<Finding, EngineError>,
}

pub enum Finding {
    Move(Report),
    Steps(Vec<Action>),
}

impl Question {
    pub fn put<'a>(
        &self,
        searcher: &mut Searcher,
        stop: Stop,
        progress: &'a (dyn Fn(&Report) + Sync),
    ) -> Answer {
        let go = Go::now().until(stop);
        // The level is set for a hint too, so that a weak level never sees what a hint found.
        let level = if let Wanted::Move(level) = self.wanted { level } else { Level::FULL };
        let search = |searcher: &mut Searcher, go: Go<'a>| match self.wanted {
            Wanted::Move(_) => searcher.choose(&self.position, &go),
            Wanted::Hint => searcher.analyse(&self.position, 1, &go),
            Wanted::Glance => {
                let limits = Limits { nodes: Some(GLANCE_NODES), ..Limits::default() };
                searcher.analyse(&self.position, 1, &go.within(limits))
            }
            Wanted::Analysis => {
                let profile = self.position.variant().game().profile();
                let lines = if profile.solver.is_by_threats() { LINES } else { usize::MAX };
                searcher.analyse(&self.position, lines, &go.endless().reporting(progress))
            }
        };
        let result = searcher.set(Setting::level(level)).and_then(|()| match &self.opening {
            Some(opening) => {
                opening_turn(searcher, opening, &go).map(|turn| Finding::Steps(turn.actions))
            }
            None => search(searcher, go).map(Finding::Move),
        });
        Answer { question: self.clone(), result }
    }
}

pub struct Thinker {
    questions: Sender<(Question, Stop)>,
    current: Option<(Question, Stop)>,
}

impl Thinker {
    pub fn start(mut searcher: Searcher, answers: Sender<Message>) -> io::Result<Self> {
        let (questions, asked) = mpsc::channel::<(Question, Stop)>();
        thread::Builder::new().spawn(move || {
            for (question, stop) in asked {
                let started = Instant::now();
                let progress = |report: &Report| {
                    let answer = Answer {
                        question: question.clone(),
                        result: Ok(Finding::Move(report.clone())),
                    };
                    let _ = answers.send(Message::Progress(Box::new(answer)));
                };
                let answer = question.put(&mut searcher, stop.clone(), &progress);
                if matches!(question.wanted, Wanted::Move(_)) && !stop.is_raised() {
                    thread::sleep(SHORTEST_REPLY.saturating_sub(started.elapsed()));
                }
                if !stop.is_raised() {
                    let _ = answers.send(Message::Answer(Box::new(answer)));
                }
            }
        })?;
        Ok(Self { questions, current: None })
    }

    /// Thinks about `question`, and drops any other. To ask the same again changes nothing.
    pub fn ask(&mut self, question: Option<Question>) {
        if self.current.as_ref().map(|(current, _)| current) == question.as_ref() {
            return;
        }
        if let Some((_, stop)) = &self.current {
            stop.raise();
        }
        self.current = question.map(|question| (question, Stop::default()));
        if let Some(job) = self.current.clone() {
            let _ = self.questions.send(job);
        }
    }
}

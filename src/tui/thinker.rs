//! The engine, on a thread of its own.

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use ratatui::crossterm::event::Event;

use crate::engine::{Action, Engine, EngineError, Go, Opening, Position, Setting};
use crate::search::{Level, Stop};
use crate::types::Report;

/// A quicker reply would hide what the person's own move did.
const SHORTEST_REPLY: Duration = Duration::from_millis(350);

/// What wakes the main loop.
pub enum Message {
    Input(io::Result<Event>),
    Answer(Box<Answer>),
}

/// What the screen is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub position: Position,
    /// With an opening that is not over, the question is for its next turn.
    pub opening: Option<Opening>,
    /// The level at which to move; `None` asks for a hint, at full strength.
    pub level: Option<Level>,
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
    pub fn put(self, engine: &mut Engine, stop: Stop) -> Answer {
        let (side, go) = (self.position.side(), Go::now().until(stop));
        engine.position_mut().clone_from(&self.position);
        // The level is set for a hint too, so that a weak level never sees what a hint found.
        let level = Setting::level(self.level.unwrap_or(Level::FULL));
        let result = engine.set(level).and_then(|()| match (&self.opening, self.level) {
            (Some(opening), _) => {
                engine.open(opening, &go).map(|turn| Finding::Steps(turn.actions))
            }
            (None, Some(_)) => engine.choose(side, &go).map(Finding::Move),
            (None, None) => engine.analyse(side, 1, &go).map(Finding::Move),
        });
        Answer { question: self, result }
    }
}

pub struct Thinker {
    questions: Sender<(Question, Stop)>,
    current: Option<(Question, Stop)>,
}

impl Thinker {
    pub fn start(mut engine: Engine, answers: Sender<Message>) -> io::Result<Self> {
        let (questions, asked) = mpsc::channel::<(Question, Stop)>();
        thread::Builder::new().spawn(move || {
            for (question, stop) in asked {
                let started = Instant::now();
                let answer = question.put(&mut engine, stop.clone());
                if answer.question.level.is_some() && !stop.is_raised() {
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

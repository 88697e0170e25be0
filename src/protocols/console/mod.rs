//! The conversation with a client, which every protocol holds in the same way.

mod input;
mod output;

use std::fs::File;
use std::io::{self, Read, Write};

use input::Input;
pub use input::{Fault, Request, Signal};
use output::Log;
pub use output::Output;

use crate::engine::{Engine, Go};
use crate::search::{Level, Limits, Stop};

/// Where a conversation comes from, and where it goes.
pub struct Streams {
    pub input: Box<dyn Read + Send>,
    pub output: Box<dyn Write + Send>,
    /// Takes both sides' lines.
    pub log: Option<File>,
    /// Sends search progress to stderr.
    pub verbose: bool,
}

pub struct Console {
    pub input: Input,
    pub output: Output,
}

impl Console {
    /// Starts to read. `signal` picks out the lines that cannot wait for a search to end.
    pub fn open(streams: Streams, signal: fn(&str) -> Option<Signal>) -> io::Result<Self> {
        let log = Log::new(streams.log);
        let input = Input::spawn(streams.input, signal, log.clone())?;
        Ok(Self { input, output: Output::new(streams.output, log, streams.verbose) })
    }

    /// Waits for the next line. Its time runs from its arrival, or from the reply it queued behind.
    pub fn next(&mut self) -> Option<Request> {
        let request = self.input.next()?;
        Some(Request { started: request.started.max(self.output.last_sent()), ..request })
    }
}

impl Request {
    /// A search on this request's time, which `stop` ends.
    pub fn go<'a>(&self, stop: &Stop) -> Go<'a> {
        Go::since(self.started).until(stop.clone())
    }

    /// If pondering is on, fills the table from the opponent's position until the next line.
    pub fn ponder(&self, engine: &mut Engine) {
        let (options, stop) = (engine.options(), &self.stops.superseded);
        // A weaker level must not profit from a search at full strength.
        if options.ponder && options.level == Level::FULL && !stop.is_raised() {
            let go = Go::now().until(stop.clone()).within(Limits::default());
            // If memory or threads are lacking, the next search reports it.
            let _ = engine.analyse(engine.position().side(), 1, &go);
        }
    }
}

/// The words, with spaces between them.
pub fn spaced(words: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(words).join(" ")
}

/// The rows, one to a line.
pub fn stacked(rows: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(rows).join("\n")
}

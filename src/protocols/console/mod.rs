//! The conversation with a client, which every protocol holds in the same way.

mod input;
mod output;

use std::fs::File;
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use input::Input;
pub use input::{Request, Signal};
use output::Log;
pub use output::Output;

use crate::engine::{Engine, Stopwatch};
use crate::files::Lines;

/// A client that has said nothing by now is not a script that wants only our name.
const IDLE_AT_START: Duration = Duration::from_millis(5);

/// Where a conversation comes from, and where it goes.
pub struct Streams {
    pub input: Box<dyn Read + Send>,
    pub output: Box<dyn Write + Send>,
    /// Takes both sides' lines.
    pub log: Option<File>,
    /// Sends search progress to stderr.
    pub verbose: bool,
    /// Times a request that began at this moment. Tests put in a clock that they control.
    pub stopwatch: Box<dyn Fn(Instant) -> Stopwatch>,
}

impl Streams {
    /// Stdin and stdout.
    pub fn standard(log: Option<File>, verbose: bool) -> Self {
        let (input, output) = (Box::new(io::stdin()), Box::new(io::stdout()));
        Self { input, output, log, verbose, stopwatch: Box::new(Stopwatch::Since) }
    }
}

/// How a protocol's lines are read.
pub struct Framing {
    /// Picks out the lines that cannot wait for a search to end.
    pub signal: fn(&str) -> Option<Signal>,
    pub ends_at_cr: bool,
}

pub struct Console {
    pub input: Input,
    pub output: Output,
    stopwatch: Box<dyn Fn(Instant) -> Stopwatch>,
}

impl Console {
    /// Starts to read. Unless a line is waiting, the engine then unpacks its weights.
    pub fn open(streams: Streams, framing: Framing, engine: &Engine) -> io::Result<Self> {
        let Streams { input, output, log, verbose, stopwatch } = streams;
        let (log, lines) = (Log::new(log), Lines::new(input, framing.ends_at_cr));
        let mut input = Input::spawn(lines, framing.signal, log.clone())?;
        if input.is_quiet_for(IDLE_AT_START) {
            engine.prepare();
        }
        Ok(Self { input, output: Output::new(output, log, verbose), stopwatch })
    }

    /// Waits for the next line. Its time runs from its arrival, or from the reply it queued behind.
    pub fn next(&mut self) -> Option<Request> {
        let request = self.input.next()?;
        let stopwatch = (self.stopwatch)(request.arrived.max(self.output.last_sent()));
        Some(Request { stopwatch, ..request })
    }
}

//! Reading a client's lines and writing the replies, for every protocol.

mod input;
mod output;

use std::fs::File;
use std::io::{self, Read, Write};
use std::thread;
use std::time::{Duration, Instant};

use input::Input;
pub use input::{Request, Signal};
pub use output::{Log, Output};

use crate::engine::{Engine, Stopwatch, Variant};
use crate::files::Lines;

/// A client that is silent for so long is no script that is about to quit or to change the game.
const IDLE: Duration = Duration::from_millis(5);

/// Where a conversation comes from, and where it goes.
pub struct Streams {
    pub input: Box<dyn Read + Send>,
    pub output: Box<dyn Write + Send>,
    /// Whether nothing reads the output any more. A search that writes nothing would not notice.
    pub is_output_closed: fn() -> bool,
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
        let input = Box::new(io::stdin());
        let output = Box::new(io::stdout());
        let stopwatch = Box::new(Stopwatch::Since);
        Self { input, output, is_output_closed: is_stdout_closed, log, verbose, stopwatch }
    }
}

#[cfg(unix)]
fn is_stdout_closed() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let stdout = io::stdout();
    let mut polled = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut polled, Some(&Timespec::default())).is_ok()
        && polled[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Here only a write finds that out.
#[cfg(not(unix))]
fn is_stdout_closed() -> bool {
    false
}

/// How a protocol's lines are read.
pub struct Framing {
    /// Picks out the lines that cannot wait for a search to end.
    pub signal: fn(&str) -> Option<Signal>,
    pub ends_at_cr: bool,
}

/// One client's input and output.
pub struct Console {
    pub input: Input,
    pub output: Output,
    stopwatch: Box<dyn Fn(Instant) -> Stopwatch>,
    /// The variant whose weights were last unpacked in the background.
    prepared: Option<Variant>,
}

impl Console {
    /// Starts to read.
    pub fn open(streams: Streams, framing: Framing) -> io::Result<Self> {
        let Streams { input, output, is_output_closed, log, verbose, stopwatch } = streams;
        let log = Log::new(log);
        let lines = Lines::new(input, framing.ends_at_cr);
        let input = Input::spawn(lines, framing.signal, is_output_closed, log.clone())?;
        Ok(Self { input, output: Output::new(output, log, verbose), stopwatch, prepared: None })
    }

    /// Waits for the next line. Its time runs from its arrival, or from the reply it queued behind.
    ///
    /// If the client is idle, another thread starts to unpack the weights of the engine's game.
    pub fn next(&mut self, engine: &Engine) -> Option<Request> {
        let variant = engine.position().variant();
        if self.prepared != Some(variant) && self.input.is_quiet_for(IDLE) {
            self.prepared = Some(variant);
            // If there is no thread to be had, the first search unpacks them.
            let _ = thread::Builder::new().spawn(engine.searcher.preparation(variant));
        }
        let request = self.input.next()?;
        let started = request.started.max(self.output.last_sent());
        Some(self.timed_from(started, request))
    }

    /// Runs `work`, which is part of starting up, and does not count its time against `request`.
    pub fn off_the_clock(&self, request: Request, work: impl FnOnce()) -> Request {
        let paused = Instant::now();
        work();
        self.timed_from(request.started + paused.elapsed(), request)
    }

    fn timed_from(&self, started: Instant, request: Request) -> Request {
        Request { started, stopwatch: (self.stopwatch)(started), ..request }
    }
}

//! Reads the client's lines on a thread of its own, so that they can stop a search.
//!
//! Each line carries its own stop flags. A flag that is raised before its search begins still
//! stops that search, and can never stop a later one.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::output::Log;
use crate::engine::{Go, Stop, Stopwatch};
use crate::files::{BadLine, Lines, TextLine};

/// Reading pauses when the waiting lines take this much memory.
const MAX_QUEUED_BYTES: usize = 16 << 20;
/// What a waiting line takes beside its text.
const LINE_OVERHEAD_BYTES: usize = 256;
/// How long a search goes on for a client that has closed our input.
const GRACE_AFTER_END: Duration = Duration::from_secs(1);
/// The same after [`Signal::Quit`]. Gomocup's judge kills an engine after half a second.
const GRACE_AFTER_QUIT: Duration = Duration::from_millis(250);
/// A line that follows another so soon was sent with it, as by a script.
const BURST: Duration = Duration::from_millis(50);

/// A line that cannot wait for its turn. It is queued like any other as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Stops the searches of all earlier lines.
    Interrupt,
    /// Ends the input.
    Quit,
}

/// The flags that can stop a line's search. Each is also raised for the reasons above it.
#[derive(Clone, Debug, Default)]
pub struct Stops {
    /// The client has quit while waiting for this line's reply, and wants none.
    pub on_quit: Stop,
    /// An interrupt has come after this line.
    pub on_interrupt: Stop,
    /// The input has ended, and this line's search has had its time to finish.
    pub on_end_of_input: Stop,
    /// Any line has come after this one, or the input has ended.
    pub on_next_line: Stop,
}

/// One line from the client.
#[derive(Debug)]
pub struct Request {
    /// Without its line ending or BOM. Bytes that are not UTF-8 are replaced.
    pub text: String,
    pub flaw: Option<BadLine>,
    /// When its time began to count.
    pub(super) started: Instant,
    /// The time that its reply has taken so far.
    pub stopwatch: Stopwatch,
    pub stops: Stops,
}

impl Request {
    /// A search on this request's time, which `stop` ends.
    pub fn go<'a>(&self, stop: &Stop) -> Go<'a> {
        Go::timed_by(self.stopwatch.clone()).until(stop.clone())
    }
}

/// The handler's end of the queue.
pub struct Input {
    requests: Receiver<Request>,
    peeked: Option<Request>,
    /// Tells the reader that the oldest line has been dealt with.
    finished: Sender<()>,
    is_handling: bool,
}

impl Input {
    /// Starts to read `source`.
    pub fn spawn(
        source: Lines<Box<dyn Read + Send>>,
        signal: fn(&str) -> Option<Signal>,
        is_output_closed: fn() -> bool,
        log: Log,
    ) -> io::Result<Self> {
        let (sender, requests) = mpsc::channel();
        let (finished, done) = mpsc::channel();
        let queue = Queue { done, lines: VecDeque::new(), bytes: 0, is_output_closed };
        thread::Builder::new().spawn(move || read(source, queue, sender, signal, &log))?;
        Ok(Self { requests, peeked: None, finished, is_handling: false })
    }

    /// Waits for the next line; `None` at the end of input.
    pub fn next(&mut self) -> Option<Request> {
        if std::mem::replace(&mut self.is_handling, true) {
            let _ = self.finished.send(());
        }
        self.peeked.take().or_else(|| self.requests.recv().ok())
    }

    /// Whether `time` passes with neither a line nor the end of input.
    pub fn is_quiet_for(&mut self, time: Duration) -> bool {
        if self.peeked.is_some() {
            return false;
        }
        let next = self.requests.recv_timeout(time);
        let is_quiet = matches!(next, Err(RecvTimeoutError::Timeout));
        self.peeked = next.ok();
        is_quiet
    }
}

/// The stop flags and sizes of the lines that the handler has not finished.
struct Queue {
    done: Receiver<()>,
    lines: VecDeque<(Stops, usize)>,
    bytes: usize,
    is_output_closed: fn() -> bool,
}

impl Queue {
    fn push(&mut self, request: &Request) {
        self.stop_newest();
        while self.done.try_recv().is_ok()
            || self.bytes > MAX_QUEUED_BYTES && self.done.recv().is_ok()
        {
            self.pop();
        }
        let bytes = request.text.len() + LINE_OVERHEAD_BYTES;
        self.lines.push_back((request.stops.clone(), bytes));
        self.bytes += bytes;
    }

    fn pop(&mut self) {
        self.bytes -= self.lines.pop_front().map_or(0, |(_, bytes)| bytes);
    }

    fn stop_newest(&self) {
        if let Some((last, _)) = self.lines.back() {
            last.on_next_line.raise();
        }
    }

    fn interrupt(&self) {
        let newest_first = self.lines.iter().rev().map(|(stops, _)| stops);
        for stops in newest_first.take_while(|stops| !stops.on_interrupt.is_raised()) {
            stops.on_interrupt.raise();
            stops.on_end_of_input.raise();
        }
    }

    fn quit(&self) {
        self.lines.iter().for_each(|(stops, _)| stops.on_quit.raise());
        self.interrupt();
    }

    /// Gives each remaining line `grace` to finish in.
    fn drain(mut self, grace: Duration) {
        self.stop_newest();
        while let Some((oldest, _)) = self.lines.front() {
            match self.done.recv_timeout(grace) {
                Ok(()) => self.pop(),
                Err(RecvTimeoutError::Timeout) if (self.is_output_closed)() => self.quit(),
                Err(RecvTimeoutError::Timeout) => oldest.on_end_of_input.raise(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

fn read(
    mut source: Lines<impl Read>,
    mut queue: Queue,
    sender: Sender<Request>,
    signal: fn(&str) -> Option<Signal>,
    log: &Log,
) {
    // When the last line came, unless the next had come with it.
    let mut previous = Some(Instant::now());
    let mut grace = GRACE_AFTER_END;
    while let Some(TextLine { text, flaw }) = source.next() {
        let arrived = Instant::now();
        let stopwatch = Stopwatch::Since(arrived);
        let request = Request { text, flaw, started: arrived, stopwatch, stops: Stops::default() };
        log.write('>', &request.text);
        let signal = signal(&request.text).filter(|_| flaw.is_none());
        match signal {
            Some(Signal::Interrupt) => queue.interrupt(),
            Some(Signal::Quit) if previous.is_some_and(|at| arrived - at > BURST) => queue.quit(),
            _ => {}
        }
        previous = (!source.has_more_at_hand()).then_some(arrived);
        queue.push(&request);
        if sender.send(request).is_err() || signal == Some(Signal::Quit) {
            grace = GRACE_AFTER_QUIT;
            break;
        }
    }
    drop(sender);
    queue.drain(grace);
}

//! Reads the client's lines on a thread of its own, so that they can stop a search.
//!
//! Each line carries its own stop flags. A flag that is raised before its search begins still
//! stops that search, and can never stop a later one.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::output::Log;
use crate::search::Stop;

const MAX_LINE_BYTES: usize = 1 << 20;
/// How much of an overlong line is kept: enough to tell which command it was.
const KEPT_BYTES: usize = 64;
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

/// What is wrong with a line's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("the line is not UTF-8")]
    NotUtf8,
}

/// The flags that can stop a line's search. Each is raised whenever the one before it is.
#[derive(Clone, Debug, Default)]
pub struct Stops {
    /// The client has quit while waiting for this line's reply, and wants none.
    pub dismissed: Stop,
    /// An interrupt has come since.
    pub interrupted: Stop,
    /// The input has ended, and this line has had its grace.
    pub abandoned: Stop,
    /// Any line has come since, or the end of input.
    pub superseded: Stop,
}

/// One line from the client.
#[derive(Debug)]
pub struct Request {
    /// Without its line ending or BOM. Bytes that are not UTF-8 are replaced.
    pub text: String,
    pub fault: Option<Fault>,
    /// When its time began to run.
    pub started: Instant,
    pub stops: Stops,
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
        source: Box<dyn Read + Send>,
        signal: fn(&str) -> Option<Signal>,
        log: Log,
    ) -> io::Result<Self> {
        let (sender, requests) = mpsc::channel();
        let (finished, done) = mpsc::channel();
        let queue = Queue { done, lines: VecDeque::new(), bytes: 0 };
        let source = BufReader::new(source);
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

/// The reader's account of the lines that the handler has not finished.
struct Queue {
    done: Receiver<()>,
    lines: VecDeque<(Stops, usize)>,
    bytes: usize,
}

impl Queue {
    fn push(&mut self, request: &Request) {
        self.supersede();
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

    fn supersede(&self) {
        if let Some((last, _)) = self.lines.back() {
            last.superseded.raise();
        }
    }

    fn interrupt(&self) {
        let newest_first = self.lines.iter().rev().map(|(stops, _)| stops);
        for stops in newest_first.take_while(|stops| !stops.interrupted.is_raised()) {
            stops.interrupted.raise();
            stops.abandoned.raise();
        }
    }

    fn dismiss(&self) {
        self.lines.iter().for_each(|(stops, _)| stops.dismissed.raise());
        self.interrupt();
    }

    /// Gives each remaining line `grace` to finish in.
    fn drain(mut self, grace: Duration) {
        self.supersede();
        while let Some((oldest, _)) = self.lines.front() {
            match self.done.recv_timeout(grace) {
                Ok(()) => self.pop(),
                Err(RecvTimeoutError::Timeout) => oldest.abandoned.raise(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

fn read(
    mut source: BufReader<impl Read>,
    mut queue: Queue,
    sender: Sender<Request>,
    signal: fn(&str) -> Option<Signal>,
    log: &Log,
) {
    // When the last line came, unless the next had come with it.
    let mut previous = Some(Instant::now());
    let mut grace = GRACE_AFTER_END;
    while let Some((text, fault)) = read_line(&mut source) {
        let request = Request { text, fault, started: Instant::now(), stops: Stops::default() };
        log.write('>', &request.text);
        let signal = signal(&request.text).filter(|_| fault.is_none());
        match signal {
            Some(Signal::Interrupt) => queue.interrupt(),
            Some(Signal::Quit) if previous.is_some_and(|at| request.started - at > BURST) => {
                queue.dismiss()
            }
            _ => {}
        }
        previous = source.buffer().is_empty().then_some(request.started);
        queue.push(&request);
        if sender.send(request).is_err() || signal == Some(Signal::Quit) {
            grace = GRACE_AFTER_QUIT;
            break;
        }
        // The rest is skipped only now, so that the refusal need not wait for it.
        if fault == Some(Fault::TooLong) && source.skip_until(b'\n').is_err() {
            break;
        }
    }
    drop(sender);
    queue.drain(grace);
}

/// Reads a line. Of an overlong one it leaves the newline, and what is before it, unread.
fn read_line(source: &mut impl BufRead) -> Option<(String, Option<Fault>)> {
    let mut bytes = Vec::new();
    source.take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes).ok().filter(|&n| n > 0)?;
    let mut fault = None;
    if bytes.len() == MAX_LINE_BYTES && !bytes.ends_with(b"\n") && !take_line_end(source).ok()? {
        bytes.truncate(KEPT_BYTES);
        fault = Some(Fault::TooLong);
    }
    let fault = fault.or_else(|| str::from_utf8(&bytes).is_err().then_some(Fault::NotUtf8));
    let text = String::from_utf8_lossy(&bytes);
    Some((text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned(), fault))
}

/// Consumes a line ending, and tells whether one, or the end of input, was next.
fn take_line_end(source: &mut impl BufRead) -> io::Result<bool> {
    let mut take = |byte| -> io::Result<bool> {
        let next = source.fill_buf()?.first().copied();
        source.consume(usize::from(next == Some(byte)));
        Ok(next.is_none_or(|next| next == byte))
    };
    take(b'\r')?;
    take(b'\n')
}

//! An engine's process. Threads do its reading and writing, so that it can never block the match.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::entrant::Entrant;
use super::family::Family;
use super::results::Reason;

const MAX_LINE_BYTES: usize = 1 << 20;
/// What an engine may print ahead of one reply.
const MAX_LINES: usize = 100_000;
const MAX_BYTES: usize = 16 << 20;
/// How long an engine has to leave by itself.
const GRACE: Duration = Duration::from_millis(500);
/// How often to look for the death of an engine whose children hold its output open.
const POLL: Duration = Duration::from_millis(200);

/// Why an engine loses a game.
#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Fault {
    pub reason: Reason,
    pub detail: String,
}

impl Fault {
    pub fn new(reason: Reason, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into() }
    }

    pub fn hang(patience: Duration) -> Self {
        Self::new(Reason::Hang, format!("no reply in {:.2} s", patience.as_secs_f64()))
    }
}

/// An engine's text, short and plain enough for a message.
pub fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(80).collect::<String>())
}

/// A request whose reply is awaited.
pub struct Request {
    sent: Instant,
    patience: Duration,
    lines: usize,
    bytes: usize,
    /// The time that the engine took to print the latest line.
    pub elapsed: Duration,
}

pub struct Process<'a> {
    child: Child,
    family: Option<Family>,
    input: Option<Sender<String>>,
    output: Receiver<(Instant, Vec<u8>)>,
    /// Gets the last line of stderr when that closes.
    last_words: Receiver<String>,
    log: Option<&'a File>,
    label: String,
}

impl<'a> Process<'a> {
    pub fn spawn(entrant: &Entrant, log: Option<&'a File>) -> io::Result<Self> {
        let mut command = Command::new(&entrant.program);
        command.args(&entrant.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, family) = Family::spawn(&mut command)?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::NotConnected.into());
        };
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(64);
        let (said, last_words) = mpsc::channel();
        let thread = thread::Builder::new;
        thread()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread()
            .spawn(move || lines(stdout).try_for_each(|line| read.send((Instant::now(), line))))?;
        thread().spawn(move || {
            let last = lines(stderr).filter(|line| !line.trim_ascii().is_empty()).last();
            last.map(|line| said.send(String::from_utf8_lossy(line.trim_ascii()).into_owned()))
        })?;
        let label = format!("{}[{}]", entrant.name, child.id());
        Ok(Self { child, family: Some(family), input: Some(input), output, last_words, log, label })
    }

    /// Sends lines that have no reply. A dead engine shows at the next read.
    pub fn send(&mut self, text: &str) {
        text.lines().for_each(|line| self.record('>', line));
        if let Some(input) = &self.input {
            let _ = input.send(format!("{text}\n"));
        }
    }

    /// Sends lines, and allows `patience` for the reply.
    pub fn request(&mut self, text: &str, patience: Duration) -> Request {
        let sent = Instant::now();
        self.send(text);
        Request { sent, patience, lines: 0, bytes: 0, elapsed: Duration::ZERO }
    }

    /// The next line, trimmed.
    pub fn line(&mut self, request: &mut Request) -> Result<String, Fault> {
        let (arrived, line) = loop {
            let left = request.patience.saturating_sub(request.sent.elapsed());
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(line) => break line,
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // With the family gone the output closes, after any lines that are on their way.
                Err(_) if self.family.is_some() && self.has_exited() => self.family = None,
                Err(_) if left.is_zero() => return Err(Fault::hang(request.patience)),
                Err(_) => {}
            }
        };
        request.elapsed = arrived.saturating_duration_since(request.sent);
        (request.lines, request.bytes) = (request.lines + 1, request.bytes + line.len());
        if line.len() > MAX_LINE_BYTES {
            return Err(Fault::new(Reason::Flood, "a line longer than the limit of 1 MiB"));
        } else if request.lines > MAX_LINES || request.bytes > MAX_BYTES {
            let detail = format!("{} lines, {} bytes and no reply", request.lines, request.bytes);
            return Err(Fault::new(Reason::Flood, detail));
        } else if request.elapsed > request.patience {
            return Err(Fault::hang(request.patience));
        }
        let line = String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_owned();
        self.record('<', &line);
        Ok(line)
    }

    /// Says `farewell`, closes the input and gives the engine a moment to leave.
    pub fn dismiss(&mut self, farewell: &str) {
        let mut request = self.request(farewell, GRACE);
        self.input = None;
        while self.line(&mut request).is_ok() {}
    }

    fn has_exited(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(Some(_)))
    }

    fn crash(&mut self) -> Fault {
        // The output closes a moment before there is an exit status.
        let closed = Instant::now();
        while !self.has_exited() && closed.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        let mut detail = match self.child.try_wait() {
            Ok(Some(status)) => status.to_string(),
            _ => "it closed its output".to_owned(),
        };
        self.family = None;
        if let Ok(words) = self.last_words.recv_timeout(GRACE) {
            detail += &format!(", after saying {}", quote(&words));
        }
        Fault::new(Reason::Crash, detail)
    }

    fn record(&self, direction: char, line: &str) {
        if let Some(mut log) = self.log {
            let _ = log.write_all(format!("{} {direction} {line}\n", self.label).as_bytes());
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.family = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Lines with their ends. One that is over the limit comes in pieces that are over it too.
fn lines(source: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut source = BufReader::new(source);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        source.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line).ok()?;
        (!line.is_empty()).then_some(line)
    })
}

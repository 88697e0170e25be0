//! An engine's process. Threads do its reading and writing, so that it can never block the match.

use std::io::{self, Write};
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::process_group::ProcessGroup;
use super::{EngineSettings, Fault, FaultKind, SharedSettings, quote};
use crate::files::{BadLine, Lines, TextLine};

/// What an engine may print ahead of one reply.
const MAX_LINES: usize = 100_000;
const MAX_BYTES: usize = 16 << 20;
/// How long an engine has to leave by itself.
const GRACE: Duration = Duration::from_millis(500);
/// How often to look for an interrupt, and for a dead engine whose children hold its output open.
const POLL: Duration = Duration::from_millis(100);

/// A request whose reply is awaited.
pub struct Request {
    sent: Instant,
    timeout: Duration,
    lines: usize,
    bytes: usize,
    /// The time that the engine took to print the latest line.
    pub elapsed: Duration,
}

pub struct Process<'a> {
    child: Child,
    group: Option<ProcessGroup>,
    input: Option<Sender<String>>,
    /// What ends each line that is sent.
    ending: &'static str,
    output: Receiver<(Instant, TextLine)>,
    /// Gets the last line of stderr when that closes.
    last_stderr_line: Receiver<String>,
    shared: &'a SharedSettings,
    label: String,
}

impl<'a> Process<'a> {
    /// A program with a path is found from our own folder, wherever it is to run.
    pub fn spawn(
        settings: &EngineSettings,
        shared: &'a SharedSettings,
        folder: Option<&Path>,
        uses_cr: bool,
    ) -> io::Result<Self> {
        let has_path = settings.program.components().nth(1).is_some();
        let program =
            if has_path { path::absolute(&settings.program)? } else { settings.program.clone() };
        let mut command = Command::new(program);
        command.args(&settings.arguments);
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, group) = ProcessGroup::spawn(&mut command)?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::NotConnected.into());
        };
        let (input, to_write) = mpsc::channel::<String>();
        let (line_sender, output) = mpsc::sync_channel(64);
        let (stderr_sender, last_stderr_line) = mpsc::channel();
        let thread = thread::Builder::new;
        thread()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread().spawn(move || {
            Lines::new(stdout, uses_cr)
                .try_for_each(|line| line_sender.send((Instant::now(), line)))
        })?;
        thread().spawn(move || {
            let last = Lines::new(stderr, true).filter(|line| !line.text.trim().is_empty()).last();
            last.map(|line| stderr_sender.send(line.text.trim().to_owned()))
        })?;
        let label = format!("{}[{}]", settings.name, child.id());
        let ending = if uses_cr { "\r\n" } else { "\n" };
        Ok(Self {
            child,
            group: Some(group),
            input: Some(input),
            ending,
            output,
            last_stderr_line,
            shared,
            label,
        })
    }

    /// Sends lines that have no reply. A dead engine shows at the next read.
    pub fn send(&mut self, text: &str) {
        text.lines().for_each(|line| self.log('>', line));
        if let Some(input) = &self.input {
            let _ = input.send(text.lines().flat_map(|line| [line, self.ending]).collect());
        }
    }

    /// Sends lines, and allows `timeout` for the reply.
    pub fn request(&mut self, text: &str, timeout: Duration) -> Request {
        let sent = Instant::now();
        self.send(text);
        Request { sent, timeout, lines: 0, bytes: 0, elapsed: Duration::ZERO }
    }

    /// The next line, trimmed.
    pub fn line(&mut self, request: &mut Request) -> Result<String, Fault> {
        let (arrived, line) = loop {
            if self.shared.is_interrupted() {
                return Err(Fault::new(FaultKind::Interrupted, "the match was interrupted"));
            }
            let left = request.timeout.saturating_sub(request.sent.elapsed());
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(line) => break line,
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // With the group gone the output closes, after any lines that are on their way.
                Err(_) if self.group.is_some() && self.has_exited() => self.group = None,
                Err(_) if left.is_zero() => return Err(Fault::hang(request.timeout)),
                Err(_) => {}
            }
        };
        request.elapsed = arrived.saturating_duration_since(request.sent);
        request.lines += 1;
        request.bytes += line.text.len();
        if line.flaw == Some(BadLine::TooLong) {
            return Err(Fault::new(FaultKind::Flood, "a line longer than the limit of 1 MiB"));
        } else if request.lines > MAX_LINES || request.bytes > MAX_BYTES {
            let detail = format!("{} lines, {} bytes and no reply", request.lines, request.bytes);
            return Err(Fault::new(FaultKind::Flood, detail));
        } else if request.elapsed > request.timeout {
            return Err(Fault::hang(request.timeout));
        }
        let line = line.text.trim().to_owned();
        self.log('<', &line);
        Ok(line)
    }

    /// Sends `command`, closes the input and gives the engine a moment to leave.
    pub fn quit(&mut self, command: &str) {
        let mut request = self.request(command, GRACE);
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
        self.group = None;
        if let Ok(words) = self.last_stderr_line.recv_timeout(GRACE) {
            detail += &format!(", after saying {}", quote(&words));
        }
        Fault::new(FaultKind::Crash, detail)
    }

    fn log(&self, direction: char, line: &str) {
        if let Some(mut log) = self.shared.log.as_ref() {
            let _ = log.write_all(format!("{} {direction} {line}\n", self.label).as_bytes());
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.group = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

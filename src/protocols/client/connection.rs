//! An engine's process. Threads do its reading and writing, so that it can never block the match.

use std::io::{self, Write};
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::process_group::ProcessGroup;
use super::{EngineSettings, Forfeit, SharedSettings, Termination, quote};
use crate::files::{BadLine, Lines, TextLine};

/// What an engine may print ahead of one reply.
const MAX_LINES: usize = 100_000;
const MAX_BYTES: usize = 16 << 20;
/// How long an engine has to leave by itself.
const GRACE: Duration = Duration::from_millis(500);
/// How often to look for an interrupt, and for a dead engine whose children hold its output open.
const POLL: Duration = Duration::from_millis(100);

/// A running engine, with the settings that its client needs.
pub struct Connection<'a> {
    pub settings: &'a EngineSettings,
    pub shared: &'a SharedSettings,
    child: Child,
    group: Option<ProcessGroup>,
    input: Option<Sender<String>>,
    /// What ends each line that is sent.
    ending: &'static str,
    output: Receiver<(Instant, TextLine)>,
    /// Gets the last line of stderr when that closes.
    last_stderr_line: Receiver<String>,
}

impl<'a> Connection<'a> {
    /// A program with a path is found from our own folder, wherever it is to run.
    pub(super) fn spawn(
        settings: &'a EngineSettings,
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
        let ending = if uses_cr { "\r\n" } else { "\n" };
        Ok(Self {
            settings,
            shared,
            child,
            group: Some(group),
            input: Some(input),
            ending,
            output,
            last_stderr_line,
        })
    }

    /// Sends lines that have no reply. A dead engine shows at the next read.
    pub fn send(&mut self, text: impl ToString) {
        let text = text.to_string();
        text.lines().for_each(|line| self.log('>', line));
        if let Some(input) = &self.input {
            let _ = input.send(text.lines().flat_map(|line| [line, self.ending]).collect());
        }
    }

    /// Sends lines, and skips the engine's until `reply` accepts one. It gives the time taken too.
    pub fn ask<T>(
        &mut self,
        text: impl ToString,
        timeout: Duration,
        mut reply: impl FnMut(&str) -> Option<T>,
    ) -> Result<(T, Duration), Forfeit> {
        let sent = Instant::now();
        self.send(text);
        let mut lines = 0;
        let mut bytes = 0;
        loop {
            let (arrived, line) = self.receive(sent, timeout)?;
            let elapsed = arrived.saturating_duration_since(sent);
            lines += 1;
            bytes += line.text.len();
            if line.flaw == Some(BadLine::TooLong) {
                return Err(Forfeit::new(
                    Termination::Flood,
                    "a line longer than the limit of 1 MiB",
                ));
            } else if lines > MAX_LINES || bytes > MAX_BYTES {
                let detail = format!("{lines} lines, {bytes} bytes and no reply");
                return Err(Forfeit::new(Termination::Flood, detail));
            } else if elapsed > timeout {
                return Err(Forfeit::hang(timeout));
            }
            self.log('<', line.text.trim());
            if let Some(reply) = reply(line.text.trim()) {
                return Ok((reply, elapsed));
            }
        }
    }

    /// The next line, and when it arrived.
    fn receive(
        &mut self,
        sent: Instant,
        timeout: Duration,
    ) -> Result<(Instant, TextLine), Forfeit> {
        while !self.shared.is_interrupted() {
            let left = timeout.saturating_sub(sent.elapsed());
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // With the group gone the output closes, after any lines that are on their way.
                Err(_) if self.group.is_some() && self.has_exited() => self.group = None,
                Err(_) if left.is_zero() => return Err(Forfeit::hang(timeout)),
                Err(_) => {}
            }
        }
        Err(Forfeit::new(Termination::Error, "the match was interrupted"))
    }

    /// Sends `command`, closes the input and gives the engine a moment to leave.
    pub fn quit(&mut self, command: impl ToString) {
        self.send(command);
        self.input = None;
        let _ = self.ask("", GRACE, |_| None::<()>);
    }

    /// Warns of each given option that is not one of `options`.
    pub fn warn_of_options_except(&self, options: &[&str]) {
        let given = self.settings.options.given().map(|(name, _)| name);
        given.filter(|name| !options.contains(name)).for_each(|name| self.warn_unsupported(name));
    }

    pub fn warn_unsupported(&self, key: &str) {
        let name = &self.settings.name;
        (self.shared.warn)(format!("{name} cannot be told its {key}; set it in its command"));
    }

    fn has_exited(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(Some(_)))
    }

    fn crash(&mut self) -> Forfeit {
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
        Forfeit::new(Termination::Crash, detail)
    }

    fn log(&self, direction: char, line: &str) {
        if let Some(mut log) = self.shared.log.as_ref() {
            let entry = format!("{}[{}] {direction} {line}\n", self.settings.name, self.child.id());
            let _ = log.write_all(entry.as_bytes());
        }
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        self.group = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

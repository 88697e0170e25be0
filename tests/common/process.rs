//! Conversations over pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::exit::Exit;
use super::program::{FLIPFIVE, command};

/// Only a hang takes this long, however busy the machine is.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A running program. It is killed when dropped, and a wait that hangs fails the test.
pub struct Process {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
    stderr: Option<JoinHandle<String>>,
}

impl Process {
    /// Starts `flipfive` with these arguments.
    pub fn flipfive(arguments: &str) -> Self {
        Self::spawn(&mut command(FLIPFIVE, arguments))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let stdout = child.stdout.take().unwrap();
        let mut stderr = child.stderr.take().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(stdout).lines().map(Result::unwrap).try_for_each(|l| sender.send(l))
        });
        let stderr = Some(thread::spawn(move || {
            let mut bytes = Vec::new();
            stderr.read_to_end(&mut bytes).unwrap();
            String::from_utf8_lossy(&bytes).into_owned()
        }));
        Self { stdin: child.stdin.take(), child, lines, stderr }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// A size such as `VmRSS`, in KiB; `None` where there is no `/proc`.
    pub fn memory_kib(&self, field: &str) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id())).ok()?;
        let value = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
        value.split_whitespace().next()?.parse().ok()
    }

    /// Writes exactly these bytes.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.stdin.as_mut().expect("stdin is open").write_all(bytes.as_ref()).unwrap();
    }

    /// Writes `text` and a newline.
    pub fn send(&mut self, text: &str) {
        self.write(format!("{text}\n"));
    }

    /// The next line of stdout.
    pub fn line(&mut self) -> String {
        self.line_within(TIMEOUT).expect("the program hangs")
    }

    /// The next line of stdout, if it comes in time.
    pub fn line_within(&mut self, time: Duration) -> Option<String> {
        match self.lines.recv_timeout(time) {
            Err(RecvTimeoutError::Disconnected) => panic!("the program ended: {:?}", self.wait()),
            line => line.ok(),
        }
    }

    /// The next GTP reply as it was sent, without the blank line that ends it.
    pub fn raw_reply(&mut self) -> String {
        let lines = std::iter::repeat_with(|| self.line()).take_while(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The text of the next GTP reply, which has no id: `Ok` for `=` and `Err` for `?`.
    pub fn reply(&mut self) -> Result<String, String> {
        let reply = self.raw_reply();
        match reply.split_at_checked(1) {
            Some(("=", text)) => Ok(text.trim_start_matches(' ').to_owned()),
            Some(("?", text)) => Err(text.trim_start_matches(' ').to_owned()),
            _ => panic!("not a GTP reply: {reply:?}"),
        }
    }

    /// Sends a GTP command and reads its reply.
    pub fn ask(&mut self, command: &str) -> Result<String, String> {
        self.send(command);
        self.reply()
    }

    /// The reply to a GTP command that must succeed.
    #[track_caller]
    pub fn ok(&mut self, command: &str) -> String {
        self.ask(command).expect(command)
    }

    /// The message of a GTP command that must fail.
    #[track_caller]
    pub fn fails(&mut self, command: &str) -> String {
        self.ask(command).expect_err(command)
    }

    /// Ends the input, and waits for the program to end.
    pub fn close(&mut self) -> Exit {
        self.stdin = None;
        self.wait()
    }

    /// Ends the program with no warning.
    pub fn kill(&mut self) -> Exit {
        self.child.kill().unwrap();
        self.wait()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for the program to end by itself.
    pub fn wait(&mut self) -> Exit {
        let next = || match self.lines.recv_timeout(TIMEOUT) {
            Err(RecvTimeoutError::Timeout) => panic!("the program does not end"),
            line => line.ok(),
        };
        let stdout = std::iter::from_fn(next).map(|line| line + "\n").collect();
        let stderr = self.stderr.take().map(|reader| reader.join().unwrap()).unwrap_or_default();
        Exit { code: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Polls until `what` has happened.
#[track_caller]
pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < TIMEOUT, "never happened: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

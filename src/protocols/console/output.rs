//! Replies to the client, remarks on stderr, and the log of both sides.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crate::files::printable;
use crate::protocols::syntax::spaced;
use crate::types::{Columns, Report};

/// The file that records the conversation, if there is one.
#[derive(Clone)]
pub struct Log {
    file: Option<Arc<File>>,
    opened: Instant,
}

impl Log {
    pub fn new(file: Option<File>) -> Self {
        Self { file: file.map(Arc::new), opened: Instant::now() }
    }

    /// Records each line of `text`. A full disk must not lose the game, so errors are dropped.
    pub fn write(&self, direction: char, text: &str) {
        let Some(mut file) = self.file.as_deref() else { return };
        let seconds = self.opened.elapsed().as_secs_f64();
        let entry = |line| format!("{seconds:.3} {direction} {line}\n");
        // One write, so that threads and processes that share the file do not mix their lines.
        let _ = file.write_all(text.split('\n').map(entry).collect::<String>().as_bytes());
    }
}

/// The engine's side of the conversation. Search threads may use it too.
pub struct Output {
    client: Mutex<Box<dyn Write + Send>>,
    log: Log,
    verbose: bool,
    last_sent: Mutex<Instant>,
}

impl Output {
    pub fn new(client: Box<dyn Write + Send>, log: Log, verbose: bool) -> Self {
        Self { client: Mutex::new(client), last_sent: Mutex::new(log.opened), log, verbose }
    }

    /// Sends `text` and a newline, at once.
    pub fn send(&self, text: impl Display) -> io::Result<()> {
        let text = format!("{text}\n");
        self.log.write('<', &text[..text.len() - 1]);
        *self.last_sent.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        let mut client = self.client.lock().unwrap_or_else(PoisonError::into_inner);
        client.write_all(text.as_bytes())?;
        client.flush()
    }

    pub fn last_sent(&self) -> Instant {
        *self.last_sent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says something that the protocol has no place for: in the log, and on stderr if verbose.
    pub fn remark(&self, text: impl Display) {
        let text = text.to_string();
        self.log.write('#', &text);
        if self.verbose {
            let _ = io::stderr().write_all((printable(text) + "\n").as_bytes());
        }
    }

    /// Remarks on a search's best line. Every client that reads stderr skips a `DEBUG` line.
    pub fn progress(&self, report: &Report, columns: Columns) {
        let Some(line) = report.lines.first() else { return };
        let moves = spaced(line.moves.iter().map(|&mv| columns.name(mv)));
        self.remark(format_args!(
            "DEBUG depth {} score {} nodes {} time {} pv {moves}",
            line.depth.plies,
            line.score,
            report.nodes,
            report.elapsed.as_millis(),
        ));
    }
}

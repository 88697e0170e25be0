//! Printing. Names from files and from engines pass through here, and reach a terminal as text.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::files::{self, printable};

/// Tells the user something that is no part of the output.
pub fn warn(message: impl Display) {
    let _ = io::stderr().write_all(printable(format_args!("flipfive: {message}\n")).as_bytes());
}

/// Stdout. When its reader has gone the command ends, unless it has a file to finish.
#[derive(Clone, Copy)]
pub struct Stdout {
    pub has_files: bool,
}

impl Stdout {
    /// For a command that only prints.
    pub const ALONE: Self = Self { has_files: false };

    pub fn text(self, text: impl Display) -> io::Result<()> {
        match io::stdout().write_all(printable(text).as_bytes()) {
            Err(error) if self.has_files && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result,
        }
    }

    pub fn line(self, text: impl Display) -> io::Result<()> {
        self.text(format_args!("{text}\n"))
    }

    pub fn json(self, value: &impl Serialize) -> io::Result<()> {
        self.line(serde_json::to_string(value)?)
    }

    /// Writes a file, or stdout for `-`.
    pub fn save(self, path: &Path, text: &str) -> Result<()> {
        if path == "-" { Ok(self.text(text)?) } else { files::replace(path, text.as_bytes()) }
    }
}

/// A bar over `length` steps, on stderr if that is a terminal.
pub fn bar(length: u64) -> ProgressBar {
    styled(ProgressBar::new(length), "{bar:30} {pos}/{len}, {eta} left {wide_msg}")
}

/// A sign of life for work of no known length.
pub fn spinner() -> ProgressBar {
    let spinner = styled(ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}");
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }
    spinner
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.with_finish(indicatif::ProgressFinish::AndClear)
}

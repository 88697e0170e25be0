//! Ctrl-C and requests to terminate, for the commands that first save what they have finished.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use super::output::warn;
use crate::search::Stop;

/// Until [`Self::catch`] is called, a signal ends the process as usual.
#[derive(Default)]
pub struct Signals {
    /// That of the signal that came, or zero.
    number: Arc<AtomicUsize>,
    /// The flag of the stop that [`Self::catch`] returns.
    is_stopping: Arc<AtomicBool>,
    is_catching: AtomicBool,
}

impl Signals {
    pub fn storing_in(number: Arc<AtomicUsize>) -> Self {
        Self { number, ..Self::default() }
    }

    /// From now on a signal only raises the stop that this returns.
    pub fn catch(&self) -> Result<Stop> {
        #[cfg(any(unix, windows))]
        if !self.is_catching.swap(true, Relaxed) {
            use signal_hook::{consts, flag};

            #[cfg(unix)]
            let numbers = [consts::SIGINT, consts::SIGTERM];
            #[cfg(windows)]
            let numbers = [consts::SIGINT, consts::SIGBREAK];
            for number in numbers {
                flag::register_usize(number, self.number.clone(), number as usize)?;
                flag::register(number, self.is_stopping.clone())?;
            }
        }
        Ok(Stop::sharing(self.is_stopping.clone()))
    }

    pub fn has_come(&self) -> bool {
        self.number.load(Relaxed) != 0
    }

    /// The work's result, unless a signal cut it short.
    pub fn excuse(&self, result: Result<()>) -> Result<()> {
        if self.has_come() { Ok(()) } else { result }
    }

    /// The command's result. If a signal came, it gives the `message` and ends by that signal.
    pub fn exit(&self, result: Result<ExitCode>, message: &str) -> Result<ExitCode> {
        let number @ 1.. = self.number.load(Relaxed) else { return result };
        result.map(drop).unwrap_or_else(|error| warn(format_args!("{error:#}")));
        warn(message);
        // Only a death by the signal also stops a shell's loop of commands.
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(number as i32)?;
        Ok(ExitCode::from(128 + number as u8))
    }
}

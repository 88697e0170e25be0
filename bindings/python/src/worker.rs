//! Long work, on a thread of its own. Python's thread waits without the GIL, and takes Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{process, thread};

use flipfive::Stop;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Python's own threads may have far less than a search needs.
const STACK_BYTES: usize = 16 << 20;
const POLL: Duration = Duration::from_millis(10);

/// A value that one job at a time works on.
pub struct Shared<T> {
    value: Arc<Mutex<T>>,
    /// A fork copies neither threads nor file locks, so the value is of no use in another process.
    process: u32,
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), process: self.process }
    }
}

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self { value: Arc::new(Mutex::new(value)), process: process::id() }
    }

    /// Waits for the value, so only a job may call it.
    pub fn with<R>(&self, change: impl FnOnce(&mut T) -> PyResult<R>) -> PyResult<R> {
        if self.process != process::id() {
            return Err(PyRuntimeError::new_err("each process needs its own engines and books"));
        }
        change(&mut self.value.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Python's functions that follow a job. They are called on the thread that waits for it.
#[derive(Default)]
pub struct Watchers<'py> {
    /// Takes each text that the job reports.
    pub progress: Option<Bound<'py, PyAny>>,
    /// Tells whether the job should end with what it has.
    pub should_stop: Option<Bound<'py, PyAny>>,
}

enum Event<R> {
    Progress(String),
    Done(PyResult<R>),
}

/// Raises the stop however the wait ends.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Runs a job, which gets its stop and a function to report through. An exception from a signal or
/// from a watcher stops the job, and is raised without waiting for it.
pub fn run<R: Send + 'static>(
    py: Python<'_>,
    watchers: &Watchers<'_>,
    job: impl FnOnce(&Stop, &(dyn Fn(String) + Sync)) -> PyResult<R> + Send + 'static,
) -> PyResult<R> {
    let stop = StopOnDrop(Stop::default());
    let (sender, mut events) = mpsc::channel();
    let own_stop = stop.0.clone();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let result = job(&own_stop, &|text| drop(sender.send(Event::Progress(text))));
        drop(sender.send(Event::Done(result)));
    })?;
    loop {
        let receiver = &mut events;
        match py.detach(move || receiver.recv_timeout(POLL)) {
            Ok(Event::Done(result)) => return result,
            Ok(Event::Progress(text)) => {
                watchers.progress.as_ref().map(|call| call.call1((text,))).transpose()?;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("flipfive failed inside; please report it"));
            }
        }
        py.check_signals()?;
        if let Some(should_stop) = &watchers.should_stop
            && should_stop.call0()?.is_truthy()?
        {
            stop.0.raise();
        }
    }
}

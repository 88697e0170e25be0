//! The requests that have been read and not yet answered.

use std::collections::VecDeque;
use std::io;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::reply::Reply;
use crate::engine::Stop;
use crate::requests::Request;

/// Reading pauses when the waiting requests take this much.
const MAX_QUEUED_BYTES: usize = 16 << 20;
/// What a waiting request takes beside its text.
const OVERHEAD_BYTES: usize = 512;

/// Searches have threads to themselves, so that they hold up nothing else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    Search,
    /// The other methods, in order, and the searches that were stopped before they began.
    Quick,
}

pub struct Job {
    pub request: Box<Request>,
    pub reply: Reply,
    pub stop: Stop,
    id: Option<Value>,
    bytes: usize,
}

impl Job {
    /// `length` is that of the request's text.
    pub fn new(request: Box<Request>, reply: Reply, length: usize) -> Self {
        let id = reply.id.as_ref().and_then(|id| serde_json::from_str(id.get()).ok());
        Self { request, reply, stop: Stop::default(), id, bytes: length + OVERHEAD_BYTES }
    }
}

/// What is kept of a job while a worker has it.
struct Running {
    worker: usize,
    id: Option<Value>,
    stop: Stop,
    is_endless: bool,
}

#[derive(Default)]
struct State {
    /// The jobs of each lane, oldest first.
    waiting: [VecDeque<Job>; 2],
    bytes: usize,
    running: Vec<Running>,
    /// No more jobs will come.
    is_closed: bool,
    /// Why the client can no longer be written to.
    error: Option<io::Error>,
}

#[derive(Default)]
pub struct Queue {
    state: Mutex<State>,
    /// For each lane's workers.
    has_job: [Condvar; 2],
    /// For the reader.
    has_room: Condvar,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a job, once there is room. If the wait could keep the stop of an endless search from
    /// being read, it gives the job's reply back.
    pub fn push(&self, job: Job) -> Result<(), Reply> {
        let mut state = self.lock();
        while state.bytes >= MAX_QUEUED_BYTES && !state.is_closed {
            if state.running.iter().any(|it| it.is_endless && !it.stop.is_raised()) {
                return Err(job.reply);
            }
            state = self.has_room.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        let lane = if job.request.is_search() { Lane::Search } else { Lane::Quick };
        state.bytes += job.bytes;
        state.waiting[lane as usize].push_back(job);
        drop(state);
        self.has_job[lane as usize].notify_one();
        Ok(())
    }

    /// Waits for a worker's next job, which means that its last one is done.
    pub fn next(&self, lane: Lane, worker: usize) -> Option<Job> {
        let mut state = self.lock();
        state.running.retain(|it| it.worker != worker);
        let is_idle = |it: &mut State| it.waiting[lane as usize].is_empty() && !it.is_closed;
        let state = self.has_job[lane as usize].wait_while(state, is_idle);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if state.error.is_some() {
            return None;
        }
        let job = state.waiting[lane as usize].pop_front()?;
        if state.bytes >= MAX_QUEUED_BYTES {
            self.has_room.notify_one();
        }
        state.bytes -= job.bytes;
        let is_endless = job.request.is_endless();
        state.running.push(Running {
            worker,
            id: job.id.clone(),
            stop: job.stop.clone(),
            is_endless,
        });
        Some(job)
    }

    /// Stops the requests that have this id, and tells whether there were any.
    pub fn stop(&self, id: &Value) -> bool {
        let mut state = self.lock();
        let [searches, quick] = &mut state.waiting;
        while let Some(index) = searches.iter().position(|job| job.id.as_ref() == Some(id)) {
            searches.remove(index).into_iter().for_each(|job| quick.push_front(job));
            self.has_job[Lane::Quick as usize].notify_one();
        }
        let waiting = state.waiting[Lane::Quick as usize].iter().map(|job| (&job.id, &job.stop));
        let jobs = waiting.chain(state.running.iter().map(|job| (&job.id, &job.stop)));
        let stops = Vec::from_iter(jobs.filter(|job| job.0.as_ref() == Some(id)).map(|job| job.1));
        stops.iter().for_each(|stop| stop.raise());
        !stops.is_empty()
    }

    /// Lets the workers finish what is queued, and then end.
    pub fn finish(&self) {
        self.close(self.lock());
    }

    /// Once the queue is closed no stop can come, so this ends the searches that wait for one.
    pub fn stop_endless_if_closed(&self) {
        let state = self.lock();
        let endless = state.running.iter().filter(|it| it.is_endless && state.is_closed);
        endless.for_each(|it| it.stop.raise());
    }

    /// Ends every search, and starts no other.
    pub fn abandon(&self, error: io::Error) {
        let mut state = self.lock();
        state.error.get_or_insert(error);
        state.running.iter().for_each(|it| it.stop.raise());
        self.close(state);
    }

    /// Why the queue was abandoned, if it was.
    pub fn result(&self) -> io::Result<()> {
        self.lock()
            .error
            .as_ref()
            .map_or(Ok(()), |it| Err(io::Error::new(it.kind(), it.to_string())))
    }

    fn close(&self, mut state: MutexGuard<State>) {
        state.is_closed = true;
        self.has_job.iter().chain([&self.has_room]).for_each(Condvar::notify_all);
    }
}

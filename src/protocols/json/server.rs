//! One thread reads requests, and workers answer them side by side.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde::Serialize;
use serde_json::value::RawValue;

use super::message::{Call, Line, Message};
use super::queue::{Job, Lane, Queue};
use super::reply::{Batch, Client, Failure, Reply};
use crate::engine::STACK_BYTES;
use crate::files::{BadLine, Lines, TextLine};
use crate::protocols::console::{Log, Output, Streams};
use crate::requests::Responder;

/// A line has room for a large file, or for the tree of one.
const MAX_LINE_MIB: usize = 16;
/// The longest that an endless search goes on for a client that has closed our input.
const GRACE_AFTER_END: Duration = Duration::from_secs(1);

#[derive(Serialize)]
struct StopAnswer {
    /// A request with that id was still to be answered.
    stopped: bool,
}

/// Answers requests until the input ends and the queue is empty.
///
/// The first responder takes the requests that need no search, and each other runs one search at a time.
pub fn serve(responders: Vec<Responder>, streams: Streams) -> io::Result<()> {
    let Streams { input, output, is_output_closed, log, .. } = streams;
    let log = Log::new(log);
    let queue = Arc::new(Queue::default());
    let for_errors = queue.clone();
    let output = Output::new(output, log.clone(), false);
    let client = Arc::new(Client::new(output, move |error| for_errors.abandon(error)));
    let reader = Reader { queue: queue.clone(), client, log };
    thread::scope(|scope| {
        let queue = &*queue;
        // Nothing is sent on it. It closes when the last worker has ended.
        let (is_working, workers) = mpsc::channel::<()>();
        let started = responders.into_iter().enumerate().try_for_each(|(index, responder)| {
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            let is_working = is_working.clone();
            let job = move || {
                work(queue, index, responder);
                drop(is_working);
            };
            worker.spawn_scoped(scope, job).map(drop)
        });
        drop(is_working);
        // Nobody waits for the reader, which may be waiting for a client that has gone.
        let started = started.and_then(|()| thread::Builder::new().spawn(|| reader.read(input)));
        started.map(drop).unwrap_or_else(|error| queue.abandon(error));
        while workers.recv_timeout(GRACE_AFTER_END) == Err(RecvTimeoutError::Timeout) {
            queue.stop_endless_if_closed();
            if is_output_closed() {
                queue.abandon(io::ErrorKind::BrokenPipe.into());
            }
        }
    });
    queue.result()
}

fn work(queue: &Queue, worker: usize, mut responder: Responder) {
    let lane = if worker == 0 { Lane::Quick } else { Lane::Search };
    while let Some(Job { request, reply, stop, .. }) = queue.next(lane, worker) {
        let answer = responder.answer(&request, &stop, &|progress| reply.progress(progress));
        reply.send(answer.map_err(Failure::from));
    }
}

struct Reader {
    queue: Arc<Queue>,
    client: Arc<Client>,
    log: Log,
}

impl Reader {
    fn read(self, input: impl Read) {
        for TextLine { text, flaw } in Lines::new(input, false).with_limit(MAX_LINE_MIB << 20) {
            self.log.write('>', &text);
            let line = match flaw {
                None if text.trim().is_empty() => continue,
                None => Line::parse(&text),
                Some(BadLine::TooLong) => Err(Failure::invalid(format_args!(
                    "the line is longer than the limit of {MAX_LINE_MIB} MiB"
                ))),
                Some(flaw) => Err(Failure::parse(flaw)),
            };
            match line {
                Ok(Line::Single(json)) => self.take(json, None),
                Ok(Line::Batch(messages)) => {
                    let batch = Arc::new(Batch::new(self.client.clone()));
                    messages.into_iter().for_each(|json| self.take(json, Some(batch.clone())));
                }
                Err(failure) => self.reply(Some(RawValue::NULL.to_owned()), None).fail(failure),
            }
        }
        self.queue.finish();
    }

    fn reply(&self, id: Option<Box<RawValue>>, batch: Option<Arc<Batch>>) -> Reply {
        Reply { client: self.client.clone(), id, batch }
    }

    fn take(&self, json: &RawValue, batch: Option<Arc<Batch>>) {
        let Message { id, call } = Message::parse(json);
        let reply = self.reply(id, batch);
        match call {
            Ok(Call::Stop(id)) => reply.send(Ok(StopAnswer { stopped: self.queue.stop(&id) })),
            // Nobody would get its result, and nothing could stop it.
            Ok(Call::Other(request)) if reply.id.is_none() && request.is_search() => {}
            Ok(Call::Other(request)) => {
                let queued = self.queue.push(Job::new(request, reply, json.get().len()));
                queued.unwrap_or_else(|reply| reply.fail(Failure::queue_is_full()));
            }
            Err(failure) => reply.fail(failure),
        }
    }
}

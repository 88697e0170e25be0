//! What the engine sends: results, errors and progress.

use std::fmt::Display;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use serde_json::value::RawValue;

use crate::files::printable;
use crate::protocols::console::Output;
use crate::requests::{ErrorKind, Progress, RequestError};

const VERSION: &str = "2.0";

/// JSON-RPC's error object.
#[derive(Serialize)]
pub struct Failure {
    code: i32,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Place>,
}

/// Where in the parameters a fault is.
#[derive(Serialize)]
struct Place {
    field: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_number: Option<usize>,
}

impl Failure {
    fn new(code: i32, message: impl Display) -> Self {
        Self { code, message: message.to_string(), data: None }
    }

    pub fn parse(message: impl Display) -> Self {
        Self::new(-32700, message)
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(-32600, message)
    }

    pub fn queue_is_full() -> Self {
        Self::new(-32001, "the queue is full, and a search with no limit is waiting for its stop")
    }
}

impl From<RequestError> for Failure {
    fn from(RequestError { kind, message, field, move_number }: RequestError) -> Self {
        let code = match kind {
            ErrorKind::Method => -32601,
            ErrorKind::Params => -32602,
            ErrorKind::Failed => -32000,
        };
        Self { code, message, data: field.map(|field| Place { field, move_number }) }
    }
}

#[derive(Serialize)]
struct Response<'a, T> {
    jsonrpc: &'static str,
    id: &'a RawValue,
    #[serde(flatten)]
    body: Body<T>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Body<T> {
    Result(T),
    Error(Failure),
}

#[derive(Serialize)]
struct Notification<'a> {
    jsonrpc: &'static str,
    method: &'static str,
    params: ProgressParams<'a>,
}

#[derive(Serialize)]
struct ProgressParams<'a> {
    id: &'a RawValue,
    #[serde(flatten)]
    progress: &'a Progress<'a>,
}

/// The client's end of the conversation.
pub struct Client {
    output: Output,
    /// Gets each error in writing, after which there is nobody to search for.
    on_error: Box<dyn Fn(io::Error) + Send + Sync>,
}

impl Client {
    pub fn new(output: Output, on_error: impl Fn(io::Error) + Send + Sync + 'static) -> Self {
        Self { output, on_error: Box::new(on_error) }
    }

    fn send(&self, json: serde_json::Result<String>) {
        // JSON leaves some of the characters that a terminal obeys unescaped.
        let escaped = |it: String| if it.contains(char::is_control) { printable(it) } else { it };
        let json = json.map(escaped).map_err(io::Error::from);
        json.and_then(|json| self.output.send(json)).unwrap_or_else(&self.on_error);
    }
}

/// The responses to a batch. They are sent as one list when its last request has been answered.
pub struct Batch {
    client: Arc<Client>,
    responses: Mutex<Vec<Box<RawValue>>>,
}

impl Batch {
    pub fn new(client: Arc<Client>) -> Self {
        Self { client, responses: Mutex::default() }
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let responses = self.responses.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !responses.is_empty() {
            self.client.send(serde_json::to_string(responses));
        }
    }
}

/// Where the answer to one request goes.
pub struct Reply {
    pub client: Arc<Client>,
    /// A notification has none, and nothing is sent for it.
    pub id: Option<Box<RawValue>>,
    pub batch: Option<Arc<Batch>>,
}

impl Reply {
    pub fn progress(&self, progress: &Progress) {
        let Some(id) = &self.id else { return };
        let params = ProgressParams { id, progress };
        let notification = Notification { jsonrpc: VERSION, method: "progress", params };
        self.client.send(serde_json::to_string(&notification));
    }

    pub fn send(self, result: Result<impl Serialize, Failure>) {
        let Some(id) = &self.id else { return };
        let body = result.map_or_else(Body::Error, Body::Result);
        let response = Response { jsonrpc: VERSION, id, body };
        let Some(batch) = &self.batch else {
            return self.client.send(serde_json::to_string(&response));
        };
        match serde_json::value::to_raw_value(&response) {
            Ok(json) => batch.responses.lock().unwrap_or_else(PoisonError::into_inner).push(json),
            Err(error) => self.client.send(Err(error)),
        }
    }

    pub fn fail(self, failure: Failure) {
        self.send(Err::<(), _>(failure));
    }
}

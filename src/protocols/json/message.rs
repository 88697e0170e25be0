//! What the client sends: a request's envelope, checked.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::reply::Failure;
use crate::requests::{self, Request};

const MEMBERS: [&str; 4] = ["jsonrpc", "id", "method", "params"];

/// A line's messages.
pub enum Line<'a> {
    Single(&'a RawValue),
    Batch(Vec<&'a RawValue>),
}

/// One request or notification.
pub struct Message {
    /// As the client wrote it. A notification has none, and gets no reply.
    pub id: Option<Box<RawValue>>,
    pub call: Result<Call, Failure>,
}

pub enum Call {
    /// Ends the requests that have this id.
    Stop(Value),
    Other(Box<Request>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StopParams {
    id: Value,
}

impl<'a> Line<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Failure> {
        let not_json = |cause| Failure::parse(format_args!("the line is not JSON: {cause}"));
        if !text.trim_start().starts_with('[') {
            return serde_json::from_str(text).map(Self::Single).map_err(not_json);
        }
        let batch: Vec<_> = serde_json::from_str(text).map_err(not_json)?;
        if batch.is_empty() {
            return Err(Failure::invalid("the batch is empty"));
        }
        Ok(Self::Batch(batch))
    }
}

impl Message {
    pub fn parse(json: &RawValue) -> Self {
        let null = || Some(RawValue::NULL.to_owned());
        let Ok(members) = serde_json::from_str::<BTreeMap<String, &RawValue>>(json.get()) else {
            return Self { id: null(), call: Err(Failure::invalid("a request must be an object")) };
        };
        let id = members.get("id").map(|&id| id.to_owned());
        if id.as_ref().is_some_and(|id| id.get().starts_with(['{', '[', 't', 'f'])) {
            let failure = Failure::invalid("id: it must be a string or a number");
            return Self { id: null(), call: Err(failure) };
        }
        match method(&members) {
            Ok(method) => Self { id, call: call(&method, members.get("params").copied()) },
            // What is no request is no notification either.
            Err(failure) => Self { id: id.or_else(null), call: Err(failure) },
        }
    }
}

fn method(members: &BTreeMap<String, &RawValue>) -> Result<String, Failure> {
    let text = |name| serde_json::from_str::<String>(members.get(name)?.get()).ok();
    if let Some(name) = members.keys().find(|name| !MEMBERS.contains(&name.as_str())) {
        let name = String::from_iter(name.chars().take(24));
        return Err(Failure::invalid(format_args!("{name}: a request has only {MEMBERS:?}")));
    } else if text("jsonrpc").as_deref() != Some("2.0") {
        return Err(Failure::invalid(r#"jsonrpc: it must be "2.0""#));
    }
    text("method").ok_or_else(|| Failure::invalid("method: it must be a string"))
}

fn call(method: &str, params: Option<&RawValue>) -> Result<Call, Failure> {
    // Clients write no parameters in each of these ways.
    let params = params.map(RawValue::get).filter(|it| !["null", "[]"].contains(it));
    let params = params.unwrap_or("{}");
    Ok(match method {
        "stop" => Call::Stop(requests::parse_params::<StopParams>(params)?.id),
        _ => Call::Other(Box::new(Request::parse(method, params)?)),
    })
}

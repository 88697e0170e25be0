//! The WebAssembly module inside the npm package: requests in and answers out, both as JSON.
#![cfg(target_family = "wasm")]

mod imports;

use std::cell::{Cell, RefCell};
use std::error::Error;
use std::time::Duration;

use flipfive::requests::{Answer, Progress, Request, RequestError, Responder};
use flipfive::{Host, Setting, Stop};
use imports::Output;

/// Asking JavaScript whether to stop can take a millisecond, so a search asks only this often.
const STOP_INTERVAL: Duration = Duration::from_millis(20);

thread_local! {
    static RESPONDER: RefCell<Responder> = RefCell::default();
    static NEXT_STOP_CHECK: Cell<Duration> = Cell::default();
}

/// Prepares the module, once. `seed` is the entropy of the searches that are given no seed.
#[unsafe(no_mangle)]
pub extern "C" fn start(seed: u64) {
    std::panic::set_hook(Box::new(|panic| {
        imports::send(Output::Failure, &format!("the engine failed: {panic}"))
    }));
    fastrand::seed(seed);
    Host { now: imports::now, weights }.install();
}

/// Answers a request. The inputs are its method, its parameters, and the table's MiB or nothing.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    let method = imports::receive_text();
    let params = imports::receive_text();
    let hash = imports::receive_text();
    RESPONDER.with_borrow_mut(|responder| {
        if let Err(error) = set_hash(responder, &hash) {
            return imports::send(Output::Failure, &error.to_string());
        }
        match respond(responder, &method, &params) {
            Ok(answer) => send_json(Output::Answer, &answer),
            Err(error) => send_json(Output::Error, &error),
        }
    });
}

fn set_hash(responder: &mut Responder, mebibytes: &str) -> Result<(), Box<dyn Error>> {
    if !mebibytes.is_empty() {
        responder.searcher_mut().set(Setting::parse("hash", mebibytes)?)?;
    }
    Ok(())
}

fn respond(responder: &mut Responder, method: &str, params: &str) -> Result<Answer, RequestError> {
    let request = Request::parse(method, params)?;
    // Unpacking the weights is not to count against the request's time.
    if let Some(variant) = request.variant() {
        responder.searcher_mut().prepare(variant);
    }
    NEXT_STOP_CHECK.set(Duration::ZERO);
    let progress = |progress: &Progress| send_json(Output::Progress, progress);
    responder.answer(&request, &Stop::polling(is_stop_wanted), &progress)
}

fn is_stop_wanted() -> bool {
    if imports::now() < NEXT_STOP_CHECK.get() {
        return false;
    }
    let is_wanted = imports::is_stop_wanted();
    NEXT_STOP_CHECK.set(imports::now() + STOP_INTERVAL);
    is_wanted
}

fn weights(name: &str) -> &'static [u8] {
    imports::send(Output::WeightsWanted, name);
    imports::receive().leak()
}

fn send_json(kind: Output, value: &impl serde::Serialize) {
    imports::send(kind, &serde_json::to_string(value).expect("results have only text keys"));
}

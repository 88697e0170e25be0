//! The functions that `src/instance.ts` gives the module, behind safe ones.

use std::time::Duration;

/// What the module tells JavaScript. `src/instance.ts` has the same numbers.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Output {
    /// The JSON of an answer.
    Answer = 0,
    /// The JSON of a `RequestError`.
    Error = 1,
    /// The JSON of a search's progress.
    Progress = 2,
    /// The text of a failure that is not the request's own, such as a panic.
    Failure = 3,
    /// The name of a weights file, which is to be the next input.
    WeightsWanted = 4,
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    pub safe fn is_stop_wanted() -> bool;
    safe fn input_length() -> usize;
    fn take_input(start: *mut u8);
    fn output(kind: Output, start: *const u8, length: usize);
}

pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// The next of the inputs that JavaScript has queued.
pub fn receive() -> Vec<u8> {
    let mut bytes = vec![0; input_length()];
    // SAFETY: JavaScript writes as many bytes as `input_length` has just given.
    unsafe { take_input(bytes.as_mut_ptr()) };
    bytes
}

pub fn receive_text() -> String {
    String::from_utf8(receive()).expect("JavaScript encodes text as UTF-8")
}

pub fn send(kind: Output, text: &str) {
    // SAFETY: JavaScript reads that range, and has copied it when the call returns.
    unsafe { output(kind, text.as_ptr(), text.len()) };
}

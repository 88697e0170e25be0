//! Endgames and puzzles, through `solve` and the protocols.

#[path = "../common/mod.rs"]
mod common;

mod endgames;
mod problems;
mod protocols;
mod puzzles;
mod referee;

use common::{Exit, Folder, objects};
use serde_json::Value;

/// Runs `flipfive` on one thread, with `input` as its stdin.
fn attempt(arguments: &str, input: &str) -> Exit {
    Folder::new().pipe(&format!("{arguments} --threads 1 --hash 16"), input)
}

#[track_caller]
fn run(arguments: &str, input: &str) -> String {
    attempt(arguments, input).ok()
}

#[track_caller]
fn json(arguments: &str, input: &str) -> Vec<Value> {
    objects(&run(&format!("{arguments} --json"), input))
}

/// White wins in 7 with I11, which makes neither a three nor a four.
const RENJU: &str = "f5j7j6k5i8k7h7g6k8m7l7l6j4j8m5j10j9i10h10k9l8n8o9l10m11k11j12l12m13l11m6n5\
                     l14k12k13";

//! Review, endgames and puzzles, through the commands that offer them.

mod endgames;
mod protocols;
mod puzzles;
mod referee;
mod review;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

fn attempt(arguments: &str, input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flipfive"));
    command.args(arguments.split_whitespace()).args(["--threads", "1", "--hash", "16"]);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    // A command that is refused reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

#[track_caller]
fn run(arguments: &str, input: &str) -> String {
    let output = attempt(arguments, input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn json(arguments: &str, input: &str) -> Vec<Value> {
    let text = run(&format!("{arguments} --json"), input);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A list of moves as one text.
fn joined(moves: &Value) -> String {
    Vec::from_iter(moves.as_array().unwrap().iter().map(|mv| mv.as_str().unwrap())).join(" ")
}

fn data(file: &str) -> String {
    let folder = std::env::var("FLIPFIVE_DATA").expect("FLIPFIVE_DATA names the data folder");
    std::fs::read_to_string(format!("{folder}/{file}")).unwrap()
}

/// Move 42, A4, scores +2 where G3 scores +8.
const REVERSI: &str = "d3c5c6c3f5d2c4b5b4d7a5a6b6d6a7f3f4b3e6c7a2e3c2c1c8f7e2f1f6g4f2e8g8g1h5g7\
                       e1d1h8e7f8a4a3g6d8b7a8b8h6g5h4g3h3h7b1a1g2b2h1h2";
/// White wins in 7 with I11, which makes neither a three nor a four.
const RENJU: &str = "f5j7j6k5i8k7h7g6k8m7l7l6j4j8m5j10j9i10h10k9l8n8o9l10m11k11j12l12m13l11m6n5\
                     l14k12k13";

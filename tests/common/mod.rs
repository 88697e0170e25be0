//! The harness that drives the real binaries. Use it with `#[path = "../common/mod.rs"] mod common;`.
//!
//! A [`Folder`] runs a command to its end, and a [`Process`] holds a conversation over pipes.
//! Arguments are one string, which is split as a shell would split it.

// Each test crate uses its own part.
#![allow(dead_code, unused_imports)]

mod exit;
mod folder;
mod process;
mod program;
pub mod wthor;

use std::path::{Path, PathBuf};

pub use exit::{Exit, objects};
use flipfive::Point;
pub use folder::Folder;
pub use process::{Process, wait_until};
pub use program::{FLIPFIVE, PBRAIN, command, quoted};
use serde_json::Value;

/// A path under `tests/`.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

/// A path under the reference data. A test that needs it is ignored, and has `conformance` in its name.
pub fn data(name: &str) -> PathBuf {
    let folder = std::env::var_os("FLIPFIVE_DATA").expect("FLIPFIVE_DATA names the data folder");
    Path::new(&folder).join(name)
}

/// A JSON list of moves as one text.
pub fn joined(moves: &Value) -> String {
    Vec::from_iter(moves.as_array().unwrap().iter().map(|mv| mv.as_str().unwrap())).join(" ")
}

/// Reads Gomocup's `x,y`, and nothing more: c-gomoku-cli takes even a trailing space for no move.
pub fn point(reply: &str) -> Point {
    let numbers = reply.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    numbers.and_then(|(x, y)| Point::new(x, y)).unwrap_or_else(|| panic!("not a move: {reply:?}"))
}

/// Writes Gomocup's `x,y`.
pub fn coordinates(point: Point) -> String {
    format!("{},{}", point.column(), point.row())
}

/// A game of Reversi. Move 42, A4, scores +2 where G3 scores +8.
pub const REVERSI: &str = "d3c5c6c3f5d2c4b5b4d7a5a6b6d6a7f3f4b3e6c7a2e3c2c1c8f7e2f1f6g4f2e8g8g1h5g7\
                           e1d1h8e7f8a4a3g6d8b7a8b8h6g5h4g3h3h7b1a1g2b2h1h2";

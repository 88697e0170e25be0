//! `flipfive analyze`.

#[path = "../common/mod.rs"]
mod common;

mod analyze;
mod coaching;
mod decisions;
mod diagrams;
mod exercises;
mod explore;
mod output;
mod players;
mod wthor;

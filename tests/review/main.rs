//! `flipfive analyze`.

#[path = "../common/mod.rs"]
mod common;

mod analyze;
mod diagrams;
mod explore;
mod output;
mod wthor;

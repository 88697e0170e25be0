//! `flipfive analyze`.

#[path = "../common/mod.rs"]
mod common;

mod analyze;
mod output;

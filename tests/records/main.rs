//! Game records: their formats, `convert`, and how every command reads them.

#[path = "../common/mod.rs"]
mod common;

mod cases;
mod conformance;
mod convert;
mod reading;
mod writing;

//! The real binaries, driven over pipes as their clients drive them.

#[path = "../common/mod.rs"]
mod common;

mod games;
mod gomocup;
mod gomocup_clients;
mod gtp;
mod gtp_clients;
mod gtp_records;
mod json;
mod manual;
mod nboard;
mod opening_rules;
mod stopping;
mod stress;

/// Searches that are short and that repeat.
const QUICK: &str = "--threads 1 --seed 1 --nodes 2000";
/// How long to listen for a reply that must not come. A slow machine cannot fail such a check.
const PAUSE: std::time::Duration = std::time::Duration::from_millis(200);

/// `flipfive` with these arguments, and quick searches.
fn quick(arguments: &str) -> common::Process {
    common::Process::flipfive(&format!("{arguments} {QUICK}"))
}

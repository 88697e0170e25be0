//! `flipfive train`, and `--weights`.

#[path = "../common/mod.rs"]
mod common;

mod fit;
mod generations;
mod self_play;
mod tune;

use common::Folder;
use serde_json::Value;

impl Folder {
    /// Plays Reversi into a file, and gives all that the file then holds.
    #[track_caller]
    fn play(&self, name: &str, flags: &str) -> Vec<u8> {
        self.ok(&format!("train play {flags} --depth 1 --threads 1 --out {name}"));
        self.bytes(name)
    }

    /// Fits weights from nothing, and gives the report.
    #[track_caller]
    fn fit(&self, name: &str, arguments: &str) -> String {
        self.ok(&format!("train fit --fresh --out {name} {arguments}"))
    }

    #[track_caller]
    fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }
}

/// How many games a fit's report says that it read, with those held out.
fn games_read(report: &str) -> u64 {
    report.lines().next().unwrap().split(' ').flat_map(str::parse::<u64>).sum()
}

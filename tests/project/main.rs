//! What holds for the project as a whole: its layers, its help, and its promises to old files.

#[path = "../common/mod.rs"]
mod common;

mod help;
mod layers;
mod releases;

use std::path::Path;
use std::process::Command;

use common::{FLIPFIVE, Process};

/// The stdout of `flipfive`, run in `folder`. It must succeed.
#[track_caller]
fn output_in(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(FLIPFIVE);
    let exit = Process::spawn(command.args(arguments.split(' ')).current_dir(folder)).close();
    assert!(exit.status.success(), "{arguments}: {exit:?}");
    exit.lines.join("\n")
}

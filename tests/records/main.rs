//! `match`, `report`, `analyze` and `convert`, run as a user runs them.

mod analyze;
mod cases;
mod conformance;
mod convert;
#[cfg(unix)]
mod faults;
mod matches;
mod openings;
mod reading;
#[cfg(unix)]
mod surroundings;
mod tournaments;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const FLIPFIVE: &str = env!("CARGO_BIN_EXE_flipfive");

/// A scratch folder to run `flipfive` in.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A command line, split as a shell would split it. `flipfive` is on its path.
    fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let ours = PathBuf::from(FLIPFIVE).parent().unwrap().to_owned();
        let others = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&others)));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(self.0.path()).env("PATH", path.unwrap());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        let output = self.command(&format!("flipfive {arguments}")).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The output of a run that must succeed.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.code, Some(0), "{run:?}");
        run.out
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Vec<Value> {
        objects(&self.ok(&format!("{arguments} --json")))
    }

    /// Checks that a run does nothing but name `cause`.
    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let run = self.run(arguments);
        assert!(run.code == Some(2) && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

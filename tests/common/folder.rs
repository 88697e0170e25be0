//! Commands that run to their end.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use super::exit::{Exit, objects};
use super::process::Process;
use super::program::{FLIPFIVE, command};

/// Only a hang takes this long. The conformance runs take minutes on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(15 * 60);

/// A temporary folder to run `flipfive` in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A writable copy of `source` and all that is under it.
    pub fn copy_of(source: &Path) -> Self {
        let folder = Self::new();
        copy(source, folder.0.path());
        folder
    }

    /// The folder with one more file.
    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    #[track_caller]
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect(name)
    }

    /// Any program, ready to run here.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = command(program, arguments);
        command.current_dir(&self.0);
        command
    }

    /// Starts `flipfive` here, for a conversation.
    pub fn start(&self, arguments: &str) -> Process {
        Process::spawn(&mut self.command(FLIPFIVE, arguments))
    }

    /// Runs `flipfive` with `input` as its stdin.
    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Exit {
        let mut command = assert_cmd::Command::from_std(self.command(FLIPFIVE, arguments));
        command.write_stdin(input.as_ref()).timeout(TIMEOUT).output().unwrap().into()
    }

    /// Runs `flipfive` with an empty stdin.
    pub fn run(&self, arguments: &str) -> Exit {
        self.pipe(arguments, "")
    }

    /// The stdout of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let exit = self.run(arguments);
        assert!(exit.success(), "{arguments}: {exit:?}");
        exit.stdout
    }

    /// The objects of a run with `--json`, which must succeed.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Vec<Value> {
        objects(&self.ok(&format!("{arguments} --json")))
    }

    /// The stderr of a run that must end with status 2.
    #[track_caller]
    pub fn fails(&self, arguments: &str) -> String {
        let exit = self.run(arguments);
        assert_eq!(exit.code, Some(2), "{arguments}: {exit:?}");
        exit.stderr
    }

    /// Checks that a run ends with status 2, names `cause`, and prints nothing to stdout.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, cause: &str) {
        let exit = self.run(arguments);
        let is_refused = exit.code == Some(2) && exit.stdout.is_empty();
        assert!(is_refused && exit.stderr.contains(cause), "{arguments}: {exit:?}");
    }
}

fn copy(source: &Path, target: &Path) {
    if source.is_dir() {
        fs::create_dir_all(target).unwrap();
        for entry in fs::read_dir(source).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &target.join(entry.file_name()));
        }
    } else {
        // `fs::copy` would keep a read-only file read-only.
        fs::write(target, fs::read(source).unwrap()).unwrap();
    }
}

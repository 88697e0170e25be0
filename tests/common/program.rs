//! Command lines.

use std::env;
use std::path::Path;
use std::process::Command;

pub const FLIPFIVE: &str = env!("CARGO_BIN_EXE_flipfive");
pub const PBRAIN: &str = env!("CARGO_BIN_EXE_pbrain-flipfive");

/// A program with these arguments. Our binaries come first on its path, so `gtp:flipfive` is ours.
pub fn command(program: &str, arguments: &str) -> Command {
    let ours = Path::new(FLIPFIVE).parent().unwrap().to_owned();
    let others = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([ours].into_iter().chain(env::split_paths(&others))).unwrap();
    let mut command = Command::new(program);
    command.args(shlex::split(arguments).expect(arguments)).env("PATH", path);
    command
}

/// A path or any other text as one argument, whatever spaces and backslashes it has.
pub fn quoted(text: impl AsRef<std::ffi::OsStr>) -> String {
    shlex::try_quote(text.as_ref().to_str().unwrap()).unwrap().into_owned()
}

//! `solve`, `perft`, `bench` and `train`, through the real binary.

mod solve;
mod train;

use std::io::Write;
use std::process::{Command, Stdio};

/// What a command left behind.
struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

fn flipfive(arguments: &[&str], stdin: &[u8]) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flipfive"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// The stdout of a command that must succeed.
fn output(arguments: &[&str]) -> String {
    let ran = flipfive(arguments, b"");
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    ran.stdout
}

#[test]
fn perft_gives_the_published_counts() {
    let published =
        [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_284, 212_258_800];
    for (depth, leaves) in published.into_iter().enumerate() {
        for simd in ["auto", "portable"] {
            assert_eq!(
                output(&["perft", &depth.to_string(), "--simd", simd]),
                format!("{leaves}\n")
            );
        }
    }
}

/// A change to a search changes these, and its commit says so. Nothing else may.
#[test]
fn bench_counts_are_pinned_on_every_instruction_set() {
    let pinned = [
        ("reversi", 418_129),
        ("reversi endgame", 4_819_825),
        ("gomoku", 580_098),
        ("standard", 442_334),
        ("renju", 391_066),
        ("caro", 684_343),
        ("caro-exact", 228_255),
        ("tictactoe", 3000),
    ];
    for simd in ["auto", "portable"] {
        let table = output(&["bench", "--simd", simd]);
        let count = |name| {
            let line = table.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix("  "));
            line.and_then(|line| line.split_whitespace().next()?.parse().ok())
        };
        assert_eq!(pinned.map(|(name, _)| (name, count(name).unwrap_or(0))), pinned, "{simd}");
    }
}

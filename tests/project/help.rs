//! Each command's help, and the completion scripts.

use crate::common::{Folder, PBRAIN, Process, command};

fn output(arguments: &str) -> String {
    Folder::new().ok(arguments)
}

#[test]
fn a_command_takes_only_the_flags_that_it_uses() {
    for (command, shown, refused) in [
        ("gtp", "--ponder --columns --log --game", "--json"),
        ("convert", "--game --size", "--ponder --threads --log"),
        ("perft", "--size --simd", "--game --hash"),
        ("report", "--json", "--game --verbose"),
        ("match", "--threads --log --seed", "--weights --columns"),
        ("train play", "--nodes --weights --seed", "--ponder --hash"),
    ] {
        let help = output(&format!("{command} -h"));
        let has = |flag| help.lines().any(|line| line.trim_start().starts_with(flag));
        assert!(shown.split(' ').all(has) && !refused.split(' ').any(has), "{help}");
        for flag in refused.split(' ') {
            Folder::new().refuses(&format!("{command} {flag} 1"), "unexpected argument");
        }
    }
}

#[test]
fn a_flag_may_stand_on_either_side_of_its_command() {
    assert_eq!(output("perft 2"), "12\n");
    assert_eq!(output("--size 4 perft 4"), output("perft 4 --size 4"));
    assert_ne!(output("--size 4 perft 4"), output("perft 4"));
    Folder::new().refuses("--weights none convert f5d6", "unexpected argument '--weights'");
    assert_eq!(output("help perft"), output("perft --help"));
}

#[test]
fn the_defaults_in_the_help_are_the_true_ones() {
    let default = |help: &str, flag: &str| {
        let (_, rest) = help.split_once(flag)?.1.split_once("[default: ")?;
        Some(rest.split([']', ',']).next()?.to_owned())
    };
    let (help, mut engine) = (output("-h"), Process::flipfive(""));
    for option in ["hash", "depth", "nodes", "level", "seed", "ponder", "book"] {
        let value = engine.ok(&format!("ff-get {option}"));
        assert_eq!(default(&help, &format!("--{option}")), Some(value));
    }
    let help = Process::spawn(&mut command(PBRAIN, "-h")).close().ok();
    assert_eq!(default(&help, "--game").as_deref(), Some("gomoku"));
    assert!(!help.contains("reversi"), "{help}");
    assert_eq!(default(&help, "--threads").as_deref(), Some("1"));
}

#[test]
fn every_shell_learns_the_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = output(&format!("completions {shell}"));
        assert!(script.contains("gtp") && script.contains("move-time"), "{shell}");
    }
    assert!(output("completions bash").contains("renju caro caro-exact"));
}

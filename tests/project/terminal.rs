//! What every command does with a closed stdout, and with escape codes in names.

use crate::common::{FLIPFIVE, Folder};

const MATCH: &str = "match --engine gtp:flipfive --engine gtp:flipfive --game tictactoe \
                     --threads 1 --hash 1 --nodes 50";

#[test]
fn a_closed_stdout_costs_no_output_file() {
    let folder = Folder::new().with("games", "f5d6\nf5f6\n");
    folder.ok("train play --games 30 --depth 1 --threads 1 --out played");
    folder.ok(&format!("{MATCH} --games 2 --results saved"));
    for (arguments, file, text, count) in [
        ("analyze games --depth 1 --sgf a".to_owned(), "a", "GM[2]", 2),
        (format!("{MATCH} --games 4 --json --sgf b"), "b", "RE[", 4),
        (format!("{MATCH} --games 4 --json --results c"), "c", "\"number\"", 4),
        ("report saved --json --sgf d".to_owned(), "d", "RE[", 2),
        ("train fit played --epochs 1 --threads 1 --out e".to_owned(), "e", "flip5wts", 1),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let status = folder.command(FLIPFIVE, &arguments).stdout(closed).status();
        assert!(status.unwrap().success(), "{arguments}");
        let written = folder.bytes(file);
        assert_eq!(String::from_utf8_lossy(&written).matches(text).count(), count, "{arguments}");
    }
}

#[test]
fn escape_codes_in_names_do_not_reach_the_terminal() {
    let name = "a\x1b[2J\u{9b}b";
    let folder = Folder::new().with(name, "f5d6\nf5f5\n");
    std::os::unix::fs::symlink(FLIPFIVE, folder.path(&format!("{name}.exe"))).unwrap();
    let engines = format!("--engine 'gtp:./{name}.exe' --engine gtp:flipfive --game tictactoe");
    for arguments in [
        format!("analyze '{name}' --depth 1"),
        format!("analyze '{name}' --depth 1 --json"),
        format!("convert '{name}-absent'"),
        format!("solve '{name}-absent'"),
        format!("match {engines} --games 2 --verbose --results r"),
        "report r".to_owned(),
        format!("train play --games 1 --depth 1 --out '{name}.games'"),
    ] {
        let run = folder.run(&arguments);
        let printed = run.stdout + &run.stderr;
        assert!(printed.contains(r"a\u001b[2J\u009bb"), "{printed:?}");
        assert!(!printed.contains(['\x1b', '\u{9b}']), "{printed:?}");
    }
    // This makes the parser of arguments write as it does to a terminal.
    let mut command = folder.command(FLIPFIVE, &format!("perft 1 '{name}'"));
    let refusal = String::from_utf8(command.env("CLICOLOR_FORCE", "1").output().unwrap().stderr);
    assert!(
        refusal
            .as_ref()
            .is_ok_and(|text| text.contains("error") && !text.contains(['\x1b', '\u{9b}'])),
        "{refusal:?}"
    );
}

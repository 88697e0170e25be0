//! `flipfive convert`.

use std::fs::File;

use crate::common::Folder;

#[test]
fn a_game_survives_a_chain_of_formats() {
    let folder = Folder::new().with("a", "f5d6c3\nD3 C5\n").with("b", "h8i9h9\n");
    folder.ok("convert a -o a.ggf");
    folder.ok("convert a.ggf -o a.sgf");
    assert!(folder.read("a.ggf").contains("B[F5]W[D6]B[C3];)"));
    assert!(folder.read("a.sgf").contains(";B[fe];W[df];B[cc])"));
    assert_eq!(folder.ok("convert a.sgf --to transcript"), "f5d6c3\nd3c5\n");
    assert_eq!(folder.ok("convert a.sgf --to transcript --only 2"), "d3c5\n");

    folder.ok("convert b -o b.psq");
    assert_eq!(folder.read("b.psq"), "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n8,7,0\n-1\n");
    assert_eq!(folder.ok("convert b.psq --to offsets"), "0,0, 1,-1, 0,-1\n");
}

#[test]
fn what_was_assumed_is_said_once() {
    let folder = Folder::new().with("games", "h8i9\nh8h9\n");
    assert_eq!(folder.run("convert games").stderr, "flipfive: games: assumed gomoku 15x15\n");
    let run = folder.run("convert games --game renju --size 19");
    assert!(run.stderr.contains("assumed renju 19x19") && run.stdout.contains("SZ[19]RU[renju]"));
}

#[test]
fn bad_games_are_located_and_the_rest_are_converted() {
    let folder = Folder::new().with("games.txt", "f5d6\nf5d6a1\nd3\n").with("notes", "hello\n");
    let run = folder.run("convert notes games.txt missing --to transcript");
    assert_eq!((run.code, &*run.stdout), (Some(1), "f5d6\nd3\n"));
    for cause in ["games.txt: game 2: move 3: a1 is illegal", "notes: it is not", "read missing"] {
        assert!(run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_format_never_drops_a_game_silently() {
    let folder = Folder::new().with("two", "h8\nh9\n").with("kept", "old");
    for (flags, cause) in [
        ("--to psq", "game 2: a psq file holds one game"),
        ("--to ggf -o kept", "game 1: the ggf format cannot hold gomoku 15x15"),
        ("--only 3", "game 3: the file has no such game"),
    ] {
        let run = folder.run(&format!("convert two {flags}"));
        assert!(run.code == Some(1) && run.stderr.contains(cause), "{run:?}");
    }
    assert_eq!(folder.read("kept"), "old");
}

#[test]
fn unusable_files_are_refused() {
    let folder = Folder::new().with("empty", "\n").with("game", "f5");
    File::create(folder.path("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    folder.refuses("convert huge", "limit of 256 MiB");
    folder.refuses("convert empty", "holds no game");
    folder.refuses("convert game -o ./game", "also an input");
    folder.refuses("convert game -o nowhere/out", "cannot write");
}

#[test]
#[cfg(unix)]
fn an_output_stays_the_kind_of_file_that_it_was() {
    use std::fs;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    let folder = Folder::new().with("game", "f5").with("private", "old");
    let [private, link, pipe] = ["private", "link", "pipe"].map(|name| folder.path(name));
    fs::set_permissions(&private, PermissionsExt::from_mode(0o600)).unwrap();
    symlink(&private, &link).unwrap();
    folder.ok("convert game --to transcript -o link");
    assert!(link.is_symlink() && folder.read("private") == "f5\n");
    assert_eq!(private.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    assert!(folder.command("mkfifo", "pipe").status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    folder.ok("convert game --to transcript -o pipe");
    assert!(folder.path("pipe").metadata().unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), "f5\n");
}

#[test]
fn one_line_says_what_a_format_left_out() {
    let game = "(;GM[2]PB[a];B[fe]C[b](;W[df])(;W[ff]))";
    let folder = Folder::new().with("games", game.repeat(2));
    let run = folder.run("convert games --to transcript");
    let note =
        "left out, since the transcript format cannot hold them: variations, comments, names";
    assert_eq!((run.code, &*run.stdout), (Some(0), "f5d6\nf5d6\n"));
    assert_eq!(run.stderr, format!("flipfive: {note}\n"));
    assert_eq!(folder.run("convert games").stderr, "");
}

#[test]
fn much_damage_gets_few_messages() {
    let folder = Folder::new()
        .with("all", "f5a1\nf5a2\n")
        .with("run", format!("f5\n{}f5\n", "f5a1\n".repeat(500)))
        .with("spread", "f5d6\nf5a1\n".repeat(500))
        .with("prose", "Dear Ann,\nhow are you?\n".repeat(500));
    for (name, messages, last) in [
        ("all", 1, "game 1: move 2: a1 is illegal"),
        ("run", 1, "500 games in a row were left out"),
        ("spread", 11, "490 more games were left out"),
        ("prose", 1, "it is not in a format that flipfive reads"),
    ] {
        let run = folder.run(&format!("convert {name}"));
        let said = Vec::from_iter(run.stderr.lines().filter(|line| !line.contains(": assumed ")));
        assert!(run.code != Some(0) && said.len() == messages, "{}", run.stderr);
        assert!(said[messages - 1].contains(last), "{}", run.stderr);
    }
    assert_eq!(folder.run("solve prose").stderr.lines().count(), 1);
}

#[test]
fn the_extension_settles_what_content_cannot() {
    let folder = Folder::new().with("a.csv", "f5d6c3,Ann\nf5f6,Bo\n").with("b.pos", "f5f6e6f4c5\n");
    assert_eq!(folder.ok("convert a.csv --to transcript"), "f5d6c3\nf5f6\n");
    let run = Folder::new().with("c.csv", "id,winner\n1,1\n2,1\n").run("convert c.csv");
    assert!(run.stderr.contains("no column of moves"), "{run:?}");
    assert_eq!(folder.ok("convert b.pos --to pos"), "f5f6e6f4c5\n");
}

#[test]
fn a_clock_that_ggf_rounds_is_mentioned() {
    for (time, is_rounded) in [("2.5", true), ("300", false)] {
        let folder = Folder::new().with("a", format!("(;GM[2]SZ[8]TM[{time}];B[fe])"));
        assert_eq!(folder.run("convert a --to ggf").stderr.contains("the clock"), is_rounded);
    }
}

#[test]
fn text_that_a_format_must_change_is_listed() {
    let folder = Folder::new().with("a.sgf", "(;GM[2]PB[A [x\\]];B[fe]C[one {two}])");
    for (format, change) in [("ggf", "square brackets in names"), ("pgn", "braces and line breaks")]
    {
        let exit = folder.run(&format!("convert a.sgf --to {format}"));
        assert!(exit.success() && exit.stderr.contains(change), "{exit:?}");
    }
}

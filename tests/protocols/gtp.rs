//! GTP itself: framing, bad input, rules, options, clocks and files.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::common::{FLIPFIVE, Folder};
use crate::quick;

/// Black has no move here, and White has D1.
pub const BLACK_IS_BLOCKED: &str = "ff-position OXX-XXXXXXXXXXX- X";

#[test]
fn untidy_lines_are_understood() {
    let mut engine = quick("");
    engine.write(b"\xef\xbb\xbf1 NAME\r\n\r\n  # caf\xe9\n\t2\tPlay\tBLACK  f5 # \xff\r\n");
    engine.write(b"3 na\x01me\n04 nonsense\n5\nundo");
    let exit = engine.close();
    let replies = "=1 flipfive||=2 ||=3 flipfive||?04 unknown command||?5 unknown command||= |";
    assert_eq!(exit.lines().join("|"), replies);
    assert!(exit.success() && exit.stderr.is_empty());
}

#[test]
fn a_bad_command_names_its_cause_and_changes_nothing() {
    let mut engine = quick("");
    engine.ok("play b f5");
    let before = [engine.ok("showboard"), engine.ok("ff-get")];
    let huge = "9".repeat(40);
    for (command, cause) in [
        ("play", "expected a colour"),
        ("play red f4", "expected a colour"),
        ("play w", "expected a vertex"),
        ("play w 4f", "expected a vertex"),
        ("play w f4 f6", "expected no more arguments"),
        ("play w f0", "illegal move"),
        ("play w z4", "illegal move"),
        (&format!("play w f{huge}"), "illegal move"),
        ("play w f5", "illegal move"),
        ("play w pass", "illegal move"),
        ("play b c3", "illegal move"),
        ("genmove b", "illegal move"),
        ("boardsize 7", "unacceptable size"),
        (&format!("boardsize {huge}"), "unacceptable size"),
        ("boardsize -8", "expected a size"),
        ("komi nan", "expected a number"),
        ("set_game chess", "unknown game"),
        (&format!("time_settings {huge} 0 0"), "a time in seconds"),
        ("time_settings -1 0 0", "a time in seconds"),
        (&format!("time_left b 1 {huge}"), "a number of stones"),
        ("ff-set threads 0", "threads must be"),
        ("ff-set columns i", "columns must be"),
        ("ff-set colour red", "unknown option"),
        ("ff-get colour", "unknown option"),
        ("ff-position XO X", "2 cells"),
        (&format!("ff-position {}? X", "-".repeat(63)), "cell 64 is '?'"),
        (&format!("ff-position {} Z", "-".repeat(64)), "X, O or a colour"),
        ("ff-solve vcf", "no such solver"),
        ("ff-solve every", "vcf, vct or any"),
        ("ff-hint 0", "a number from 1"),
        ("gogui-setup b a1 w z9", "illegal move"),
        ("lz-analyze b soon", "syntax error"),
        ("loadsgf no-such-file.sgf", "cannot load file"),
        ("loadsgf -", "not a plain file"),
        ("printsgf .", "not a plain file"),
    ] {
        let message = engine.fails(command);
        assert!(message.contains(cause), "{command}: {message}");
        assert_eq!([engine.ok("showboard"), engine.ok("ff-get")], before, "{command}");
    }
    engine.write(b"7 play w \xff4\n");
    assert_eq!(engine.raw_reply(), "?7 the line is not UTF-8");
}

#[test]
fn a_line_may_have_one_mebibyte() {
    let mut engine = quick("");
    let full = format!("9 name{}", " ".repeat((1 << 20) - 6));
    for ending in ["\n", "\r\n"] {
        engine.write(format!("{full}{ending}"));
        assert_eq!(engine.raw_reply(), "=9 flipfive");
    }
    // The refusal does not wait for the end of the line.
    engine.write(format!("{full} "));
    assert_eq!(engine.raw_reply(), "?9 the line is longer than the limit of 1 MiB");
    engine.send(&full.repeat(3));
    assert_eq!(engine.ok("protocol_version"), "2");
}

#[test]
fn a_long_script_is_answered_in_order() {
    let mut engine = quick("");
    engine.write((0..100_000).map(|id| format!("{id} komi 0\n")).collect::<String>());
    let replies = engine.close().stdout;
    assert!(replies.lines().step_by(2).eq((0..100_000).map(|id| format!("={id} "))));
}

#[test]
fn a_closed_stdout_ends_the_process_quietly() {
    for command in ["name", "lz-analyze 1"] {
        let mut flipfive = Command::new(FLIPFIVE);
        let piped = flipfive.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        drop(child.stdout.take());
        let mut stdin = child.stdin.take().unwrap();
        // Another test's child may hold the pipe's other end for a moment, as it starts.
        while child.try_wait().unwrap().is_none() {
            let _ = writeln!(stdin, "{command}");
            std::thread::sleep(crate::PAUSE);
        }
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn a_forced_pass_may_be_sent_or_left_out() {
    let mut engine = quick("--size 4");
    for pass in ["play b PASS", "genmove b", "komi 0"] {
        engine.ok(BLACK_IS_BLOCKED);
        assert_eq!(engine.ok("reg_genmove b"), "pass");
        engine.ok(pass);
        engine.ok("play w d1");
    }
    engine.ok("undo");
    assert_eq!(engine.fails("undo"), "cannot undo");
}

#[test]
fn a_finished_game_takes_only_passes() {
    let mut engine = quick("--game gomoku --size 9");
    for column in ["e", "f", "g", "h", "j"] {
        assert_eq!(engine.fails("final_score"), "cannot score");
        engine.ok(&format!("play w {column}9"));
    }
    assert_eq!(engine.ok("genmove b"), "pass");
    engine.ok("play w pass");
    assert_eq!(engine.fails("play b a1"), "illegal move");
    assert_eq!(engine.ok("ff-hint 3"), "");
    assert_eq!(engine.ok("final_score"), "W+");
    assert!(engine.ok("showboard").contains("\n 9 . . . . O O O O O\n 8 "));
}

#[test]
fn columns_follow_the_game_until_they_are_set() {
    let mut engine = quick("--size 10");
    for (command, columns) in [
        ("name", "skip-i"),
        ("set_game OTHELLO", "with-i"),
        ("set_game reversi", "skip-i"),
        ("ff-set Columns With-I", "with-i"),
        ("set_game renju", "with-i"),
    ] {
        engine.ok(command);
        assert_eq!(engine.ok("ff-get columns"), columns);
    }
    engine.ok("play b i8");
    engine.ok("ff-set columns skip-i");
    assert!(engine.ok("showboard").contains("Last move: black J8"));
    assert!(engine.fails("play w i9").contains("no column I"));
    assert_eq!(quick("gtp --columns with-i").ok("ff-get columns"), "with-i");
}

#[test]
fn every_option_takes_back_its_own_value() {
    let mut engine = quick("--level 3 --hash 2");
    let options = engine.ok("ff-get");
    assert!(options.contains("hash 2\n") && options.contains("level 3\n"));
    options.lines().for_each(|line| drop(engine.ok(&format!("ff-set {line}"))));
    assert_eq!(engine.ok("ff-get"), options);
}

#[test]
fn hints_are_distinct_legal_moves_in_every_game() {
    for game in ["reversi", "gomoku", "standard", "renju", "caro", "caro-exact", "tictactoe"] {
        let mut engine = quick(&format!("--game {game}"));
        engine.ok("genmove b");
        let hints = engine.ok("ff-hint 3");
        let mut moves = Vec::new();
        for hint in hints.lines() {
            let words: Vec<&str> = hint.split(' ').collect();
            assert!(words[1].starts_with(['+', '-']) && words[2].parse::<u32>().is_ok(), "{hint}");
            assert!(words[0] == words[3] && !moves.contains(&words[0]), "{hints}");
            engine.ok(&format!("play w {}", words[0]));
            engine.ok("undo");
            moves.push(words[0]);
        }
        assert_eq!(moves.len(), 3, "{game}");
    }
}

#[test]
fn a_saved_game_loads_again() {
    let folder = Folder::new();
    let path = folder.path("a game.sgf");
    for game in ["reversi --size 6", "renju", "caro-exact --size 20", "tictactoe"] {
        let mut engine = quick(&format!("--game {game}"));
        let mut boards = Vec::new();
        for colour in ["b", "w", "b", "w"] {
            engine.ok(&format!("genmove {colour}"));
            boards.push(engine.ok("showboard"));
        }
        engine.ok(&format!("printsgf \"{}\"", path.display()));
        assert_eq!(engine.ok("printsgf"), fs::read_to_string(&path).unwrap().trim_end());

        let mut other = quick("--game standard --size 9");
        for (before, board) in [("", &boards[3]), ("3", &boards[1]), ("99", &boards[3])] {
            other.ok(&format!("loadsgf \"{}\" {before}", path.display()));
            assert_eq!(other.ok("showboard"), *board);
        }
        assert_eq!(other.ok("gogui-rules_game_id"), engine.ok("gogui-rules_game_id"));
    }
}

#[test]
fn a_gomoku_file_with_no_size_does_not_get_reversis() {
    for record in ["(;GM[4];B[hh])", "0,0"] {
        let folder = Folder::new().with("game", record);
        for (arguments, size) in [("", "15"), ("--game renju --size 19", "19")] {
            let mut engine = folder.start(arguments);
            engine.ok("loadsgf game");
            assert_eq!(engine.ok("gogui-rules_board_size"), size, "{record}");
        }
    }
}

#[test]
fn progress_goes_to_the_log_and_only_on_request_to_stderr() {
    let folder = Folder::new();
    for verbose in ["", "--verbose"] {
        let mut engine = folder.start(&format!("--depth 3 --log log {verbose}"));
        engine.ok("ff-hint 1");
        engine.fails("play b a1");
        assert_eq!(engine.close().stderr.contains("depth 3"), !verbose.is_empty());
    }
    let log = folder.read("log");
    for entry in [" > play b a1\n", " # it flips no disc\n", " < ? illegal move\n"] {
        assert_eq!(log.matches(entry).count(), 2, "{log}");
    }
}

#[test]
fn a_file_name_keeps_its_hash_sign_in_quotes_and_is_refused_without() {
    let folder = Folder::new();
    let mut engine = folder.start("");
    engine.ok("play b f5");
    engine.ok("printsgf \"game#2.sgf\" # a comment");
    assert!(engine.fails("printsgf game#2.sgf").contains("quotes"));
    assert!(engine.fails("printsgf \"game").contains("expected a file"));
    let names = fs::read_dir(folder.path(".")).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(Vec::from_iter(names), ["game#2.sgf"]);
    engine.ok("clear_board");
    engine.ok("loadsgf \"game#2.sgf\"");
    assert_eq!(engine.ok("gogui-rules_side_to_move"), "white");
}

#[test]
fn a_puzzle_can_be_limited_in_length_and_asked_for_a_second_win() {
    let mut engine = crate::common::Process::flipfive("--game renju --threads 1");
    engine.ok("loadsgf h8a1j8a3k8a5");
    assert_eq!(engine.ok("ff-solve vct within 2"), "none");
    assert_eq!(engine.ok("ff-solve vct within 3").lines().count(), 1);
    assert_eq!(engine.ok("ff-solve vct unique within 3").matches("win").count(), 2);
    engine.fails("ff-solve vct within");
}

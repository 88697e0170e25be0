//! The habits of Quarry, GoGui, gogui-twogtp and Sabaki.

use flipfive::{Colour, Game, Move, Point, Position, Variant};

use crate::common::Process;
use crate::gtp::BLACK_IS_BLOCKED;
use crate::{PAUSE, quick};

#[test]
fn quarry_registers_the_engine() {
    let mut engine = quick("");
    engine.send("protocol_version\nname\nversion\nlist_commands");
    let [protocol, name, version, commands] = [(); 4].map(|()| engine.reply().unwrap());
    assert_eq!([protocol, name, version], ["2", "flipfive", env!("CARGO_PKG_VERSION")]);
    assert!(!commands.contains(' '));
    for command in commands.lines() {
        assert_eq!(engine.ok(&format!("known_command {command}")), "true");
    }
    assert_eq!(engine.ok("known_command kata-analyze"), "false");
    let games = engine.ok("list_games");
    assert!(games.lines().any(|game| game == "Othello"));
    games.lines().for_each(|game| assert_eq!(engine.ok(&format!("set_game {game}")), ""));
    engine.ok("quit");
    assert!(engine.wait().success());
}

/// Quarry has a column I, never sends or asks for a pass, and ends by closing the pipe.
#[test]
fn quarry_plays_whole_games() {
    let mut passes = 0;
    for (size, clock, left) in [(8, "600 0 0", "600 0"), (10, "0 15 1", "15 1")] {
        // A weak side is soon left without a move.
        let mut engines = [quick(""), quick("--level 1")];
        for engine in &mut engines {
            for command in ["set_game Othello", &format!("boardsize {size}"), "clear_board"] {
                assert_eq!(engine.ok(command), "");
            }
            engine.ok(&format!("time_settings {clock}"));
        }
        let mut referee = Position::new(Variant::new(Game::Reversi, size).unwrap());
        while referee.outcome().is_none() {
            passes += usize::from(referee.play(referee.side(), Move::Pass).is_ok());
            let side = referee.side();
            let mover = usize::from(side == Colour::White);
            engines[mover].ok(&format!("time_left {side} {left}"));
            let vertex = engines[mover].ok(&format!("genmove {side}"));
            let row = vertex[1..].parse::<u8>().unwrap() - 1;
            referee
                .play(side, Point::new(vertex.as_bytes()[0] - b'A', row).unwrap().into())
                .unwrap();
            engines[1 - mover].ok(&format!("play {side} {vertex}"));
        }
        assert!(engines.iter_mut().all(|engine| engine.close().success()));
    }
    assert!(passes > 0);
}

#[test]
fn gogui_gets_the_rules_from_the_command_line_alone() {
    let mut rules = quick("--size 4");
    assert_eq!(rules.ok("gogui-interrupt"), "");
    assert_eq!(rules.ok("gogui-rules_game_id"), "Othello");
    assert_eq!(rules.ok("gogui-rules_board_size"), "4");
    assert_eq!(rules.ok("gogui-rules_legal_moves"), "B1 A2 D3 C4");
    rules.ok("play B B1");
    // It sends the move just played again.
    rules.fails("play B B1");
    assert_eq!(rules.ok("gogui-rules_board"), "....\n.XO.\n.XX.\n.X..");
    assert_eq!(rules.ok("gogui-rules_side_to_move"), "white");

    rules.ok(BLACK_IS_BLOCKED);
    assert_eq!(rules.ok("gogui-rules_side_to_move"), "black");
    assert_eq!(rules.ok("gogui-rules_legal_moves"), "pass");
    for mv in ["B PASS", "W D1", "B PASS", "W D4"] {
        rules.ok(&format!("play {mv}"));
    }
    assert_eq!(rules.ok("gogui-rules_legal_moves"), "");
    assert_eq!(rules.ok("gogui-rules_final_result"), "White wins (W+2).");
    // It goes back one `undo` a move, passes counted.
    (0..3).for_each(|_| drop(rules.ok("undo")));
    assert_eq!(rules.ok("gogui-rules_legal_moves"), "D1 D4");
}

#[test]
fn gogui_sets_up_stones_and_sees_forbidden_points() {
    let mut rules = quick("--game renju");
    rules.ok("gogui-setup B G8 B H8 B J6 B J7 W A1");
    rules.ok("gogui-setup_player B");
    assert_eq!(rules.ok("gogui-rules_board_gfx"), "MARK J8");
    let legal = rules.ok("gogui-rules_legal_moves");
    assert!(legal.split(' ').count() == 15 * 15 - 6 && !legal.contains("J8"));
    assert!(rules.ok("ff-draw-threats b").starts_with("LABEL "));
    rules.ok("gogui-setup_player W");
    assert!(rules.ok("gogui-rules_legal_moves").contains("J8"));
}

#[test]
fn gogui_can_run_every_analyze_command() {
    for game in ["reversi --size 4", "renju", "tictactoe"] {
        let mut engine = quick(&format!("--game {game}"));
        engine.ok("genmove b");
        for entry in engine.ok("gogui-analyze_commands").lines() {
            let [kind, _, command] = entry.split('/').collect::<Vec<_>>()[..] else { panic!() };
            for line in engine.ok(command).lines() {
                let first = line.split(' ').next().unwrap();
                match kind {
                    "gfx" => assert!(["LABEL", "COLOR", "VAR", "TEXT", "MARK"].contains(&first)),
                    "param" => drop(engine.ok(&line.replacen(first, command, 1))),
                    _ => assert_eq!(kind, "string"),
                }
            }
        }
        assert!(engine.ok("ff-draw-line").starts_with("VAR W "));
    }
}

#[test]
fn sabaki_ends_an_analysis_with_any_command() {
    for game in ["reversi", "gomoku", "tictactoe"] {
        let mut engine = Process::flipfive(&format!("--threads 1 --game {game}"));
        engine.ok("komi 6.5");
        engine.send("3 lz-analyze B 2");
        assert_eq!(engine.line().trim_end(), "=3");
        // It goes on even when, as in tic-tac-toe, the search is soon over.
        for line in [(); 5].map(|()| engine.line()) {
            for group in line.strip_prefix("info ").unwrap().split(" info ") {
                let words: Vec<&str> = group.split(' ').collect();
                let after = |key| words[words.iter().position(|&word| word == key).unwrap() + 1];
                assert!(after("visits").parse::<u64>().unwrap() > 0);
                assert!(after("winrate").parse::<u32>().unwrap() <= 10_000);
                assert_eq!(after("move"), after("pv"));
            }
        }
        engine.send("protocol_version");
        assert!(engine.raw_reply().lines().all(|line| line.starts_with("info move ")));
        assert_eq!(engine.reply().unwrap(), "2");
        assert_eq!(engine.line_within(PAUSE), None);
    }
}

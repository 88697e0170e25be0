//! The Gomocup protocol, and the habits of its managers.

use flipfive::{Colour, Game, Point, Position, Rule, Variant};

use crate::common::{PBRAIN, Process, command, coordinates, point};
use crate::{QUICK, quick};

/// Points such as `h8 i9`.
fn points(names: &str) -> Vec<Point> {
    let read =
        |name: &str| Point::new(name.as_bytes()[0] - b'a', name[1..].parse::<u8>().ok()? - 1);
    names.split_whitespace().map(|name| read(name).unwrap()).collect()
}

/// The rows for stones that were played in turn, with the engine to move.
fn rows(stones: &[Point]) -> String {
    let row = |(index, &at): (usize, _)| {
        format!("{},{}\n", coordinates(at), 1 + (stones.len() - index) % 2)
    };
    stones.iter().enumerate().map(row).collect()
}

pub fn ask(engine: &mut Process, command: &str) -> String {
    engine.send(command);
    engine.line()
}

fn started(rule: u8) -> Process {
    let mut engine = quick("gomocup");
    assert_eq!(ask(&mut engine, &format!("START 15\nINFO rule {rule}")), "OK");
    engine
}

/// The engine has a four, open only at 7,3, when the opponent has moved.
const FOUR: &str = "d4 c4 e4 j10 f4 j12 g4";

/// The judge sends CRLF and its INFO lines without waiting for OK, and always opens with BOARD.
#[test]
fn the_judges_entry_positions_are_answered() {
    let four = "h8 h9 i8 i9 j8 j9 k8 k9";
    for (rule, stones, answers, is_wanted) in [
        (0, four, "g8 l8", true),
        (1, four, "g8 l8", true),
        (4, four, "g8 l8", true),
        (8, four, "g8 l8", true),
        (1, "h8 h9 i8 h10 g8 h11 j13 h12 g14 h14 i15", "f8 j8", true),
        (4, "h8 h9 i7 i9 h10 i6 i11 i12", "g9", false),
        (8, "h8 f8 g8 f9 i8 f7 j8 l8", "f5 f6 f10 f11", true),
        (0, "", "h8", true),
    ] {
        let mut engine = Process::spawn(&mut command(PBRAIN, QUICK));
        let script = format!(
            "START 15\nINFO timeout_turn 30000\nINFO timeout_match 180000\n\
             INFO max_memory 367001600\nINFO game_type 1\nINFO rule {rule}\nINFO folder C:\\a b\n\
             INFO time_left 180000\nBOARD\n{}DONE\n",
            rows(&points(stones))
        );
        engine.write(script.replace('\n', "\r\n"));
        assert_eq!(engine.line(), "OK");
        let reply = point(&engine.line());
        assert_eq!(points(answers).contains(&reply), is_wanted, "{stones}: {reply}");
        engine.send("END");
        let exit = engine.wait();
        assert!(exit.success() && exit.stdout.is_empty() && exit.stderr.is_empty());
    }
}

/// One process plays many games, by TURN or by a BOARD for every move.
#[test]
fn c_gomoku_cli_plays_every_rule() {
    let mut engines = [quick("gomocup"), quick("gomocup")];
    assert!(ask(&mut engines[0], "ABOUT").starts_with(r#"name="flipfive", version=""#));
    for (number, rule, by_board) in [
        (0, Rule::Freestyle, false),
        (1, Rule::Standard, true),
        (4, Rule::Renju, false),
        (4, Rule::Renju, true),
        (8, Rule::Caro, false),
        (9, Rule::CaroExact, true),
    ] {
        for engine in &mut engines {
            assert_eq!(ask(engine, "START 12"), "OK");
            engine.send(&format!("INFO rule {number}\nINFO timeout_match 0\nINFO max_depth 3"));
        }
        let mut referee = Position::new(Variant::new(Game::Gomoku(rule), 12).unwrap());
        let mut stones = Vec::new();
        while referee.outcome().is_none() && !referee.legal_points(referee.side()).is_empty() {
            let request = match stones[..] {
                [] => "BEGIN".to_owned(),
                [_, .., last] if !by_board => format!("TURN {}", coordinates(last)),
                _ => format!("BOARD\n{}DONE", rows(&stones)),
            };
            let engine = &mut engines[stones.len() % 2];
            let reply = point(&ask(engine, &format!("INFO time_left 2147483647\n{request}")));
            referee.play(referee.side(), reply.into()).unwrap();
            stones.push(reply);
        }
    }
}

#[test]
fn piskvork_takes_back_and_restarts() {
    let mut engine = started(0);
    let board = format!("BOARD\n{}DONE", rows(&points(&format!("{FOUR} a15"))));
    assert_eq!(ask(&mut engine, &board), "7,3");
    assert_eq!(ask(&mut engine, "TAKEBACK 7,3"), "OK");
    assert_eq!(ask(&mut engine, "takeback 0,14"), "OK");
    assert_eq!(ask(&mut engine, "Turn 14, 14"), "7,3");
    assert_eq!(ask(&mut engine, "RESTART"), "OK");
    assert_eq!(ask(&mut engine, "PLAY 7,3"), "7,3");
    assert_eq!(ask(&mut engine, "RECTSTART 20,20"), "OK");
    point(&ask(&mut engine, "TURN 19,19"));
    // It reads an ERROR with "20" in it as "only size 20 works".
    let error = ask(&mut engine, "START 30");
    assert!(error.starts_with("ERROR ") && !error.contains("20"));
}

#[test]
fn bad_input_gets_one_reply_and_keeps_the_position() {
    let mut engine = quick("gomocup");
    for early in ["BEGIN", "TURN 1,1", "RESTART", "BOARD\n1,1,1\nDONE"] {
        assert_eq!(ask(&mut engine, early), "ERROR there is no board before START");
    }
    assert_eq!(ask(&mut engine, "START 15"), "OK");
    let board = format!("BOARD\n{}DONE", rows(&points(&format!("{FOUR} a15"))));
    assert_eq!(ask(&mut engine, &board), "7,3");
    assert_eq!(ask(&mut engine, "TAKEBACK 7,3"), "OK");
    let long = format!("TURN {}", "1".repeat(1 << 20));
    for (command, reply) in [
        ("HELLO", "UNKNOWN "),
        ("1,1,1", "UNKNOWN "),
        ("DONE", "UNKNOWN "),
        ("START", "ERROR expected a size"),
        ("START 4", "ERROR unacceptable size"),
        ("START 99999999999999999999999", "ERROR unacceptable size"),
        ("RECTSTART 15,20", "ERROR rectangular"),
        ("BEGIN", "ERROR BEGIN needs"),
        ("TURN 3,3", "ERROR 3,3 already"),
        ("TURN 15,0", "ERROR 15,0 is off"),
        ("TURN -1,-1", "ERROR expected a point"),
        ("TAKEBACK 1,1", "ERROR 1,1 has no stone"),
        ("BOARD\n1,1,1\n2,2,2\n1,1,2\nDONE", "ERROR 1,1 already"),
        ("BOARD\n1,15,1\n2,2,2\nDONE", "ERROR 1,15 is off"),
        ("BOARD\n1,1,3\nDONE", "ERROR continuous"),
        ("BOARD 1,1,1 1,1,2 DONE", "ERROR 1,1 already"),
        ("BOARD 1,1,1 nonsense DONE", "ERROR expected rows"),
        ("BOARD 1,1,1 DONE 2,2,2", "ERROR expected rows"),
        ("BOARD\n1,1,1 nonsense DONE", "ERROR bad row"),
        ("BOARD\n1,1\nDONE", "ERROR a row must"),
        ("BOARD\nnonsense\n-1,1,1\nDONE", "ERROR bad row"),
        ("SWAP2BOARD\n1,1\nDONE", "ERROR Swap2 needs"),
        ("INFO rule 2\nTURN 1,1\nINFO rule 0", "ERROR continuous"),
        ("INFO rule 77\nTURN 1,1\nINFO rule 0", "ERROR rule 77"),
        ("yxblockpath\n1,1\n2,2\ndone", "UNKNOWN "),
        (&long, "ERROR the line is longer than the limit of 1 MiB"),
    ] {
        let line = ask(&mut engine, command);
        assert!(line.starts_with(reply), "{command:.40}: {line}");
    }
    engine.write(b"INFO folder caf\xe9\nINFO\nINFO evaluate 1,1\nINFO timeout_turn soon\n\n\xff\n");
    assert_eq!(engine.line(), "ERROR the line is not UTF-8");
    assert!(ask(&mut engine, "BOARD\n1,1,1\nTAKEBACK 0,14").contains("not closed"));
    assert_eq!(engine.line(), "OK");
    assert!(ask(&mut engine, "TURN 1,1").starts_with("MESSAGE INFO timeout_turn was ignored"));
    assert_eq!(engine.line(), "7,3");
}

#[test]
fn there_is_a_move_while_a_point_is_empty() {
    let mut engine = quick("gomocup");
    assert_eq!(ask(&mut engine, "START 5"), "OK");
    // The opponent has five long before the end.
    let mut stones: Vec<Point> =
        (0..20).map(|n| Point::new(n / 2 % 5, n % 2 + n / 10 * 2).unwrap()).collect();
    stones.extend(points("a5 b5 c5 d5"));
    assert_eq!(ask(&mut engine, &format!("BOARD\n{}DONE", rows(&stones))), "4,4");
    stones.extend(points("e5"));
    assert_eq!(
        ask(&mut engine, &format!("BOARD\n{}DONE", rows(&stones))),
        "ERROR the board is full"
    );
}

#[test]
fn a_move_at_once_still_stops_a_five() {
    let mut engine = started(0);
    let board =
        format!("INFO timeout_turn 0\nINFO time_left -5\nBOARD\n{}DONE", rows(&points(FOUR)));
    assert_eq!(ask(&mut engine, &board), "7,3");
}

#[test]
#[cfg(target_os = "linux")]
fn the_table_fits_in_max_memory() {
    // The table is the largest mapping, so the data segment follows it.
    let mapped_mib = |memory: &str| {
        let mut engine = started(0);
        point(&ask(
            &mut engine,
            &format!("INFO hash_size 1048576\nINFO max_memory {memory}\nTURN 7,7"),
        ));
        engine.memory_kib("VmData").unwrap() >> 10
    };
    assert!(mapped_mib("0") >= 1024);
    assert!(mapped_mib("83886080") < 80);
}

#[test]
fn swap2_takes_the_better_side_and_offers_an_even_game() {
    let mut engine = Process::flipfive("gomocup --seed 1 --nodes 300000 --game standard");
    assert_eq!(ask(&mut engine, "START 15"), "OK");
    let mut swap2 = |stones: &[Point]| {
        let rows: String = stones.iter().map(|&stone| coordinates(stone) + "\n").collect();
        ask(&mut engine, &format!("SWAP2BOARD\n{rows}DONE"))
    };
    assert_eq!(swap2(&points("h8 a1 h9")), "SWAP");
    assert_eq!(swap2(&points("h8 a1 h9 o15 i8")), "SWAP");
    point(&swap2(&points("a1 h8 o15")));
    point(&swap2(&points("a1 h8 o15 h9 a15")));

    let offer = swap2(&[]);
    let mut position = Position::new(Variant::usual(Game::Gomoku(Rule::Standard)));
    offer.split(' ').for_each(|stone| position.play(position.side(), point(stone).into()).unwrap());
    assert_eq!(position.moves().len(), 3);
    let mut judge = flipfive::Engine::new(position.variant());
    *judge.position_mut() = position;
    for (option, value) in [("threads", "1"), ("nodes", "100000")] {
        judge.set(flipfive::Setting::parse(option, value).unwrap()).unwrap();
    }
    let report = judge.analyse(Colour::White, 1, &flipfive::Go::now()).unwrap();
    assert!((report.lines[0].score.win_rate() - 0.5).abs() < 0.2, "{offer}: {report:?}");
}

#[test]
fn yixin_board_plays_and_analyses() {
    let mut engine = quick("gomocup");
    assert!(ask(&mut engine, "info show_detail 1\nyxshowinfo").contains(" MAX_THREAD_NUM "));
    assert!(engine.line().starts_with("MESSAGE INFO MAX_HASH_SIZE "));
    assert_eq!(ask(&mut engine, "START 15 15"), "OK");
    engine.send("INFO max_node -1\nINFO max_depth 4\nINFO caution_factor 1\nINFO hash_size 0");
    engine.send("INFO rule 2\nINFO time_left 100000\nyxhashclear\nyxblockreset\nyxstop");
    // The rule outlasts the START that comes before every board.
    assert_eq!(ask(&mut engine, "start 15 15"), "OK");
    let stones = points("h6 a1 h7 a3 f8 a5 g8 a7");
    let board = format!("yxboard\n{}done", rows(&stones));
    assert_eq!(ask(&mut engine, &format!("{board}\nyxshowforbid")), "FORBID 0707.");

    engine.send("yxnbest 3");
    let mut messages = Vec::new();
    let reply = loop {
        match engine.line() {
            line if line.starts_with("MESSAGE ") => messages.push(line),
            line => break point(&line),
        }
    };
    assert!(messages.iter().any(|line| line.starts_with("MESSAGE REALTIME BEST ")));
    // Names are those on its own board, whose pairs are row,column.
    let name = format!(" | {}{}", char::from(b'A' + reply.row()), 15 - reply.column());
    let ranked: Vec<_> = messages.iter().filter(|line| line.starts_with("MESSAGE (")).collect();
    assert!(ranked.len() == 3 && ranked[0].contains(&name), "{ranked:?}");

    engine.send("yxswap2step1");
    (1..=3).for_each(|n| assert!(engine.line().starts_with(&format!("MESSAGE SWAP2 MOVE{n} "))));
    let step2 = format!("yxboard\n{}done\nyxswap2step2", rows(&points("h8 a1 h9")));
    assert_eq!(ask(&mut engine, &step2), "MESSAGE SWAP2 SWAP1 YES");
    assert_eq!(ask(&mut engine, "INFO rule 0\nyxshowforbid"), "FORBID .");
}

/// Yixin-Board asks for the forbidden points straight after the engine's move, with no board.
#[test]
fn the_colours_stay_after_the_engines_move() {
    // In the first, White has the crossing twos; in the second, Black has.
    for (stones, forbidden) in [
        ("14,0,2 7,5,1 13,0,2 7,6,1 12,0,2 5,7,1 0,14,2 6,7,1 11,0,2", "FORBID ."),
        (
            "7,5,2 0,14,1 7,6,2 0,12,1 5,7,2 0,10,1 6,7,2 2,14,1 14,0,2 4,14,1 13,0,2 14,14,1 12,0,2 14,12,1 11,0,2",
            "FORBID 0707.",
        ),
    ] {
        let mut engine = quick("gomocup");
        assert_eq!(ask(&mut engine, "START 15 15\nINFO rule 2"), "OK");
        assert_eq!(
            ask(&mut engine, &format!("board\n{}\ndone", stones.replace(' ', "\n"))),
            "10,0"
        );
        assert_eq!(ask(&mut engine, "yxquerydatabaseallt\n7,5\ndone\nyxshowforbid"), forbidden);
        assert_eq!(ask(&mut engine, "TAKEBACK 10,0"), "OK");
        assert_eq!(ask(&mut engine, "yxshowforbid"), forbidden);
    }
}

#[test]
fn a_lone_cr_ends_a_line() {
    let mut engine = quick("gomocup");
    engine.write("START 15\rBEGIN\r");
    assert_eq!([engine.line(), engine.line()], ["OK", "7,7"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_default_table_shrinks_to_the_memory_that_there_is_and_a_chosen_one_does_not() {
    let limited = |mebibytes: u64, arguments: &str| {
        let script = format!("ulimit -v {}; exec \"$0\" {arguments}", mebibytes << 10);
        Process::spawn(command("sh", "-c").args([&script, crate::common::FLIPFIVE]))
    };
    for mebibytes in (96..=336).step_by(20) {
        let mut engine = limited(mebibytes, "gomocup --nodes 500");
        let limits = format!("INFO max_memory {}\nINFO timeout_turn 5000", mebibytes << 20);
        assert_eq!(ask(&mut engine, &format!("START 15\n{limits}")), "OK");
        point(&ask(&mut engine, "TURN 7,7"));
        limited(mebibytes, "--book off --nodes 500").ok("genmove b");
    }
    let exit = limited(200, "--hash 256").close();
    assert!(exit.code == Some(2) && exit.stderr.contains("cannot allocate"), "{exit:?}");
}

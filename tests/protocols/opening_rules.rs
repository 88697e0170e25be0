//! Opening rules over GTP, and in Yixin-Board's dialogue.

use flipfive::Point;
use serde_json::{Value, json};

use crate::common::{Folder, Process};
use crate::{QUICK, quick};

#[test]
fn an_illegal_step_is_refused_with_its_reason_and_changes_nothing() {
    let mut engine = quick("--opening-rule soosyrv8 --columns with-i");
    for (legal, illegal, reason) in [
        ("place h8", "ff-step place h9 a1", "stone 3 must be in the central 5x5"),
        ("place h9", "ff-step swap", "black must now place a black stone in the central 5x5"),
        ("place h10", "genmove w", "white must now swap or keep colours"),
        ("swap", "ff-step place h8", "the point is taken"),
        ("place h11", "ff-step declare 9", "must be 1 to 8"),
        ("declare 2", "play b a1", "illegal move"),
        ("keep", "ff-step offer g8", "must have 2 fifth moves, not 1"),
        ("", "ff-step offer g8 i8", "offers 1 and 2 are symmetric"),
        ("", "ff-step offer g8 z1", "is not a point"),
        ("offer g8 i9", "ff-step choose i8", "not offered"),
        ("choose i9", "ff-genstep", "the opening is over"),
    ] {
        assert!(legal.is_empty() || engine.ok(&format!("ff-step {legal}")).is_empty());
        let before = [engine.ok("ff-opening"), engine.ok("printsgf")];
        let refusal = engine.fails(illegal);
        assert!(refusal.contains(reason), "{illegal}: {refusal}");
        assert_eq!([engine.ok("ff-opening"), engine.ok("printsgf")], before);
    }
    engine.ok("genmove w");
    let sgf = engine.ok("printsgf");
    assert!(sgf.contains("RU[renju]OR[soosyrv8]SW[YES NO]") && sgf.contains("FM[gh]"), "{sgf}");
}

#[test]
fn an_opening_is_undone_saved_and_loaded_step_by_step() {
    let folder = Folder::new();
    for rule in ["swap2", "rif", "yamaguchi", "soosyrv8", "taraguchi10"] {
        let mut engine = folder.start(&format!("--opening-rule {rule} {QUICK}"));
        let mut states = vec![engine.ok("ff-opening")];
        while engine.ask("ff-genstep").is_ok() {
            states.push(engine.ok("ff-opening"));
            for command in ["printsgf game.sgf", "clear_board", "loadsgf game.sgf"] {
                engine.ok(command);
            }
            assert_eq!(states.last(), Some(&engine.ok("ff-opening")));
        }
        assert!(states.len() > 2);
        engine.ok("genmove w");
        while engine.ask("undo").is_ok() {
            let state = engine.ok("ff-opening");
            states.pop_if(|last| *last == state);
        }
        assert!(states.is_empty(), "{states:?}");
    }
}

#[test]
fn yixin_board_plays_soosyrv() {
    let mut engine = quick("gomocup");
    engine.send("START 15 15\nINFO rule 2");
    assert_eq!(engine.line(), "OK");
    let said = |engine: &mut Process, word: &str| -> Vec<String> {
        let line = engine.line();
        let rest = line.strip_prefix(&format!("MESSAGE SOOSORV {word} "));
        rest.unwrap_or_else(|| panic!("{line}")).split(' ').map(str::to_owned).collect()
    };
    engine.send("yxsoosorvstep1");
    let three =
        ["MOVE1", "MOVE2", "MOVE3"].map(|word| said(&mut engine, word).join(",")).join("\n");
    assert!(three.starts_with("7,7\n"));
    engine.send(&format!("yxsoosorvstep2\n{three}\ndone\nyxsoosorvstep3\n{three}\ndone"));
    assert_eq!(said(&mut engine, "SWAP1"), ["YES"]);
    let fourth = said(&mut engine, "MOVE4");
    assert!((1..=8).contains(&fourth[2].parse().unwrap()));

    let four = "7,7\n7,8\n8,8\n0,0";
    engine.send(&format!("yxsoosorvstep4 1\n{four}\ndone\nyxsoosorvstep5 2\n{four}\ndone"));
    assert_eq!(said(&mut engine, "SWAP2"), ["NO"]);
    let offers = [(); 4].map(|()| said(&mut engine, "MOVE5").join(","));
    assert!(offers[0] == "REFRESH" && offers[3] == "DONE", "{offers:?}");
    engine.send(&format!("yxsoosorvstep6\n{four}\n{}\n14,0\ndone", offers[1]));
    assert_eq!(said(&mut engine, "MOVE5C"), ["14", "0"]);

    for (request, reason) in [
        ("yxsoosorvstep6\n7,7\n7,8\n7,9\n7,10\n6,7\n8,7", "symmetric"),
        ("yxsoosorvstep2\n7,7\n7,9\n7,8", "central 3x3"),
        ("yxsoosorvstep5 9\n7,7\n7,8\n8,8\n0,0", "1 to 8"),
        ("yxsoosorvstep3\n7,7", "cannot have 1 stones"),
    ] {
        engine.send(&format!("{request}\ndone"));
        let line = engine.line();
        assert!(line.starts_with("ERROR") && line.contains(reason), "{line}");
    }
}

#[test]
fn a_record_that_is_stopped_inside_its_opening_keeps_the_steps_so_far() {
    let folder = Folder::new();
    let mut engine = folder.start(&format!("--opening-rule rif {QUICK}"));
    engine.ok("ff-step place h8 h9 h10 swap place h11 offer g8 g9 choose g9");
    engine.ok("printsgf game.sgf");
    engine.ok("loadsgf game.sgf 4");
    assert!(engine.ok("ff-opening").contains("steps place H8 H9 H10 swap\n"));
    let cut = folder.ok("convert game.sgf --move 3");
    assert!(cut.contains("OS[place H8 H9]") && !cut.contains("SW["), "{cut}");
}

#[test]
fn other_spellings_of_a_rule_name_the_same_rule() {
    for (spelling, rule) in [("soosorv8", "soosyrv8"), ("Taraguchi-10", "taraguchi10")] {
        assert_eq!(quick(&format!("--opening-rule {spelling}")).ok("ff-get opening-rule"), rule);

        let record = format!("(;GM[4]SZ[15]RU[renju]OR[{spelling}]OS[place H8];B[hh])");
        let folder = Folder::new().with("game.sgf", record);
        let mut engine = folder.start("--game renju");
        engine.ok(&format!("ff-set opening-rule {spelling}"));
        assert_eq!(engine.ok("ff-get opening-rule"), rule);
        engine.ok("loadsgf game.sgf");
        assert!(engine.ok("ff-opening").starts_with(&format!("rule {rule}\nsteps place H8\n")));
    }
}

#[test]
fn swap2_with_no_game_named_is_standard_gomoku() {
    assert!(quick("--opening-rule swap2").ok("printsgf").contains("RU[standard]"));
    assert!(quick("--opening-rule swap2 --game renju").ok("printsgf").contains("RU[renju]"));
    for (property, arguments, rule) in [
        ("OR[swap2]", "", "RU[standard]"),
        ("RU[Swap2]", "", "RU[standard]"),
        ("OR[swap2]", "--game renju", "RU[renju]"),
    ] {
        let folder = Folder::new().with("game.sgf", format!("(;GM[4]SZ[15]{property};B[hh])"));
        let mut engine = folder.start(arguments);
        engine.ok("loadsgf game.sgf");
        assert!(engine.ok("printsgf").contains(rule), "{property} {arguments}");
    }
}

fn words(reply: &str, index: usize) -> Vec<&str> {
    reply.lines().map(|line| line.split(' ').nth(index).unwrap()).collect()
}

#[test]
fn a_review_marks_no_move_of_the_opening() {
    let folder = Folder::new()
        .with("rif", "(;GM[4]SZ[15]RU[renju]OR[rif];B[hh];W[hg];B[jf];W[gh];B[ao];W[ii])");
    let mut engine = folder.start("--opening-rule none --columns with-i --depth 4 --threads 1");
    let fifth = |engine: &mut Process| words(&engine.ok("ff-review"), 5)[4].to_owned();
    engine.ok("loadsgf rif");
    assert_eq!(fifth(&mut engine), "-");
    let first_line = engine.ok("ff-review").lines().next().unwrap().to_owned();
    let second_stone = first_line.split(' ').nth(9).map(|it| it.parse::<Point>().unwrap());
    assert!(second_stone.is_none_or(|it| from_centre(it) == 1), "{first_line}");

    // The player's own choice is judged.
    for command in ["undo", "undo", "play b a2"] {
        engine.ok(command);
    }
    assert_eq!(fifth(&mut engine), "blunder");
    engine.ok("clear_board");
    for stone in ["b h8", "w h9", "b j10", "w g8", "b a1"] {
        engine.ok(&format!("play {stone}"));
    }
    assert_eq!(fifth(&mut engine), "blunder");

    engine.ok("ff-set opening-rule rif");
    engine.ok("clear_board");
    engine.ok("ff-step place h8 h9 j10 keep place g8 offer a1 i9 choose a1");
    assert_eq!(fifth(&mut engine), "-");
}

fn from_centre(point: Point) -> u8 {
    point.column().abs_diff(7).max(point.row().abs_diff(7))
}

#[test]
fn analysis_in_an_opening_keeps_to_the_rule() {
    let mut engine = quick("--opening-rule rif --columns with-i");
    engine.ok("ff-step place h8");
    let hints = engine.ok("ff-hint 20");
    assert_eq!(hints.lines().count(), 8);
    for hint in hints.lines() {
        let line = hint.split(' ').skip(3).map(|point| from_centre(point.parse().unwrap()));
        assert!(line.zip([1, 2]).all(|(distance, most)| distance <= most), "{hint}");
    }
    let balanced = engine.ok("ff-balance 2");
    assert!(from_centre(words(&balanced, 0)[1].parse().unwrap()) <= 2, "{balanced}");
    engine.ok("ff-step place h9 j10 keep place g8 offer a1 i9");
    assert_eq!(words(&engine.ok("ff-hint 5"), 0), ["I9", "A1"]);

    let ask = |method: &str, field: Value| {
        let mut params = json!({"game": "renju", "opening_rule": "rif", "nodes": 2000});
        params["steps"] = json!([{"place": "h8"}]);
        params.as_object_mut().unwrap().extend(field.as_object().unwrap().clone());
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        let mut engine = Folder::new().start("json --threads 1");
        engine.send(&request.to_string());
        serde_json::from_str::<Value>(&engine.line()).unwrap()
    };
    assert_eq!(
        ask("analyse", json!({"lines": 20}))["result"]["lines"].as_array().unwrap().len(),
        8
    );
    for refused in
        [ask("analyse", json!({"among": ["h10"]})), ask("attempt", json!({"move": "h10"}))]
    {
        assert!(refused["error"]["message"].as_str().unwrap().contains("rif does not allow it"));
    }
}

//! The habits of Gomocalc, Yixin-Board's database switch, and the real pygomo-lib.

use crate::common::{Folder, PBRAIN, Process, point, quoted};
use crate::gomocup::ask;
use crate::{QUICK, quick};

/// The messages ahead of a move, and the move.
fn until_move(engine: &mut Process, request: &str) -> (Vec<String>, String) {
    engine.send(request);
    let mut messages = Vec::new();
    loop {
        match engine.line() {
            line if line.starts_with("MESSAGE ") || line.starts_with("INFO ") => {
                messages.push(line);
            }
            line => return (messages, line),
        }
    }
}

#[test]
fn rows_mean_the_same_on_one_line_as_on_many() {
    let script = [
        "BOARD 7,7,1 8,6,2 DONE",
        "BOARD DONE",
        "SWAP2BOARD 7,7 0,0 7,8 DONE",
        "yxboard 3,3,1 2,3,2 4,3,1 9,9,2 5,3,1 9,11,2 6,3,1 11,9,2 done",
        "yxblock 7,3 done",
        "TURN 0,0",
        "yxblockundo 7,3 done",
        "TURN 14,14",
        "yxsoosorvstep2 7,7 7,8 8,8 done",
    ]
    .join("\n");
    let replies = |script: &str| {
        // The end of input would cut short a search that is slow on a busy machine.
        let mut engine = quick("gomocup");
        engine.send(&format!("START 15\n{script}"));
        [(); 7].map(|()| engine.line())
    };
    let on_one = replies(&script);
    assert_eq!(on_one, replies(&script.replace(' ', "\n").replace("TURN\n", "TURN ")));
    assert_eq!([&on_one[2], &on_one[3], &on_one[5]], ["7,7", "SWAP", "7,3"]);
    assert!(on_one[4] != "7,3" && on_one.iter().all(|line| !line.starts_with("ERROR")));
}

/// Gomocalc asks for every move with `YXNBEST`.
#[test]
fn strength_sets_the_level_of_gomocalcs_moves() {
    let moves = |flags: &str, info: &str, request: &str| {
        let mut engine = quick(&format!("gomocup {flags}"));
        assert_eq!(ask(&mut engine, &format!("{info}\nINFO SHOW_DETAIL 3\nSTART 15")), "OK");
        ["7,7,1 8,6,2", "7,7,2 8,6,1 8,8,2", "4,4,1 5,6,2 6,5,1 7,4,2"]
            .map(|rows| until_move(&mut engine, &request.replace("ROWS", rows)).1)
    };
    let by_level = |level| moves(&format!("--level {level}"), "", "BOARD ROWS DONE");
    for (strength, level) in [(0, 1), (50, 5), (99, 9)] {
        let info = format!("INFO STRENGTH {strength}");
        assert_eq!(moves("", &info, "YXBOARD ROWS DONE\nYXNBEST 1"), by_level(level));
    }
    assert_eq!(moves("--level 1", "INFO STRENGTH 100", "BOARD ROWS DONE"), by_level(10));
    assert_ne!(by_level(1), by_level(10));
}

#[test]
fn lines_are_named_as_the_client_names_our_move() {
    for (greeting, is_yixin_board) in
        [("START 15", false), ("START 15 15", true), ("yxshowinfo\nSTART 15", true)]
    {
        let mut engine = quick("gomocup");
        assert_eq!(until_move(&mut engine, greeting).1, "OK");
        let request = "INFO show_detail 2\nYXBOARD 2,9,1 3,11,2 DONE\nYXNBEST 2";
        let (messages, reply) = until_move(&mut engine, request);
        let at = point(&reply);
        let name = match is_yixin_board {
            true => format!("{}{}", char::from(b'A' + at.row()), 15 - at.column()),
            false => format!("{}{}", char::from(b'A' + at.column()), at.row() + 1),
        };
        let [.., first, _, result] = &messages[..] else { panic!("{messages:?}") };
        assert!(first.starts_with("MESSAGE (1) ") && first.contains(&format!(" | {name}")));
        assert!(result.starts_with("MESSAGE depth ") && result.contains(&format!(" pv {name}")));
    }
}

#[test]
fn usedatabase_turns_the_book_off_and_on() {
    let folder = Folder::new().with("t.sgf", "(;GM[4]SZ[15];B[hh];W[aa]BKM[+200][9])");
    folder.ok("book import b t.sgf --game gomoku");
    let mut engine = folder.start(&format!("gomocup --book b {QUICK}"));
    assert_eq!(ask(&mut engine, "START 15"), "OK");
    for on in [0, 1, 0] {
        let request =
            format!("info usedatabase {on}\nyxquerydatabaseall 7,7 done\nBOARD 7,7,2 DONE");
        let (messages, reply) = until_move(&mut engine, &request);
        let is_corner = reply.split(',').all(|line| line == "0" || line == "14");
        assert_eq!([!messages.is_empty(), is_corner], [on == 1; 2], "{messages:?} {reply}");
    }
}

#[test]
#[ignore = "needs pygomo-lib from PyPI"]
fn pygomo_reads_our_depths_scores_and_lines() {
    const SCRIPT: &str = "import sys
from pygomo import BoardPosition, EngineClient, Move

def set_up(engine, names):
    position = BoardPosition()
    for index, name in enumerate(names.split()):
        position.add_move(Move(name), 1 + index % 2)
    engine.board(position, start_thinking=False)

with EngineClient(sys.argv[1]) as engine:
    assert engine.start(15)
    engine.configure(max_depth=4)
    set_up(engine, 'c10 d12 d10 a1')
    result = engine.nbest(3)
    lines = result.all_info[:3]
    assert result.pv[0] == lines[0].pv[0] == result.move
    assert result.eval == lines[0].eval and result.search_info.nodes > 0
    assert len({line.pv[0] for line in lines}) == 3
    print([(line.multipv, line.depth) for line in lines], result.winrate > 0.5)

    set_up(engine, 'd4 c4 e4 j10 f4 j12 g4 l10')
    result = engine.nbest(1)
    print(result.move, result.pv[0], result.eval.score())

    assert engine.restart()
    engine.configure(show_detail=2)
    result = engine.turn('c10')
    print(result.search_info.depth, result.pv[0] == result.move)";
    let folder = Folder::new().with("client.py", SCRIPT);
    let arguments = format!("client.py {}", quoted(PBRAIN));
    let output = folder.command("python3", &arguments).output().unwrap();
    let expected = "[(1, 4), (2, 4), (3, 4)] True\nh4 h4 M1\n4 True\n";
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{errors}");
}

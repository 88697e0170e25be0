//! The NBoard protocol, as the GUI speaks it.

use crate::common::Process;
use crate::quick;

/// Black has no move, and White has two, both corners.
fn endgame(moves: &str) -> String {
    let board = format!("O******- {}*******- *", "******** ".repeat(6));
    format!("set game (;GM[Othello]PB[a]PW[b]RE[?]TI[15:00//02:00]TY[8]BO[8 {board}]{moves};)")
}

/// The lines up to the first that starts with `last`, which is among them.
fn until(engine: &mut Process, command: &str, last: &str) -> Vec<String> {
    engine.send(command);
    let mut lines = vec![engine.line()];
    while !format!("{}\n", lines[lines.len() - 1]).starts_with(last) {
        lines.push(engine.line());
    }
    lines
}

fn go(engine: &mut Process) -> String {
    until(engine, "go", "=== ").pop().unwrap()[4..].to_owned()
}

#[test]
fn a_game_is_played_and_analysed() {
    let mut engine = quick("nboard");
    assert_eq!(until(&mut engine, "nboard 2\nset depth 3\nset contempt 0", "set").len(), 1);
    let mut referee = quick("gtp");
    let mut moves = 0;
    while referee.ask("final_score").is_err() {
        assert_eq!(until(&mut engine, &format!("ping {moves}"), "pong"), [format!("pong {moves}")]);
        let reply = go(&mut engine);
        assert!(reply.split('/').skip(1).all(|number| number.parse::<f64>().is_ok()));
        let vertex = reply[..2].replace("PA", "pass");
        referee.ok(&format!("play {} {vertex}", ["b", "w"][moves % 2]));
        engine.send(&format!("move {reply}"));
        moves += 1;
    }
    assert_eq!(go(&mut engine), "PA");
    assert_eq!(until(&mut engine, "learn", "learned").len(), 1);

    let lines = until(&mut engine, "analyze", "status\n");
    let scores = lines.iter().filter_map(|line| line.strip_prefix("analysis ")?.split_once(' '));
    let (numbers, scores): (Vec<_>, Vec<_>) = scores.unzip();
    assert!(numbers.into_iter().eq((0..=moves).rev().map(|number| number.to_string())));
    let result = referee.ok("final_score").replace("B+", "").replace("W+", "-") + ".00";
    assert_eq!(scores[..2], [&result, &result]);
    assert_eq!(go(&mut engine), "PA");
}

#[test]
fn a_game_may_start_from_any_board_and_end_in_a_pass() {
    let mut engine = quick("nboard");
    engine.send(&endgame(""));
    assert_eq!(go(&mut engine), "PA");
    for pass in [endgame("B[PA//0.01]"), endgame("B[pass]"), endgame("") + "\nmove PA"] {
        engine.send(&pass);
        let lines = until(&mut engine, "hint 9", "status\n");
        let found = |corner: &str| lines.iter().rfind(|line| line.starts_with(corner)).unwrap();
        assert!(found("search H1").contains(" 0 100%") && found("search H8").contains(" 0 100%"));
        assert!(["H1", "H8"].contains(&&go(&mut engine)[..2]));
    }
    // `go` did not play, and a pass may be left out.
    engine.send(&(endgame("") + "\nmove h1//2.4490000000000003\nmove PA"));
    assert!(go(&mut engine).starts_with("H8"));
}

#[test]
fn bad_lines_change_nothing() {
    let mut engine = quick("nboard");
    engine.write(b"\xef\xbb\xbfset game (;GM[Othello]PB[Ren\xe9]TY[8]B[F5]W[F6];)\r\n");
    let hints = |engine: &mut Process| {
        let lines = until(engine, "hint 60", "status\n");
        Vec::from_iter(lines.into_iter().filter(|line| line.starts_with("search ")))
    };
    let before = hints(&mut engine);
    assert!(before.iter().any(|line| line.starts_with("search F7")));
    for line in ["what", "set", "set depth x", "move", "move A1", "move PA", "move Z99", "hint -1"]
    {
        engine.send(line);
    }
    engine.send("ping\nset game (;GM[Othello]TY[8]B[A1];)\nset game (;GM[Oth\nset game ?");
    engine.send(&format!("move E6{}", " ".repeat(1 << 20)));
    let replies = until(&mut engine, "PING 7", "pong");
    let (pong, refusals) = replies.split_last().unwrap();
    assert_eq!(pong, "pong 7");
    for cause in ["status illegal move", "status the game was refused"] {
        assert!(refusals.iter().any(|line| line.starts_with(cause)), "{refusals:?}");
    }
    assert!(refusals.iter().all(|line| line.starts_with("status ")), "{refusals:?}");
    assert_eq!(hints(&mut engine), before);
    assert_eq!(engine.close().stderr, "");
}

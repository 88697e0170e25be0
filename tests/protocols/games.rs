//! Whole games over GTP.

use std::path::Path;
use std::process::Command;

use crate::common::Process;
use crate::quick;

/// Plays as gogui-twogtp does, until two passes in a row, and gives the moves before them.
///
/// A player whose flag is false is not sent passes.
fn play_out(mut players: [(&mut Process, bool); 2]) -> Vec<String> {
    let mut moves: Vec<String> = Vec::new();
    while !moves.ends_with(&["pass".to_owned(), "pass".to_owned()]) {
        let mover = moves.len() % 2;
        let colour = ["B", "W"][mover];
        let vertex = players[mover].0.ok(&format!("genmove {colour}")).to_lowercase();
        let (other, takes_passes) = &mut players[1 - mover];
        if vertex != "pass" || *takes_passes {
            other.ok(&format!("play {colour} {}", vertex.to_uppercase()));
        }
        moves.push(vertex);
    }
    moves.truncate(moves.len() - 2);
    moves
}

#[test]
fn twogtp_plays_and_scores_several_games_in_one_process() {
    for (game, sizes) in [("gomoku", [15, 19]), ("reversi", [6, 8])] {
        let [mut black, mut white] = [(); 2].map(|()| quick(&format!("--game {game}")));
        for size in sizes {
            for engine in [&mut black, &mut white] {
                let boardsize = format!("boardsize {size}");
                for command in [&boardsize, "clear_board", "komi 6.5", "time_settings 60 0 0"] {
                    engine.ok(command);
                }
            }
            let moves = play_out([(&mut black, true), (&mut white, true)]);
            let score = black.ok("final_score");
            assert_eq!(score, white.ok("final_score"));
            if game == "gomoku" && moves.len() < size * size {
                assert_eq!(score, ["W+", "B+"][moves.len() % 2]);
            }
        }
    }
}

#[test]
#[ignore = "needs gtp-rhino, from Debian's grhino"]
fn gtp_rhino_agrees_on_every_move_and_score() {
    // Debian keeps games off root's PATH.
    let program = Some("/usr/games/gtp-rhino").filter(|path| Path::new(path).exists());
    let (mut games, mut passes) = (0, [0, 0]);
    // Each side is blocked in some game: gtp-rhino by our full strength, and our level 1 by it.
    while games < 4 || passes.contains(&0) {
        assert!(games < 40, "forced passes: {passes:?}");
        let (colour, is_strong) = (games % 2, games % 4 < 2);
        let (level, rhino_level) = if is_strong { (10, "1") } else { (1, "2") };
        let mut ours = Process::flipfive(&format!("--threads 1 --depth 4 --level {level}"));
        ours.ok(&format!("ff-set seed {games}"));
        let mut rhino = Command::new(program.unwrap_or("gtp-rhino"));
        let mut rhino = Process::spawn(rhino.args(["--level", rhino_level]));
        for command in ["boardsize 8", "clear_board", "komi 0"] {
            ours.ok(command);
            rhino.ok(command);
        }
        let mut players = [(&mut ours, true), (&mut rhino, false)];
        players.rotate_left(colour);
        let moves = play_out(players);
        for (index, _) in moves.iter().enumerate().filter(|(_, vertex)| *vertex == "pass") {
            passes[usize::from(index % 2 == colour)] += 1;
        }
        assert_eq!(ours.ok("final_score"), rhino.ok("final_score"), "{moves:?}");
        games += 1;
    }
}

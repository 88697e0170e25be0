//! Whole games over GTP.

use std::path::Path;
use std::process::Command;

use flipfive::{Colour, Game, Position, Variant};

use crate::common::Process;
use crate::quick;

/// Plays as gogui-twogtp does, until two passes in a row, and gives the moves before them.
///
/// A player whose flag is false is not sent passes.
fn play_out(mut players: [(&mut Process, bool); 2], opening: &[String]) -> Vec<String> {
    for (vertex, colour) in opening.iter().zip(["B", "W"].iter().cycle()) {
        players
            .iter_mut()
            .for_each(|(player, _)| drop(player.ok(&format!("play {colour} {vertex}"))));
    }
    let mut moves = opening.to_vec();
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
            let moves = play_out([(&mut black, true), (&mut white, true)], &[]);
            let score = black.ok("final_score");
            assert_eq!(score, white.ok("final_score"));
            if game == "gomoku" && moves.len() < size * size {
                assert_eq!(score, ["W+", "B+"][moves.len() % 2]);
            }
        }
    }
}

/// Random moves, up to the first position in which `blocked` must pass and the game goes on.
fn opening_that_blocks(blocked: Colour) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(1);
    loop {
        let mut position = Position::new(Variant::usual(Game::Reversi));
        while let Some(point) = rng.choice(position.legal_points(position.side())) {
            position.play(position.side(), point.into()).unwrap();
        }
        if position.side() == blocked && position.outcome().is_none() {
            return position.moves().iter().map(|(_, mv)| mv.to_string()).collect();
        }
    }
}

#[test]
#[ignore = "needs gtp-rhino, from Debian's grhino"]
fn gtp_rhino_agrees_on_every_move_and_score() {
    // Debian keeps games off root's PATH.
    let program = Some("/usr/games/gtp-rhino").filter(|path| Path::new(path).exists());
    for blocked in [None, Some(Colour::Black), Some(Colour::White)] {
        let opening = blocked.map(opening_that_blocks).unwrap_or_default();
        for our_turn in 0..2 {
            let mut ours = quick("");
            let mut rhino = Command::new(program.unwrap_or("gtp-rhino"));
            let mut rhino = Process::spawn(rhino.args(["--level", "1"]));
            for command in ["boardsize 8", "clear_board", "komi 0"] {
                ours.ok(command);
                rhino.ok(command);
            }
            let mut players = [(&mut ours, true), (&mut rhino, false)];
            players.rotate_left(our_turn);
            let moves = play_out(players, &opening);
            assert_eq!(moves[opening.len()] == "pass", blocked.is_some());
            assert_eq!(ours.ok("final_score"), rhino.ok("final_score"), "{moves:?}");
        }
    }
}

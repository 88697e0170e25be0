//! NBoard commands in a random order. The hints must always be a twin position's moves.

use std::collections::HashSet;

use fastrand::Rng;
use flipfive::{Game, Move, Point, Position, Variant};

use super::clients::{NBoard, parse_move};
use super::{COMMANDS_IN_A_SEQUENCE, Trail, game_count, random_move, seeded};
use crate::common::Process;

/// Plays a move if it is legal, as the engine should. A forced pass may have been left out.
fn offer(twin: &mut Position, mv: Move) -> String {
    let mut next = twin.clone();
    if mv != Move::Pass && next.legal_points(next.side()).is_empty() {
        next.play(next.side(), Move::Pass).unwrap();
    }
    if next.play(next.side(), mv).is_ok() {
        *twin = next;
    }
    format!("move {}", NBoard::name(mv))
}

fn set_game(twin: &Position) -> String {
    let moves = twin.moves().iter().zip(['B', 'W'].iter().cycle());
    let moves = moves.map(|(&(_, mv), side)| format!("{side}[{}//0.5]", NBoard::name(mv)));
    format!("set game (;GM[Othello]TI[0:10]TY[8]{};)", String::from_iter(moves))
}

fn any_command(twin: &mut Position, rng: &mut Rng) -> String {
    match rng.u8(..20) {
        0..13 => {
            let mv = random_move(twin, rng);
            offer(twin, mv)
        }
        13 | 14 => offer(twin, Point::new(rng.u8(..9), rng.u8(..9)).unwrap().into()),
        15 => offer(twin, Move::Pass),
        16 => {
            twin.undo();
            set_game(twin)
        }
        17 => set_game(twin).replace(";)", "B[D4];)"),
        _ => format!("set depth 60\n{}", rng.choice(["go", "hint 2", "analyze"]).unwrap()),
    }
}

fn hinted_points(engine: &mut Process) -> HashSet<Point> {
    engine.send("ping 1\nset depth 1\nhint 64");
    NBoard::line_starting(engine, "pong 1");
    let lines = std::iter::repeat_with(|| engine.line()).take_while(|line| line != "status");
    lines.filter_map(|line| parse_move(&line.strip_prefix("search ")?[..2]).point()).collect()
}

#[test]
#[ignore = "a stress test, which takes as long as it is asked to"]
fn commands_in_any_order_keep_the_game_right() {
    let mut engine = Process::flipfive("nboard --hash 2 --threads 2");
    let mut rng = seeded();
    for _ in 0..game_count().div_ceil(10) {
        let mut twin = Position::new(Variant::usual(Game::Reversi));
        let mut trail = Trail(vec![]);
        engine.send(&set_game(&twin));
        for _ in 0..COMMANDS_IN_A_SEQUENCE {
            let command = any_command(&mut twin, &mut rng);
            engine.send(&command);
            trail.0.push(command);
            let legal = HashSet::from_iter(twin.legal_points(twin.side()));
            assert_eq!(hinted_points(&mut engine), legal);
        }
    }
    let exit = engine.close();
    assert!(exit.success() && exit.stdout.is_empty(), "{exit:?}");
}

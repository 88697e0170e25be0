//! Stress: fast games and random commands through the real binary, refereed by the plain rules.
//!
//! `FLIPFIVE_STRESS_GAMES=10000 cargo test --test protocols stress -- --ignored --nocapture`
//! is the long run. `FLIPFIVE_STRESS_SEED` chooses other games.

mod clients;
mod games;
mod gomocup;
mod gtp;
mod nboard;

use fastrand::Rng;
use flipfive::{Game, Move, Position, Variant};

const COMMANDS_IN_A_SEQUENCE: usize = 100;
const GAMES: [&str; 7] =
    ["reversi", "gomoku", "standard", "renju", "caro", "caro-exact", "tictactoe"];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

fn game_count() -> u64 {
    setting("FLIPFIVE_STRESS_GAMES", 105)
}

fn seeded() -> Rng {
    Rng::with_seed(setting("FLIPFIVE_STRESS_SEED", 1))
}

/// The game on its usual board, or as often on any that it has.
fn any_size(game: &str, rng: &mut Rng) -> Variant {
    let game: Game = game.parse().unwrap();
    let all: Vec<Variant> = (0..30).filter_map(|size| Variant::new(game, size).ok()).collect();
    if rng.bool() { Variant::usual(game) } else { rng.choice(all).unwrap() }
}

fn random_move(position: &Position, rng: &mut Rng) -> Move {
    rng.choice(position.legal_points(position.side())).map_or(Move::Pass, Move::Place)
}

/// One thread, two, or more than there are cores.
fn any_threads(rng: &mut Rng) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    rng.choice([1, 2, (cores * 3).min(256)]).unwrap()
}

/// Prints what was being done if the test fails, so that it can be done again.
struct Trail(Vec<String>);

impl Drop for Trail {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("It came after:\n{}", self.0.join("\n"));
        }
    }
}

//! Whole games. Each engine lives through all of its games, so that a leak adds up.

use fastrand::Rng;
use flipfive::{Game, Move, Position, Variant};

use super::clients::{Client, Gomocup, Gtp, NBoard, Pace};
use super::{GAMES, Trail, any_size, any_threads, game_count, random_move, seeded};
use crate::common::Process;

const HASH_MIB: u64 = 2;
/// What the engine may use beside its table, once it has loaded the weights of every game and rule.
const OVERHEAD_MIB: u64 = 80;
/// What may be added after the first half of the run: the table's last pages, and 2 MiB for the
/// allocator and the threads' stacks.
const DRIFT_KIB: u64 = (HASH_MIB + 2) << 10;

/// One process, and its resident memory after each game.
struct Player {
    command: String,
    client: &'static dyn Client,
    engine: Process,
    memory_kib: Vec<u64>,
}

impl Player {
    fn new(command: &str, client: &'static dyn Client) -> Self {
        let engine = Process::flipfive(&format!("{command} --hash {HASH_MIB}"));
        Self { command: command.to_owned(), client, engine, memory_kib: Vec::new() }
    }

    /// Plays a game in which some moves are random, and returns how many the engine chose.
    fn play(&mut self, variant: Variant, rng: &mut Rng) -> usize {
        let Self { command, client, engine, .. } = self;
        let threads = any_threads(rng);
        let opening = rng.usize(..8);
        let mut trail = Trail(vec![format!("{command}: {variant}, {threads} threads")]);
        client.start(engine, variant, threads, rng);
        let mut position = Position::new(variant);
        let mut chosen = 0;
        while position.outcome().is_none() {
            let side = position.side();
            let is_stuck = position.legal_points(side).is_empty();
            if is_stuck && variant.game() != Game::Reversi {
                // Only forbidden points are left.
                break;
            } else if position.moves().len() < opening || rng.u8(..12) == 0 {
                let mv = random_move(&position, rng);
                trail.0.push(format!("play {side} {mv}"));
                position.play(side, mv).unwrap();
                client.tell(engine, &position);
            } else {
                let pace = Pace::random(rng);
                trail.0.push(format!("# {pace:?}"));
                let mv = client.ask(engine, &position, pace, rng);
                trail.0.push(format!("play {side} {mv}"));
                assert_eq!(mv == Move::Pass, is_stuck, "a pass must be forced");
                position.play(side, mv).expect("the engine's move is legal");
                chosen += 1;
            }
        }
        self.memory_kib.extend(self.engine.memory_kib("VmRSS"));
        chosen
    }

    fn finish(mut self) {
        let command = self.command;
        let exit = self.engine.close();
        assert!(exit.success() && exit.stderr.is_empty(), "{command}: {exit:?}");

        let memory = self.memory_kib;
        assert!(!memory.is_empty() || !cfg!(target_os = "linux"), "{command} played no game");
        let early = memory[..memory.len() / 2].iter().max();
        let late = memory[memory.len() * 3 / 4..].iter().min();
        let (Some(early), Some(late), Some(peak)) = (early, late, memory.iter().max()) else {
            return println!("{command}: memory was not measured");
        };
        println!(
            "{command}: {} games; at most {early} KiB in the first half, \
             at least {late} in the last quarter, peak {peak}",
            memory.len()
        );
        assert!(*peak <= (HASH_MIB + OVERHEAD_MIB) << 10, "{command} takes too much memory");
        assert!(*late <= early + DRIFT_KIB, "{command} grows");
    }
}

#[test]
#[ignore = "a stress test, which takes as long as it is asked to"]
fn fast_games_end_legally_in_steady_memory() {
    let mut players = [
        Player::new("gtp", &Gtp),
        Player::new("gomocup", &Gomocup),
        Player::new("nboard --threads 1", &NBoard),
        Player::new("nboard --threads 9", &NBoard),
    ];
    // Each player with each of its games; GTP has Reversi twice, for its four sizes.
    let gtp = GAMES.into_iter().chain(["reversi"]).map(|game| (0, game));
    let gomocup = GAMES[1..6].iter().map(|&game| (1, game));
    let round = gtp.chain(gomocup).chain([(2, "reversi"), (3, "reversi")]);

    let mut rng = seeded();
    let mut moves = 0;
    for (player, game) in round.cycle().take(game_count().max(15) as usize) {
        let variant =
            if player < 2 { any_size(game, &mut rng) } else { Variant::usual(Game::Reversi) };
        moves += players[player].play(variant, &mut rng.fork());
    }
    println!("{moves} moves by the engine");
    players.into_iter().for_each(Player::finish);
}

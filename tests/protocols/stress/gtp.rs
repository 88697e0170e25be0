//! Well-formed GTP commands in a random order. A twin position says what each must answer.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use flipfive::{Colour, Game, Move, Point, Position};

use super::clients::{Client, Gtp, parse_move};
use super::{
    COMMANDS_IN_A_SEQUENCE, GAMES, Trail, any_size, any_threads, game_count, random_move, seeded,
};
use crate::common::Process;

/// They change nothing, and succeed in any position.
const QUERIES: [&str; 12] = [
    "showboard",
    "printsgf",
    "komi 0.5",
    "ff-get",
    "ff-hint 3",
    "ff-forbidden",
    "ff-threats black",
    "ff-threats white",
    "ff-draw-scores",
    "ff-draw-line",
    "gogui-rules_board",
    "gogui-rules_final_result",
];

struct Sequence<'a> {
    engine: &'a mut Process,
    twin: Position,
    trail: Trail,
    rng: Rng,
}

impl Sequence<'_> {
    fn ask(&mut self, command: String) -> Result<String, String> {
        self.trail.0.push(command.clone());
        self.engine.ask(&command)
    }

    fn ok(&mut self, command: impl Into<String>) -> String {
        self.ask(command.into()).unwrap()
    }

    /// Sends a command that may never end by itself, and then `stop`.
    fn cut_short(&mut self, command: &str, stop: &str) -> Result<String, String> {
        self.trail.0.push(format!("{command}\n{stop}"));
        self.engine.send(command);
        std::thread::sleep(Duration::from_micros(self.rng.u64(..2000)));
        self.engine.send(stop);
        self.engine.reply()
    }

    fn play(&mut self, colour: Colour, mv: Move) {
        let reply = self.ask(format!("play {colour} {mv}"));
        assert_eq!(reply.is_ok(), self.twin.play(colour, mv).is_ok(), "{reply:?}");
    }

    fn step(&mut self) {
        let side = self.twin.side();
        let variant = self.twin.variant();
        let mut rng = self.rng.fork();
        let colour = if rng.bool() { Colour::Black } else { Colour::White };
        match rng.u8(..40) {
            0..12 => self.play(side, random_move(&self.twin, &mut rng)),
            12..15 => {
                let point = Point::new(rng.u8(..variant.size()), rng.u8(..variant.size()));
                self.play(colour, point.unwrap().into());
            }
            15 => self.play(colour, Move::Pass),
            16..24 => {
                let mv = parse_move(&self.ok(format!("genmove {side}")));
                assert_eq!(mv == Move::Pass, self.twin.legal_points(side).is_empty());
                self.twin.play(side, mv).unwrap();
            }
            24 => match self.ask(format!("reg_genmove {colour}")) {
                Ok(mv) => self.twin.clone().play(colour, parse_move(&mv)).unwrap(),
                Err(_) => assert!(variant.game() == Game::Reversi && colour != side),
            },
            25..28 => assert_eq!(self.ask("undo".into()).is_ok(), self.twin.undo().is_some()),
            28..33 => drop(self.ok(rng.choice(QUERIES).unwrap())),
            33 => {
                let score = self.ask("final_score".into()).ok();
                assert_eq!(score, self.twin.outcome().map(|outcome| outcome.to_string()));
            }
            34 => {
                self.cut_short("lz-analyze 1", "name").unwrap();
                self.engine.reply().unwrap();
            }
            35 | 36 => self.solve(),
            37 => drop(self.ok(format!("time_left {colour} {} {}", rng.u8(..2), rng.u8(..3)))),
            38 => {
                let main = rng.u8(..3);
                let period = rng.u8(..3);
                let stones = rng.u8(..3);
                self.ok(format!("time_settings {main} {period} {stones}"));
            }
            _ => {
                let options = [
                    ("hash", rng.usize(1..=4)),
                    ("threads", any_threads(&mut rng)),
                    ("level", rng.usize(1..=10)),
                    ("depth", rng.usize(..6)),
                    ("seed", rng.usize(..)),
                ];
                let (option, value) = rng.choice(options).unwrap();
                self.ok(format!("ff-set {option} {value}"));
            }
        }
    }

    /// A solved move is legal, and a proved line wins.
    fn solve(&mut self) {
        let mut twin = self.twin.clone();
        let side = self.twin.side();
        if let Game::Gomoku(_) = twin.variant().game() {
            let attack = if self.rng.bool() { "vcf" } else { "vct" };
            if let Some(line) = self.ok(format!("ff-solve {attack}")).strip_prefix("win ") {
                line.split(' ').for_each(|mv| twin.play(twin.side(), parse_move(mv)).unwrap());
                assert_eq!(twin.outcome().and_then(|outcome| outcome.winner()), Some(side));
            }
        } else {
            match self.cut_short("ff-solve", "# interrupt") {
                Ok(reply) => twin.play(side, parse_move(reply.split(' ').next().unwrap())).unwrap(),
                Err(message) => assert_eq!(message, "interrupted"),
            }
        }
    }

    fn compare_with_twin(&mut self) {
        let listed = self.engine.ok("gogui-rules_legal_moves");
        let points = listed.split_whitespace().filter_map(|name| parse_move(name).point());
        let expected = HashSet::from_iter(self.twin.legal_points(self.twin.side()));
        assert_eq!(points.collect::<HashSet<_>>(), expected);
    }
}

#[test]
#[ignore = "a stress test, which takes as long as it is asked to"]
fn commands_in_any_order_keep_the_game_right() {
    let mut engine = Process::flipfive("gtp --hash 2 --nodes 500");
    let mut rng = seeded();
    for game in GAMES.into_iter().cycle().take(game_count().div_ceil(3) as usize) {
        let variant = any_size(game, &mut rng);
        let trail = Trail(vec![format!("# {variant}")]);
        Gtp.start(&mut engine, variant, any_threads(&mut rng), &mut rng);
        let twin = Position::new(variant);
        let mut sequence = Sequence { engine: &mut engine, twin, trail, rng: rng.fork() };
        for _ in 0..COMMANDS_IN_A_SEQUENCE {
            sequence.step();
            sequence.compare_with_twin();
        }
    }
    let exit = engine.close();
    assert!(exit.success() && exit.stdout.is_empty(), "{exit:?}");
}

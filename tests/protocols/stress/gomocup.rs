//! Gomocup commands in a random order. A set of points says which must be refused.

use std::collections::BTreeSet;

use fastrand::Rng;
use flipfive::Point;

use super::clients::Gomocup;
use super::{COMMANDS_IN_A_SEQUENCE, Trail, game_count, seeded};
use crate::common::{Process, coordinates, point};

struct Sequence<'a> {
    engine: &'a mut Process,
    size: u8,
    stones: BTreeSet<Point>,
    trail: Trail,
}

impl Sequence<'_> {
    fn send(&mut self, command: &str) {
        self.trail.0.push(command.to_owned());
        self.engine.send(command);
    }

    /// The reply, or `None` for the ERROR that is due unless `is_right`.
    fn ask(&mut self, command: &str, is_right: bool) -> Option<String> {
        self.send(command);
        let reply = Gomocup::reply(self.engine);
        assert_eq!(reply.starts_with("ERROR "), !is_right, "{reply}");
        is_right.then_some(reply)
    }

    fn fits(&self, at: Point) -> bool {
        at.column().max(at.row()) < self.size
    }

    /// Asks for a move among `stones`, of which there are none if the command is wrong.
    fn ask_for_move(&mut self, command: &str, stones: Option<BTreeSet<Point>>) {
        let stones = stones.filter(|stones| stones.len() < usize::from(self.size).pow(2));
        if let Some((reply, mut stones)) = self.ask(command, stones.is_some()).zip(stones) {
            assert!(self.fits(point(&reply)) && stones.insert(point(&reply)), "{reply}");
            self.stones = stones;
        }
    }

    fn step(&mut self, rng: &mut Rng) {
        // One line of points is off the board.
        let lines = ..=self.size;
        let any_point = |rng: &mut Rng| Point::new(rng.u8(lines), rng.u8(lines)).unwrap();
        let at = any_point(rng);
        let mut added = self.stones.clone();
        let is_free = self.fits(at) && added.insert(at);
        match rng.u8(..20) {
            0..8 => {
                let stop = if rng.bool() { "\nYXSTOP" } else { "" };
                self.ask_for_move(
                    &format!("TURN {}{stop}", coordinates(at)),
                    is_free.then_some(added),
                );
            }
            8 | 9 => {
                if self.ask(&format!("PLAY {}", coordinates(at)), is_free).is_some() {
                    self.stones = added;
                }
            }
            10..13 => {
                let has_stone = self.stones.remove(&at);
                self.ask(&format!("TAKEBACK {}", coordinates(at)), has_stone);
            }
            13 => self.ask_for_move("BEGIN", self.stones.is_empty().then(BTreeSet::new)),
            14 => self.ask_for_move("yxnbest 3", Some(self.stones.clone())),
            15 => {
                let points: Vec<Point> = (0..rng.u8(..9)).map(|_| any_point(rng)).collect();
                let row = |&at: &Point| format!("{},{}\n", coordinates(at), rng.u8(1..=2));
                let command = format!("BOARD\n{}DONE", String::from_iter(points.iter().map(row)));
                let stones = BTreeSet::from_iter(points.iter().copied().filter(|&p| self.fits(p)));
                self.ask_for_move(&command, (stones.len() == points.len()).then_some(stones));
            }
            16 => assert!(self.ask("yxshowforbid", true).unwrap().starts_with("FORBID ")),
            _ => {
                let settings = [
                    ("rule", rng.choice([0, 1, 4, 8, 9]).unwrap()),
                    ("timeout_turn", rng.i32(0..20)),
                    ("time_left", rng.i32(-50..500)),
                    ("max_memory", rng.i32(..)),
                    ("thread_num", rng.i32(0..4)),
                    ("pondering", rng.i32(0..2)),
                ];
                let (key, value) = rng.choice(settings).unwrap();
                self.send(&format!("INFO {key} {value}"));
            }
        }
    }
}

#[test]
#[ignore = "a stress test, which takes as long as it is asked to"]
fn commands_in_any_order_keep_the_board_right() {
    let mut engine = Process::flipfive("gomocup --hash 2 --nodes 500");
    let mut rng = seeded();
    for _ in 0..game_count().div_ceil(5) {
        // Small boards fill up, and are played on long after a five.
        let size = rng.choice([5, 5, 6, 8, 15, 20]).unwrap();
        let stones = BTreeSet::new();
        let trail = Trail(Vec::new());
        let mut sequence = Sequence { engine: &mut engine, size, stones, trail };
        sequence.ask(&format!("START {size}"), true);
        (0..COMMANDS_IN_A_SEQUENCE).for_each(|_| sequence.step(&mut rng));
        for stone in std::mem::take(&mut sequence.stones) {
            sequence.ask(&format!("TAKEBACK {}", coordinates(stone)), true);
        }
        // It is refused if any stone is left.
        sequence.ask_for_move("BEGIN", Some(BTreeSet::new()));
    }
    let exit = engine.close();
    assert!(exit.success() && exit.stdout.is_empty(), "{exit:?}");
}

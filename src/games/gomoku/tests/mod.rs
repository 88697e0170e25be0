//! Tests against plain twins, which know only the plain rules in `rules` and try every move.

mod board;
mod conformance;
mod move_choice;
mod proofs;
mod training;

use std::collections::HashMap;

use super::board::Board;
use super::board::threat::Threat;
use super::eval::Weights;
use super::search::{search, solve_puzzle};
use super::train::trainer;
use super::*;
use crate::games::{Attack, Finding, Proof, Puzzle, Rules, Stipulation};
use crate::search::{Control, Limits, Table, Task};
use crate::simd::{Portable, Simd, with_isa};
use crate::types::{Colour, Grid, Point, Report};

/// A position, and the side to move.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Case {
    rule: Rule,
    grid: Grid,
    side: Colour,
}

impl std::fmt::Debug for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?}: ff-position {} {}", self.rule, self.grid.to_cells(), self.side)
    }
}

fn point(name: &str) -> Point {
    let (letter, number) = name.split_at(1);
    Point::new(letter.as_bytes()[0] - b'a', number.parse::<u8>().unwrap() - 1).unwrap()
}

impl Case {
    /// A 15x15 board, from each side's points.
    fn new(rule: Rule, black: &str, white: &str, side: Colour) -> Self {
        let mut grid = Grid::new(15);
        for (names, colour) in [black, white].into_iter().zip(Colour::BOTH) {
            names.split_whitespace().for_each(|name| grid.set(point(name), Some(colour)));
        }
        Self { rule, grid, side }
    }

    /// About `stones` at random, with no five and no four, and often far more of one colour.
    fn random(rule: Rule, size: u8, stones: usize, rng: &mut fastrand::Rng) -> Self {
        let mut case = Self { rule, grid: Grid::new(size), side: Colour::BOTH[rng.usize(..2)] };
        let black_share = 0.25 + rng.f32() / 2.0;
        for _ in 0..stones {
            let point = rng.choice(case.grid.empty_points().collect::<Vec<_>>()).unwrap();
            let colour = if rng.f32() < black_share { Colour::Black } else { Colour::White };
            case.grid.set(point, Some(colour));
            if Colour::BOTH.into_iter().any(|colour| case.has_five_to_make(colour)) {
                case.grid.set(point, None);
            }
        }
        case
    }

    fn board(&self) -> Board<Portable> {
        Board::new(Portable, self.rule, &self.grid, self.side)
    }

    fn allows(&self, point: Point) -> bool {
        self.grid.get(point).is_none()
            && rules::foul(self.rule, &self.grid, point, self.side).is_none()
    }

    fn legal(&self) -> impl Iterator<Item = Point> {
        self.grid.points().filter(|&point| self.allows(point))
    }

    fn passed(&self) -> Self {
        Self { side: !self.side, ..self.clone() }
    }

    fn after(&self, point: Point) -> Self {
        let mut next = self.passed();
        next.grid.set(point, Some(self.side));
        next
    }

    fn has_five_to_make(&self, colour: Colour) -> bool {
        self.grid.empty_points().any(|point| rules::wins(self.rule, &self.grid, point, colour))
    }

    /// Whether the side to move makes five within `plies`, by fours alone.
    fn wins_by_fours(&self, plies: usize) -> bool {
        self.has_five_to_make(self.side)
            || plies >= 3
                && self.legal().map(|four| self.after(four)).any(|next| {
                    next.has_five_to_make(self.side)
                        && !next.has_five_to_make(next.side)
                        && next.legal().all(|reply| next.after(reply).wins_by_fours(plies - 2))
                })
    }

    /// Whether the side to move wins by moves that each leave a win by fours standing.
    fn wins_by_threats(&self, known: &mut HashMap<Self, bool>) -> bool {
        if self.has_five_to_make(self.side) {
            return true;
        } else if let Some(&wins) = known.get(self) {
            return wins;
        }
        // The solver's move goes first, only to save time.
        let hint = match self.prove(Attack::Vct, nodes(2000)) {
            Proof::Win(line) => Some(line[0]),
            _ => None,
        };
        let wins =
            hint.into_iter().chain(self.legal()).map(|point| self.after(point)).any(|next| {
                !next.has_five_to_make(next.side)
                    && next.passed().wins_by_fours(usize::MAX)
                    && next.defences_first().all(|reply| {
                        let then = next.after(reply);
                        then.wins_by_fours(usize::MAX) || then.wins_by_threats(known)
                    })
            });
        known.insert(self.clone(), wins);
        wins
    }

    /// Every legal move. The solver's defences go first, only to save time.
    fn defences_first(&self) -> impl Iterator<Item = Point> {
        let findings = self.solve(Attack::Vct, Stipulation::Defences, nodes(2000));
        let holds = |point| findings.iter().any(|it| it.first == point && it.proof == Proof::None);
        let mut moves = Vec::from_iter(self.legal());
        moves.sort_by_key(|&point| !holds(Some(point)));
        moves.into_iter()
    }

    /// Checks that every move of `line` is legal, and that only the last, by us, makes five.
    fn assert_replays(&self, line: &[Point], attack: Attack) {
        let mut case = self.clone();
        for (index, &point) in line.iter().enumerate() {
            assert!(case.grid.contains(point) && case.allows(point), "{self:?} {line:?}");
            let wins = rules::wins(self.rule, &case.grid, point, case.side);
            assert_eq!(wins, index + 1 == line.len(), "{self:?} {line:?}");
            if case.side != self.side && !case.has_five_to_make(self.side) {
                let threat = case.passed().prove(Attack::Vcf, Limits::default());
                let (Attack::Vct, Proof::Win(fours)) = (attack, threat) else {
                    panic!("no threat: {self:?} {line:?}");
                };
                case.passed().assert_replays(&fours, Attack::Vcf);
            }
            case = case.after(point);
        }
        assert_eq!(case.side, !self.side, "{self:?} {line:?}");
    }

    fn prove(&self, attack: Attack, limits: Limits) -> Proof {
        self.solve(attack, Stipulation::Win, limits).remove(0).proof
    }

    fn solve(&self, attack: Attack, stipulation: Stipulation, limits: Limits) -> Vec<Finding> {
        let control = Control::within(limits);
        let table = Table::new(1).unwrap();
        let puzzle = Puzzle { attack, stipulation, shortest: false };
        let task = Task::alone(&control, &table);
        solve_puzzle(self.rule, &self.grid, self.side, puzzle, &Weights::default(), &task)
    }

    fn search(&self, limits: Limits, adjust: impl FnOnce(&mut Task)) -> Report {
        let control = Control::within(limits);
        let table = Table::new(1).unwrap();
        let mut task = Task::alone(&control, &table);
        adjust(&mut task);
        search(self.rule, &self.grid, self.side, &Weights::default(), &task)
    }
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// `count` random positions under each rule, with stones on about `share` of the points.
fn cases(
    count: usize,
    sizes: std::ops::RangeInclusive<u8>,
    share: f32,
) -> impl Iterator<Item = Case> {
    let mut rng = fastrand::Rng::with_seed(count as u64);
    Rule::ALL.into_iter().cycle().take(count * Rule::ALL.len()).map(move |rule| {
        let size = rng.u8(sizes.clone());
        let stones = f32::from(size).powi(2) * share * (0.7 + 0.6 * rng.f32());
        Case::random(rule, size, stones as usize, &mut rng)
    })
}

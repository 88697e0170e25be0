//! Five in a row as the engine sees it. Each rule is a game of its own.

use super::board::Board;
use super::board::threat::Threat;
use super::eval::draws::Stones;
use super::rule_table::Rule;
use super::{opening_names, random_opening, rules, search, train};
use crate::games::{
    Attack, BenchCase, BoardStyle, Finding, Foul, IllegalMove, Profile, ProofTree, Puzzle, Rules,
    Search, Sizes, Solver, ThreatLabel, ThreatSolver, Trainer, Training, Weights,
};
use crate::search::{Limits, Task, Tunable};
use crate::simd::Portable;
use crate::types::{Colour, Grid, Line, MAX_SIZE, Outcome, Point, Report};

pub const fn profile(rule: Rule) -> Profile {
    let properties = rule.properties();
    let game = &Rule::ALL.as_slice()[rule as usize];
    Profile {
        name: properties.names[0],
        aliases: properties.names.split_at(1).1,
        title: properties.title,
        full_name: match properties.full_name {
            Some(name) => name,
            None => properties.title,
        },
        aim: properties.aim,
        sizes: Sizes { smallest: 5, largest: MAX_SIZE, step: 1, usual: 15 },
        style: BoardStyle::Stones,
        has_row_one_on_top: false,
        keeps_turns: false,
        counts_discs: false,
        has_fouls: rule.has_fouls(Colour::Black),
        rules: game,
        search: game,
        solver: Solver::Threats(game),
        training: if cfg!(target_family = "wasm") { None } else { Some(game) },
    }
}

impl Rules for Rule {
    fn check(&self, grid: &Grid, point: Point, colour: Colour) -> Result<(), IllegalMove> {
        self.foul(grid, point, colour).map_or(Ok(()), |_| Err(IllegalMove::Forbidden))
    }

    fn place(&self, grid: &mut Grid, point: Point, colour: Colour) -> Option<Outcome> {
        grid.set(point, Some(colour));
        let win = rules::wins(*self, grid, point, colour).then_some(Outcome::win(colour));
        win.or_else(|| grid.empty_points().next().is_none().then_some(Outcome::Draw))
    }

    fn outcome(&self, grid: &Grid, last_mover: Colour) -> Option<Outcome> {
        rules::outcome(*self, grid, last_mover)
    }

    fn winning_stones(&self, grid: &Grid, winner: Colour) -> Vec<Point> {
        let own = grid.points().filter(|&point| grid.get(point) == Some(winner));
        own.filter(|&point| rules::wins(*self, grid, point, winner)).collect()
    }

    fn foul(&self, grid: &Grid, point: Point, colour: Colour) -> Option<Foul> {
        rules::foul(*self, grid, point, colour)
    }

    fn threats(&self, grid: &Grid, colour: Colour) -> Vec<(Point, ThreatLabel)> {
        let mut board = Board::new(Portable, *self, grid, colour);
        let labelled =
            |point: Point| Some((point, label(board.true_threat(point.into(), colour))?));
        grid.empty_points().filter_map(labelled).collect()
    }

    fn named_openings(&self, size: u8) -> &'static [(&'static str, &'static str)] {
        if size == profile(*self).sizes.usual { opening_names::OPENINGS } else { &[] }
    }

    fn random_opening(&self, size: u8, rng: &mut fastrand::Rng) -> Vec<Point> {
        random_opening::scatter(*self, size, random_opening::Style::Short, rng).0
    }
}

impl Search for Rule {
    fn search(&self, grid: &Grid, side: Colour, weights: &Weights, task: &Task) -> Report {
        let own = &weights.gomoku;
        search::search_with(*self, grid, side, &own.network, &own.parameters, task)
    }

    fn with_draw_rate(&self, grid: &Grid, side: Colour, line: Line, weights: &Weights) -> Line {
        weights.gomoku.network.network().draws.rate(&Stones::new(*self, grid), side, line)
    }

    fn prepare(&self, _size: u8, weights: &Weights) {
        weights.gomoku.network.rows(*self);
    }

    fn bench(&self) -> &'static [BenchCase] {
        const OPENINGS: &[&str] = &["h8i9j7g9h10", "c3e4d6f6e7d4", "h8h9j10g7f9i7k8"];
        &[BenchCase { suffix: "", depth: 16, openings: OPENINGS }]
    }
}

impl ThreatSolver for Rule {
    fn puzzle(
        &self,
        grid: &Grid,
        side: Colour,
        puzzle: Puzzle,
        weights: &Weights,
        task: &Task,
    ) -> Vec<Finding> {
        search::solve_puzzle(*self, grid, side, puzzle, &weights.gomoku.network, task)
    }

    fn proof_tree(
        &self,
        grid: &Grid,
        side: Colour,
        attack: Attack,
        wins: &[Finding],
        weights: &Weights,
        task: &Task,
    ) -> Option<ProofTree> {
        search::proof_tree(*self, grid, side, attack, wins, &weights.gomoku.network, task)
    }
}

impl Training for Rule {
    fn trainer(&self, size: u8, weights: &Weights, limits: Limits) -> Box<dyn Trainer> {
        Box::new(train::trainer(*self, size, weights.gomoku.network.clone(), limits.nodes))
    }

    fn tunables(&self) -> &'static [Tunable] {
        search::Parameters::TUNABLES
    }

    fn set_tunables(&self, values: &[f64], weights: &mut Weights) {
        weights.gomoku.parameters = search::Parameters::from_values(values);
    }
}

/// What players call a threat; `None` for one that needs no answer.
fn label(threat: Threat) -> Option<ThreatLabel> {
    use Threat::*;
    let (name, short) = match threat {
        Nothing | Foul | Build | DoubleBuild => return None,
        Three | ThreePlus => ("three", "3"),
        DoubleThree => ("double-three", "33"),
        Four | FourPlus | DoubtfulFour => ("four", "4"),
        FourThree => ("four-three", "43"),
        DoubleFour => ("double-four", "44"),
        OpenFour => ("open-four", "o4"),
        Five => ("five", "5"),
    };
    Some(ThreatLabel { name, short })
}

//! Five in a row as the engine sees it. Each rule is a game of its own.

use super::board::Board;
use super::board::threat::Threat;
use super::eval::Weights;
use super::eval::weights::FAMILY;
use super::rule::Rule;
use super::{names, opening, rules, search, train};
use crate::games::{Attack, BenchCase, Foul, IllegalMove, Look, Models, Play, Profile};
use crate::games::{
    Finding, Puzzle, Sizes, Solver, Strategy, ThreatLabel, Trainer, WeightFile, WeightsError,
};
use crate::search::{Limits, Portable, Task, Tunable};
use crate::types::{Colour, Grid, MAX_SIZE, Outcome, Point, Report};

pub const fn profile(rule: Rule) -> Profile {
    let properties = rule.properties();
    Profile {
        name: properties.names[0],
        aliases: properties.names.split_at(1).1,
        title: properties.title,
        aim: properties.aim,
        sizes: Sizes { smallest: 5, largest: MAX_SIZE, step: 1, usual: 15 },
        look: Look::Stones,
        has_row_one_on_top: false,
        keeps_turns: false,
        counts_discs: false,
        has_fouls: rule.has_fouls(Colour::Black),
        solver: Solver::Threats,
        play: &Rule::ALL.as_slice()[rule as usize],
    }
}

impl Play for Rule {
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

    fn foul(&self, grid: &Grid, point: Point, colour: Colour) -> Option<Foul> {
        rules::foul(*self, grid, point, colour)
    }

    fn search(&self, grid: &Grid, side: Colour, models: &Models, task: &Task) -> Report {
        search::search_with(*self, grid, side, &models.get(), &models.get(), task)
    }

    fn puzzle(
        &self,
        grid: &Grid,
        side: Colour,
        puzzle: Puzzle,
        models: &Models,
        task: &Task,
    ) -> Vec<Finding> {
        search::answer(*self, grid, side, puzzle, &models.get(), task)
    }

    fn strategy(
        &self,
        grid: &Grid,
        side: Colour,
        attack: Attack,
        wins: &[Finding],
        models: &Models,
        task: &Task,
    ) -> Option<Strategy> {
        search::strategy(*self, grid, side, attack, wins, &models.get(), task)
    }

    fn threats(&self, grid: &Grid, colour: Colour) -> Vec<(Point, ThreatLabel)> {
        let mut board = Board::new(Portable, *self, grid, colour);
        let labelled =
            |point: Point| Some((point, label(board.true_threat(point.into(), colour))?));
        grid.empty_points().filter_map(labelled).collect()
    }

    fn openings(&self, size: u8) -> &'static [(&'static str, &'static str)] {
        if size == profile(*self).sizes.usual { names::OPENINGS } else { &[] }
    }

    fn random_opening(&self, size: u8, rng: &mut fastrand::Rng) -> Vec<Point> {
        opening::scatter(*self, size, opening::Style::Short, rng).0
    }

    fn load(&self, file: &WeightFile, models: &mut Models) -> Option<Result<(), WeightsError>> {
        (file.family == FAMILY).then(|| Weights::from_file(file).map(|weights| models.set(weights)))
    }

    fn prepare(&self, _size: u8, models: &Models) {
        models.get::<Weights>().quantised(*self);
    }

    fn tunables(&self) -> &'static [Tunable] {
        search::Parameters::TUNABLES
    }

    fn set_tunables(&self, values: &[f64], models: &mut Models) {
        models.set(search::Parameters::from_values(values));
    }

    fn trainer(&self, size: u8, models: &Models, limits: Limits) -> Option<Box<dyn Trainer>> {
        Some(Box::new(train::trainer(*self, size, models.get(), limits.nodes)))
    }

    fn bench(&self) -> &'static [BenchCase] {
        const OPENINGS: &[&str] = &["h8i9j7g9h10", "c3e4d6f6e7d4", "h8h9j10g7f9i7k8"];
        &[BenchCase { suffix: "", depth: 16, openings: OPENINGS }]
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

//! Five in a row: freestyle, standard, renju and caro.

pub mod rules;

use std::fmt;

use crate::learning::{WeightFile, WeightsError};
use crate::search::{Report, Task};
use crate::types::{Colour, Grid, Point, Rule};

/// The evaluation's weights, for every rule. The default is the embedded set.
#[derive(Clone, Debug, Default)]
pub struct Weights {}

impl Weights {
    pub fn from_file(_file: &WeightFile) -> Result<Self, WeightsError> {
        todo!()
    }
}

/// What a stone on a point would threaten. It displays as a word such as `four-three`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {}

impl fmt::Display for Threat {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        todo!()
    }
}

/// The moves that an attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// Continuous fours.
    Vcf,
    /// Continuous threes and fours.
    Vct,
}

/// The answer of the threat solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Both sides' moves in turn, all legal, ending in the attacker's five.
    Win(Vec<Point>),
    /// No win of that kind exists.
    None,
    /// A limit was reached first.
    Unknown,
}

/// Each empty point where `colour` would make a threat.
pub fn threats(_rule: Rule, _grid: &Grid, _colour: Colour) -> Vec<(Point, Threat)> {
    todo!()
}

/// Searches an unfinished game in which `side` has a legal point.
pub fn search(
    _rule: Rule,
    _grid: &Grid,
    _side: Colour,
    _weights: &Weights,
    _task: &Task,
) -> Report {
    todo!()
}

/// Looks for a forced win for `side` in an unfinished game.
pub fn prove(
    _rule: Rule,
    _grid: &Grid,
    _side: Colour,
    _attack: Attack,
    _weights: &Weights,
    _task: &Task,
) -> Proof {
    todo!()
}

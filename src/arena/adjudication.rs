//! Ends a game early when both engines' scores agree on its result.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::types::{Colour, Outcome};

/// `SCORE,MOVES[,STONES]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Threshold {
    score: u32,
    /// How many of each engine's latest scores must agree.
    moves: usize,
    /// The fewest stones on the board.
    stones: usize,
}

impl FromStr for Threshold {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<u32>, _> =
            text.split(',').map(|part| part.trim().parse()).collect();
        let (score, moves, stones) = match numbers.as_deref() {
            Ok(&[score, moves]) => (score, moves as usize, 0),
            Ok(&[score, moves, stones]) => (score, moves as usize, stones as usize),
            _ => return Err("expected two or three whole numbers"),
        };
        (moves > 0).then_some(Self { score, moves, stones }).ok_or("MOVES must be above 0")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    pub win: Option<Threshold>,
    pub draw: Option<Threshold>,
}

impl Adjudication {
    pub fn is_off(&self) -> bool {
        *self == Self::default()
    }

    /// The result, if it is agreed. `scores` has Black's and White's, each from its own side.
    pub fn verdict(self, scores: [&[f64]; 2], stones: usize) -> Option<Outcome> {
        let agree = |threshold: Option<Threshold>, side: Colour, test: fn(f64, f64) -> bool| {
            threshold.is_some_and(|Threshold { score, moves, stones: min_stones }| {
                let holds = |(colour, sign): (Colour, f64)| {
                    let latest = scores[colour.index()].iter().rev().take(moves);
                    latest.filter(|&&given| test(sign * given, score.into())).count() == moves
                };
                stones >= min_stones && [(side, 1.0), (!side, -1.0)].into_iter().all(holds)
            })
        };
        let wins =
            |&side: &Colour| agree(self.win, side, |score, limit| score >= limit && score > 0.0);
        let is_drawn = agree(self.draw, Colour::Black, |score, limit| score.abs() <= limit);
        Colour::BOTH.into_iter().find(wins).map(Outcome::win).or(is_drawn.then_some(Outcome::Draw))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        let rules = Adjudication { win: "500,2".parse().ok(), draw: "10,2,40".parse().ok() };
        let white_wins = Some(Outcome::win(Colour::White));
        assert_eq!(rules.verdict([&[0.0, -500.0, -900.0], &[600.0, 700.0]], 9), white_wins);
        assert_eq!(rules.verdict([&[-900.0, -499.0, -900.0], &[600.0, 700.0]], 9), None);
        assert_eq!(rules.verdict([&[900.0, 900.0], &[900.0, 900.0]], 9), None);
        assert_eq!(rules.verdict([&[900.0, 900.0], &[]], 9), None);
        assert_eq!(rules.verdict([&[-10.0, 3.0], &[0.0, 10.0]], 39), None);
        assert_eq!(rules.verdict([&[-10.0, 3.0], &[0.0, 10.0]], 40), Some(Outcome::Draw));
    }
}

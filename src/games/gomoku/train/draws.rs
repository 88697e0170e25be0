//! Fitting the chance of a draw to the games that were played to their end.

use rayon::prelude::*;

use super::game::{Game, UNKNOWN, WON};
use crate::games::gomoku::eval::draws::{DrawNetwork, Inputs, Stones};
use crate::games::gomoku::rule_table::Rule;
use crate::games::gomoku::rules;
use crate::nn::{Adam, Parameters};
use crate::simd::Portable;
use crate::types::{Colour, Drawishness, Grid, Score};

/// A game has one result however long it is, so fewer would be learnt by heart.
const FEWEST_GAMES: usize = 2000;
/// The fit starts from nothing, so it would know nothing of a rule that it did not see.
const FEWEST_OF_A_RULE: usize = 200;
/// More would only take memory.
const MOST_OF_A_RULE: usize = 4000;
const STEPS: usize = 6000;
const BATCH: usize = 256;
const FIRST_RATE: f32 = 0.01;

struct Sample {
    inputs: Inputs,
    /// The chance of a draw that the score leaves room for.
    room: f32,
    is_drawn: bool,
}

/// `None` if too few of the games are whole.
pub fn fit(games: &[Game], rng: &mut fastrand::Rng) -> Option<DrawNetwork> {
    let samples: Vec<_> = whole_games(games)?.into_par_iter().flat_map_iter(samples).collect();
    (!samples.is_empty()).then(|| descend(&samples, rng))
}

/// The latest whole games of each rule, if there are enough.
fn whole_games(games: &[Game]) -> Option<Vec<&Game>> {
    let by_rule = Rule::ALL.map(|rule| {
        let whole = games.iter().rev().filter(|game| game.is_whole && game.rule == rule);
        Vec::from_iter(whole.take(MOST_OF_A_RULE))
    });
    let has_every_rule = by_rule.iter().all(|games| games.len() >= FEWEST_OF_A_RULE);
    Some(by_rule.concat()).filter(|games| has_every_rule && games.len() >= FEWEST_GAMES)
}

fn descend(samples: &[Sample], rng: &mut fastrand::Rng) -> DrawNetwork {
    let mut network = DrawNetwork::default();
    network.tensors_mut().into_iter().flatten().for_each(|it| *it = (rng.f32() - 0.5) * 0.4);
    let mut optimisers = Vec::from_iter(network.tensors().iter().map(|it| Adam::new(it.len())));
    for step in 0..STEPS {
        let mut gradient = DrawNetwork::default();
        for _ in 0..BATCH {
            let Sample { inputs, room, is_drawn } = &samples[rng.usize(..samples.len())];
            let chance = (room * network.forward(inputs)).clamp(1e-3, 1.0 - 1e-3);
            // The slope of the cross-entropy.
            let to_chance = if *is_drawn { -1.0 / chance } else { 1.0 / (1.0 - chance) };
            network.backward(&mut gradient, inputs, to_chance * room);
        }
        let rate = FIRST_RATE * (1.0 - step as f32 / STEPS as f32);
        let tensors = network.tensors_mut().into_iter().zip(gradient.tensors());
        for ((tensor, gradient), adam) in tensors.zip(&mut optimisers) {
            adam.step(Portable, tensor, &[gradient], |_| rate);
        }
    }
    network
}

/// The position after each move whose score is an estimate.
fn samples(game: &Game) -> Vec<Sample> {
    let turns = || game.turns.iter().zip(Colour::BOTH.into_iter().cycle());
    let mut grid = Grid::new(game.size);
    let mut stones = Stones::new(game.rule, &grid);
    turns().for_each(|(turn, mover)| grid.set(turn.played, Some(mover)));
    let is_drawn = turns()
        .last()
        .is_some_and(|(last, mover)| !rules::wins(game.rule, &grid, last.played, mover));
    let samples = turns().filter_map(|(turn, mover)| {
        stones.place(turn.played, mover);
        let points = i32::from(turn.score);
        (turn.score != UNKNOWN && turn.score.abs() != WON).then(|| Sample {
            inputs: stones.inputs(mover, points),
            room: Drawishness::new(1.0).draw_rate(Score::Points(points)) as f32,
            is_drawn,
        })
    });
    samples.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_sees_every_rule_or_is_not_made() {
        let games =
            |rule, count| vec![Game { rule, size: 15, is_whole: true, turns: vec![] }; count];
        let renju = games(Rule::Renju, 30_000);
        assert_eq!(whole_games(&renju), None);

        let all = [Rule::ALL.map(|rule| games(rule, 300)).concat(), renju].concat();
        let chosen = whole_games(&all).unwrap();
        for rule in Rule::ALL {
            let expected = if rule == Rule::Renju { MOST_OF_A_RULE } else { 300 };
            assert_eq!(chosen.iter().filter(|game| game.rule == rule).count(), expected);
        }
    }

    #[test]
    fn a_fit_finds_the_share_that_was_drawn() {
        // Of positions that are alike, a fifth are drawn in one kind and three fifths in the other.
        let sample = |index: usize| Sample {
            inputs: [(index % 2) as f32; _],
            room: 0.8,
            is_drawn: index / 2 < 1 + 2 * (index % 2),
        };
        let samples = Vec::from_iter((0..10).map(sample));
        let network = descend(&samples, &mut fastrand::Rng::with_seed(1));
        for (sample, drawn) in samples.iter().zip([0.2, 0.6]) {
            assert!((sample.room * network.forward(&sample.inputs) - drawn).abs() < 0.02);
        }
    }
}

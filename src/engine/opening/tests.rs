//! The engine's choices under each opening rule, against known answers and random ones.

use fastrand::Rng;
use rayon::prelude::*;

use super::choice::likely_points;
use crate::engine::{Engine, Go, Setting, Stop};
use crate::games::Variant;
use crate::position::{Action, Opening, OpeningRule, OpeningStep};
use crate::types::Columns;

fn opening(rule: &str, text: &str) -> Opening {
    let rule = OpeningRule::named(rule).unwrap();
    let start = Opening::new(rule, Variant::usual(rule.usual_game)).unwrap();
    start.after(Action::read(text, Columns::WithI).unwrap()).unwrap()
}

fn engine(opening: &Opening, nodes: u64, seed: u64) -> Engine {
    let mut engine = Engine::from(opening.position().clone());
    let settings =
        [Setting::threads(1), Setting::hash(1), Setting::nodes(nodes), Setting::seed(Some(seed))];
    engine.searcher.set_all(settings.into_iter().collect()).unwrap();
    engine
}

#[test]
fn the_engine_finds_the_right_swap_or_choice() {
    for (rule, steps, best) in [
        ("rif", "place h8 h9 i9 keep place i8 offer g7 a1", "choose A1"),
        ("soosyrv8", "place h8 h9 i9 keep place a1 declare 1", "keep"),
        ("yamaguchi", "place h8 h9 i9 declare 1", "swap"),
        ("yamaguchi", "place h8 i9 f6 declare 20", "keep"),
        ("taraguchi10", "place h8 keep place h9 keep place i9 keep place e5 keep place i8", "swap"),
    ] {
        let opening = opening(rule, steps);
        let turn = engine(&opening, 30_000, 1).open(&opening, &Go::now()).unwrap();
        assert_eq!(Action::to_text(&turn.actions, Columns::WithI), best, "{rule}: {steps}");
    }
}

#[test]
fn the_engine_s_steps_are_legal_even_when_it_is_stopped() {
    let mut rng = Rng::with_seed(2);
    let stopped = Stop::default();
    stopped.raise();
    for (rule, seed) in OpeningRule::ALL.into_iter().cycle().zip(0..60) {
        let variant = Variant::new(rule.usual_game, [9, 15, 15][seed as usize % 3]).unwrap();
        let mut opening = Opening::new(rule, variant).unwrap();
        let go = if seed % 2 == 0 { Go::now() } else { Go::now().until(stopped.clone()) };
        while opening.actor().is_some() {
            // The engine may be asked in the middle of what would have been its turn.
            let actions = match rng.bool() {
                true => engine(&opening, 300, seed).open(&opening, &go).unwrap().actions,
                false => vec![random_action(&opening, &mut rng)],
            };
            opening = opening
                .after_turn(&actions)
                .unwrap_or_else(|error| panic!("{error}: {actions:?}, {opening:?}"));
        }
    }
}

/// A legal action. Its stones are near the others, which is stronger than anywhere.
fn random_action(opening: &Opening, rng: &mut Rng) -> Action {
    match rng.choice(opening.rows()).unwrap()[0] {
        OpeningStep::Place(_, square) => {
            Action::Place(rng.choice(likely_points(opening, square)).unwrap())
        }
        OpeningStep::Swap(_) | OpeningStep::Either(_) => {
            rng.choice([Action::Swap, Action::Keep]).unwrap()
        }
        OpeningStep::Declare(..) => Action::Declare(rng.usize(1..=8)),
        OpeningStep::Choose => Action::Choose(*rng.choice(opening.offers()).unwrap()),
        OpeningStep::Offer(count) => {
            let mut points = likely_points(opening, None);
            let mut offers = Vec::new();
            rng.shuffle(&mut points);
            for point in points {
                offers.push(point);
                offers.truncate(offers.len() - usize::from(opening.check_offers(&offers).is_err()));
            }
            Action::Offer(offers[..opening.due(count)].to_vec())
        }
    }
}

#[test]
#[ignore = "it plays 1,000 games"]
fn strength_against_random_opening_decisions() {
    const NODES: u64 = 5000;
    const GAMES: u64 = 200;
    let scores = OpeningRule::ALL.map(|rule| {
        let points = Vec::from_par_iter((0..GAMES).into_par_iter().map(|seed| {
            let mut opening = opening(rule.name, "");
            let mut rng = Rng::with_seed(seed);
            let mut engine = engine(&opening, NODES, seed);
            let engine_player = seed as usize % 2;
            while let Some(colour) = opening.actor() {
                let actions = match opening.player(colour) == engine_player {
                    true => engine.open(&opening, &Go::now()).unwrap().actions,
                    false => vec![random_action(&opening, &mut rng)],
                };
                opening = opening.after_turn(&actions).unwrap();
                engine.position = opening.position().clone();
            }
            while engine.position.outcome().is_none() && engine.position.moves().len() < 150 {
                engine.play_best(engine.position.side(), &Go::now()).unwrap();
            }
            let winner = engine.position.outcome().and_then(|outcome| outcome.winner());
            winner.map_or(0.5, |winner| f64::from(opening.player(winner) == engine_player))
        }));
        let games = GAMES as f64;
        let mean = points.iter().sum::<f64>() / games;
        let deviation =
            (points.iter().map(|point| (point - mean).powi(2)).sum::<f64>() / (games - 1.0)).sqrt();
        println!("{rule}: {:.1}% ± {:.1}", 100.0 * mean, 196.0 * deviation / games.sqrt());
        mean
    });
    assert!(scores.iter().all(|&score| score >= 0.65), "the scores are {scores:?}");
}

//! The engine through its public methods. Time is counted in nodes here, so a busy machine changes nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::position::{Opening, OpeningRule, Position};
use crate::types::{Colour, Report};

/// The most that a search may run past its limit: the nodes between two looks at the clock.
const SLACK: Duration = Duration::from_millis(5);

fn engine(variant: Variant) -> Engine {
    let mut engine = Engine::new(variant);
    let settings = [Setting::threads(1), Setting::hash(2), Setting::book(false)];
    engine.searcher.set_all(settings.into_iter().collect()).unwrap();
    engine
}

fn by_nodes<'a>() -> Go<'a> {
    Go::timed_by(Stopwatch::ByNodes(Arc::default()))
}

fn variants() -> impl Iterator<Item = Variant> {
    ["reversi", "reversi 10x10", "gomoku 20x20", "renju", "caro"]
        .map(|name| name.parse().unwrap())
        .into_iter()
}

fn opened(variant: Variant) -> Engine {
    let mut engine = engine(variant);
    engine.position =
        balanced_opening(&mut engine.searcher, variant, 5000, &mut fastrand::Rng::with_seed(1));
    engine
}

#[test]
fn a_move_time_is_used_and_kept() {
    let time = Duration::from_millis(100);
    for variant in variants() {
        let mut engine = opened(variant);
        engine.set(Setting::move_time(time)).unwrap();
        let used = engine.analyse(engine.position.side(), 1, &by_nodes()).unwrap().elapsed;
        assert!(time * 9 / 10 < used && used < time + SLACK, "{variant}: {used:?}");
    }
}

#[test]
fn a_clock_lasts_the_whole_game() {
    let main = Duration::from_millis(500);
    for variant in variants() {
        let mut engine = opened(variant);
        engine.set_time_control(TimeControl::Absolute { main, increment: Duration::ZERO });
        let mut used = [Duration::ZERO; 2];
        while engine.position.outcome().is_none() && engine.position.moves().len() < 120 {
            let side = engine.position.side();
            used[side.index()] += engine.play_best(side, &by_nodes()).unwrap().elapsed;
        }
        assert!(used.iter().all(|&used| main / 20 < used && used < main), "{variant}: {used:?}");
    }
}

#[test]
fn a_stop_ends_an_endless_search_at_once() {
    for variant in variants() {
        let mut engine = opened(variant);
        let stop = Stop::default();
        let raised_at = AtomicU64::new(0);
        let raise = |report: &Report| {
            if report.nodes > 20_000 && !stop.is_raised() {
                raised_at.store(report.nodes, Relaxed);
                stop.raise();
            }
        };
        let go = by_nodes().until(stop.clone()).endless().reporting(&raise);
        let used = engine.analyse(engine.position.side(), 1, &go).unwrap().elapsed;
        assert!(used < Duration::from_micros(raised_at.load(Relaxed)) + SLACK, "{variant}");
    }
}

#[test]
fn swap2_keeps_to_its_time_and_a_stopped_offer_starts_no_search() {
    let mut engine = engine(Variant::usual(Game::Gomoku(Rule::Standard)));
    let time = Duration::from_millis(100);
    let stop = Stop::default();
    engine.set(Setting::move_time(time)).unwrap();
    stop.raise();
    for (go, least, most) in [
        (by_nodes(), time / 2, time + SLACK),
        (by_nodes().until(stop), Duration::ZERO, Duration::ZERO),
    ] {
        let opening = Opening::new(OpeningRule::SWAP2, engine.position.variant()).unwrap();
        assert_eq!(engine.open(&opening, &go).unwrap().actions.len(), 3);
        assert!((least..=most).contains(&go.stopwatch.elapsed()));
    }
}

#[test]
fn one_thread_searches_on_the_callers() {
    let caller = std::thread::current().id();
    let reports = AtomicU64::new(0);
    let check = |_: &Report| {
        assert_eq!(std::thread::current().id(), caller);
        reports.fetch_add(1, Relaxed);
    };
    let mut engine = engine(Variant::usual(Game::Reversi));
    engine.set(Setting::depth(4)).unwrap();
    engine.choose(Colour::Black, &Go::now().reporting(&check)).unwrap();
    assert!(reports.into_inner() > 0);
}

#[test]
fn a_proof_tree_is_refused_for_the_findings_of_another_position() {
    let won: Position = "renju h8 a1 i8 a3 j8 a5".parse().unwrap();
    let mut searcher = engine(won.variant()).searcher;
    let puzzle = Puzzle { attack: Attack::Vcf, stipulation: Stipulation::Win, shortest: false };
    let findings = searcher.puzzle(&won, puzzle, &Go::now()).unwrap();
    let mut prove = |position: &Position, findings: &[Finding]| {
        searcher.proof_tree(position, puzzle.attack, findings, &Go::now()).err()
    };
    assert_eq!(prove(&won, &findings), None);
    assert_eq!(prove(&won, &[]), Some(EngineError::NoWin));
    for other in ["renju", "renju g8 k8", "renju 5x5"] {
        assert_eq!(prove(&other.parse().unwrap(), &findings), Some(EngineError::NoWin));
    }
}

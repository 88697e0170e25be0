use super::*;
use crate::games::gomoku::board::cell::Set;
use crate::games::gomoku::board::patterns::DIAGONAL;
use crate::games::gomoku::eval::features::all_features;
use crate::games::gomoku::eval::network::Network;
use crate::games::gomoku::eval::{Evaluator, SCORE_PER_LOGIT, layouts};
use crate::games::gomoku::random_opening::{Style, scatter};
use crate::games::gomoku::train::gradient::{Backprop, Target};
use crate::games::gomoku::train::loss::{MOVE_WEIGHT, SWING_WEIGHT, WIDEST_GAP};
use crate::games::{Fit, Trainer, TrainingError, WeightFile, WeightsError};
use crate::nn::Parameters;
use crate::search::Pool;

/// Long random openings under each rule. Rounding errors grow with the sums, and stones all over
/// the board give far larger sums than any game.
fn openings(each: usize) -> impl Iterator<Item = Case> {
    let mut rng = fastrand::Rng::with_seed(1);
    Rule::ALL.into_iter().cycle().take(each * Rule::ALL.len()).map(move |rule| {
        let (stones, grid) = scatter(rule, rng.u8(9..=22), Style::Long, &mut rng);
        Case { rule, grid, side: Colour::BOTH[stones.len() % 2] }
    })
}

#[test]
fn the_quantised_network_follows_the_one_that_is_trained() {
    let weights = Weights::default();
    let mut backprop = Backprop::new();
    for case in openings(20) {
        let board = case.board();
        backprop.start(weights.network(), case.rule);
        let exact = backprop.add(weights.network(), &board, &Target::default());
        backprop.finish(weights.network());
        let points = Evaluator::new(&weights, &board).evaluate(&board);
        let error = (points as f32 / 200.0 - exact).abs();
        assert!(error < 0.15 + 0.02 * exact.abs(), "{points} for {exact}: {case:?}");
    }
}

#[test]
fn the_quantised_policy_follows_the_one_that_is_trained() {
    let weights = Weights::default();
    let mut backprop = Backprop::new();
    let mut errors = Vec::new();
    for case in openings(10) {
        let board = case.board();
        let mut rng = fastrand::Rng::with_seed(1);
        let moves = Vec::from_iter(board.near());
        let [a, b] = [(); 2].map(|()| moves[rng.usize(..moves.len())]);
        // Two moves' losses differ as their logits do.
        let [loss_a, loss_b] = [a, b].map(|best| {
            let choice = Some((best, [a, b].into_iter().collect()));
            backprop.losses = Default::default();
            backprop.start(weights.network(), case.rule);
            backprop.add(weights.network(), &board, &Target { choice, ..Target::default() });
            backprop.finish(weights.network());
            backprop.losses.choice_loss as f32
        });
        let mut evaluator = Evaluator::new(&weights, &board);
        let mut score = |cell| {
            let mut score = 0;
            evaluator.score_moves(&board, Set::from_iter([cell]), |moves| score = moves.scores[0]);
            score
        };
        let lead = (score(a) - score(b)) as f32 / SCORE_PER_LOGIT;
        errors.push((lead.clamp(-WIDEST_GAP, WIDEST_GAP) - (loss_b - loss_a)).abs());
    }
    // Rounding adds up over a region, so the worst error depends on the weights more than the mean.
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    assert!(mean < 0.1 && errors.iter().all(|&error| error < 0.4), "{errors:?}");
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let case = Case::new(Rule::Renju, "h8 i7 g7 j9 k4", "h7 i8 i9 f6", Colour::White);
    let board = case.board();
    let choice = Some((point("i10").into(), board.near()));
    // So far above the value that the swing, which a fit holds still, does not depend on it.
    let target = Target { win_rate: Some(0.9), searched: Some(99.0), choice };
    let mut backprop = Backprop::new();
    let mut run = |network: &Network| {
        backprop.losses = Default::default();
        backprop.start(network, case.rule);
        backprop.add(network, &board, &target);
        backprop.finish(network);
        let losses = backprop.losses;
        let others = f64::from(MOVE_WEIGHT) * losses.choice_loss
            + f64::from(SWING_WEIGHT) * losses.swing_loss;
        (losses.value_loss + others, backprop.gradient.clone())
    };
    // A fit leaves many of the edge's rows at their corner, so a step either way would cross one.
    let mut network = Weights::default().network().clone();
    let mut rng = fastrand::Rng::with_seed(1);
    for parameter in network.tensors_mut().into_iter().flatten() {
        *parameter += 0.04 * (rng.f32() - 0.5);
    }
    let (loss, gradient) = run(&network);
    // The chance of a draw has a fit of its own.
    let draws = gradient.draws.tensors();
    let is_fitted =
        |(_, tensor): &(usize, &[f32])| !draws.iter().any(|it| std::ptr::eq(*it, *tensor));
    for (tensor, gradient) in gradient.tensors().into_iter().enumerate().filter(is_fitted) {
        let mut order = Vec::from_iter(0..gradient.len());
        order.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
        assert!(gradient[order[0]].abs() > 1e-3, "tensor {tensor} has no gradient");
        // The steepest few, and ever fewer of the rest.
        for &index in (0..20).filter_map(|rank| order.get((1 << rank) - 1)) {
            let original = network.tensors()[tensor][index];
            let [left, right] = [-0.002, 0.002].map(|step| {
                network.tensors_mut()[tensor][index] = original + step;
                (run(&network).0 - loss) as f32 / step
            });
            network.tensors_mut()[tensor][index] = original;
            // Where a step crosses the corner of a rectifier, the slopes on its two sides differ.
            let slope = gradient[index];
            let error = (slope - slope.clamp(left.min(right), left.max(right))).abs();
            assert!(error < 5e-4 + 0.01 * slope.abs(), "{tensor}, {index}: {left} {slope} {right}");
        }
    }
}

fn fit(games: &[Vec<u8>], epochs: u32) -> Result<crate::games::Fitted, TrainingError> {
    let games: Vec<_> = games.iter().map(Vec::as_slice).collect();
    let fit = Fit {
        training: &games,
        held_out: &games,
        epochs,
        fresh: true,
        seed: 1,
        epoch_done: &|_| (),
    };
    trainer(Rule::Freestyle, 15, Weights::default(), None).fit(&fit)
}

fn self_play(seed: u64) -> Vec<u8> {
    let trainer = trainer(Rule::ALL[seed as usize % 5], 11, Weights::default(), Some(500));
    trainer.self_play(seed, &mut Table::new(1).unwrap())
}

#[test]
fn a_fit_from_nothing_learns_its_games() {
    let games: Vec<_> = (0..10).map(self_play).collect();
    assert_eq!(games[3], self_play(3));

    let move_loss = |epochs| -> f32 {
        let fitted = fit(&games, epochs).unwrap();
        Weights::from_file(&WeightFile::unpack(&fitted.weights).unwrap()).unwrap();
        fitted.summary.split_once("move loss ").unwrap().1[..5].parse().unwrap()
    };
    assert!(move_loss(8) < move_loss(0) - 1.0);
}

#[test]
fn the_held_out_error_is_the_same_on_any_number_of_threads() {
    let games: Vec<_> = (0..5).map(self_play).collect();
    let summary = |threads| Pool::new(threads).unwrap().run(|| fit(&games, 0).unwrap().summary);
    assert_eq!(summary(3), summary(1));
}

#[test]
fn damaged_games_and_weights_are_refused() {
    let game = self_play(0);
    let changed = |at: usize, byte| [&game[..at], &[byte], &game[at + 1..]].concat();
    let repeated = [&game[..], &game[4..10]].concat();
    for bad in [
        Vec::new(),
        game[..8].to_vec(),
        changed(1, 5),
        changed(2, 23),
        changed(3, 2),
        changed(5, 200),
        repeated,
    ] {
        assert!(matches!(fit(&[bad], 1), Err(TrainingError::Damaged(_))));
    }
    assert!(matches!(fit(&[changed(0, 3)], 1), Err(TrainingError::Version(3))));
    assert!(matches!(fit(&[], 1), Err(TrainingError::Empty)));
    let short = Weights::from_file(&WeightFile {
        values: vec![0],
        ..layouts::to_file(&Network::default())
    });
    assert!(matches!(short, Err(WeightsError::Damaged(_))));
}

#[test]
fn the_wildest_weights_still_give_a_legal_move() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (case, positive) in cases(2, 22..=22, 0.3).zip([0.0, 0.5, 1.0].into_iter().cycle()) {
        let mut wild = layouts::to_file(&Network::default());
        wild.values.fill_with(|| if rng.f32() < positive { i16::MAX } else { i16::MIN });
        let weights = Weights::from_file(&wild).unwrap();
        let control = Control::within(nodes(3000));
        let table = Table::new(1).unwrap();
        let report =
            search(case.rule, &case.grid, case.side, &weights, &Task::alone(&control, &table));
        assert!(case.allows(report.best_move().point().unwrap()));
    }
}

#[test]
fn weights_of_layout_2_have_no_diagonal_offsets_and_every_gate_at_one() {
    let count = layouts::earlier_shapes(2).iter().map(|[rows, columns]| rows * columns).sum();
    let mut rng = fastrand::Rng::with_seed(1);
    let values = std::iter::repeat_with(|| rng.i16(-200..200)).take(count).collect();
    let old =
        Weights::from_file(&WeightFile { family: layouts::FAMILY, layout: 2, values }).unwrap();
    let rows_are_alike = |weights: &Weights| {
        let (straight, diagonal) = weights.rows(Rule::Renju).split_at(DIAGONAL);
        straight.iter().zip(diagonal).all(|(a, b)| a.row.0 == b.row.0)
    };
    let gates_are_one = |weights: &Weights| {
        all_features(Rule::Renju).all(|features| weights.network().gate(features) == [1.0; _])
    };
    assert!(rows_are_alike(&old) && gates_are_one(&old));
    assert!(!rows_are_alike(&Weights::default()) && !gates_are_one(&Weights::default()));
    let draws = |weights: &Weights| weights.network().draws.tensors().concat();
    assert_eq!(draws(&old), draws(&Weights::default()));
}

#[test]
fn the_edge_counts_only_for_points_that_see_a_stone() {
    let weights = Weights::default();
    for rule in Rule::ALL {
        let value = |size: u8, stones: [&str; 2]| {
            let mut grid = Grid::new(size);
            for (name, colour) in stones.into_iter().zip(Colour::BOTH) {
                grid.set(point(name), Some(colour));
            }
            let board = Case { rule, grid, side: Colour::Black }.board();
            Evaluator::new(&weights, &board).evaluate(&board)
        };
        assert_eq!(value(22, ["d4", "e5"]), value(17, ["d4", "e5"]), "{rule:?}");
        assert_ne!(value(22, ["d4", "e5"]), value(10, ["d4", "e5"]), "{rule:?}");
    }
}

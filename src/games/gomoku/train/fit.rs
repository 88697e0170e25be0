//! Fitting the network to self-play games, by Adam.

use rayon::prelude::*;

use super::centring::Centres;
use super::draws;
use super::game::{Game, UNKNOWN, WON};
use super::gradient::{Backprop, Target};
use super::loss::{Losses, MOVE_WEIGHT};
use crate::games::gomoku::board::Board;
use crate::games::gomoku::board::cell::{Cell, STRIDE};
use crate::games::gomoku::board::threat::Threat;
use crate::games::gomoku::eval::features::{EXACT_EMBEDDINGS, PATTERN_EMBEDDINGS};
use crate::games::gomoku::eval::layouts;
use crate::games::gomoku::eval::network::{Network, exact_parameters};
use crate::games::{Fit, Fitted, TrainingError};
use crate::nn::{Adam, Parameters};
use crate::simd::Isa;
use crate::types::{Colour, Grid, Point, Score};

/// The learning rate falls from this to zero.
const FIRST_RATE: f32 = 0.003;
/// Trained weights start at this for each game, within these bounds. A few games then do not make
/// them forget the many behind them.
const WARM_RATE_PER_GAME: f32 = 1e-8;
const LEAST_WARM_RATE: f32 = 0.0003;
const MOST_WARM_RATE: f32 = 0.002;
/// The embeddings of exact patterns have the least data, and learn at this share of the rate.
const EXACT_RATE: f32 = 0.4;
/// The share of a position's target that comes from the next one's (the lambda of TD learning).
const TD_LAMBDA: f32 = 0.7;
/// Larger batches cost less for each game. They grow for as long as a pass still has this many.
const BATCHES_PER_PASS: usize = 2000;
const LEAST_BATCH_GAMES: usize = 64;
const MOST_BATCH_GAMES: usize = 256;
/// A batch takes one turn in this many from each game, since neighbouring turns are alike.
const TURN_STRIDE: usize = 5;

/// Some turns of some games of one rule.
struct Batch<'a> {
    games: &'a [&'a Game],
    first_turn: usize,
    /// The regions are not symmetric, so each batch sees the board in one of its eight ways.
    symmetry: u8,
}

pub fn fit<I: Isa>(isa: I, start: &Network, fit: &Fit) -> Result<Fitted, TrainingError> {
    let decode = |games: &[&[u8]]| -> Result<Vec<Game>, TrainingError> {
        games.par_iter().map(|bytes| Game::decode(bytes)).collect()
    };
    let training = decode(fit.training)?;
    let held_out = decode(fit.held_out)?;
    if training.iter().flat_map(|game| &game.turns).all(|turn| turn.score == UNKNOWN) {
        return Err(TrainingError::Empty);
    }
    let mut rng = fastrand::Rng::with_seed(fit.seed);
    let mut network = if fit.fresh { random_network(&mut rng) } else { start.clone() };
    let draws = draws::fit(&training, &mut rng).unwrap_or_else(|| start.draws.clone());
    network.draws = draws.clone();
    let mut backprops: Vec<_> =
        (0..rayon::current_num_threads()).map(|_| Backprop::new()).collect();
    let mut optimisers = Vec::from_iter(network.tensors().iter().map(|it| Adam::new(it.len())));
    let warm_rate =
        (WARM_RATE_PER_GAME * training.len() as f32).clamp(LEAST_WARM_RATE, MOST_WARM_RATE);
    let rate = if fit.fresh { FIRST_RATE } else { warm_rate };
    let mut centres = first_centres(isa, &network, &training, &mut backprops[0]);
    if fit.fresh {
        centres.fold(&mut network);
    }
    let mut latest = None;
    for epoch in 0..fit.epochs {
        let orders: Vec<_> = (0..TURN_STRIDE).map(|_| by_rule(&training, &mut rng)).collect();
        let mut batches: Vec<_> =
            orders.iter().enumerate().flat_map(|(turn, order)| batches(order, turn)).collect();
        rng.shuffle(&mut batches);
        for (index, batch) in batches.iter().enumerate() {
            let share = batch.games.len().div_ceil(backprops.len());
            let symmetry = rng.u8(..8);
            let shares = backprops.par_iter_mut().zip(batch.games.par_chunks(share));
            let gradients = shares.map(|(backprop, games)| {
                backprop.centres = centres.0;
                add_batch(isa, &network, &Batch { games, symmetry, ..*batch }, backprop);
                backprop.gradient.tensors()
            });
            let gradients: Vec<_> = gradients.collect();
            let done = (epoch as f32 + index as f32 / batches.len() as f32) / fit.epochs as f32;
            centres.unfold(&mut network);
            for (at, (tensor, adam)) in
                network.tensors_mut().into_iter().zip(&mut optimisers).enumerate()
            {
                let gradients = Vec::from_iter(gradients.iter().map(|tensors| tensors[at]));
                let exact = exact_parameters(tensor);
                let share = |parameter| if parameter < exact { EXACT_RATE } else { 1.0 };
                adam.step(isa, tensor, &gradients, |at| rate * (1.0 - done) * share(at));
            }
            centres.follow(&backprops[0].means);
            centres.fold(&mut network);
        }
        // Adam's decay has shrunk it.
        network.draws = draws.clone();
        (fit.epoch_done)(latest.insert(measure(isa, &network, &held_out, &mut backprops)));
    }
    Ok(latest.unwrap_or_else(|| measure(isa, &network, &held_out, &mut backprops)))
}

/// The exact embeddings start at zero, so that a pattern that no game has takes after similar ones.
fn random_network(rng: &mut fastrand::Rng) -> Network {
    let mut network = Network::default();
    let mut fill = |tensors: Vec<&mut [f32]>, most: f32| {
        tensors.into_iter().for_each(|it| it.fill_with(|| (2.0 * rng.f32() - 1.0) * most));
    };
    network.pool_layers_mut().into_iter().for_each(|layer| fill(layer.tensors_mut(), 0.1));
    fill(network.narrow.tensors_mut(), 0.2);
    fill(network.value.tensors_mut(), 0.2);
    fill(network.policy.tensors_mut(), 0.1);
    fill(vec![network.embeddings[EXACT_EMBEDDINGS..PATTERN_EMBEDDINGS].as_flattened_mut()], 0.2);
    network
}

/// From a batch of the first game's rule.
fn first_centres<I: Isa>(
    isa: I,
    network: &Network,
    games: &[Game],
    backprop: &mut Backprop,
) -> Centres {
    let alike = games.iter().filter(|game| game.rule == games[0].rule);
    let games = &Vec::from_iter(alike.take(LEAST_BATCH_GAMES));
    add_batch(isa, network, &Batch { games, first_turn: 0, symmetry: 0 }, backprop);
    Centres::at(&backprop.means)
}

/// The games of each rule together, in a random order.
fn by_rule<'a>(games: &'a [Game], rng: &mut fastrand::Rng) -> Vec<&'a Game> {
    let mut order: Vec<_> = games.iter().collect();
    rng.shuffle(&mut order);
    order.sort_by_key(|game| game.rule as u8);
    order
}

fn batches<'a>(order: &'a [&'a Game], first_turn: usize) -> impl Iterator<Item = Batch<'a>> {
    let length = (order.len() / BATCHES_PER_PASS).clamp(LEAST_BATCH_GAMES, MOST_BATCH_GAMES);
    let rules = order.chunk_by(|a, b| a.rule == b.rule);
    rules.flat_map(move |games| games.chunks(length)).map(move |games| Batch {
        games,
        first_turn,
        symmetry: 0,
    })
}

fn add_batch<I: Isa>(isa: I, network: &Network, batch: &Batch, backprop: &mut Backprop) {
    backprop.start(network, batch.games[0].rule);
    for game in batch.games {
        let cell = |point| reflected(point, game.size, batch.symmetry);
        let mut board = Board::new(isa, game.rule, &Grid::new(game.size), Colour::Black);
        let opening = game.turns.iter().take_while(|turn| turn.score == UNKNOWN).count();
        for (index, (turn, win_rate)) in game.turns.iter().zip(win_rates(game)).enumerate() {
            // The search never asks about a position with a five to make or to stop.
            let side = board.side();
            let is_quiet =
                board.best(side) < Threat::UNSTOPPABLE && board.best(!side) < Threat::Five;
            if is_quiet && index >= opening && index % TURN_STRIDE == batch.first_turn {
                let moves = board.defences().map_or(board.near(), |defences| defences.moves);
                let is_choice = turn.score != -WON && moves.contains(cell(turn.best));
                let choice = is_choice.then_some((cell(turn.best), moves));
                let logits = f32::from(turn.score) / Score::POINTS_PER_LOGIT as f32;
                let searched = (turn.score != UNKNOWN).then_some(logits);
                let target = Target { win_rate, searched, choice };
                isa.enter(
                    #[inline(always)]
                    || backprop.add(network, &board, &target),
                );
            }
            board.play(cell(turn.played));
        }
    }
    isa.enter(
        #[inline(always)]
        || backprop.finish(network),
    );
}

fn reflected(point: Point, size: u8, symmetry: u8) -> Cell {
    let flipped = |line: u8, bit: u8| if symmetry & bit == 0 { line } else { size - 1 - line };
    let (column, row) = (flipped(point.column(), 1), flipped(point.row(), 2));
    let (column, row) = if symmetry & 4 == 0 { (column, row) } else { (row, column) };
    Cell::new(usize::from(row) * STRIDE + usize::from(column))
}

/// The win rate of each turn for its mover: the search's score, blended with those that came after.
fn win_rates(game: &Game) -> Vec<Option<f32>> {
    let mut next: Option<f32> = None;
    let backwards = game.turns.iter().rev().map(|turn| {
        // After a mistake, the game says nothing of the best move.
        let later = next.filter(|_| turn.played == turn.best).map(|win_rate| 1.0 - win_rate);
        let searched = Score::Points(turn.score.into()).win_rate() as f32;
        next = match (turn.score, later) {
            (UNKNOWN, _) => later,
            (score, Some(later)) if score.abs() != WON => {
                Some(searched + TD_LAMBDA * (later - searched))
            }
            _ => Some(searched),
        };
        next
    });
    let mut win_rates: Vec<_> = backwards.collect();
    win_rates.reverse();
    win_rates
}

fn measure<I: Isa>(
    isa: I,
    network: &Network,
    games: &[Game],
    backprops: &mut [Backprop],
) -> Fitted {
    let order = by_rule(games, &mut fastrand::Rng::with_seed(0));
    let batches = Vec::from_iter((0..TURN_STRIDE).flat_map(|turn| batches(&order, turn)));
    let threads = backprops.len();
    backprops.par_iter_mut().enumerate().for_each(|(thread, backprop)| {
        backprop.losses = Losses::default();
        for batch in batches.iter().skip(thread).step_by(threads) {
            add_batch(isa, network, batch, backprop);
        }
    });
    let Losses { values, value_loss, choices, choice_loss, choices_right, swing_loss } =
        backprops.iter().fold(Losses::default(), |sum, backprop| sum.plus(&backprop.losses));
    let summary = format!(
        "{values} held-out positions: value loss {:.4}, move loss {:.4}, best move first {:.1}%, swing loss {:.3}",
        value_loss / values.max(1.0),
        choice_loss / choices.max(1.0),
        100.0 * choices_right / choices.max(1.0),
        swing_loss / values.max(1.0),
    );
    let loss = value_loss / values + f64::from(MOVE_WEIGHT) * choice_loss / choices.max(1.0);
    Fitted::new(&layouts::to_file(network), (values > 0.0).then_some((loss, summary)))
}

//! Measures how far shallow searches stray from deep ones, and fits ProbCut's formula to that.

use rayon::prelude::*;

use super::game::Sample;
use crate::games::reversi::eval::error_model::{ErrorModel, TERMS, UNIT, probe_depth, terms};
use crate::games::reversi::eval::{DISC, Evaluated, Weights};
use crate::games::reversi::search::full_width_value;
use crate::search::{Control, Limits, Table, Task};
use crate::simd::Portable;

/// The positions searched at each stage. With the fewest, margins for deep searches differ by a
/// quarter from fit to fit.
const FEWEST_POSITIONS: usize = 100;
const MOST_POSITIONS: usize = 1000;
/// Beyond the fewest it takes one in this many, so that its time keeps in step with the fit's.
const SAMPLES_PER_POSITION: usize = 10;
/// Positions far from level decide no game, and stray by other amounts.
const MAX_LEAD: f32 = 24.0;

/// The formula's terms for one pair of depths, and the logarithm of the deviation measured there.
type Observation = ([f32; TERMS], f32);

/// Fits the midgame and endgame formulas. One that has too few samples stays as in `fallback`.
pub fn calibrate<G: Evaluated>(
    weights: &Weights<G>,
    samples: &[Sample<G>],
    fallback: ErrorModel,
) -> ErrorModel {
    let observe = |stages: Vec<(i32, Vec<i32>)>| -> Vec<Observation> {
        stages
            .par_iter()
            .flat_map(|(empties, depths)| observe(weights, samples, *empties, depths))
            .collect()
    };
    // A full-width search of the largest board is far slower.
    let (deepest, max_empties) = if G::SIZE > 8 { (5, 15) } else { (8, 18) };
    let stages = (14..=G::SQUARES - 10).step_by(G::SQUARES as usize / 12);
    let midgame = stages.map(|empties| (empties, (1..=deepest).collect()));
    let endgame = (max_empties - 7..=max_empties).map(|empties| (empties, vec![empties]));
    ErrorModel {
        midgame: least_squares(&observe(midgame.collect())).unwrap_or(fallback.midgame),
        endgame: least_squares(&observe(endgame.collect())).unwrap_or(fallback.endgame),
    }
}

/// Compares each of `depths` with the static value and with its probe, at one stage of the game.
fn observe<G: Evaluated>(
    weights: &Weights<G>,
    samples: &[Sample<G>],
    empties: i32,
    depths: &[i32],
) -> Vec<Observation> {
    let suits =
        |sample: &&Sample<G>| sample.board.empties() == empties && sample.label.abs() < MAX_LEAD;
    let mut boards: Vec<_> = samples.iter().filter(suits).collect();
    let count = (boards.len() / SAMPLES_PER_POSITION).clamp(FEWEST_POSITIONS, MOST_POSITIONS);
    // Games of one kind may all come first.
    fastrand::Rng::with_seed(0).shuffle(&mut boards);
    boards.truncate(count);
    let table = Table::new(2).ok().filter(|_| boards.len() == count);
    let Some(mut table) = table else { return Vec::new() };

    let pairs: Vec<_> = depths
        .iter()
        .flat_map(|&deep| [(0, deep), (probe_depth(deep), deep)])
        .filter(|(shallow, deep)| shallow < deep)
        .collect();
    let mut needed: Vec<_> = pairs.iter().flat_map(|&(shallow, deep)| [shallow, deep]).collect();
    needed.sort_unstable();
    needed.dedup();
    let mut squares = vec![0.0; pairs.len()];
    for sample in boards {
        table.clear();
        let control = Control::within(Limits::default());
        let mut discs = [0.0; 64];
        // From shallow to deep, so that no search finds a deeper one's result in the table.
        for &depth in &needed {
            let board = sample.board;
            let model = weights.model();
            let value = match depth {
                0 => model.evaluate(Portable, board),
                _ => full_width_value(board, depth, weights, &Task::alone(&control, &table)),
            };
            discs[depth as usize] = value as f32 / DISC as f32;
        }
        for (sum, &(shallow, deep)) in squares.iter_mut().zip(&pairs) {
            *sum += (discs[deep as usize] - discs[shallow as usize]).powi(2);
        }
    }
    let log_deviation = |sum: f32| (sum / count as f32).max(0.01).ln() / 2.0;
    let observations = pairs.into_iter().zip(squares);
    observations
        .map(|((shallow, deep), sum)| (terms(empties, shallow, deep), log_deviation(sum)))
        .collect()
}

/// By coordinate descent, which is short and needs no care when a term is always zero.
fn least_squares(observations: &[Observation]) -> Option<[i16; TERMS]> {
    if observations.len() < 2 * TERMS {
        return None;
    }
    let mut weights = [0.0f32; TERMS];
    let mut residuals: Vec<f32> = observations.iter().map(|&(_, target)| target).collect();
    for term in (0..TERMS).cycle().take(5000 * TERMS) {
        let column = || observations.iter().map(|(terms, _)| terms[term]);
        let slope: f32 = column().zip(&residuals).map(|(x, residual)| x * residual).sum();
        let step = slope / column().map(|x| x * x).sum::<f32>().max(f32::EPSILON);
        weights[term] += step;
        residuals.iter_mut().zip(column()).for_each(|(residual, x)| *residual -= step * x);
    }
    Some(weights.map(|weight| (weight * UNIT).round() as i16))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_recovers_a_known_formula() {
        let known = [0.9, 0.3, -0.25, -0.5, 0.1];
        let observation = |n: i32| {
            let terms = terms(14 + n % 40, n % 5, 5 + n % 7);
            (terms, terms.iter().zip(known).map(|(term, weight)| term * weight).sum())
        };
        let found = least_squares(&(0..200).map(observation).collect::<Vec<_>>()).unwrap();
        for (found, known) in found.into_iter().zip(known) {
            assert!((f32::from(found) / UNIT - known).abs() < 0.01, "{found} for {known}");
        }
    }
}

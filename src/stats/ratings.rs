//! One rating list from many pairings: the Bradley-Terry model, fitted by maximum likelihood.
//!
//! A draw is half a win. The errors come from the spread of whole pairs of games about the fit
//! (the sandwich estimator), so they allow for draws and for openings that decide both games.

use std::f64::consts::LN_10;

use super::{Elo, Pairs, Z_95};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Newton's method needs about ten, and one more for each logit of the widest gap.
const MAX_STEPS: usize = 200;

type Matrix = Vec<Vec<f64>>;

/// The games between two engines, counted for the first.
#[derive(Clone, Copy, Debug)]
pub struct HeadToHead {
    pub engines: [usize; 2],
    pub pairs: Pairs,
    /// The losses, draws and wins whose pair is not complete.
    pub singles: [u64; 3],
}

impl HeadToHead {
    /// Each kind of result: how often it came, its games and its points.
    fn results(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let kind =
            |games| move |(count, half): (u64, u8)| (count as f64, games, f64::from(half) / 2.0);
        let pairs = self.pairs.0.into_iter().zip(0..).map(kind(2.0));
        pairs.chain(self.singles.into_iter().zip(0..).map(kind(1.0))).filter(|kind| kind.0 > 0.0)
    }

    fn games(&self) -> f64 {
        self.results().map(|(count, games, _)| count * games).sum()
    }

    fn points(&self) -> f64 {
        self.results().map(|(count, _, points)| count * points).sum()
    }

    /// The first engine's expected score.
    fn expected(&self, logits: &[f64]) -> f64 {
        1.0 / (1.0 + (logits[self.engines[1]] - logits[self.engines[0]]).exp())
    }

    /// The variance of the points if every game were a toss of a biased coin.
    fn information(&self, logits: &[f64]) -> f64 {
        let expected = self.expected(logits);
        self.games() * expected * (1.0 - expected)
    }

    /// The variance of the points, as the results show it, if there are enough of them.
    fn variance(&self, logits: &[f64]) -> f64 {
        let expected = self.expected(logits);
        let square =
            |(count, games, points): (f64, f64, f64)| count * (points - games * expected).powi(2);
        let seen: f64 = self.results().map(square).sum();
        if self.pairs.has_variance() { seen } else { seen.max(self.information(logits)) }
    }
}

#[derive(Clone, Debug)]
pub struct Ratings {
    /// For each engine, against the mean of all; `None` if it has not played.
    pub elo: Vec<Option<Elo>>,
    /// A clean sweep would have made a gap infinite, so each pairing was given one more draw.
    pub is_damped: bool,
}

impl Ratings {
    /// `None` unless a chain of games joins every two engines that have played.
    pub fn fit(engines: usize, pairings: &[HeadToHead]) -> Option<Self> {
        let mut pairings = Vec::from_iter(pairings.iter().copied().filter(|e| e.games() > 0.0));
        let has_played = |engine: &usize| pairings.iter().any(|e| e.engines.contains(engine));
        let rated = Vec::from_iter((0..engines).filter(has_played));
        for engine in pairings.iter_mut().flat_map(|pairing| &mut pairing.engines) {
            *engine = rated.binary_search(engine).ok()?;
        }
        let is_damped = !is_bounded(rated.len(), &pairings);
        pairings.iter_mut().for_each(|pairing| pairing.singles[1] += u64::from(is_damped));
        if rated.is_empty() || !is_bounded(rated.len(), &pairings) {
            return None;
        }
        let logits = maximum_likelihood(rated.len(), &pairings);
        let mut elo = vec![None; engines];
        let rows = inverse_information(&logits, &pairings);
        for ((&engine, row), logit) in rated.iter().zip(rows).zip(&logits) {
            let influence = |e: &HeadToHead| row[e.engines[0]] - row[e.engines[1]];
            let variance: f64 =
                pairings.iter().map(|e| influence(e).powi(2) * e.variance(&logits)).sum();
            let estimate = ELO_PER_LOGIT * logit;
            let radius = ELO_PER_LOGIT * Z_95 * variance.sqrt();
            elo[engine] = Some(Elo { estimate, low: estimate - radius, high: estimate + radius });
        }
        Some(Self { elo, is_damped })
    }
}

/// Whether every group of engines has both taken points from the rest and dropped some to them,
/// which is when the likelihood has a maximum.
fn is_bounded(engines: usize, pairings: &[HeadToHead]) -> bool {
    let took_points = pairings.iter().flat_map(|pairing| {
        let [first, second] = pairing.engines;
        let points = pairing.points();
        [
            (points > 0.0).then_some([first, second]),
            (points < pairing.games()).then_some([second, first]),
        ]
    });
    let edges = Vec::from_iter(took_points.flatten());
    [(0, 1), (1, 0)].into_iter().all(|(tail, head)| {
        let mut reached = vec![0];
        while let Some(edge) = edges
            .iter()
            .find(|edge| reached.contains(&edge[tail]) && !reached.contains(&edge[head]))
        {
            reached.push(edge[head]);
        }
        reached.len() >= engines
    })
}

/// The strengths at which each engine expects the points that it got. Their mean is zero.
fn maximum_likelihood(engines: usize, pairings: &[HeadToHead]) -> Vec<f64> {
    let mut logits = vec![0.0; engines];
    for _ in 0..MAX_STEPS {
        let mut surplus = vec![0.0; engines];
        for pairing in pairings {
            let points = pairing.points() - pairing.games() * pairing.expected(&logits);
            surplus[pairing.engines[0]] += points;
            surplus[pairing.engines[1]] -= points;
        }
        let times_surplus = |row: Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum();
        let step: Vec<f64> =
            inverse_information(&logits, pairings).into_iter().map(times_surplus).collect();
        // A full step can overshoot when it is long.
        let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
        logits.iter_mut().zip(step).for_each(|(logit, part)| *logit += part / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    logits
}

/// The inverse of the Fisher information, by Gauss-Jordan elimination.
///
/// Only differences of strength can be known. Adding 1 to every entry fixes their mean, and makes
/// the matrix positive definite, so that no pivot is zero.
fn inverse_information(logits: &[f64], pairings: &[HeadToHead]) -> Matrix {
    let mut matrix = vec![vec![1.0; logits.len()]; logits.len()];
    for pairing in pairings {
        let [a, b] = pairing.engines;
        let weight = pairing.information(logits);
        for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
            matrix[row][column] += sign * weight;
        }
    }
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[at] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn singles(engines: [usize; 2], singles: [u64; 3]) -> HeadToHead {
        HeadToHead { engines, pairs: Pairs::default(), singles }
    }

    fn fit(engines: usize, pairings: &[HeadToHead]) -> Vec<Elo> {
        Ratings::fit(engines, pairings).unwrap().elo.into_iter().flatten().collect()
    }

    #[test]
    fn ratings_agree_with_ordo() {
        let games = [
            singles([0, 1], [5, 4, 11]),
            singles([0, 2], [2, 3, 15]),
            singles([0, 3], [0, 0, 20]),
            singles([1, 2], [9, 2, 9]),
            singles([1, 3], [1, 5, 24]),
            singles([3, 2], [7, 1, 2]),
        ];
        // From `ordo -a 0 -z 200.2409`, which is Elo's scale, on the same games.
        for (elo, ordo) in fit(4, &games).iter().zip([232.24, 58.64, 1.44, -292.32]) {
            assert!((elo.estimate - ordo).abs() < 0.05, "{elo:?}, not {ordo}");
        }
    }

    #[test]
    fn two_engines_share_the_gap_and_the_error_of_their_match() {
        let pairs = Pairs([332, 433, 498, 333, 334]);
        let own = fit(2, &[HeadToHead { engines: [0, 1], pairs, singles: [0; 3] }])[0];
        let gap = pairs.elo().unwrap();
        assert!((2.0 * own.estimate - gap.estimate).abs() < 1e-6);
        assert!((2.0 * (own.high - own.low) - (gap.high - gap.low)).abs() < 0.02);
    }

    #[test]
    fn the_intervals_hold_the_truth_19_times_in_20() {
        let truth = [150.0, 30.0, -60.0, -120.0];
        let mut rng = fastrand::Rng::with_seed(1);
        let mut covered = 0;
        for _ in 0..500 {
            let pairings = [[0, 1], [0, 2], [0, 3], [1, 2], [2, 3]].map(|engines| {
                let score =
                    1.0 / (1.0 + 10_f64.powf((truth[engines[1]] - truth[engines[0]]) / 400.0));
                let mut pairs = Pairs::default();
                for _ in 0..50 {
                    // Half of the openings give both games to the same engine.
                    let first = rng.f64() < score;
                    let second = if rng.bool() { first } else { rng.f64() < score };
                    pairs.0[2 * (usize::from(first) + usize::from(second))] += 1;
                }
                HeadToHead { engines, pairs, singles: [0; 3] }
            });
            let ratings = fit(4, &pairings).into_iter().zip(truth);
            covered += ratings.filter(|(elo, truth)| (elo.low..elo.high).contains(truth)).count();
        }
        assert!((1860..1940).contains(&covered), "{covered} of 2000");
    }

    #[test]
    fn sweeps_are_damped_and_unconnected_engines_are_not_compared() {
        let sweep =
            Ratings::fit(4, &[singles([0, 1], [0, 0, 9]), singles([1, 3], [0, 4, 0])]).unwrap();
        let [Some(best), Some(second), None, Some(last)] = sweep.elo[..] else {
            panic!("{sweep:?}")
        };
        // 9.5 points to 0.5.
        assert!(
            sweep.is_damped
                && (best.estimate - second.estimate - 400.0 * 19_f64.log10()).abs() < 1e-6
        );
        assert!((second.estimate - last.estimate).abs() < 1e-6 && last.high - last.low > 200.0);
        assert!(
            Ratings::fit(4, &[singles([0, 1], [1, 1, 1]), singles([2, 3], [1, 1, 1])]).is_none()
        );
        assert!(Ratings::fit(3, &[]).is_none());
    }
}

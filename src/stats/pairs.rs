//! Elo and the sequential probability ratio test, from pairs of games.
//!
//! The two games of an opening are not independent, so the pair is the unit.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{MIN_PAIRS_FOR_VARIANCE, Z_95};

/// Stands for a count of zero, which would make some likelihoods zero.
const PRIOR: f64 = 1e-3;
/// The share of a pair's points that each kind of pair gives.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave the first engine 0, 1/2, 1, 3/2 and 2 points.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Pairs(pub [u64; 5]);

/// An Elo difference with its 95% interval. A clean sweep makes some of them infinite.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

impl Pairs {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// Whether the pairs are many and varied enough to estimate their variance from.
    pub(super) fn has_variance(self) -> bool {
        self.count() >= MIN_PAIRS_FOR_VARIANCE && !self.0.contains(&self.count())
    }

    pub fn elo(self) -> Option<Elo> {
        let pairs = self.count() as f64;
        let average = |value: &dyn Fn(f64) -> f64| {
            SCORES.iter().zip(self.0).map(|(&s, count)| value(s) * count as f64).sum::<f64>()
                / pairs
        };
        let mean = average(&|score| score);
        let variance = average(&|score| (score - mean).powi(2));
        let (centre, radius) = if self.has_variance() {
            (mean, Z_95 * (variance / pairs).sqrt())
        } else {
            // Wilson's interval assumes the greatest variance that the mean allows.
            let shrink = Z_95 * Z_95 / pairs;
            let radius = (shrink * mean * (1.0 - mean) + shrink * shrink / 4.0).sqrt();
            ((mean + shrink / 2.0) / (1.0 + shrink), radius / (1.0 + shrink))
        };
        let low = if mean == 0.0 { 0.0 } else { centre - radius };
        let high = if mean == 1.0 { 1.0 } else { centre + radius };
        (pairs > 0.0).then(|| Elo { estimate: elo(mean), low: elo(low), high: elo(high) })
    }

    /// The log-likelihood of the likeliest distribution whose mean is `mean`, less a constant.
    fn log_likelihood(self, mean: f64) -> f64 {
        let terms = || self.0.iter().zip(SCORES).map(|(&n, s)| ((n as f64).max(PRIOR), s - mean));
        // That distribution divides each count by 1 + lambda * (score - mean), for the one
        // Lagrange multiplier that gives it the mean.
        let mut low = -1.0 / (1.0 - mean);
        let mut high = 1.0 / mean;
        for _ in 0..50 {
            let lambda = (low + high) / 2.0;
            let excess: f64 = terms().map(|(count, gap)| count * gap / (1.0 + lambda * gap)).sum();
            *if excess > 0.0 { &mut low } else { &mut high } = lambda;
        }
        -terms().map(|(count, gap)| count * ((low + high) / 2.0 * gap).ln_1p()).sum::<f64>()
    }
}

/// A test of whether the first engine leads by `elo0` (H0) or by `elo1` (H1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(self, pairs: Pairs) -> f64 {
        if pairs.count() == 0 {
            return 0.0;
        }
        pairs.log_likelihood(score(self.elo1)) - pairs.log_likelihood(score(self.elo0))
    }

    /// The ratios at which H0 and H1 are accepted.
    pub fn bounds(self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn accepts(self, pairs: Pairs) -> Option<Hypothesis> {
        let llr = self.llr(pairs);
        let [lower, upper] = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f64>, _> =
            text.split(',').map(|part| part.trim().parse()).collect();
        let sprt = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => Self { elo0, elo1, alpha: 0.05, beta: 0.05 },
            Ok(&[elo0, elo1, alpha, beta]) => Self { elo0, elo1, alpha, beta },
            _ => return Err("expected two or four numbers"),
        };
        if !(-1000.0 <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= 1000.0) {
            return Err("ELO0 must be below ELO1, and both within 1000 of zero");
        }
        let is_small = |chance: f64| 0.0 < chance && chance < 0.5;
        let is_valid = is_small(sprt.alpha) && is_small(sprt.beta);
        is_valid.then_some(sprt).ok_or("ALPHA and BETA must lie between 0 and 0.5")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // The worked examples are those in the tests of fastchess, a chess tournament manager.

    #[test]
    fn elo_agrees_with_fastchess() {
        for (pairs, estimate, error) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65),
            ([332, 433, 498, 333, 334], -8.64, 10.33),
            ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
        ] {
            let elo = Pairs(pairs).elo().unwrap();
            assert!((elo.estimate - estimate).abs() < 0.01, "{elo:?}");
            assert!(((elo.high - elo.low) / 2.0 - error).abs() < 0.01, "{elo:?}");
        }
    }

    #[test]
    fn sprt_agrees_with_fastchess() {
        for (pairs, test, llr) in [
            ([223, 9863, 21279, 10037, 246], "0.5,2.5", -3.07),
            ([871, 26175, 55983, 26678, 821], "0,2", -4.98),
        ] {
            let sprt: Sprt = test.parse().unwrap();
            assert!((sprt.llr(Pairs(pairs)) - llr).abs() < 0.01, "{}", sprt.llr(Pairs(pairs)));
            assert_eq!(sprt.accepts(Pairs(pairs)), Some(Hypothesis::H0));
            assert!((sprt.bounds()[1] - 19_f64.ln()).abs() < 1e-9);
        }
    }

    #[test]
    fn a_few_equal_pairs_claim_no_certainty() {
        assert!(Pairs::default().elo().is_none());
        // Wilson's interval for 10 successes in 10 starts at 0.7225.
        let sweep = Pairs([0, 0, 0, 0, 10]).elo().unwrap();
        assert!((score(sweep.low) - 0.7225).abs() < 1e-4 && sweep.high == f64::INFINITY);
        let level = Pairs([0, 0, 3, 0, 0]).elo().unwrap();
        assert!(level.estimate == 0.0 && level.low < -200.0 && level.high > 200.0);
        assert_eq!("0,20".parse::<Sprt>().unwrap().accepts(Pairs([0, 0, 0, 0, 3])), None);
    }

    #[test]
    fn equal_engines_are_seldom_told_apart_in_a_short_match() {
        for count in 1..=7 {
            // Every way in which that many pairs of decisive games can end.
            let is_told_apart = |wins: &u32| {
                let mut pairs = Pairs::default();
                (0..count)
                    .for_each(|at| pairs.0[2 * (wins >> (2 * at) & 3).count_ones() as usize] += 1);
                pairs.elo().is_some_and(|elo| elo.low > 0.0 || elo.high < 0.0)
            };
            let ways = 1 << (2 * count);
            assert!(20 * (0..ways).filter(is_told_apart).count() <= ways as usize, "{count} pairs");
        }
    }

    #[test]
    fn invalid_tests_are_refused() {
        for text in ["", "5", "5,5", "5,0", "0,nan", "0,inf", "0,5,0,0.05", "0,5,0.05"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}

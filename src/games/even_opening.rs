//! Balanced openings, for matches, self-play and Swap2.

use crate::sorting;
use crate::types::Score;

/// How many openings each round searches. The most even ones go on to the next.
const ROUNDS: [usize; 3] = [48, 12, 3];

/// The most even of some openings from `draw`, found by successive halving.
///
/// `search` searches an opening with one of so many equal shares of the time or nodes that it has
/// left, which gives each round a third. It answers `None` to end the searching early.
pub fn most_even<O>(
    draw: impl FnMut() -> O,
    mut search: impl FnMut(&O, u32) -> Option<Score>,
) -> O {
    let sample = std::iter::repeat_with(draw).take(ROUNDS[0]);
    let mut openings: Vec<(f64, O)> = sample.map(|opening| (f64::INFINITY, opening)).collect();
    for (round, &kept) in ROUNDS.iter().enumerate() {
        openings.truncate(kept);
        let shares = (1..=kept * (ROUNDS.len() - round)).rev();
        for ((imbalance, opening), shares) in openings.iter_mut().zip(shares) {
            let Some(score) = search(opening, shares as u32) else { break };
            *imbalance = (score.win_rate() - 0.5).abs();
        }
        sorting::by(&mut openings, |a, b| a.0.total_cmp(&b.0));
    }
    openings.swap_remove(0).1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_even_opening_wins_and_the_shares_spend_the_whole_budget() {
        let mut leads = (0..).map(|index| (index * 37 + 11) % 96 - 50);
        let mut left = 1_000_000;
        let least = leads.clone().take(ROUNDS[0]).map(i32::abs).min();
        let search = |&lead: &i32, shares| {
            left -= left / shares;
            Some(Score::Points(lead))
        };
        assert_eq!(Some(most_even(|| leads.next().unwrap(), search).abs()), least);
        assert_eq!(left, 0);
    }
}

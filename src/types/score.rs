//! The score of a position.

use std::{fmt, ops::Neg};

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// The result of perfect play: discs in Reversi, and 1, 0 or -1 elsewhere. Shown as `+38`.
    Exact(i32),
    /// An estimate of the final lead in Reversi, in hundredths of a disc. Shown as `+2.50`.
    CentiDiscs(i32),
    /// An estimate in the other games; 200 points multiply the odds by e. Shown as `+135`.
    Points(i32),
    /// A forced win in at most this many plies. Shown as `+M5`.
    Win(u16),
    /// A forced loss in at most this many plies. Shown as `-M6`.
    Loss(u16),
}

/// How drawn a position is, whoever leads. It and a score give the chance of a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Drawishness(u16);

impl Drawishness {
    /// `share` is 0 if the game will be decided, and 1 if the side that trails will never win.
    pub(crate) fn new(share: f32) -> Self {
        Self((share * f32::from(u16::MAX)).round() as u16)
    }

    /// A draw counts as half in the win rate, so its chance is at most twice either side's.
    pub(crate) fn draw_rate(self, score: Score) -> f64 {
        let share = if score.is_proven() { 1.0 } else { f64::from(self.0) / f64::from(u16::MAX) };
        share * 2.0 * score.win_rate().min(1.0 - score.win_rate())
    }
}

impl Score {
    /// The [`Score::Points`] that multiply the odds of winning by e.
    pub(crate) const POINTS_PER_LOGIT: f64 = 200.0;

    /// Roughly the share of the game's point that the side to move can expect, from 0 to 1.
    pub fn win_rate(self) -> f64 {
        let logistic = |logit: f64| 1.0 / (1.0 + (-logit).exp());
        match self {
            Self::Exact(result) => f64::from(result.signum() + 1) / 2.0,
            Self::CentiDiscs(lead) => logistic(f64::from(lead) / 400.0),
            Self::Points(points) => logistic(f64::from(points) / Self::POINTS_PER_LOGIT),
            Self::Win(_) => 1.0,
            Self::Loss(_) => 0.0,
        }
    }

    /// Every kind of score on one scale: hundredths of a disc, or the same change in the odds.
    pub(crate) fn rank(self) -> i32 {
        const WON: i32 = 1_000_000;
        match self {
            Self::Exact(discs) => discs.saturating_mul(100),
            Self::CentiDiscs(lead) => lead,
            Self::Points(points) => points.saturating_mul(2),
            Self::Win(plies) => WON - i32::from(plies),
            Self::Loss(plies) => i32::from(plies) - WON,
        }
        .clamp(-WON, WON)
    }

    /// Whether it is proven, as opposed to estimated.
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Exact(_) | Self::Win(_) | Self::Loss(_))
    }

    /// The score of the move that led here, for the side that made it.
    pub(crate) fn a_ply_earlier(self) -> Self {
        match -self {
            Self::Win(plies) => Self::Win(plies.saturating_add(1)),
            Self::Loss(plies) => Self::Loss(plies.saturating_add(1)),
            score => score,
        }
    }

    /// A Reversi score in discs; `None` for the kinds that only other games have.
    pub fn discs(self) -> Option<f64> {
        match self {
            Self::Exact(discs) => Some(f64::from(discs)),
            Self::CentiDiscs(lead) => Some(f64::from(lead) / 100.0),
            _ => None,
        }
    }
}

impl Neg for Score {
    type Output = Self;

    /// The same position's score for the other side.
    fn neg(self) -> Self {
        match self {
            Self::Exact(value) => Self::Exact(value.saturating_neg()),
            Self::CentiDiscs(value) => Self::CentiDiscs(value.saturating_neg()),
            Self::Points(value) => Self::Points(value.saturating_neg()),
            Self::Win(plies) => Self::Loss(plies),
            Self::Loss(plies) => Self::Win(plies),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match *self {
            Self::Exact(value) | Self::Points(value) => format!("{value:+}"),
            Self::CentiDiscs(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            Self::Win(plies) => format!("+M{plies}"),
            Self::Loss(plies) => format!("-M{plies}"),
        })
    }
}

//! The score that an engine gives its move.

use serde::{Deserialize, Serialize};

/// A forced win in no plies. One in `n` is worth `n` less.
const WIN: f64 = 30_000.0;

/// The mover's lead in the engine's own unit: discs in Reversi, and points elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lead(f64);

impl Lead {
    /// Reads `35`, `-2.50` or `+M5`.
    pub fn parse(text: &str) -> Option<Self> {
        let lead: f64 = match text.split_once(['M', 'm']) {
            Some(("" | "+", plies)) => WIN - f64::from(plies.parse::<u8>().ok()?),
            Some(("-", plies)) => f64::from(plies.parse::<u8>().ok()?) - WIN,
            _ => text.parse().ok()?,
        };
        // With few digits it is read back from JSON exactly, as a result file's checksum needs.
        lead.is_finite().then(|| Self((lead.clamp(-WIN, WIN) * 100.0).round() / 100.0 + 0.0))
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

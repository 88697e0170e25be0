//! The score that an engine gives its move.

/// A forced win in `n` plies scores `WIN - n`.
const WIN: f64 = 30_000.0;

/// Reads `35`, `-2.50` or `+M5`: the mover's lead, in discs in Reversi and in points elsewhere.
pub fn parse_score(text: &str) -> Option<f64> {
    let score: f64 = match text.split_once(['M', 'm']) {
        Some(("" | "+", plies)) => WIN - f64::from(plies.parse::<u8>().ok()?),
        Some(("-", plies)) => f64::from(plies.parse::<u8>().ok()?) - WIN,
        _ => text.parse().ok()?,
    };
    // With few digits it is read back from JSON exactly, as a result file's checksum needs.
    score.is_finite().then(|| (score.clamp(-WIN, WIN) * 100.0).round() / 100.0)
}

//! A game's result, as files state it.

use std::fmt;

use crate::games::{Game, Variant};
use crate::types::{Colour, Outcome};

/// What decided a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Score,
    Resignation,
    Time,
    Forfeit,
}

/// A result and what decided it. It displays as SGF has it: `B+12`, `W+`, `B+R` or `0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub outcome: Outcome,
    pub ending: Ending,
}

impl Verdict {
    pub(super) fn win(winner: Colour, ending: Ending) -> Self {
        Self { outcome: Outcome::win(winner), ending }
    }

    /// The result that Black's lead in discs stands for.
    pub(super) fn from_lead(lead: f64, ending: Ending) -> Self {
        let winner = if lead > 0.0 { Colour::Black } else { Colour::White };
        let margin = (ending == Ending::Score).then_some(lead.abs().ceil() as u8);
        let outcome = if lead == 0.0 { Outcome::Draw } else { Outcome::Win { winner, margin } };
        Self { outcome, ending }
    }

    /// SGF's `B+12`, `W+Resign` or `0`; PGN's `1-0`; the discs, as in `34-30`; or just the winner.
    pub(super) fn parse(text: &str, game: Game) -> Option<Self> {
        let text = text.trim().to_ascii_uppercase();
        let counts_discs = game.profile().counts_discs;
        if matches!(&*text, "0" | "DRAW" | "JIGO" | "1/2-1/2" | "1/2" | "½-½") {
            return Some(Outcome::Draw.into());
        }
        if let Some((black, white)) = text.split_once(['-', ':'])
            && let (Some(black), Some(white)) = (count(black), count(white))
        {
            let Self { outcome, .. } = Self::from_lead(black - white, Ending::Score);
            let are_discs = counts_discs && black + white > 2.0;
            let outcome = outcome.winner().filter(|_| !are_discs).map_or(outcome, Outcome::win);
            return (black + white > 0.0).then(|| outcome.into());
        }
        let (winner, how) = text.split_once('+').unwrap_or((&text, ""));
        let (winner, how) = match winner.trim() {
            "B" | "BLACK" => (Colour::Black, how.trim()),
            "W" | "WHITE" => (Colour::White, how.trim()),
            _ => return None,
        };
        Some(match (how.chars().next(), count(how).filter(|_| counts_discs)) {
            // The ORC server puts a colour even before a draw.
            _ if how == "DRAW" => Outcome::Draw.into(),
            (Some('R'), _) => Self::win(winner, Ending::Resignation),
            (Some('T'), _) => Self::win(winner, Ending::Time),
            (Some('F'), _) => Self::win(winner, Ending::Forfeit),
            (_, Some(discs)) => {
                Self::from_lead(if winner == Colour::Black { discs } else { -discs }, Ending::Score)
            }
            _ => Self::win(winner, Ending::Score),
        })
    }

    /// `34-30`, if the result has a margin that a full board of Reversi can show.
    pub(super) fn discs(self, variant: Variant) -> Option<String> {
        let squares = i32::from(variant.size()).pow(2);
        let lead = match self.outcome {
            Outcome::Draw => 0,
            Outcome::Win { winner: Colour::Black, margin } => i32::from(margin?),
            Outcome::Win { winner: Colour::White, margin } => -i32::from(margin?),
        };
        let fits = variant.game().profile().counts_discs && lead % 2 == 0 && lead.abs() <= squares;
        fits.then(|| format!("{}-{}", (squares + lead) / 2, (squares - lead) / 2))
    }

    /// The same result with the colours exchanged.
    pub(super) fn swapped(self) -> Self {
        let Outcome::Win { winner, margin } = self.outcome else { return self };
        Self { outcome: Outcome::Win { winner: !winner, margin }, ..self }
    }
}

/// A number of points or discs.
fn count(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|count| (0.0..=255.0).contains(count))
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, ending: Ending::Score }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.outcome.winner().map(Colour::initial), self.ending) {
            (None, _) | (_, Ending::Score) => self.outcome.fmt(f),
            (Some(winner), Ending::Resignation) => write!(f, "{winner}+R"),
            (Some(winner), Ending::Time) => write!(f, "{winner}+T"),
            (Some(winner), Ending::Forfeit) => write!(f, "{winner}+F"),
        }
    }
}

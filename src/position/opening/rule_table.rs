//! The opening rules, each a sequence of steps.

use std::fmt;

use OpeningStep::{Choose, Declare, Either, Offer, Place, Swap};

use crate::games::{Game, Rule};
use crate::types::Colour::{self, Black, White};

/// What a rule asks for next. Its colour is that of the player who acts, after any swaps so far:
/// the first player starts as Black, and may put down White's stones too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningStep {
    /// The next stone, in the central square with this side or else anywhere.
    Place(Colour, Option<u8>),
    /// Exchange colours, or keep them.
    Swap(Colour),
    /// How many fifth moves there will be, up to this many.
    Declare(Colour, u8),
    /// Black's fifth moves: this many, or else as many as were declared.
    Offer(Option<u8>),
    /// White picks the one that is played.
    Choose,
    /// The remaining steps are one of these, as the player likes. They start with different steps.
    Either(&'static [&'static [OpeningStep]; 2]),
}

/// A rule by which a game of five in a row starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpeningRule {
    /// In lower case, as `--opening-rule` takes it.
    pub name: &'static str,
    /// As players write it.
    pub title: &'static str,
    /// What it is played with if no game is named.
    pub usual_game: Game,
    pub(crate) steps: &'static [OpeningStep],
}

const fn renju(
    name: &'static str,
    title: &'static str,
    steps: &'static [OpeningStep],
) -> OpeningRule {
    OpeningRule { name, title, usual_game: Game::Gomoku(Rule::Renju), steps }
}

/// The first player's three stones, which make one of renju's 26 openings.
const FIRST: OpeningStep = Place(Black, Some(1));
const SECOND: OpeningStep = Place(Black, Some(3));
const THIRD: OpeningStep = Place(Black, Some(5));
const BY_BLACK: OpeningStep = Place(Black, None);
const BY_WHITE: OpeningStep = Place(White, None);

#[rustfmt::skip]
impl OpeningRule {
    /// Swap2, the rule of gomoku's world championships.
    pub const SWAP2: Self = Self {
        name: "swap2",
        title: "Swap2",
        usual_game: Game::Gomoku(Rule::Standard),
        steps: &[
            BY_BLACK, BY_BLACK, BY_BLACK, Either(&[&[Swap(White)], &[BY_WHITE, BY_WHITE, Swap(Black)]]),
        ],
    };

    /// Soosõrv-8, a rule of renju.
    pub const SOOSYRV8: Self = renju("soosyrv8", "Soosõrv-8", &[
        FIRST, SECOND, THIRD, Swap(White), BY_WHITE, Declare(White, 8), Swap(Black), Offer(None), Choose,
    ]);

    pub(crate) const TARAGUCHI10: Self = renju("taraguchi10", "Taraguchi-10", &[
        FIRST, Swap(White), Place(White, Some(3)), Swap(Black), THIRD, Swap(White),
        Place(White, Some(7)),
        Either(&[&[Swap(Black), Place(Black, Some(9)), Swap(White)], &[Offer(Some(10)), Choose]]),
    ]);

    /// Every rule that the engine plays.
    pub const ALL: [Self; 5] = [
        Self::SWAP2,
        renju("rif", "RIF", &[FIRST, SECOND, THIRD, Swap(White), BY_WHITE, Offer(Some(2)), Choose]),
        // The rule itself sets no limit. The smallest board has room for this many.
        renju("yamaguchi", "Yamaguchi", &[
            FIRST, SECOND, THIRD, Declare(Black, 20), Swap(White), BY_WHITE, Offer(None), Choose,
        ]),
        Self::SOOSYRV8,
        Self::TARAGUCHI10,
    ];
}

impl OpeningRule {
    /// The rule with this name, in any case and with or without a hyphen.
    pub fn named(name: &str) -> Option<Self> {
        // The Estonian õ of Soosõrv is written as y or as o.
        let name = name.to_lowercase().replace(['-', ' '], "");
        let name = name.replace("soosõrv", "soosyrv").replace("soosorv", "soosyrv");
        Self::ALL.into_iter().find(|rule| rule.name == name)
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

impl OpeningStep {
    pub fn actor(self) -> Colour {
        match self {
            Place(colour, _) | Swap(colour) | Declare(colour, _) => colour,
            Offer(_) => Black,
            Choose => White,
            Either([row, _]) => row[0].actor(),
        }
    }
}

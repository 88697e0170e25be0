//! The variants of five in a row, as a table of properties from which all their code follows.

use crate::types::Colour;

/// The rows of stones that win.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Five {
    /// Five or more.
    AtLeast,
    /// Five, and no overline.
    Exactly,
}

pub(super) struct Properties {
    /// As `--game` takes it, then any other names.
    pub names: &'static [&'static str],
    pub title: &'static str,
    /// For players, where the title is too short for them.
    pub full_name: Option<&'static str>,
    pub aim: &'static str,
    /// Black's, then White's.
    five: [Five; 2],
    /// A row of five with an enemy stone at both ends does not win.
    pub can_be_blocked: bool,
    /// Overlines, double fours and double threes are forbidden to Black.
    black_has_fouls: bool,
    /// The value of Gomocup's `INFO rule`, which managers also write in SGF.
    gomocup: Option<i64>,
    /// Each side's set of rule weights in the network. A new rule borrows the nearest one's.
    pub roles: [usize; 2],
}

macro_rules! rules {
    ($($(#[$doc:meta])* $rule:ident => $properties:expr,)*) => {
        /// What counts as five in a row.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $($(#[$doc])* $rule,)*
        }

        impl Rule {
            /// Training games store a rule as its place here.
            pub(crate) const ALL: [Self; [$(Self::$rule),*].len()] = [$(Self::$rule),*];

            #[inline(always)]
            pub(super) const fn properties(self) -> &'static Properties {
                const ROWS: &[Properties] = &[$($properties),*];
                &ROWS[self as usize]
            }
        }
    };
}

const PLAIN: Properties = Properties {
    names: &[],
    title: "",
    full_name: None,
    aim: "",
    five: [Five::AtLeast; 2],
    can_be_blocked: false,
    black_has_fouls: false,
    gomocup: None,
    roles: [0; 2],
};

// A new rule goes last.
rules! {
    /// Five or more.
    Freestyle => Properties {
        names: &["gomoku", "freestyle"], title: "Gomoku", aim: "Five or more in a row win.",
        gomocup: Some(0), ..PLAIN
    },
    /// Exactly five.
    Standard => Properties {
        names: &["standard"], title: "Standard", aim: "Exactly five in a row win.",
        full_name: Some("Standard gomoku"),
        five: [Five::Exactly; 2], gomocup: Some(1), roles: [1; 2], ..PLAIN
    },
    /// Black needs exactly five and has forbidden points; White needs five or more.
    Renju => Properties {
        names: &["renju"], title: "Renju", aim: "Five in a row; Black has forbidden points.",
        five: [Five::Exactly, Five::AtLeast], black_has_fouls: true,
        gomocup: Some(4), roles: [2, 5], ..PLAIN
    },
    /// Six or more, or five that are not blocked at both ends.
    Caro => Properties {
        names: &["caro"], title: "Caro", aim: "Six in a row, or five not blocked at both ends.",
        can_be_blocked: true, gomocup: Some(8), roles: [3; 2], ..PLAIN
    },
    /// Exactly five that are not blocked at both ends.
    CaroExact => Properties {
        names: &["caro-exact"], title: "Caro-exact", aim: "Exactly five, not blocked at both ends.",
        full_name: Some("Caro, exactly five"),
        five: [Five::Exactly; 2], can_be_blocked: true, gomocup: Some(9), roles: [4; 2], ..PLAIN
    },
}

impl Rule {
    /// Whether a row of this length wins. `is_blocked` asks if enemy stones end it on both sides.
    pub(super) fn row_wins(self, colour: Colour, length: usize, is_blocked: bool) -> bool {
        let Properties { five, can_be_blocked, .. } = self.properties();
        match length {
            5 => !(*can_be_blocked && is_blocked),
            6.. => five[colour.index()] == Five::AtLeast,
            _ => false,
        }
    }

    /// Whether the point just past a five can decide if it wins.
    pub(super) fn looks_past_five(self) -> bool {
        self.properties().can_be_blocked || self.properties().five.contains(&Five::Exactly)
    }

    #[inline(always)]
    pub(super) const fn has_fouls(self, colour: Colour) -> bool {
        self.properties().black_has_fouls && matches!(colour, Colour::Black)
    }

    pub(crate) const fn gomocup_number(self) -> Option<i64> {
        self.properties().gomocup
    }

    /// The rule with this Gomocup number.
    pub(crate) fn numbered(number: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.gomocup_number() == Some(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_wins_with_its_own_rows() {
        // Black's and White's: a five, a blocked five and a six.
        let expected = [
            (Rule::Freestyle, [[true, true, true]; 2]),
            (Rule::Standard, [[true, true, false]; 2]),
            (Rule::Renju, [[true, true, false], [true, true, true]]),
            (Rule::Caro, [[true, false, true]; 2]),
            (Rule::CaroExact, [[true, false, false]; 2]),
        ];
        let rows = [(5, false), (5, true), (6, true)];
        let wins = |rule: Rule| {
            Colour::BOTH.map(|side| rows.map(|(length, ends)| rule.row_wins(side, length, ends)))
        };
        assert_eq!(Rule::ALL.map(|rule| (rule, wins(rule))), expected);
    }
}

//! What a match is between, and under which terms: the first line of its result file.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::adjudication::Adjudication;
use super::entrant::Entrant;
use super::openings::Openings;
use crate::games::Variant;
use crate::stats::Sprt;

const FORMAT: &str = "flipfive-match";
const VERSION: u64 = 1;
pub const MOST_ENGINES: usize = 100;
/// How every header starts.
pub const START: &str = r#"{"format":"flipfive-match","#;

/// Two engines, by their places in a list. The first begins the odd games.
pub type Pairing = [usize; 2];

/// What makes two files parts of one match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u64,
    pub game: String,
    pub size: usize,
    /// Two or more, with names that differ.
    pub engines: Vec<Contestant>,
    /// The first engine meets the others, and they do not meet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gauntlet: bool,
    openings: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_rule: Option<String>,
    pub draw_after: Option<u16>,
    #[serde(default, skip_serializing_if = "Adjudication::is_off")]
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    /// How many were planned for each pairing. A match may be resumed with more.
    pub games: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    pub command: String,
    pub settings: BTreeMap<String, String>,
}

impl Contestant {
    /// The name without the number that tells apart engines of one program.
    pub fn plain_name(&self) -> &str {
        let program = self.command.parse().map(|entrant: Entrant| entrant.setup.name);
        match self.name.rsplit_once('-') {
            Some((name, number))
                if program.as_deref() == Ok(name) && number.parse::<usize>().is_ok() =>
            {
                name
            }
            _ => &self.name,
        }
    }

    /// Whether this, in one match, is `other` in another.
    pub fn is_same_engine(&self, other: &Self) -> bool {
        (&self.command, &self.settings) == (&other.command, &other.settings)
            && self.plain_name() == other.plain_name()
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.command)?;
        self.settings.iter().try_for_each(|(key, value)| write!(f, ", {key}={value}"))
    }
}

impl Header {
    /// A round robin whose games are all played out.
    pub fn new(variant: Variant, entrants: &[Entrant], openings: &Openings, games: u64) -> Self {
        let contestant = |Entrant { setup, command, settings, .. }| Contestant {
            name: setup.name,
            command,
            settings,
        };
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            game: variant.game().to_string(),
            size: variant.size().into(),
            engines: entrants.iter().cloned().map(contestant).collect(),
            gauntlet: false,
            openings: openings.identity(),
            opening_rule: None,
            draw_after: None,
            adjudication: Adjudication::default(),
            sprt: None,
            games,
        }
    }

    pub fn from_json(value: serde_json::Value) -> Result<Self> {
        ensure!(value["format"] == FORMAT, "it is not a result file of `flipfive match`");
        let version = &value["version"];
        ensure!(
            *version == VERSION,
            "it has format version {version}, and this release reads {VERSION}"
        );
        let header: Self = serde_json::from_value(value).context("its header is damaged")?;
        ensure!((2..=MOST_ENGINES).contains(&header.engines.len()), "its header is damaged");
        Ok(header)
    }

    pub fn pairings(&self) -> Vec<Pairing> {
        let count = self.engines.len();
        let firsts = 0..if self.gauntlet { 1 } else { count };
        firsts.flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect()
    }

    /// Which of [`Self::pairings`] a game belongs to.
    pub fn pairing_of(&self, names: Option<&[String; 2]>) -> Option<usize> {
        let Some(names) = names else { return (self.engines.len() == 2).then_some(0) };
        let is_it =
            |pairing: &Pairing| pairing.map(|at| &self.engines[at].name) == names.each_ref();
        self.pairings().iter().position(is_it)
    }

    /// The match of two engines under the same terms.
    pub fn between(&self, engines: [Contestant; 2]) -> Self {
        Self { engines: engines.into(), gauntlet: false, ..self.clone() }
    }

    /// `renju 15x15`, with any opening rule.
    pub fn title(&self) -> String {
        let rule = self.opening_rule.iter().map(|rule| format!(" with {rule}"));
        format!("{0} {1}x{1}{2}", self.game, self.size, String::from_iter(rule))
    }

    pub fn variant(&self) -> Result<Variant> {
        Ok(Variant::new(self.game.parse()?, self.size)?)
    }

    /// Takes in the header of another part of the same match.
    pub fn absorb(&mut self, other: &Self) -> Result<()> {
        self.check_same_match(other)?;
        self.games = self.games.max(other.games);
        Ok(())
    }

    /// Ratings mean something only among games of one kind.
    pub fn check_same_game(&self, other: &Self) -> Result<()> {
        refuse(&[
            ("game", (&self.game, self.size) != (&other.game, other.size)),
            ("opening rule", self.opening_rule != other.opening_rule),
        ])
    }

    pub fn check_same_match(&self, other: &Self) -> Result<()> {
        self.check_same_game(other)?;
        refuse(&[
            ("first engine or its settings", self.engines[0] != other.engines[0]),
            ("second engine or its settings", self.engines[1] != other.engines[1]),
            ("further engines or their settings", self.engines != other.engines),
            ("--gauntlet", self.gauntlet != other.gauntlet),
            ("openings", self.openings != other.openings),
            ("--draw-after", self.draw_after != other.draw_after),
            ("adjudication", self.adjudication != other.adjudication),
            ("--sprt", self.sprt != other.sprt),
        ])
    }
}

fn refuse(differences: &[(&str, bool)]) -> Result<()> {
    match differences.iter().find(|(_, differs)| *differs) {
        Some((what, _)) => bail!("it holds another match, which differs in the {what}"),
        None => Ok(()),
    }
}

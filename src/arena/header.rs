//! What a match is between, and under which terms: the first line of its result file.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::openings::Openings;
use crate::games::Variant;
use crate::stats::Sprt;

const FORMAT: &str = "flipfive-match";
const VERSION: u64 = 1;
/// How every header starts.
pub const START: &str = r#"{"format":"flipfive-match","#;

/// What makes two files parts of one match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u64,
    pub game: String,
    pub size: usize,
    pub engines: [Contestant; 2],
    openings: String,
    draw_after: Option<u16>,
    pub sprt: Option<Sprt>,
    /// How many were planned. A match may be resumed with more.
    pub games: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    pub command: String,
    pub settings: BTreeMap<String, String>,
}

impl Header {
    pub fn new(
        variant: Variant,
        entrants: &[Entrant; 2],
        openings: &Openings,
        draw_after: Option<u16>,
        sprt: Option<Sprt>,
        games: u64,
    ) -> Self {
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
            engines: entrants.clone().map(contestant),
            openings: openings.identity(),
            draw_after,
            sprt,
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
        serde_json::from_value(value).context("its header is damaged")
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

    pub fn check_same_match(&self, other: &Self) -> Result<()> {
        let differences = [
            ("game", (&self.game, self.size) != (&other.game, other.size)),
            ("first engine or its settings", self.engines[0] != other.engines[0]),
            ("second engine or its settings", self.engines[1] != other.engines[1]),
            ("openings", self.openings != other.openings),
            ("--draw-after", self.draw_after != other.draw_after),
            ("--sprt", self.sprt != other.sprt),
        ];
        match differences.iter().find(|(_, differs)| *differs) {
            Some((what, _)) => bail!("it holds another match, which differs in the {what}"),
            None => Ok(()),
        }
    }
}

//! The engines and the rules of a match: the first line of its result file.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::adjudication::Adjudication;
use super::config::MatchConfig;
use super::engine_config::EngineConfig;
use crate::games::Variant;
use crate::stats::Sprt;

const FORMAT: &str = "flipfive-match";
/// Version 1 lacks the hashes of files and the times of the turns of an opening rule, and its
/// generated openings can repeat.
const VERSION: u64 = 2;
pub const MAX_ENGINES: usize = 100;
/// How every header starts.
pub const START: &str = r#"{"format":"flipfive-match","#;

/// Two engines, by their places in a list. The first begins the odd games.
pub type Pairing = [usize; 2];

/// The description of a match. Files are parts of one match if their headers agree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    pub version: u64,
    pub game: String,
    pub size: usize,
    /// Two or more, with names that differ.
    pub engines: Vec<EngineInfo>,
    /// The first engine plays the others, and they do not play each other.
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

/// An engine as a result file stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EngineInfo {
    pub name: String,
    pub command: String,
    pub settings: BTreeMap<String, String>,
    /// The hash of its program, and of each file that its command and settings name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

impl EngineInfo {
    /// The engine that this describes, with its program's name.
    pub fn config(&self) -> Option<EngineConfig> {
        let mut engine: EngineConfig = self.command.parse().ok()?;
        for (key, value) in &self.settings {
            engine.set(&format!("{key}={value}")).ok()?;
        }
        Some(engine)
    }

    /// The name without the number that tells apart engines of one program.
    pub fn plain_name(&self) -> &str {
        let program = self.config().map(|engine| engine.settings.name);
        match self.name.rsplit_once('-') {
            Some((name, number))
                if program.as_deref() == Some(name) && number.parse::<usize>().is_ok() =>
            {
                name
            }
            _ => &self.name,
        }
    }

    /// Whether the user described both engines alike. Their files may still differ.
    pub fn is_same_engine(&self, other: &Self) -> bool {
        (&self.command, &self.settings) == (&other.command, &other.settings)
            && self.plain_name() == other.plain_name()
    }

    /// Takes in the hashes from another header, and refuses them if they are of another build.
    ///
    /// A file that only one header has may be the engine's own output, and proves nothing.
    pub fn merge_files(&mut self, other: &Self) -> Result<()> {
        for (file, hash) in &other.files {
            ensure!(
                self.files.entry(file.clone()).or_insert_with(|| hash.clone()) == hash,
                "its games are of another build of {}: {file} differs",
                other.name
            );
        }
        Ok(())
    }
}

impl fmt::Display for EngineInfo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.command)?;
        self.settings.iter().try_for_each(|(key, value)| write!(f, ", {key}={value}"))
    }
}

impl Header {
    pub fn new(config: &MatchConfig) -> Self {
        let info = |engine: &EngineConfig| EngineInfo {
            name: engine.settings.name.clone(),
            command: engine.command.clone(),
            settings: engine.given.clone(),
            files: engine.files.hashes(),
        };
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            game: config.shared.variant.game().to_string(),
            size: config.shared.variant.size().into(),
            engines: config.engines.iter().map(info).collect(),
            gauntlet: config.gauntlet && config.engines.len() > 2,
            openings: config.openings.identity(),
            opening_rule: config.shared.opening_rule.map(|rule| rule.to_string()),
            draw_after: config.stone_limit(),
            adjudication: config.adjudication,
            sprt: config.sprt,
            games: config.games,
        }
    }

    pub fn from_json(value: serde_json::Value) -> Result<Self> {
        ensure!(value["format"] == FORMAT, "it is not a result file of `flipfive match`");
        let version = &value["version"];
        ensure!(
            matches!(version.as_u64(), Some(1..=VERSION)),
            "it has format version {version}, and this release reads up to {VERSION}"
        );
        let header: Self = serde_json::from_value(value).context("its header is damaged")?;
        ensure!((2..=MAX_ENGINES).contains(&header.engines.len()), "its header is damaged");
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

    /// The match of two engines under the same rules.
    pub fn between(&self, engines: [EngineInfo; 2]) -> Self {
        Self { engines: engines.into(), gauntlet: false, ..self.clone() }
    }

    pub fn variant(&self) -> Result<Variant> {
        Ok(Variant::new(self.game.parse()?, self.size)?)
    }

    /// Whether every engine's build is known.
    pub fn has_hashes(&self) -> bool {
        self.engines.iter().all(|engine| !engine.files.is_empty())
    }

    /// Takes in the header of another part of the same match.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        self.check_same_match(other)?;
        self.games = self.games.max(other.games);
        self.engines
            .iter_mut()
            .zip(&other.engines)
            .try_for_each(|(own, other)| own.merge_files(other))
    }

    /// Makes this the header of a saved match that goes on, or refuses other settings and builds.
    ///
    /// If `has_default_limit`, a match that began with no limit of stones goes on with none.
    pub fn resume(&mut self, saved: &Self, has_default_limit: bool) -> Result<()> {
        self.version = saved.version;
        self.draw_after.take_if(|_| has_default_limit && saved.draw_after.is_none());
        self.clone().merge(saved)?;
        for (engine, saved) in self.engines.iter_mut().zip(&saved.engines) {
            if let Some(file) = saved.files.keys().find(|&file| !engine.files.contains_key(file)) {
                bail!("{} played its games with {file}, which is missing", saved.name);
            } else if !saved.files.is_empty() {
                // A file that was not there at the start is one that the engine writes.
                engine.files = saved.files.clone();
            }
        }
        Ok(())
    }

    /// Ratings mean something only among games of one kind.
    pub fn check_same_game(&self, other: &Self) -> Result<()> {
        refuse(&[
            ("game", (&self.game, self.size) != (&other.game, other.size)),
            ("opening rule", self.opening_rule != other.opening_rule),
        ])
    }

    fn check_same_match(&self, other: &Self) -> Result<()> {
        self.check_same_game(other)?;
        let differs = |at: usize| match (self.engines.get(at), other.engines.get(at)) {
            (Some(own), Some(other)) => own.name != other.name || !own.is_same_engine(other),
            (own, other) => own != other,
        };
        refuse(&[
            ("first engine or its settings", differs(0)),
            ("second engine or its settings", differs(1)),
            ("further engines or their settings", (2..MAX_ENGINES).any(differs)),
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

//! An engine in a match, as the user describes it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::engine_files::EngineFiles;
use crate::engine::{Declaration, Options};
use crate::protocols::PROTOCOLS;
use crate::protocols::client::{
    Client, EngineSettings, Forfeit, GameClock, Protocol, SharedSettings,
};

#[derive(Clone, Debug)]
pub struct EngineConfig {
    /// As the user gave it, protocol included.
    pub command: String,
    pub protocol: Protocol,
    pub settings: EngineSettings,
    /// Every setting in force, as the user wrote it. A result file stores these.
    pub given: BTreeMap<String, String>,
    pub files: EngineFiles,
}

impl FromStr for EngineConfig {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, command) = text.split_once(':').unwrap_or_default();
        let protocol = PROTOCOLS.into_iter().find(|known| known.name.eq_ignore_ascii_case(name));
        let forms = PROTOCOLS.map(|protocol| format!("{}:COMMAND", protocol.name));
        let protocol = protocol.ok_or_else(|| format!("an engine is {}", forms.join(" or ")))?;
        // On Windows a backslash separates folders, and escapes nothing.
        let command = if cfg!(windows) { &command.replace('\\', "\\\\") } else { command };
        let mut words = shlex::split(command).ok_or("a quote is not closed")?.into_iter();
        let program = PathBuf::from(words.next().ok_or("the command is empty")?);
        let name = program.file_stem().unwrap_or_default().display().to_string();
        let settings = EngineSettings {
            name,
            program,
            arguments: words.collect(),
            ..EngineSettings::default()
        };
        Ok(Self {
            command: text.to_owned(),
            protocol,
            settings,
            given: BTreeMap::new(),
            files: EngineFiles::default(),
        })
    }
}

impl EngineConfig {
    /// Takes one `KEY=VALUE`. A limit of 0 lifts that limit.
    pub fn set(&mut self, setting: &str) -> Result<()> {
        let (key, value) = setting.split_once('=').unwrap_or_default();
        let key = key.trim().to_ascii_lowercase();
        let value = value.trim();
        let is_word = |text: &str| !text.is_empty() && !text.contains(char::is_control);
        ensure!(
            is_word(&key) && is_word(value) && !key.contains(' '),
            "{setting:?} is not KEY=VALUE"
        );
        let settings = &mut self.settings;
        match (key.as_str(), Declaration::named(&key)) {
            ("name", _) => {
                settings.name = value.to_owned();
                return Ok(());
            }
            ("opening-rule", _) => bail!("an opening rule is for all engines: use --opening-rule"),
            ("dir", _) => settings.folder = Some(value.into()),
            ("time", _) => settings.clock = parse_clock(value)?,
            // No protocol has a command for a seed, so it is passed on like an engine's own option.
            ("seed", _) | (_, None) => drop(settings.extras.insert(key.clone(), value.to_owned())),
            (_, Some(option)) => {
                settings.options = Options::from(option.parse(value)?).or(settings.options);
            }
        }
        self.given.insert(key, value.to_owned());
        self.lift_limits();
        Ok(())
    }

    /// Takes the options that were given for every engine.
    pub fn set_all(&mut self, options: Options) {
        self.settings.options = options.or(self.settings.options);
        self.given.extend(options.given().map(|(key, value)| (key.to_owned(), value)));
        self.lift_limits();
    }

    /// Notes the contents of the engine's files. Call it once all the settings are in.
    pub fn read_files(&mut self) {
        let folder = self.protocol.working_folder(&self.settings).unwrap_or(Path::new(""));
        self.files = EngineFiles::read(&self.settings, folder);
    }

    /// Starts the engine, and readies it with `prepare`. An engine that fails here has lost no
    /// game, so the error is never a [`Forfeit`].
    pub fn launch<'a>(
        &'a self,
        shared: &'a SharedSettings,
        prepare: impl FnOnce(&mut dyn Client) -> Result<()>,
    ) -> Result<Box<dyn Client + 'a>> {
        let name = &self.settings.name;
        if let Some(file) = self.files.changed() {
            bail!("{name} is not the engine that began the match: {file} has changed");
        }
        let client = self.protocol.launch(&self.settings, shared);
        let ready = client.and_then(|mut client| prepare(client.as_mut()).map(|()| client));
        ready.map_err(|error| match error.downcast::<Forfeit>() {
            Ok(forfeit) => anyhow!("{name} fails as it starts: {forfeit}"),
            Err(error) => error,
        })
    }

    fn lift_limits(&mut self) {
        let EngineSettings { options, clock, .. } = &mut self.settings;
        let lifted = [
            ("time", clock.is_none()),
            ("move-time", options.move_time.take_if(|time| time.is_zero()).is_some()),
            ("depth", options.depth.take_if(|depth| *depth == 0).is_some()),
            ("nodes", options.nodes.take_if(|nodes| *nodes == 0).is_some()),
        ];
        self.given.retain(|key, _| !lifted.contains(&(key, true)));
    }
}

/// Adds its place in the list to each name that is shared: `edax-1`, `edax-3`.
pub fn make_unique<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut names = Vec::from_iter(names);
    // A numbered name may itself be one that the user chose.
    loop {
        let is_shared = |at: &usize| names.iter().filter(|name| **name == names[*at]).count() > 1;
        let shared = Vec::from_iter((0..names.len()).filter(is_shared));
        if shared.is_empty() {
            return;
        }
        shared.into_iter().for_each(|at| *names[at] += &format!("-{}", at + 1));
    }
}

/// `60`, `5:00` or `10+0.1`; `None` for a time of 0.
pub fn parse_clock(text: &str) -> Result<Option<GameClock>> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    let times = parse_time(main).and_then(|main| Ok((main, parse_time(increment)?)));
    let (main, increment) = times.context("time must be TIME or TIME+TIME")?;
    ensure!(!main.is_zero() || increment.is_zero(), "a clock cannot start at 0");
    Ok((!main.is_zero()).then_some(GameClock { main, increment }))
}

/// A time as `[[H:]M:]S`, small enough that no sum of them overflows.
pub fn parse_time(text: &str) -> Result<Duration> {
    let mut parts =
        text.trim().split(':').map(|part| part.parse().ok().filter(|&n: &f64| n >= 0.0));
    let first = parts.next().flatten();
    let total = first.and_then(|first| {
        let add = |total: f64, part: Option<f64>| Some(total * 60.0 + part.filter(|&n| n < 60.0)?);
        parts.by_ref().take(2).try_fold(first, add)
    });
    let total = total.filter(|&total| total <= 1e7 && parts.next().is_none());
    total.map(Duration::from_secs_f64).ok_or_else(|| anyhow!("{text:?} is not 0 to 10000000 s"))
}

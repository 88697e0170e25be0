//! An engine in a match, as the user describes it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::engine::{Declaration, Options};
use crate::protocols::PROTOCOLS;
use crate::protocols::client::{GameClock, Protocol, Setup};

#[derive(Clone, Debug)]
pub struct Entrant {
    /// As the user gave it, protocol included.
    pub command: String,
    pub protocol: Protocol,
    pub setup: Setup,
    /// Every setting in force as it was spelt, which is how a result file knows its match.
    pub settings: BTreeMap<String, String>,
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, command) = text.split_once(':').unwrap_or_default();
        let protocol = PROTOCOLS.into_iter().find(|known| known.name.eq_ignore_ascii_case(name));
        let forms = PROTOCOLS.map(|protocol| format!("{}:COMMAND", protocol.name));
        let protocol = protocol.ok_or_else(|| format!("an engine is {}", forms.join(" or ")))?;
        // On Windows a backslash parts folders, and escapes nothing.
        let command = if cfg!(windows) { &command.replace('\\', "\\\\") } else { command };
        let mut words = shlex::split(command).ok_or("a quote is not closed")?.into_iter();
        let program = PathBuf::from(words.next().ok_or("the command is empty")?);
        let name = program.file_stem().unwrap_or_default().display().to_string();
        let setup = Setup { name, program, arguments: words.collect(), ..Setup::default() };
        Ok(Self { command: text.to_owned(), protocol, setup, settings: BTreeMap::new() })
    }
}

impl Entrant {
    /// Takes one `KEY=VALUE`. A limit of 0 lifts that limit.
    pub fn set(&mut self, setting: &str) -> Result<()> {
        let (key, value) = setting.split_once('=').unwrap_or_default();
        let (key, value) = (key.trim().to_ascii_lowercase(), value.trim());
        let is_word = |text: &str| !text.is_empty() && !text.contains(char::is_control);
        ensure!(
            is_word(&key) && is_word(value) && !key.contains(' '),
            "{setting:?} is not KEY=VALUE"
        );
        let setup = &mut self.setup;
        match (key.as_str(), Declaration::named(&key)) {
            ("name", _) => {
                setup.name = value.to_owned();
                return Ok(());
            }
            ("opening-rule", _) => bail!("an opening rule is for all engines: use --opening-rule"),
            ("dir", _) => setup.folder = Some(value.into()),
            ("time", _) => setup.clock = parse_clock(value)?,
            // No protocol has a word for a seed, so it is passed on like an engine's own option.
            ("seed", _) | (_, None) => drop(setup.extras.insert(key.clone(), value.to_owned())),
            (_, Some(option)) => {
                setup.options = Options::from(option.parse(value)?).or(setup.options);
            }
        }
        self.settings.insert(key, value.to_owned());
        self.lift_limits();
        Ok(())
    }

    /// Takes the options that were given for every engine.
    pub fn set_all(&mut self, options: Options) {
        self.setup.options = options.or(self.setup.options);
        self.settings.extend(options.given().map(|(key, value)| (key.to_owned(), value)));
        self.lift_limits();
    }

    fn lift_limits(&mut self) {
        let Setup { options, clock, .. } = &mut self.setup;
        let lifted = [
            ("time", clock.is_none()),
            ("move-time", options.move_time.take_if(|time| time.is_zero()).is_some()),
            ("depth", options.depth.take_if(|depth| *depth == 0).is_some()),
            ("nodes", options.nodes.take_if(|nodes| *nodes == 0).is_some()),
        ];
        self.settings.retain(|key, _| !lifted.contains(&(key, true)));
    }
}

/// Gives each engine that shares its name its place in the list: `edax-1`, `edax-3`.
pub fn tell_apart<'a>(names: impl Iterator<Item = &'a mut String>) {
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
    let times = seconds(main).and_then(|main| Ok((main, seconds(increment)?)));
    let (main, increment) = times.context("time must be TIME or TIME+TIME")?;
    ensure!(!main.is_zero() || increment.is_zero(), "a clock cannot start at 0");
    Ok((!main.is_zero()).then_some(GameClock { main, increment }))
}

/// A time as `[[H:]M:]S`, small enough that no sum of them overflows.
pub fn seconds(text: &str) -> Result<Duration> {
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

//! How to start an engine, and what to tell it.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::engine::{Options, Variant};
use crate::position::OpeningRule;

/// One engine's command and settings.
#[derive(Clone, Debug, Default)]
pub struct EngineSettings {
    pub name: String,
    pub program: PathBuf,
    pub arguments: Vec<String>,
    /// Where it runs, if the user has said.
    pub folder: Option<PathBuf>,
    pub clock: Option<GameClock>,
    /// The options that flipfive has too. A limit that is given is above 0.
    pub options: Options,
    /// Its own options, passed on as they are.
    pub extras: BTreeMap<String, String>,
}

impl EngineSettings {
    pub fn has_limit(&self) -> bool {
        let Options { move_time, depth, nodes, .. } = self.options;
        self.clock.is_some() || move_time.is_some() || depth.is_some() || nodes.is_some()
    }
}

/// The time for a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameClock {
    pub main: Duration,
    pub increment: Duration,
}

/// The settings that are the same for every engine in a match.
pub struct SharedSettings {
    pub variant: Variant,
    pub opening_rule: Option<OpeningRule>,
    /// How long a reply with no time limit may take.
    pub timeout: Duration,
    /// Records every line to and from the engines.
    pub log: Option<File>,
    /// Tells the user something that does not stop the match.
    pub warn: Box<dyn Fn(String) + Send + Sync>,
    /// The number of the signal that has interrupted the match, or 0.
    pub signal: Arc<AtomicUsize>,
}

impl SharedSettings {
    pub fn is_interrupted(&self) -> bool {
        self.signal.load(Ordering::Relaxed) != 0
    }
}

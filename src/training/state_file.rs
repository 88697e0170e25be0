//! The JSON files in which a long run keeps its results, and from which it resumes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::game_file::FOREIGN;
use crate::files;
use crate::games::Family;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Head {
    format: String,
    version: u32,
    family: u8,
}

#[derive(Serialize)]
struct Whole<'a, T> {
    #[serde(flatten)]
    head: &'a Head,
    #[serde(flatten)]
    body: &'a T,
}

/// A file that is replaced whole at each step.
pub struct StateFile {
    path: PathBuf,
    head: Head,
}

impl StateFile {
    /// The file, and what it holds if it exists. `kind` names the command that it belongs to.
    pub fn open<T: DeserializeOwned>(
        path: &Path,
        kind: &str,
        family: Family,
    ) -> Result<(Self, Option<T>)> {
        files::check_output(files::plain(path)?, [])?;
        let head =
            Head { format: format!("flipfive train {kind}"), version: VERSION, family: family.0 };
        let bytes = if path.exists() { files::read(path)? } else { Vec::new() };
        let parse = || {
            let found = serde_json::from_slice(&bytes).ok();
            let Head { version, family, .. } = found
                .filter(|found: &Head| found.format == head.format)
                .with_context(|| format!("it is not a whole record of `train {kind}`"))?;
            ensure!(version == VERSION, "it has version {version}, which needs a newer flipfive");
            ensure!(family == head.family, "it is {FOREIGN}");
            serde_json::from_slice(&bytes).context("it is damaged")
        };
        let body = (!bytes.is_empty()).then(parse).transpose();
        let body = body.with_context(|| format!("cannot go on from {}", path.display()))?;
        Ok((Self { path: path.to_owned(), head }, body))
    }

    pub fn save(&self, body: &impl Serialize) -> Result<()> {
        let text = serde_json::to_string_pretty(&Whole { head: &self.head, body })? + "\n";
        files::replace(&self.path, text.as_bytes())
    }
}

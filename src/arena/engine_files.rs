//! Identifies a build of an engine by the contents of its program and of the files it is given.

use std::collections::BTreeMap;
use std::env;
use std::fs::File;
use std::hash::Hasher;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fnv::FnvHasher;

use crate::protocols::client::EngineSettings;

/// An engine's files as they were when the match began, by the names that the user gave them.
#[derive(Clone, Debug, Default)]
pub struct EngineFiles(BTreeMap<String, HashedFile>);

#[derive(Clone, Debug)]
struct HashedFile {
    path: PathBuf,
    modified: Option<SystemTime>,
    hash: String,
}

impl EngineFiles {
    /// Reads the files of an engine that runs in `folder`.
    pub fn read(settings: &EngineSettings, folder: &Path) -> Self {
        let mut files = Self::default();
        let program = &settings.program;
        let path = find_program(program).unwrap_or(with_exe_suffix(program));
        files.add(&program.to_string_lossy(), path);
        files.add_words(&settings.arguments, folder);
        for (key, value) in &settings.extras {
            files.add_words(&[format!("{key}={value}")], folder);
        }
        files
    }

    /// Adds each file that the words of a command name, other than those that the engine writes.
    fn add_words(&mut self, words: &[String], folder: &Path) {
        let mut previous = "";
        for word in words {
            let is_flag_value = previous.starts_with('-') && !previous.contains('=');
            let is_output = is_flag_value && is_log_option(previous)
                || previous.ends_with('>')
                || previous == "tee";
            previous = word;
            if is_output {
                continue;
            }
            self.add(word, folder.join(word));
            if let Some((_, value)) = word.split_once('=').filter(|(key, _)| !is_log_option(key)) {
                self.add(value, folder.join(value));
            }
            // The program may only start the engine, as `nice` does.
            if let Some(path) = find_program(Path::new(word)).filter(|_| !is_flag_value) {
                self.add(word, path);
            }
            // A word may itself be a command or a list, as after `sh -c`.
            let parts = shlex::split(&word.replace([',', ';'], " ")).unwrap_or_default();
            if parts.len() > 1 {
                self.add_words(&parts, folder);
            }
        }
    }

    /// Adds the file at `path`, if there is one that can be read.
    fn add(&mut self, name: &str, path: PathBuf) {
        let is_output = name.ends_with(".log") || name.starts_with("/dev/std");
        // The `2` of `--threads 2` is not a file that happens to have that name.
        if !is_output
            && name.parse::<f64>().is_err()
            && !self.0.contains_key(name)
            && let modified = modified(&path)
            && let Some(hash) = hash(&path)
        {
            self.0.insert(name.to_owned(), HashedFile { path, modified, hash });
        }
    }

    pub fn hashes(&self) -> BTreeMap<String, String> {
        self.0.iter().map(|(name, file)| (name.clone(), file.hash.clone())).collect()
    }

    /// Forgets all but these files.
    pub fn retain(&mut self, hashes: &BTreeMap<String, String>) {
        self.0.retain(|name, _| hashes.contains_key(name));
    }

    /// The name of a file that is no longer what it was.
    pub fn changed(&self) -> Option<&str> {
        let has_changed = |file: &HashedFile| {
            modified(&file.path) != file.modified && hash(&file.path).as_ref() != Some(&file.hash)
        };
        self.0.iter().find(|(_, file)| has_changed(file)).map(|(name, _)| name.as_str())
    }
}

/// Whether this is an option such as `--log`, `-search-log-file` or `logfile`.
fn is_log_option(option: &str) -> bool {
    let mut words = option.split(['-', '_']);
    words.any(|word| word.eq_ignore_ascii_case("log") || word.eq_ignore_ascii_case("logfile"))
}

/// Where the system finds a program whose name has no folder. Windows looks beside ours first.
fn find_program(name: &Path) -> Option<PathBuf> {
    name.parent().filter(|folder| *folder == "")?;
    let ours = env::current_exe().ok().filter(|_| cfg!(windows));
    let ours = ours.and_then(|program| Some(program.parent()?.to_owned()));
    let search_path = env::var_os("PATH").unwrap_or_default();
    let folders = ours.into_iter().chain(env::split_paths(&search_path));
    folders.map(|folder| with_exe_suffix(&folder.join(name))).find(|path| path.is_file())
}

/// On Windows, a program's name may leave out `.exe`.
fn with_exe_suffix(program: &Path) -> PathBuf {
    let full = program.with_added_extension(env::consts::EXE_EXTENSION);
    if full.is_file() { full } else { program.to_owned() }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// The FNV-1a hash of a plain file.
fn hash(path: &Path) -> Option<String> {
    // Opening a pipe could block.
    let mut file = BufReader::new(path.is_file().then(|| File::open(path))?.ok()?);
    let mut hasher = FnvHasher::default();
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        hasher.write(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Some(format!("{:016x}", hasher.finish()))
}

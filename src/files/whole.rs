//! Reading and replacing the user's files whole.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

const MAX_FILE_MIB: u64 = 256;
const WEIGHTS: &[u8] = b"flip5wts";
/// How the files start that took machine time to make, and what they hold.
const COSTLY: [(&[u8], &str); 4] = [
    (WEIGHTS, "weights"),
    (b"flip5trn", "training games"),
    (b"SQLite format 3\0", "a book, or another database"),
    (br#"{"format":"flipfive-match""#, "match results"),
];

/// The whole of a file, or of stdin for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let limit = MAX_FILE_MIB << 20;
        let too_large = format!("it is larger than the limit of {MAX_FILE_MIB} MiB");
        let source: Box<dyn Read> = if path == "-" {
            Box::new(io::stdin())
        } else {
            let file = File::open(path)?;
            ensure!(file.metadata()?.len() <= limit, too_large);
            Box::new(file)
        };
        let mut bytes = Vec::new();
        source.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= limit, too_large);
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Refuses stdin, pipes and devices, which could take our input or never end.
pub fn plain(path: &Path) -> Result<&Path> {
    ensure!(path != "-" && !is_special(path), "{} is not a plain file", path.display());
    Ok(path)
}

/// Writes a file so that a reader, or a crash, finds all of the old one or all of the new.
///
/// A link still leads to it, and it keeps its permissions. A pipe or a device is only written to.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        if is_special(path) {
            return std::fs::write(path, bytes);
        }
        check_replaceable(path, bytes)?;
        let path = resolve(path)?;
        // `make_in` leaves the permissions to the umask, as for any new file.
        let mut file =
            tempfile::Builder::new().make_in(folder(&path), |path| File::create_new(path))?;
        // There may be no old file, and some file systems have no permissions.
        let _ = path.metadata().and_then(|old| file.as_file().set_permissions(old.permissions()));
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses, before any work is done, an output that cannot be written or would replace an input.
pub fn check_output<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let check = || {
        ensure!(!path.is_dir(), "it is a folder");
        if path != "-" && !is_special(path) {
            let is_input =
                |input: &PathBuf| if input == "-" { is_stdin(path) } else { is_same(input, path) };
            ensure!(!inputs.into_iter().any(is_input), "it is also an input");
            // Whether weights are to take the place of weights is known only when they are written.
            check_replaceable(path, WEIGHTS)?;
            tempfile::tempfile_in(folder(&resolve(path)?))?;
        }
        Ok(())
    };
    check().with_context(|| format!("cannot write {}", path.display()))
}

pub fn is_stdin(path: &Path) -> bool {
    Handle::stdin().is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|file| file == stdin))
}

/// Whether two names lead to one file, which need not exist yet.
pub fn is_same(a: &Path, b: &Path) -> bool {
    resolve(a).is_ok_and(|a| resolve(b).is_ok_and(|b| a == b))
}

/// Refuses a read-only file, which a rename would not, and a costly one unless `new` is of its kind.
fn check_replaceable(path: &Path, new: &[u8]) -> io::Result<()> {
    let refuse = |cause: &str| Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return refuse("it is read-only");
    }
    let mut old = Vec::new();
    // There may be no old file.
    let _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut old));
    match COSTLY.into_iter().find(|(start, _)| old.starts_with(start) && !new.starts_with(start)) {
        Some((_, kind)) => refuse(&format!("it holds {kind}")),
        None => Ok(()),
    }
}

fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.is_file())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// The canonical name of a file, which need not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
        .or_else(|error| Ok(folder(path).canonicalize()?.join(path.file_name().ok_or(error)?)))
}

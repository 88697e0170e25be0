//! Reading and replacing the user's files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

const MAX_FILE_MIB: u64 = 256;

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

/// Writes a file so that a reader, or a crash, finds all of the old one or all of the new.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        // `make_in` leaves the permissions to the umask, as for any new file.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

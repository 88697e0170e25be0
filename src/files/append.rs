//! A file that grows by whole records, so that a crash can cost at most the last one.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};

/// An open file, which others can read but not write to.
pub struct AppendFile {
    file: File,
    length: u64,
}

impl AppendFile {
    /// Creates the file or opens it, and gives what it holds. `writer` says what else might be
    /// writing to it, such as `match`.
    pub fn open(path: &Path, writer: &str) -> Result<(Self, Vec<u8>)> {
        // Not in append mode, in which Windows would not let the file be cut.
        let mut options = OpenOptions::new();
        options.read(true).write(true).create(true).truncate(false);
        let Some(mut file) = open_as_only_writer(&mut options, path)? else {
            bail!("another {writer} is writing to it");
        };
        ensure!(file.metadata()?.is_file(), "it is not a plain file");
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok((Self { file, length: bytes.len() as u64 }, bytes))
    }

    /// Drops all but the first `length` bytes.
    pub fn cut(&mut self, length: usize) -> io::Result<()> {
        self.length = length as u64;
        self.file.set_len(self.length)
    }

    /// Adds a record. If only a part of it is written, the next record takes that part's place.
    pub fn append(&mut self, record: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.write_all(record)?;
        self.length += record.len() as u64;
        Ok(())
    }

    /// Changes one byte, which a crash cannot tear.
    pub fn set_byte(&mut self, at: usize, byte: u8) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(at as u64))?;
        self.file.write_all(&[byte])
    }

    /// Waits until the records are on the disk.
    pub fn sync(&self) -> io::Result<()> {
        self.file.sync_data()
    }
}

/// `None` if the file has another writer.
#[cfg(not(windows))]
fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // A cluster's file system may have no locks, and that is no reason to stop.
    let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// `None` if the file has another writer. A lock on Windows would shut out readers too.
#[cfg(windows)]
fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        result => result.map(Some),
    }
}

/// `bytes` without the zeros that a power cut leaves where a file had grown but was not yet written.
pub fn without_padding(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_open_file_admits_readers_and_no_second_writer() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let (mut file, _) = AppendFile::open(&path, "run").unwrap();
        file.append(b"one, tw").unwrap();
        file.cut(3).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"one");
        let refusal = AppendFile::open(&path, "run").err().unwrap();
        assert_eq!(refusal.to_string(), "another run is writing to it");
    }
}

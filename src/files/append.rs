//! A file that grows by whole records, so that a crash can cost at most the last one.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};

/// An open file, locked against other writers.
pub struct AppendFile {
    file: File,
    length: u64,
}

impl AppendFile {
    /// Creates the file or opens it, and gives what it holds. `writer` names a rival for the lock.
    pub fn open(path: &Path, writer: &str) -> Result<(Self, Vec<u8>)> {
        // Not in append mode, in which Windows would not let the file be cut.
        let mut options = OpenOptions::new();
        let mut file = options.read(true).write(true).create(true).truncate(false).open(path)?;
        // A cluster's file system may have no locks, and that is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another {writer} is writing to it");
        }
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

    /// Waits until the records are on the disk.
    pub fn sync(&self) -> io::Result<()> {
        self.file.sync_data()
    }
}

/// `bytes` without the zeros that a power cut leaves where a file had grown but was not yet written.
pub fn without_padding(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

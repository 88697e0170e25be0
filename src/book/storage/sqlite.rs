//! A book in an SQLite file.
//!
//! SQLite lets many processes read while one writes, undoes a write that was cut off, and answers
//! damage with an error. It does not notice a changed byte within a row, so each position has a
//! checksum, and the links have one together.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Row};

use super::row;
use super::store::{Access, Memory, Store};
use crate::book::entry::Entry;
use crate::book::error::{BookError, BookFileError, Result};
use crate::position::Key;

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"f5bk");
const VERSION: i64 = 2;
/// How long a reader waits for a writer's commit.
const WAIT_FOR_WRITER: Duration = Duration::from_secs(10);
/// How long one attempt to commit waits for the readers.
const WAIT_FOR_READERS: Duration = Duration::from_secs(1);
/// Makes a new book, or brings one of version 1 up to date. Its rows are valid as they are.
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS positions (key BLOB PRIMARY KEY, entry BLOB NOT NULL) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS links (child INTEGER, parent BLOB, PRIMARY KEY (child, parent))
        WITHOUT ROWID;
    CREATE TABLE checksums (links INTEGER);
    INSERT INTO checksums VALUES (NULL);";

type FileResult<T> = Result<T, BookFileError>;

struct Database {
    connection: Mutex<Connection>,
    path: PathBuf,
    /// A writer has checked every row, and nobody else can change them.
    is_writing: AtomicBool,
}

/// `None` if the file is no database. An empty file is an empty book.
pub fn open(path: &Path, access: Access) -> FileResult<Option<Arc<dyn Store>>> {
    let system = |error: std::io::Error| BookFileError::System(error.to_string());
    match path.metadata() {
        // SQLite takes a file of one byte for an empty one.
        Ok(file) if file.len() == 1 => return Ok(None),
        Err(error) if error.kind() == ErrorKind::NotFound && access == Access::Write => {}
        Err(error) => return Err(system(error)),
        Ok(_) => {}
    }
    // A reader too may have a killed writer's work to undo. A read-only file still opens.
    let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    flags.set(OpenFlags::SQLITE_OPEN_CREATE, access == Access::Write);
    // To SQLite some plain names are no files, such as `:memory:`.
    let connection = Connection::open_with_flags(std::path::absolute(path).map_err(system)?, flags)
        .map_err(explain)?;
    connection.busy_timeout(WAIT_FOR_WRITER).map_err(explain)?;
    let is_empty = match pragma(&connection, "page_count") {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            return Ok(None);
        }
        pages => pages.map_err(explain)? == 0,
    };
    if is_empty && access == Access::Read {
        return Ok(Some(Arc::new(Memory::default())));
    } else if !is_empty {
        check_header(&connection)?;
    }
    if access == Access::Write {
        begin_writing(&connection)?;
    }
    Ok(Some(Arc::new(Database {
        connection: Mutex::new(connection),
        path: path.to_owned(),
        is_writing: AtomicBool::new(access == Access::Write),
    })))
}

fn pragma(connection: &Connection, name: &str) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, name, |row| row.get(0))
}

fn check_header(connection: &Connection) -> FileResult<()> {
    if pragma(connection, "application_id").map_err(explain)? != i64::from(APPLICATION_ID) {
        return Err(BookFileError::OtherDatabase);
    }
    match pragma(connection, "user_version").map_err(explain)? {
        ..1 => Err(damaged("it has no version")),
        1..=VERSION => Ok(()),
        newer => Err(BookFileError::Newer(newer.to_string())),
    }
}

/// A writer is always in a transaction, which is what keeps a second one out.
fn begin_writing(connection: &Connection) -> FileResult<()> {
    if connection.is_readonly("main").map_err(explain)? {
        return Err(BookFileError::ReadOnly);
    }
    // If changes spilt into the file, readers would be kept out too until the commit.
    connection.execute_batch("PRAGMA cache_spill = OFF").map_err(explain)?;
    connection.busy_timeout(Duration::ZERO).map_err(explain)?;
    connection.execute_batch("BEGIN IMMEDIATE").map_err(explain)?;
    if pragma(connection, "user_version").map_err(explain)? < VERSION {
        let header =
            format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};");
        connection.execute_batch(&(header + SCHEMA)).map_err(explain)?;
    }
    // The whole file is read, so that nothing is written over damage.
    let verdict: String =
        connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(explain)?;
    if verdict != "ok" {
        return Err(damaged(verdict.lines().last().unwrap_or_default()));
    }
    let mut all = connection.prepare("SELECT key, entry FROM positions").map_err(explain)?;
    let mut rows = all.query_map([], blobs).map_err(explain)?;
    rows.try_for_each(|found| decode(found.map_err(explain)?).map(drop))
}

fn blobs(row: &Row) -> rusqlite::Result<(Vec<u8>, Vec<u8>)> {
    row.try_into()
}

fn decode((key, entry): (Vec<u8>, Vec<u8>)) -> FileResult<(Vec<u8>, Entry)> {
    let entry = row::decode(&key, &entry).ok_or_else(|| damaged("a position's checksum is wrong"));
    Ok((key, entry?))
}

fn damaged(how: impl ToString) -> BookFileError {
    BookFileError::Damaged(how.to_string())
}

fn explain(error: rusqlite::Error) -> BookFileError {
    use ErrorCode::*;
    match error.sqlite_error_code() {
        Some(DatabaseBusy | DatabaseLocked) => BookFileError::BeingWritten,
        Some(
            CannotOpen | DiskFull | OutOfMemory | PermissionDenied | ReadOnly | SystemIoFailure,
        ) => BookFileError::System(error.to_string()),
        _ => damaged(error),
    }
}

/// What a link adds to the checksum of them all, which is their exclusive or.
fn link_checksum(child: i64, parent: &[u8]) -> i64 {
    row::hash(&child.to_le_bytes(), parent).cast_signed()
}

fn execute(connection: &Connection, sql: &str, values: impl Params) -> rusqlite::Result<usize> {
    connection.prepare_cached(sql)?.execute(values)
}

fn stored_checksum(connection: &Connection) -> rusqlite::Result<Option<i64>> {
    connection.prepare_cached("SELECT links FROM checksums")?.query_row([], |row| row.get(0))
}

impl Database {
    fn named(&self, cause: BookFileError) -> BookError {
        BookError::File { path: self.path.clone(), cause }
    }

    /// Runs statements that wait no longer than `wait` for another process's lock.
    fn run<T>(
        &self,
        wait: Duration,
        statements: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        let connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let result = connection.busy_timeout(wait).and_then(|()| statements(&connection));
        result.map_err(|error| self.named(explain(error)))
    }

    /// The first row that meets a condition on its key.
    fn first(&self, test: &str, key: &[u8], wait: Duration) -> Result<Option<(Vec<u8>, Entry)>> {
        let sql = format!("SELECT key, entry FROM positions WHERE key {test} LIMIT 1");
        let row =
            self.run(wait, |it| it.prepare_cached(&sql)?.query_row([key], blobs).optional())?;
        row.map(decode).transpose().map_err(|cause| self.named(cause))
    }

    fn find(&self, key: &Key, wait: Duration) -> Result<Option<Entry>> {
        let found = self.first(">= ? ORDER BY key", key.bytes(), wait)?;
        let found = found.filter(|(at, _)| at == key.bytes());
        // A key that was damaged would only seem to be missing, but the search ends beside it.
        if found.is_none() && !self.is_writing.load(Relaxed) {
            self.first("< ? ORDER BY key DESC", key.bytes(), wait)?;
        }
        Ok(found.map(|(_, entry)| entry))
    }

    fn key(&self, bytes: &[u8]) -> Result<Key> {
        let unknown = "a key is wrong, or is of a game that this flipfive lacks";
        Key::from_bytes(bytes).ok_or_else(|| self.named(damaged(unknown)))
    }
}

impl Store for Database {
    fn get(&self, key: &Key) -> Result<Option<Entry>> {
        self.find(key, WAIT_FOR_WRITER)
    }

    fn get_at_once(&self, key: &Key) -> Result<Option<Entry>> {
        self.find(key, Duration::ZERO)
    }

    fn after(&self, bytes: &[u8]) -> Result<Option<(Key, Entry)>> {
        match self.first("> ? ORDER BY key", bytes, WAIT_FOR_WRITER)? {
            Some((key, entry)) if &key[..] > bytes => Ok(Some((self.key(&key)?, entry))),
            Some(_) => Err(self.named(damaged("its rows are out of order"))),
            None => Ok(None),
        }
    }

    fn put(&self, key: &Key, entry: &Entry) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO positions VALUES (?, ?)";
        let row = (key.bytes(), row::encode(key.bytes(), entry));
        self.run(Duration::ZERO, |connection| execute(connection, sql, row).map(drop))
    }

    fn link(&self, parent: &Key, child: &Key) -> Result<()> {
        let link = (child.fingerprint().cast_signed(), parent.bytes());
        self.run(Duration::ZERO, |connection| {
            if execute(connection, "INSERT OR IGNORE INTO links VALUES (?, ?)", link)? > 0 {
                let sum = stored_checksum(connection)?.unwrap_or(0) ^ link_checksum(link.0, link.1);
                execute(connection, "UPDATE checksums SET links = ?", [sum])?;
            }
            Ok(())
        })
    }

    fn parents(&self, child: &Key) -> Result<Vec<Key>> {
        let parents: Vec<Vec<u8>> = self.run(Duration::ZERO, |connection| {
            let mut query =
                connection.prepare_cached("SELECT parent FROM links WHERE child = ?")?;
            query.query_map([child.fingerprint().cast_signed()], |row| row.get(0))?.collect()
        })?;
        parents.iter().map(|bytes| self.key(bytes)).collect()
    }

    fn clear_unsound_links(&self) -> Result<bool> {
        self.run(Duration::ZERO, |connection| {
            let checksum = |row: &Row| Ok(link_checksum(row.get(0)?, row.get_ref(1)?.as_blob()?));
            let mut all = connection.prepare("SELECT child, parent FROM links")?;
            let sum = all.query_map([], checksum)?.try_fold(0, |sum, link| Some(sum ^ link.ok()?));
            let is_unsound = sum.is_none() || sum != stored_checksum(connection)?;
            if is_unsound {
                connection.execute_batch("DELETE FROM links; UPDATE checksums SET links = 0")?;
            }
            Ok(is_unsound)
        })
    }

    fn commit(&self) -> Result<bool> {
        self.run(WAIT_FOR_READERS, |connection| match connection.execute_batch("COMMIT") {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => Ok(false),
            done => done.and_then(|()| connection.execute_batch("BEGIN IMMEDIATE")).map(|()| true),
        })
    }

    fn end_writing(&self) {
        self.is_writing.store(false, Relaxed);
        // It fails only if the transaction has ended already.
        let _ = self.run(Duration::ZERO, |connection| connection.execute_batch("ROLLBACK"));
    }
}

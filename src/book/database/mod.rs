//! A book in an SQLite file.
//!
//! SQLite lets many processes read while one writes, undoes a write that was cut off, and answers
//! damage with an error. It does not notice a changed byte within a row, so each has a checksum.

mod row;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row};

use super::entry::Entry;
use super::store::{Access, Lookup, Memory, Store};
use crate::position::Key;

const MAGIC: &[u8] = b"SQLite format 3\0";
const APPLICATION_ID: [u8; 4] = *b"f5bk";
const VERSION: i64 = 1;
/// How long a reader waits for a writer's commit, and that for the readers.
const PATIENCE: Duration = Duration::from_secs(10);
const SCHEMA: &str = "
    CREATE TABLE positions (key BLOB PRIMARY KEY, entry BLOB NOT NULL) WITHOUT ROWID;
    CREATE TABLE links (child INTEGER, parent BLOB, PRIMARY KEY (child, parent)) WITHOUT ROWID;";

struct Database {
    connection: Mutex<Connection>,
    path: PathBuf,
    /// Every row was checked when the file was opened.
    is_checked: bool,
}

/// `head` is the start of the file. An empty file is an empty book.
pub fn open(path: &Path, head: &[u8], access: Access) -> Result<Box<dyn Store>> {
    let id = head.get(68..);
    ensure!(head.is_empty() || head.starts_with(MAGIC), "it is not a flipfive book");
    ensure!(
        head.is_empty() || id.is_some_and(|id| id.len() == 4),
        "it is damaged: it is cut short"
    );
    ensure!(id.is_none_or(|id| id == APPLICATION_ID), "it is another program's database");
    // A reader too may have a killed writer's work to undo. A read-only file still opens.
    let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    flags.set(OpenFlags::SQLITE_OPEN_CREATE, access == Access::Write);
    // To SQLite some plain names are no files, such as `:memory:`.
    let connection =
        Connection::open_with_flags(std::path::absolute(path)?, flags).map_err(explain)?;
    if access == Access::Write {
        ensure!(!connection.is_readonly("main").map_err(explain)?, "it is read-only");
        // A writer is always in a transaction, which is what keeps a second one out.
        connection.busy_timeout(Duration::ZERO).map_err(explain)?;
        // If its changes spilt into the file, readers would be kept out too until the commit.
        connection.execute_batch("PRAGMA cache_spill = OFF; BEGIN IMMEDIATE").map_err(explain)?;
    }
    connection.busy_timeout(PATIENCE).map_err(explain)?;
    let about =
        "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version";
    let (version, tables): (i64, i64) =
        connection.query_row(about, [], |row| row.try_into()).map_err(explain)?;
    let is_new = (version, tables) == (0, 0);
    ensure!(version <= VERSION, "it is of version {version}, from a newer flipfive");
    ensure!(is_new || version == VERSION, "it is damaged: it has no version");
    if is_new && access != Access::Write {
        return Ok(Box::new(Memory::default()));
    } else if is_new {
        let id = u32::from_be_bytes(APPLICATION_ID);
        let marks = format!("PRAGMA application_id = {id}; PRAGMA user_version = {VERSION};");
        connection
            .execute_batch(&format!("{marks} {SCHEMA} COMMIT; BEGIN IMMEDIATE"))
            .map_err(explain)?;
    }
    match access {
        Access::Write => check(&connection)?,
        Access::Read => {}
        Access::Play => connection.busy_timeout(Duration::ZERO).map_err(explain)?,
    }
    let (connection, is_checked) = (Mutex::new(connection), access == Access::Write);
    Ok(Box::new(Database { connection, path: path.to_owned(), is_checked }))
}

/// Reads the whole file, so that nothing is written over damage.
fn check(connection: &Connection) -> Result<()> {
    let verdict: String =
        connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(explain)?;
    ensure!(verdict == "ok", "it is damaged: {}", verdict.lines().last().unwrap_or_default());
    let mut all = connection.prepare("SELECT key, entry FROM positions").map_err(explain)?;
    let mut rows = all.query_map([], blobs).map_err(explain)?;
    rows.try_for_each(|found| {
        let (key, value) = found.map_err(explain)?;
        row::decode(&key, &value).map(drop).context(BAD_ROW)
    })
}

const BAD_ROW: &str = "it is damaged: a position's checksum is wrong";

fn blobs(row: &Row) -> rusqlite::Result<(Vec<u8>, Vec<u8>)> {
    row.try_into()
}

fn explain(error: rusqlite::Error) -> anyhow::Error {
    use ErrorCode::*;
    match error.sqlite_error_code() {
        Some(DatabaseBusy | DatabaseLocked) => anyhow!("it is being written by another process"),
        Some(
            CannotOpen | DiskFull | OutOfMemory | PermissionDenied | ReadOnly | SystemIoFailure,
        ) => {
            anyhow!("{error}")
        }
        _ => anyhow!("it is damaged: {error}"),
    }
}

impl Database {
    fn named<T>(&self, result: Result<T>) -> Result<T> {
        result.with_context(|| format!("the book {}", self.path.display()))
    }

    fn run<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let run = || connection.prepare_cached(sql)?.query_map(parameters, read)?.collect();
        let rows: rusqlite::Result<Vec<T>> = run();
        self.named(rows.map_err(explain))
    }

    /// The first row that meets a condition on its key.
    fn first(&self, condition: &str, bytes: &[u8]) -> Result<Option<(Vec<u8>, Entry)>> {
        let sql = format!("SELECT key, entry FROM positions WHERE key {condition} LIMIT 1");
        let Some((key, value)) = self.run(&sql, [bytes], blobs)?.pop() else { return Ok(None) };
        let entry = self.named(row::decode(&key, &value).context(BAD_ROW))?;
        Ok(Some((key, entry)))
    }

    fn key(&self, bytes: &[u8]) -> Result<Key> {
        let unknown = "it is damaged, or has a game that this flipfive lacks";
        self.named(Key::from_bytes(bytes).context(unknown))
    }
}

impl Lookup for Database {
    fn get(&self, key: &Key) -> Result<Option<Entry>> {
        let found =
            self.first(">= ? ORDER BY key", key.bytes())?.filter(|(at, _)| at == key.bytes());
        // A key that was damaged would only seem to be missing, but the search ends beside it.
        if found.is_none() && !self.is_checked {
            self.first("< ? ORDER BY key DESC", key.bytes())?;
        }
        Ok(found.map(|(_, entry)| entry))
    }
}

impl Store for Database {
    fn after(&self, bytes: &[u8]) -> Result<Option<(Key, Entry)>> {
        let Some((key, entry)) = self.first("> ? ORDER BY key", bytes)? else { return Ok(None) };
        let is_in_order = &key[..] > bytes;
        self.named(is_in_order.then_some(()).context("it is damaged: its rows are out of order"))?;
        Ok(Some((self.key(&key)?, entry)))
    }

    fn put(&mut self, key: &Key, entry: &Entry) -> Result<()> {
        let row = (key.bytes(), row::encode(key.bytes(), entry));
        self.run("INSERT OR REPLACE INTO positions VALUES (?, ?)", row, |_| Ok(())).map(drop)
    }

    fn link(&mut self, parent: &Key, child: &Key) -> Result<()> {
        let row = (child.fingerprint().cast_signed(), parent.bytes());
        self.run("INSERT OR IGNORE INTO links VALUES (?, ?)", row, |_| Ok(())).map(drop)
    }

    fn parents(&self, child: &Key) -> Result<Vec<Key>> {
        let (sql, child) = ("SELECT parent FROM links WHERE child = ?", child.fingerprint());
        let parents = self.run(sql, [child.cast_signed()], |row| row.get::<_, Vec<u8>>(0))?;
        parents.iter().map(|bytes| self.key(bytes)).collect()
    }

    fn commit(&mut self) -> Result<()> {
        let connection = self.connection.get_mut().unwrap_or_else(PoisonError::into_inner);
        let done = connection.execute_batch("COMMIT; BEGIN IMMEDIATE");
        self.named(done.map_err(explain))
    }
}

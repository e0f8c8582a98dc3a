//! The default store: one SQLite file a stack.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::{Batch, StateError, Store};

pub struct SqliteStore {
    path: PathBuf,
    connection: Option<Connection>,
    /// The system releases it when its owner dies, however that happens.
    lock: Option<File>,
}

impl SqliteStore {
    /// The file is made by the first commit.
    pub fn new(path: PathBuf) -> SqliteStore {
        SqliteStore {
            path,
            connection: None,
            lock: None,
        }
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }

    fn unavailable(&self, action: &'static str, cause: impl ToString) -> StateError {
        StateError::Unavailable {
            action,
            location: self.location(),
            cause: cause.to_string(),
        }
    }

    fn damaged(&self, fault: impl ToString) -> StateError {
        StateError::Damaged {
            location: self.location(),
            fault: fault.to_string(),
        }
    }

    fn require_lock(&self) -> Result<(), StateError> {
        match self.lock {
            Some(_) => Ok(()),
            None => Err(self.unavailable("write", "the stack is not locked")),
        }
    }

    fn read(&self) -> rusqlite::Result<Result<BTreeMap<String, String>, String>> {
        let read = SqliteStore::read_from(&self.path);
        let code = read.as_ref().err().and_then(|e| e.sqlite_error_code());
        // Even a reader makes files beside the database, so in a read-only folder it takes a copy.
        if matches!(code, Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly))
            && let Ok(folder) = self.copy()
        {
            return SqliteStore::read_from(&folder.path().join("copy"));
        }
        read
    }

    fn copy(&self) -> std::io::Result<tempfile::TempDir> {
        let folder = tempfile::Builder::new()
            .permissions(fs::Permissions::from_mode(0o700))
            .tempdir()?;
        fs::copy(&self.path, folder.path().join("copy"))?;
        let log = format!("{}-wal", self.path.display());
        if fs::exists(&log)? {
            fs::copy(log, folder.path().join("copy-wal"))?;
        }
        Ok(folder)
    }

    fn read_from(path: &Path) -> rusqlite::Result<Result<BTreeMap<String, String>, String>> {
        // Opened for writing where allowed, since a run that was killed leaves a log to recover.
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        let verdict: String =
            connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Ok(Err(verdict));
        }
        let mut query = connection.prepare("SELECT name, body FROM entries")?;
        let rows = query.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
        rows.collect::<Result<_, _>>().map(Ok)
    }

    /// Made aside and moved in with its first batch, so that a file without entries is damage.
    fn create(&self, batch: &Batch) -> Result<(), Box<dyn std::error::Error>> {
        let draft = tempfile::NamedTempFile::new_in(self.folder())?;
        let mut connection = Connection::open(draft.path())?;
        connection
            .execute_batch("CREATE TABLE entries (name TEXT PRIMARY KEY, body TEXT NOT NULL)")?;
        write(&mut connection, batch)?;
        drop(connection);
        // A log left beside a file that was deleted belongs to another database.
        for suffix in ["-wal", "-shm"] {
            let _ = fs::remove_file(format!("{}{suffix}", self.path.display()));
        }
        draft.persist(&self.path)?;
        Ok(File::open(self.folder())?.sync_all()?)
    }

    fn append(&mut self, batch: &Batch) -> rusqlite::Result<()> {
        let connection = match &mut self.connection {
            Some(connection) => connection,
            None => {
                let flags = OpenFlags::SQLITE_OPEN_READ_WRITE;
                let connection = Connection::open_with_flags(&self.path, flags)?;
                // Secure deletion, so that a value that becomes secret leaves no plain copy.
                connection.execute_batch(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; \
                     PRAGMA fullfsync = ON; PRAGMA secure_delete = ON",
                )?;
                self.connection.insert(connection)
            }
        };
        write(connection, batch)
    }
}

fn write(connection: &mut Connection, batch: &Batch) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    for (name, body) in batch {
        match body {
            Some(body) => transaction
                .prepare_cached(
                    "INSERT INTO entries VALUES (?1, ?2) ON CONFLICT DO UPDATE SET body = ?2",
                )?
                .execute([name, body])?,
            None => transaction
                .prepare_cached("DELETE FROM entries WHERE name = ?1")?
                .execute([name])?,
        };
    }
    transaction.commit()
}

impl Store for SqliteStore {
    fn location(&self) -> String {
        self.path.display().to_string()
    }

    fn lock(&mut self) -> Result<(), StateError> {
        let path = self.path.with_extension("lock");
        let fail = |error| self.unavailable("lock", error);
        fs::create_dir_all(self.folder()).map_err(fail)?;
        let mut file = File::options()
            .create(true)
            .append(true)
            .open(&path)
            .map_err(fail)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::Error(error)) => return Err(fail(error)),
            Err(TryLockError::WouldBlock) => {
                let holder = fs::read_to_string(&path)
                    .ok()
                    .filter(|text| !text.is_empty());
                let age = file.metadata().and_then(|data| data.modified());
                let age = age.ok().and_then(|since| since.elapsed().ok());
                let holder = match holder.zip(age) {
                    Some((holder, age)) => format!("{holder}, since {} s ago", age.as_secs()),
                    None => "a run that has just started".to_owned(),
                };
                return Err(StateError::Locked { holder });
            }
        }
        let user = std::env::var("USER").map(|user| format!(" of {user}"));
        let holder = format!("process {}{}", std::process::id(), user.unwrap_or_default());
        file.set_len(0).map_err(fail)?;
        file.write_all(holder.as_bytes()).map_err(fail)?;
        self.lock = Some(file);
        Ok(())
    }

    fn load(&mut self) -> Result<BTreeMap<String, String>, StateError> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                return Ok(BTreeMap::new());
            }
            Err(error) => return Err(self.unavailable("read", error)),
            Ok(file) if file.len() == 0 => return Err(self.damaged("the file is empty")),
            Ok(_) => {}
        }
        match self.read() {
            Ok(Ok(entries)) if entries.is_empty() => Err(self.damaged("it has no entries")),
            Ok(Ok(entries)) => Ok(entries),
            Ok(Err(verdict)) => Err(self.damaged(verdict)),
            Err(error) => Err(match error.sqlite_error_code() {
                Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
                | None => self.damaged(error),
                Some(_) => self.unavailable("read", error),
            }),
        }
    }

    fn commit(&mut self, batch: &Batch) -> Result<(), StateError> {
        self.require_lock()?;
        if self.connection.is_none() && !self.path.exists() {
            return self
                .create(batch)
                .map_err(|error| self.unavailable("write", error));
        }
        self.append(batch)
            .map_err(|error| self.unavailable("write", error))
    }

    fn erase(&mut self) -> Result<(), StateError> {
        self.require_lock()?;
        self.connection = None;
        for suffix in ["", "-wal", "-shm"] {
            if let Err(error) = fs::remove_file(format!("{}{suffix}", self.path.display()))
                && error.kind() != std::io::ErrorKind::NotFound
            {
                return Err(self.unavailable("remove", error));
            }
        }
        Ok(())
    }
}

"""The SQLite store's file: its tables, its format version, its epoch, and how it is opened."""

import secrets
import sqlite3
from pathlib import Path

import filelock

from sayso.bot.store.mark import MarkFile
from sayso.bot.store.port import StoreError

_APPLICATION_ID = 0x53415953  # "SAYS"
# A longer log copies the busiest pages to the file less often. SQLite's 1000 measured 8% slower on the whole engine.
_LOG_PAGES = 8000
# The write-ahead log grows for as long as a backup reads, and would otherwise keep that size.
_LARGEST_IDLE_LOG = 48 * 2**20

# Migration n brings a file from format n to n + 1. Add to the end; never change one that was released.
MIGRATIONS = [
    """
    CREATE TABLE progress (
        time REAL NOT NULL, serial INTEGER NOT NULL, epoch TEXT NOT NULL, began REAL NOT NULL,
        shut TEXT NOT NULL, move TEXT NOT NULL
    );
    INSERT INTO progress VALUES (0, 0, '', 0, '', '');
    CREATE TABLE streams (
        stream TEXT PRIMARY KEY, written INTEGER NOT NULL, version INTEGER NOT NULL, last_commit TEXT NOT NULL,
        owner TEXT NOT NULL, state BLOB
    );
    CREATE TABLE mail (position INTEGER PRIMARY KEY, stream TEXT NOT NULL, id TEXT NOT NULL, body BLOB NOT NULL);
    CREATE TABLE accepted (id TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID;
    CREATE TABLE journal (position INTEGER PRIMARY KEY, run TEXT NOT NULL, body BLOB NOT NULL);
    CREATE INDEX journal_by_run ON journal (run);
    CREATE TABLE records (key TEXT PRIMARY KEY, version INTEGER NOT NULL, body BLOB NOT NULL) WITHOUT ROWID;
    CREATE TABLE terms (key TEXT, name TEXT, term TEXT, PRIMARY KEY (key, name, term)) WITHOUT ROWID;
    CREATE INDEX terms_by_term ON terms (name, term, key);
    CREATE TRIGGER record_changed AFTER UPDATE ON records BEGIN DELETE FROM terms WHERE key = old.key; END;
    CREATE TRIGGER record_deleted AFTER DELETE ON records BEGIN DELETE FROM terms WHERE key = old.key; END;
    CREATE TABLE vault (
        key TEXT NOT NULL, owner TEXT NOT NULL, written INTEGER NOT NULL, body BLOB NOT NULL, UNIQUE (key, owner)
    );
    CREATE TABLE timers (
        id TEXT PRIMARY KEY, due REAL NOT NULL, stream TEXT NOT NULL, body BLOB NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX timers_by_due ON timers (due);
    """,
]
# The earliest files of format 1 lack these columns. What they hold counts as written at their latest serial.
_WIDENING = """
    ALTER TABLE progress ADD began REAL NOT NULL DEFAULT 0;
    ALTER TABLE progress ADD shut TEXT NOT NULL DEFAULT '';
    ALTER TABLE progress ADD move TEXT NOT NULL DEFAULT '';
    CREATE TABLE wide_streams (
        stream TEXT PRIMARY KEY, written INTEGER NOT NULL, version INTEGER NOT NULL, last_commit TEXT NOT NULL,
        owner TEXT NOT NULL, state BLOB
    );
    CREATE TABLE wide_vault (
        key TEXT NOT NULL, owner TEXT NOT NULL, written INTEGER NOT NULL, body BLOB NOT NULL, UNIQUE (key, owner)
    );
    INSERT INTO wide_streams SELECT stream, serial, version, last_commit, owner, state FROM streams, progress;
    INSERT INTO wide_vault SELECT key, owner, serial, body FROM vault, progress ORDER BY vault.rowid;
    DROP TABLE streams;
    DROP TABLE vault;
    ALTER TABLE wide_streams RENAME TO streams;
    ALTER TABLE wide_vault RENAME TO vault
"""


def connect(path: Path) -> sqlite3.Connection:
    """A connection to the file, which is created or migrated to today's format first."""
    path.touch(mode=0o600)
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=1)
    try:
        _migrate(db, path)
    except BaseException:
        db.close()
        raise
    return db


def read_only(path: Path) -> sqlite3.Connection:
    """Takes no lock and changes nothing, so it works beside a running server."""
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)
    try:
        _format(db, path)
        if _is_narrow(db):
            raise StoreError(f"{path} is in an older format. Start `sayso serve` on it once, which migrates it.")
    except BaseException:
        db.close()
        raise
    return db


def lock(path: Path) -> filelock.BaseFileLock:
    """Keeps every other sayso from writing to the file."""
    held = filelock.FileLock(f"{path}.lock", blocking=False)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held.acquire()
    except filelock.Timeout:
        raise StoreError(f"Another sayso is using {path}. Stop it, or choose another --state folder.") from None
    return held


def check_open(db: sqlite3.Connection, path: Path) -> None:
    (shut,) = db.execute("SELECT shut FROM progress").fetchone()
    if shut:
        raise StoreError(f"Cannot use {path}: {shut}.")


def settle_epoch(db: sqlite3.Connection, marks: MarkFile) -> str:
    """The file's epoch, which is a new one unless the mark beside it shows that it has lost nothing."""
    epoch: str
    epoch, serial = db.execute("SELECT epoch, serial FROM progress").fetchone()
    mark = marks.found
    if mark is None or marks.copied or mark.history != epoch or mark.serial > serial:
        epoch = secrets.token_hex(8)
        db.execute("UPDATE progress SET epoch = ?", (epoch,))
    marks.write(epoch, serial)
    return epoch


def _format(db: sqlite3.Connection, path: Path) -> int:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != _APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError(f"{path} is a database, but not a sayso store. Choose another --state folder.")
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{path} has format {version}, and this sayso reads up to {len(MIGRATIONS)}. Upgrade sayso to open it."
        )
    return int(version)


def _is_narrow(db: sqlite3.Connection) -> bool:
    columns = {name for (name,) in db.execute("SELECT name FROM pragma_table_info('progress')")}
    return bool(columns) and "shut" not in columns


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    version = _format(db, path)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
    db.execute(f"PRAGMA journal_size_limit = {_LARGEST_IDLE_LOG}")
    db.execute("PRAGMA secure_delete = ON")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
    if _is_narrow(db):
        db.executescript(f"BEGIN; {_WIDENING}; COMMIT")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(
            f"BEGIN; {script}; PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT"
        )

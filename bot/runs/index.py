"""A table of runs in the state folder, brought up to the journal's end before each use.

It holds nothing that the journal does not, so it can be deleted at any time. Several processes may share it.
"""

import asyncio
import contextlib
import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from sayso.bot import yielding
from sayso.bot.retention import ledger
from sayso.bot.runs import filing
from sayso.bot.runs.sources import Sources
from sayso.bot.store.port import Entry, StoreError

_T = TypeVar("_T")
_Rest = TypeVarTuple("_Rest")

FILE = "runs-1.db"
"""The number goes up with each change to what is filed."""
_BATCH = 1000
# Pages that wait for a first build must not take the threads that the bot needs, as for looking up a host.
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="runs")
_TABLES = """
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS progress (
        id INTEGER PRIMARY KEY, previous TEXT NOT NULL, cursor TEXT NOT NULL, digest TEXT NOT NULL
    );
    INSERT OR IGNORE INTO progress VALUES (0, '', '', '');
    CREATE TABLE IF NOT EXISTS runs (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, started REAL, position INTEGER, status TEXT,
        waits INTEGER, intent TEXT, person TEXT, message TEXT, keys TEXT, words TEXT, summary BLOB
    );
    CREATE INDEX IF NOT EXISTS runs_by_position ON runs (position);
    CREATE INDEX IF NOT EXISTS runs_that_wait ON runs (waits) WHERE waits = 1;
    CREATE TABLE IF NOT EXISTS troubles (at REAL, run TEXT, position INTEGER, source TEXT, subject TEXT, cause TEXT);
    CREATE TABLE IF NOT EXISTS misread (at REAL, person TEXT, message TEXT, intents TEXT, position INTEGER);
    CREATE INDEX IF NOT EXISTS misread_by_position ON misread (position);
    PRAGMA user_version = 1;
    COMMIT;
"""


async def ask(sources: Sources, question: Callable[[sqlite3.Connection, *_Rest], _T], *rest: *_Rest) -> _T:
    """Call the function on a thread, with the index as it stands."""
    with yielding.to_the_loop():
        return await asyncio.get_running_loop().run_in_executor(
            _THREAD, _ask, sources.state / FILE, lambda db: question(db, *rest)
        )


def _ask(path: Path, question: Callable[[sqlite3.Connection], _T]) -> _T:
    try:
        path.touch(mode=0o600)
        with contextlib.closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as db, db:
            # What a power cut loses is read from the journal again.
            db.execute("PRAGMA synchronous = NORMAL")
            if not db.execute("PRAGMA user_version").fetchone()[0]:
                db.executescript(_TABLES)
            return question(db)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot use the index of runs, {path}: {error}. If deleted, it is made again.") from error


async def catch_up(sources: Sources) -> None:
    store = sources.store
    head, (previous, cursor, digest) = await store.head(), await ask(sources, _progress)
    # After a restore the journal goes on from an earlier place, and gives its cursors again.
    if cursor and [_digest(each) for each in await store.tail(previous, limit=1)] != [digest]:
        cursor = await ask(sources, _empty, cursor)
    while cursor != head and (entries := await store.tail(cursor, limit=_BATCH)):
        cursor = await ask(sources, _add, cursor, entries)
        if len(entries) < _BATCH:
            break
    await _drop_archived(sources)


async def _drop_archived(sources: Sources) -> None:
    """Retention spares an archived run while something open refers to it, so each is looked up."""
    base = int((await ledger.read(sources.store)).base.cursor or 0)
    archived = await ask(sources, _archived, base) if base else []
    for start in range(0, len(archived), _BATCH):
        runs = archived[start : start + _BATCH]
        kept = await asyncio.gather(*(sources.store.tail(run=run, limit=1) for run in runs))
        if gone := [(run,) for run, entries in zip(runs, kept, strict=True) if not entries]:
            await ask(sources, _drop, gone)


def _digest(entry: Entry) -> str:
    return hashlib.sha256(f"{entry.cursor} {entry.run} ".encode() + entry.body).hexdigest()


def _progress(db: sqlite3.Connection) -> tuple[str, str, str]:
    progress: tuple[str, str, str] = db.execute("SELECT previous, cursor, digest FROM progress").fetchone()
    return progress


def _empty(db: sqlite3.Connection, cursor: str) -> str:
    db.execute("BEGIN IMMEDIATE")
    if _progress(db)[1] == cursor:
        for table in ("runs", "troubles", "misread"):
            db.execute(f"DELETE FROM {table}")
        db.execute("UPDATE progress SET previous = '', cursor = '', digest = ''")
    return _progress(db)[1]


def _add(db: sqlite3.Connection, cursor: str, entries: Sequence[Entry]) -> str:
    """Gives the cursor to go on from, which is another process's if that got there first."""
    db.execute("BEGIN IMMEDIATE")
    if _progress(db)[1] == cursor:
        filing.file(db, entries)
        previous = entries[-2].cursor if len(entries) > 1 else cursor
        db.execute(
            "UPDATE progress SET previous = ?, cursor = ?, digest = ?",
            (previous, entries[-1].cursor, _digest(entries[-1])),
        )
    return _progress(db)[1]


def _archived(db: sqlite3.Connection, base: int) -> list[str]:
    db.execute("DELETE FROM misread WHERE position <= ?", (base,))
    return [run for (run,) in db.execute("SELECT id FROM runs WHERE position <= ?", (base,))]


def _drop(db: sqlite3.Connection, runs: list[tuple[str]]) -> None:
    db.execute("BEGIN IMMEDIATE")
    db.executemany("DELETE FROM runs WHERE id = ?", runs)
    db.execute("DELETE FROM troubles WHERE run NOT IN (SELECT id FROM runs)")

import asyncio
import contextlib
import sqlite3

import pytest

from sayso.bot.store import sqlite_file
from sayso.bot.store.port import Commit, Deposit, Entry, Post, Put, StoreError
from sayso.bot.store.sqlite import SqliteStore
from sayso.bot.store.sqlite_reader import SqliteReader


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sayso.db"


def run(path, sql):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


def test_every_commit_is_synced_and_only_the_owner_reads_the_file(path):
    with contextlib.closing(sqlite_file.connect(path)) as db:
        assert db.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous").fetchone() == ("wal", 2)
    assert path.stat().st_mode & 0o777 == 0o600


async def test_a_second_store_on_the_file_is_refused(path):
    first = SqliteStore(path)
    with pytest.raises(StoreError, match="Another sayso is using"):
        SqliteStore(path)
    await first.close()
    await SqliteStore(path).close()


async def test_a_newer_format_is_refused(path):
    await SqliteStore(path).close()
    run(path, "PRAGMA user_version = 99")
    with pytest.raises(StoreError, match=r"format 99.*Upgrade"):
        SqliteStore(path)


async def test_an_older_format_is_migrated_with_its_data(path, monkeypatch):
    store = SqliteStore(path)
    await store.accept(Post("s", "a", b"kept"), 1)
    await store.close()
    monkeypatch.setattr(sqlite_file, "MIGRATIONS", [*sqlite_file.MIGRATIONS, "CREATE TABLE added (a)"])
    store = SqliteStore(path)
    assert [mail.body for mail in await store.unread("s")] == [b"kept"]
    await store.close()
    assert run(path, "SELECT * FROM added") == []


async def test_a_file_that_does_not_say_when_things_were_written_is_widened(path):
    store = SqliteStore(path)
    await store.commit(Commit("first", "s", 0, 1, state=b"open run", vault=[Deposit("ann", "note", b"kept")]))
    await store.close()
    for column in ("progress.began", "progress.shut", "progress.move", "streams.written", "vault.written"):
        run(path, "ALTER TABLE {} DROP {}".format(*column.split(".")))
    with pytest.raises(StoreError, match="older format"):
        sqlite_file.read_only(path)
    await SqliteStore(path).close()
    assert run(path, "SELECT * FROM streams") == [("s", 1, 1, "first", "", b"open run")]
    assert run(path, "SELECT * FROM vault") == [("note", "ann", 1, b"kept")]


async def test_somebody_elses_file_is_left_alone(path):
    run(path, "CREATE TABLE theirs (a)")
    with pytest.raises(StoreError, match="not a sayso store"):
        SqliteStore(path)
    path.write_text("not a database at all, but long enough to have a header" * 9)
    with pytest.raises(StoreError, match="Cannot open"):
        SqliteStore(path)


async def test_a_locked_file_acknowledges_nothing_and_recovers(path):
    store = SqliteStore(path)
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            await store.accept(Post("s", "a", b"x"), 1)
    assert await store.backlog() == set()
    assert await store.accept(Post("s", "a", b"x"), 1)
    await store.close()


async def test_simultaneous_writes_share_a_sync(path):
    store = SqliteStore(path)
    before = path.with_name("sayso.db-wal").stat().st_size
    await asyncio.gather(*(store.accept(Post("s", str(n), b"x"), 1) for n in range(100)))
    # A transaction each would add at least 100 pages to the log.
    assert path.with_name("sayso.db-wal").stat().st_size - before < 10 * 4096
    await store.close()


async def test_a_reader_follows_a_store_that_is_in_use(path):
    store = SqliteStore(path)
    reader = SqliteReader(path)
    for version, body in enumerate((b"old", b"new")):
        await store.commit(Commit(str(version), "s", version, 1, journal=[Entry("r", body)], puts=[Put("k", body)]))
        assert (await reader.get("k")).body == (await reader.tail(run="r"))[-1].body == body
    await store.accept(Post("s", "a", b""), 1)
    assert (await reader.head(), await reader.backlog()) == (await store.head(), {"s"})
    await reader.close()
    await store.close()

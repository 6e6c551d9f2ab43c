import asyncio
import contextlib
import sqlite3
import sys
import threading
from datetime import datetime

import pytest

from sayso.tools import Code, ToolError, threads

WRITE = ("effect: state", "settle: ask")
TIME = "{type: string, format: date-time}"


@pytest.fixture(autouse=True)
def left(bench):
    """A small database. Gives what is left in it."""
    bench.connect("type: sql, url: 'sqlite:///data.db', timezone: UTC")
    with contextlib.closing(sqlite3.connect(bench.folder / "data.db")) as db:
        db.executescript("CREATE TABLE t (n UNIQUE, at); INSERT INTO t VALUES (1, '2027-01-13 02:00:00')")
        yield lambda: [n for (n,) in db.execute("SELECT n FROM t")]


async def test_times_cross_zones_and_columns_take_their_declared_types(bench):
    bench.declare(
        "effect: read",
        "sql: SELECT n, n AS yes, n AS code, at FROM t WHERE at = :at AND at = :now",
        f"input: {{properties: {{at: {TIME}}}}}",
        f"output: {{properties: {{yes: {{type: boolean}}, code: {{type: string}}, at: {TIME}}}}}",
    )
    output = await bench.call(at="2027-01-13T10:00:00+08:00")
    assert output == {"n": 1, "yes": True, "code": "1", "at": "2027-01-13T02:00:00+00:00"}


async def test_a_column_of_json_takes_its_declared_types_throughout(bench):
    part = f"{{type: object, properties: {{yes: {{type: boolean}}, at: {TIME}}}}}"
    bench.declare(
        "effect: read",
        "sql: SELECT json_group_array(json_object('yes', n, 'at', at, 'more', n)) AS parts FROM t",
        f"output: {{properties: {{parts: {{type: array, items: {part}}}}}}}",
    )
    assert await bench.call() == {"parts": [{"yes": True, "at": "2027-01-13T02:00:00+00:00", "more": 1}]}


@pytest.mark.parametrize("sql", ["DELETE FROM t", "WITH a AS (SELECT 1) DELETE FROM t", "DROP TABLE t"])
async def test_a_read_changes_nothing_and_leaves_its_connection_fit_for_a_write(bench, left, sql):
    write = f"write: {{connector: system, sql: DELETE FROM t, {', '.join(WRITE)}}}"
    bench.write("tools/write.yaml", write)
    bench.declare("effect: read", f"sql: {sql}")
    assert (await bench.failure()).code is Code.ERROR and left() == [1]
    assert await bench.call_other("write") == {} and left() == []


@pytest.mark.parametrize(
    ("sql", "code"),
    [
        ("INSERT INTO t VALUES (1, 0)", Code.REJECTED),
        ("['UPDATE t SET n = 2 WHERE n = 9', 'DELETE FROM t']", Code.REFUSED),
        ("['INSERT INTO t VALUES (2, 0)', 'INSERT INTO nowhere VALUES (1)']", Code.ERROR),
    ],
)
async def test_a_write_is_failed_only_when_it_surely_did_nothing(bench, left, sql, code):
    bench.declare(*WRITE, f"sql: {sql}")
    assert ((await bench.failure()).code, left()) == (code, [1])


async def test_a_query_is_stopped_at_the_tools_time_limit(bench):
    numbers = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 100000000)"
    bench.declare("effect: read", "timeout: 50ms", f"sql: {numbers} SELECT count(*) FROM c")
    assert (await asyncio.wait_for(bench.failure(), 3)).code is Code.TIMEOUT


async def test_a_missing_database_is_not_created(bench):
    bench.connect("type: sql, url: 'sqlite:///typo.db'")
    bench.declare("effect: read", "sql: SELECT 1")
    assert (await bench.failure()).code is Code.UNREACHABLE and "typo.db" in (await bench.probe())[0]
    assert not (bench.folder / "typo.db").exists()


def test_a_missing_driver_names_its_extra(bench, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    bench.connect("type: sql, url: 'postgresql://127.0.0.1/shop'")
    assert "pip install 'sayso[postgresql]'" in bench.mistakes()[0]


def test_a_password_is_no_part_of_the_fingerprint(bench):
    def fingerprint(url):
        bench.connect(f"type: sql, url: 'postgres://{url}'")
        return bench.declare("effect: read", "sql: SELECT 1").fingerprint

    assert fingerprint("bot:a@127.0.0.1/shop") == fingerprint("bot:b@127.0.0.1/shop?password=c")
    assert fingerprint("bot:a@127.0.0.1/shop") != fingerprint("bot:a@127.0.0.1/test")


async def test_a_blocking_write_is_known_to_run_on_past_its_time_limit():
    release = threading.Event()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(threads.call("slow", lambda: release.wait(10)), 0.05)
    assert threads.is_running("slow")
    release.set()


@pytest.mark.parametrize(
    "form",
    [
        "'2027-01-13T0' || hour || ':00:00'",
        "'2027-01-13T0' || hour || ':00:00.000Z'",
        "'2027-01-13 ' || printf('%02d', hour + 8) || ':00:00+08:00'",
        "1799798400 + 3600 * hour",
        "1799798400000 + 3600000 * hour",
        "julianday('2027-01-13') + hour / 24.0",
    ],
)
@pytest.mark.parametrize("test", ['e.ts >= :since AND :now > e."TS"', "ts BETWEEN :since AND :until"])
async def test_times_are_compared_rightly_in_whichever_form_sqlite_holds_them(bench, form, test):
    with contextlib.closing(sqlite3.connect(bench.folder / "data.db")) as db:
        hours = "SELECT 0 AS hour UNION SELECT 1 UNION SELECT 3"
        db.executescript(f"CREATE TABLE events AS SELECT {form} AS ts FROM ({hours})")
    bench.declare(
        "effect: read",
        f"sql: SELECT ts AS at FROM events e WHERE {test}",
        f"input: {{properties: {{since: {TIME}, until: {TIME}}}}}",
        f"output: {{properties: {{at: {TIME}}}}}",
    )
    found = await bench.call(since="2027-01-13T08:30:00+08:00", until="2027-01-13T02:00:00Z")
    assert datetime.fromisoformat(found["at"]) == datetime.fromisoformat("2027-01-13T01:00:00Z")


async def test_times_that_sqlite_cannot_order_are_refused_and_not_miscounted(bench):
    with contextlib.closing(sqlite3.connect(bench.folder / "data.db")) as db:
        db.executescript("CREATE TABLE events AS SELECT '31/12/2026 10:00' AS ts")
    bench.declare("effect: read", "sql: SELECT count(*) AS n FROM events WHERE ts < :now")
    with pytest.raises(ToolError, match="column ts does not write its times year first"):
        await bench.call()

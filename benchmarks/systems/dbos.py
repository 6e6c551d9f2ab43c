"""DBOS, with `recv` and `send` for the approval. On PostgreSQL, which its makers advise, it has its own defaults.

- Two steps: the parse, the reads and the report; then the write. A step a read is slower.
- The report reaches the approver in memory once its step is stored. `set_event` and `get_event` add a
  commit and a poll, and cost about a third of the throughput.
- On SQLite, one connection and one executor thread: it has one writer, and more of either only contend for it.
- On SQLite `recv` is woken by polling, here ten times a second rather than the default of once. Polling
  more often takes CPU from the tasks.
- A waiting workflow stays in memory and reads only its approval from the store, since suspending it is
  an enterprise feature. That favours DBOS.
"""

# mypy: disable-error-code="import-not-found, untyped-decorator"

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import sqlalchemy
from dbos import DBOS, SetWorkflowID, WorkflowHandleAsync

from benchmarks import workload
from benchmarks.durability import READ_PRAGMAS, SET_PRAGMAS, require_synced
from benchmarks.systems import System

investigate = DBOS.step()(workload.investigate)
write = DBOS.step()(workload.write)

_reports: dict[str, asyncio.Future[str]] = {}
_handles: dict[int, WorkflowHandleAsync] = {}


@DBOS.workflow()
async def service(text: str) -> workload.Json | None:
    findings = await investigate(text)
    if report := _reports.pop(DBOS.workflow_id, None):
        report.set_result(findings["report"])
    return await write(findings["device"]) if await DBOS.recv_async() else None


async def request(n: int) -> None:
    workflow_id = str(n)
    report = _reports[workflow_id] = asyncio.get_running_loop().create_future()
    with SetWorkflowID(workflow_id):
        _handles[n] = await DBOS.start_workflow_async(service, workload.message(n))
    await report


async def click(n: int) -> None:
    await DBOS.send_async(str(n), True)
    await recover(n)


async def recover(n: int) -> None:
    """The launch has resumed it."""
    await (_handles.pop(n, None) or await DBOS.retrieve_workflow_async(str(n))).get_result()


def configure(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript(SET_PRAGMAS)
    # DBOS sets these two on an engine that it creates itself.
    connection.isolation_level = "IMMEDIATE"
    connection.execute("PRAGMA foreign_keys = ON")


@asynccontextmanager
async def system(folder: Path, server: str) -> AsyncIterator[System]:
    engine = sqlalchemy.create_engine(f"sqlite:///{folder / 'dbos.db'}", pool_size=1, max_overflow=0)
    sqlalchemy.event.listen(engine, "connect", configure)
    on_sqlite = {
        "system_database_engine": engine,
        "max_executor_threads": 1,
        "notification_listener_polling_interval_sec": 0.1,
    }
    store = {"system_database_url": server} if server else on_sqlite
    DBOS(config={"name": "benchmark", "enable_otlp": False, "log_level": "WARNING", **store})
    DBOS.launch()
    try:
        yield System(request, click, recover)
        with engine.connect() as connection:
            require_synced(connection.exec_driver_sql(READ_PRAGMAS).one())
    finally:
        DBOS.destroy()
        engine.dispose()

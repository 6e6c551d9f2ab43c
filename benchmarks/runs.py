"""How quickly runs are searched in a large store: `python -m benchmarks.runs`. With SAYSO_STORE, in an empty Redis.

A few runs of the demo are played, and their journal entries are stored again and again under new ids.
"""

import argparse
import asyncio
import functools
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path

from sayso.bot.clock import MovableClock
from sayso.bot.driver import Driver, Line
from sayso.bot.runs import grouping, index, searching, showing, waiting
from sayso.bot.runs.shapes import Query, State
from sayso.bot.runs.sources import Sources
from sayso.bot.store.opening import open_store
from sayso.bot.store.port import Commit, Entry, Post, Store
from sayso.bot.workspace.demo import DEMO
from sayso.bot.workspace.loading import load

_LINES = [
    Line("technician", "status of B105"),
    Line("technician", "restart A328"),
    Line("technician", "restart A327"),
    Line("supervisor", click="confirm"),
    Line("customer", "where is W1002"),
    Line("employee", "what is the hotel limit?"),
]
_RUNS_A_COMMIT = 500


async def _multiply(store: Store, count: int) -> None:
    played: dict[str, list[bytes]] = {}
    for entry in await store.tail():
        played.setdefault(entry.run, []).append(entry.body)
    bodies = [some for run, some in played.items() if run]
    await store.accept(Post("copies/all", "copies", b""), store.time)
    while all(lease.stream != "copies/all" for lease in await store.take()):
        pass
    for version, first in enumerate(range(len(bodies), count, _RUNS_A_COMMIT)):
        numbers = range(first, min(count, first + _RUNS_A_COMMIT))
        entries = [Entry(f"{number:020x}", body) for number in numbers for body in bodies[number % len(bodies)]]
        await store.commit(Commit(f"copies-{version}", "copies/all", version, store.time, journal=entries))


async def _median(work: Callable[[], Awaitable[object]], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        began = time.process_time()
        await work()
        times.append(time.process_time() - began)
    return statistics.median(times)


async def measure(count: int, state: Path, environment: Mapping[str, str]) -> tuple[int, dict[str, float]]:
    """How many runs were found, and the seconds of this process's CPU that each thing took."""
    workspace = load(DEMO, state, environment)
    async with Driver.open(workspace, state, MovableClock(None), environment) as driver:
        for line in _LINES:
            await driver.send(line)
    store = await open_store(state, environment)
    try:
        await _multiply(store, count)
        sources = Sources(workspace, store, state, time.time())
        taken = {"building the index, once": await _median(lambda: index.catch_up(sources), 1)}
        queries = {
            "the newest page": Query(),
            "by person and status": Query(person="technician", status=State.REFUSED),
            "by value": Query(value="A327"),
            "by words that many have": Query(words="restarted controller"),
            "by words that none has": Query(words="zeppelin"),
        }
        for name, query in queries.items():
            taken[name] = await _median(functools.partial(searching.search, sources, query))
        page = await searching.search(sources, Query())
        taken["one run"] = await _median(lambda: showing.show(sources, page.runs[0].id))
        taken["what waits"] = await _median(lambda: waiting.waiting(sources))
        taken["findings"] = await _median(lambda: grouping.findings(sources))
        return page.total, taken
    finally:
        await store.close()


async def _main(count: int) -> None:
    with tempfile.TemporaryDirectory(prefix="sayso-") as state:
        store = await open_store(Path(state), os.environ)
        used = await store.head()
        await store.close()
        if used:
            sys.exit("The store of SAYSO_STORE has runs in it. Name an empty one.")
        total, taken = await measure(count, Path(state), os.environ)
        print(f"{total:,} runs, in an index of {Path(state, index.FILE).stat().st_size / 1e6:.0f} MB")
    for name, seconds in taken.items():
        print(f"{name:28}{seconds * 1000:10,.0f} ms of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100_000)
    asyncio.run(_main(parser.parse_args().runs))

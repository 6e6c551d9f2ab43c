# mypy: allow-untyped-calls
"""Whether a store levels off under default settings, and what a backup, a restore and a move of it take.

    python -m benchmarks.keeping [--redis] [--days 270] [--tasks 20]

A task is a request in a chat that is never used again, a card, a click and a write. One in ten also opens a ticket,
which is resolved. The clock is frozen, and moved on by a day after each day's tasks.
"""

import argparse
import asyncio
import contextlib
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from sayso.bot.store.transfer import carrying
from tests.harness import Bot, cards
from tests.standins.redis import RedisServer
from tests.standins.shop import Shop


def megabytes(state: Path, redis: RedisServer | None) -> float:
    if redis:
        return float(redis.command("INFO", "memory")["used_memory"]) / 1e6
    with contextlib.closing(sqlite3.connect(state / "sayso.db")) as db:
        return (
            float(db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0])
            / 1e6
        )


@contextlib.contextmanager
def timed(what: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    print(f"{what}: {time.perf_counter() - began:.2f} s")


async def task(bot: Bot, number: int) -> None:
    (card,) = cards(await bot.say("clerk", f"refund W{number}", chat=f"chat{number}"))
    assert (await bot.click("lead", "confirm", card.id)).status == "done"
    if number % 10 == 0:
        report = await bot.say("clerk2", "talk to a person", chat=f"chat{number}")
        await bot.click("lead", "resolve", next(each.id for each in report.messages if each.kind == "ticket"))


async def live(folder: Path, redis: RedisServer | None, environment: Mapping[str, str], days: int, tasks: int) -> None:
    shop, state, keeping = Shop(folder / "shop"), folder / "state", 0.0
    print("day  store MB  archives MB")
    async with Bot(shop.folder, state, environment=environment) as bot:
        for day in range(1, days + 1):
            for number in range(day * tasks, (day + 1) * tasks):
                await task(bot, number)
            began = time.process_time()
            await bot.advance(86400)
            keeping += time.process_time() - began
            if day % 30 == 0:
                archived = sum(path.stat().st_size for path in bot.services.archives.iterdir()) / 1e6
                print(f"{day:3}  {megabytes(state, redis):8.2f}  {archived:11.2f}", flush=True)
    print(f"retention, and the day's timers: {keeping / days * 1000:.0f} ms of this process's CPU a day")


async def main(folder: Path, redis: RedisServer | None, days: int, tasks: int) -> None:
    environment = {"SAYSO_STORE": redis.url} if redis else {}
    await live(folder, redis, environment, days, tasks)
    async with contextlib.aclosing(carrying.site_of(folder / "state", environment)) as site:
        with (folder / "backup").open("w+b") as file:
            with timed("backup"):
                await carrying.back_up(site, file)
            print(f"its size: {file.tell() / 1e6:.2f} MB")
            with timed("restore"):
                carrying.check(file, "it")
                await carrying.restore(site, file, "it", overwrite=True)
        if redis:
            with timed("move to SQLite"):
                await carrying.move(site, carrying.site_of(folder / "moved", {}), overwrite=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--redis", action="store_true")
    parser.add_argument("--days", type=int, default=270)
    parser.add_argument("--tasks", type=int, default=20, help="a day")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as made, contextlib.ExitStack() as stack:
        server = stack.enter_context(RedisServer(Path(made) / "redis")) if given.redis else None
        asyncio.run(main(Path(made), server, given.days, given.tasks))

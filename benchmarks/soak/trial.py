"""One server on three platforms, visited at a steady rate, edited and looked at now and then."""

import asyncio
import contextlib
import json
import signal
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiohttp

from benchmarks.platforms.server import Server
from benchmarks.soak import site
from benchmarks.soak.visits import KINDS, Visit
from sayso.bot.console.passes import Passes
from tests.standins.transports import TRANSPORTS

_ON = ("slack-socket", "telegram-webhook", "wecom-robot")
_PATIENCE_SECONDS = 120
_PAGES = ("/api/runs", "/api/waiting", "/api/findings")


@dataclass
class Result:
    visits: Counter[str] = field(default_factory=Counter)
    unanswered: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    reloads: int = 0
    samples: list[dict[str, Any]] = field(default_factory=list)


class _Counted(Server):
    def command(self, serve: list[str]) -> list[str]:
        census = self.log.with_name("census.jsonl")
        return [sys.executable, "-m", "benchmarks.soak.census", str(census), *serve, "--console-port", "0"]


class _Together:
    def __init__(self, environment: dict[str, str]) -> None:
        self.environment = environment


async def run(folder: Path, seconds: float, rate: float, samples: int, reloads: int) -> Result:
    result, count, workspace = Result(), round(seconds * rate), folder / "workspace"
    async with contextlib.AsyncExitStack() as stack:
        platforms = [await stack.enter_async_context(TRANSPORTS[name](speed=10)) for name in _ON]
        site.build(workspace, platforms, count)
        together: Any = _Together({name: value for each in platforms for name, value in each.environment.items()})
        server = await stack.enter_async_context(_Counted(workspace, together))
        await server.launch()
        for platform in platforms:
            platform.hook(server.origin)
            await platform.connected()
        # The classifier may have to be trained first.
        async with asyncio.timeout(5 * _PATIENCE_SECONDS):
            for platform in platforms:
                await Visit(platform, platforms[0], count).introduction()
        browser = await stack.enter_async_context(
            aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True), raise_for_status=True)
        )
        console = (folder / "server/console.url").read_text()
        code = Passes(folder / "server", {}).link(console).rpartition("#")[2]
        (await browser.post(f"{console}/api/login", json={"code": code})).release()

        async def visit(number: int) -> None:
            visitor, kind = Visit(platforms[number % len(platforms)], platforms[0], number), KINDS[number % len(KINDS)]
            result.visits[kind.__name__] += 1
            try:
                await asyncio.wait_for(kind(visitor), _PATIENCE_SECONDS)
            except TimeoutError:
                result.unanswered.append(f"{kind.__name__} on {visitor.transcript()}")

        async def look(nth: int) -> None:
            server.signal(signal.SIGUSR1)
            for url in (f"{server.origin}/metrics", f"{server.origin}/readyz", console + _PAGES[nth % len(_PAGES)]):
                async with browser.get(url, raise_for_status=not url.endswith("readyz")) as response:
                    await response.read()

        async def edit(nth: int) -> None:
            site.edit(workspace, nth)

        async with asyncio.TaskGroup() as tasks:
            for deed, times in ((visit, count), (look, samples), (edit, reloads)):
                tasks.create_task(_evenly(deed, times, seconds, tasks))
        await server.stop()
    lines = server.log.read_text().splitlines()
    result.reloads = sum('"workspace reloaded"' in line for line in lines)
    result.errors = [line for line in lines if '"level":"error"' in line.replace(" ", "")]
    result.samples = [json.loads(line) for line in (folder / "census.jsonl").read_text().splitlines()]
    return result


async def _evenly(deed: Callable[[int], Awaitable[None]], times: int, seconds: float, tasks: asyncio.TaskGroup) -> None:
    async def do(nth: int) -> None:
        await deed(nth)

    loop = asyncio.get_running_loop()
    began = loop.time()
    for nth in range(times):
        await asyncio.sleep(began + (nth + 0.5) * seconds / times - loop.time())
        tasks.create_task(do(nth))

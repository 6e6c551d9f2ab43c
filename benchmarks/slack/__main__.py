import argparse
import asyncio
import contextlib
import gc
import json
import time
from statistics import median, quantiles

import aiohttp
import uvloop
from aiohttp.test_utils import RawTestServer

from benchmarks import contestant, slack
from benchmarks.rounds import CONCURRENCY
from benchmarks.slack import bots
from benchmarks.slack.platform import Platform, Timing

_BOTS = ("sayso", "bolt")
_ROUND_SECONDS = 2
_STEADY_SECONDS = 5
_BURST_SECONDS = 1
_UNLOADED = 200


async def peak(platform: Platform, url: str) -> float:
    """Answers a second."""
    began, answers = time.perf_counter(), 0

    async def lane() -> None:
        nonlocal answers
        while time.perf_counter() - began < _ROUND_SECONDS:
            await platform.ask(url)
            answers += 1

    await asyncio.gather(*(lane() for _ in range(CONCURRENCY)))
    return answers / (time.perf_counter() - began)


async def paced(platform: Platform, url: str, rate: float, seconds: float) -> list[Timing]:
    """Events come at that rate, whether or not the bot keeps up."""
    began, asked = time.perf_counter(), []
    for n in range(int(rate * seconds)):
        if (due := began + n / rate) > time.perf_counter():
            await asyncio.sleep(due - time.perf_counter())
        asked.append(asyncio.create_task(platform.ask(url, due)))
    return await asyncio.gather(*asked)


def percentile(seconds: list[float], nth: int) -> float:
    return round(1000 * quantiles(seconds, n=100, method="inclusive")[nth - 1], 1)


async def measure(names: list[str], rounds: int) -> dict[str, dict[str, float]]:
    async with contextlib.AsyncExitStack() as stack:
        folder = stack.enter_context(contestant.scratch())
        platform = Platform(await stack.enter_async_context(aiohttp.ClientSession()))
        api = str((await stack.enter_async_context(RawTestServer(platform.take))).make_url("/api/"))
        urls = {name: await stack.enter_async_context(bots.started(name, folder / name, api)) for name in names}
        # The first round warms up.
        rates = [{name: await peak(platform, url) for name, url in urls.items()} for _ in range(1 + rounds)][1:]
        figures = {}
        for name, url in urls.items():
            rate = median(each[name] for each in rates)
            alone = [await platform.ask(url) for _ in range(_UNLOADED)]
            steady = await paced(platform, url, rate / 2, _STEADY_SECONDS)
            burst = await paced(platform, url, 10 * rate / 2, _BURST_SECONDS)
            figures[name] = {
                "answers a second": round(rate, 1),
                "answer p95 unloaded, ms": percentile([each.answered for each in alone], 95),
                "acknowledgement p99 at half of that rate, ms": percentile([each.acknowledged for each in steady], 99),
                "acknowledgement p99 in a burst of 10x that, ms": percentile([each.acknowledged for each in burst], 99),
            }
        return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.slack", description=slack.__doc__)
    parser.add_argument("--only", nargs="+", choices=_BOTS, default=_BOTS)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    # The sender's pauses would count against the bots.
    gc.disable()
    print(json.dumps(uvloop.run(measure(options.only, options.rounds)), indent=2))


main()

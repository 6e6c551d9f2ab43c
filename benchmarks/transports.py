"""What one person waits on each transport, at the platform's real rates, with `sayso serve` otherwise idle."""

import argparse
import asyncio
import itertools
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path
from statistics import median

from benchmarks.platforms.server import Server
from benchmarks.platforms.site import Site
from tests.standins.platform import Platform, Seen, Sent
from tests.standins.transports import TRANSPORTS

_PAUSE_SECONDS = 1
_LONG = " and then the spindle was warm again after the night shift" * 30
_CASES = ("two reads of 50 ms", "with 1,700 characters", "6,000 characters out", "two files out", "card", "click")


async def _wait(platform: Platform, deed: Awaitable[Sent], words: str, *, card: bool = False) -> tuple[float, Seen]:
    await asyncio.sleep(_PAUSE_SECONDS)
    began, chat = time.perf_counter(), (await deed).chat
    shown = await platform.until(
        lambda: next((each for each in platform.seen(chat) if words in each.words and (each.buttons or not card)), None)
    )
    return 1000 * (time.perf_counter() - began), shown


async def _round(platform: Platform, people: list[str], rig: str) -> list[float]:
    """Each request is another person's, so that no chat's budget is still spent from the one before."""
    short, long, reader, collector, lead = map(platform.account, people)
    waits = [
        await _wait(platform, platform.say(short, f"check {rig}"), f"Checked {rig}:"),
        await _wait(platform, platform.say(long, f"check {rig}{_LONG}"), f"Checked {rig}:"),
        await _wait(platform, platform.say(reader, f"manual {rig}"), f"{rig}第60条"),
        await _wait(platform, platform.say(collector, f"report {rig}"), f"Report on {rig}."),
        await _wait(platform, platform.say(lead, f"restart {rig}"), rig, card=True),
    ]
    card = waits[-1][1]
    waits.append(await _wait(platform, platform.click(lead, card, card.buttons[0]), f"Restarted {rig}."))
    return [milliseconds for milliseconds, _ in waits]


async def measure(name: str, folder: Path, rounds: int) -> None:
    people = [[f"p{n}x{each}" for each in range(5)] for n in range(1 + rounds)]
    async with TRANSPORTS[name](speed=1) as platform:
        site = Site(folder / "workspace", [platform], dict.fromkeys(itertools.chain(*people), "lead"))
        async with Server(site.folder, platform) as server:
            await server.start()
            # The first round warms up.
            waits = [await _round(platform, these, f"N{n:05}") for n, these in enumerate(people)][1:]
    cells = (f"{median(each):.0f} ({max(each):.0f})" for each in zip(*waits, strict=True))
    print(f"{name:18}" + "".join(f"{cell:>23}" for cell in cells), *platform.broken, flush=True)


async def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.transports", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TRANSPORTS, default=TRANSPORTS)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    print(f"{'ms: median (most)':18}" + "".join(f"{case:>23}" for case in _CASES))
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.only:
            await measure(name, Path(scratch, name), options.rounds)


if __name__ == "__main__":
    asyncio.run(main())

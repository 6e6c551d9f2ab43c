"""Reloads the demo again and again while messages come in, and simulates how canaries are judged.

python -m benchmarks.rollouts reloads [--times 30]
python -m benchmarks.rollouts canaries [--trials 500]
"""

import argparse
import asyncio
import gc
import json
import os
import random
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

import uvloop

from sayso.bot.cli.main import GC_THRESHOLD
from sayso.bot.clock import MovableClock
from sayso.bot.driver import Driver
from sayso.bot.rollouts import figures, reloading
from sayso.bot.rollouts.status import Figure, Measure
from sayso.bot.workspace.demo import copy_demo
from sayso.bot.workspace.loading import load

_PAUSE_SECONDS = 0.02
_IDLE_SECONDS = 3
_MOST_MESSAGES = 20_000
_RUNS = 5000
_SHARE = 0.1
_FAILING = [(0.01, 0.01), (0.05, 0.05), (0.3, 0.3), (0.01, 1), (0.01, 0.5), (0.01, 0.2), (0.01, 0.1)]


def _spread(seconds: list[float]) -> dict[str, float]:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return {
        name: round(1000 * value, 1) for name, value in (("p50", cuts[49]), ("p99", cuts[98]), ("max", max(seconds)))
    }


def _footprint() -> dict[str, int]:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return {"peak_mb": peak, "files": len(os.listdir("/dev/fd")), "modules": len(sys.modules)}


async def reloads(root: Path, times: int) -> dict[str, object]:
    """An acknowledgement is timed from when its message was due until that is on disk."""
    copy_demo(folder := root / "demo")
    workspace = load(folder, root / "state", os.environ)
    gc.freeze()  # As the commands do.
    waits: list[float] = []
    async with (
        Driver.open(workspace, root / "state", MovableClock(), {}) as driver,
        reloading.following(driver.runtime, folder, root / "state", os.environ) as reloader,
    ):

        async def write() -> None:
            for number in range(_MOST_MESSAGES):
                due = time.perf_counter() + _PAUSE_SECONDS
                await asyncio.sleep(_PAUSE_SECONDS)
                await driver.adapter.say("technician", "status of B105" if number % 50 == 0 else "thanks")
                waits.append(time.perf_counter() - due)

        await driver.runtime.services.understanding.classifier()
        writing = asyncio.create_task(write())
        await asyncio.sleep(1)
        waits.clear()
        await asyncio.sleep(_IDLE_SECONDS)
        usual, took, footprints = _spread(waits), [], {}
        waits.clear()
        for number in range(1, times + 1):
            with (folder / "tools/plant.py").open("a") as code:
                code.write(f"# {number}\n")
            began = time.perf_counter()
            assert await reloader.reload() is None
            took.append(time.perf_counter() - began)
            await asyncio.sleep(reloading.LOOK_SECONDS)
            if number % max(times // 3, 1) == 0:
                footprints[number] = _footprint()
        writing.cancel()
    return {
        "reload_s": round(statistics.median(took), 2),
        "acknowledgement_ms": {"usual": usual, "reloading": _spread(waits)},
        "after_reloads": footprints,
    }


def _rolled_back_after(stable: float, canary: float, chance: random.Random) -> int | None:
    """How many runs the canary had."""
    figure, runs = Figure("", Measure.FINISHED), 0
    for _ in range(_RUNS):
        chosen = chance.random() < _SHARE
        good, runs = chance.random() >= (canary if chosen else stable), runs + chosen
        figures.add(figure, canary=chosen, good=good)
        if chosen != good and figures.has_dropped(figure):
            return runs
    return None


def canaries(trials: int) -> dict[str, object]:
    found: dict[str, object] = {}
    for stable, canary in _FAILING:
        ended = [runs for seed in range(trials) if (runs := _rolled_back_after(stable, canary, random.Random(seed)))]
        found[f"stable fails {stable:.0%}, canary {canary:.0%}"] = {
            "rolled_back": f"{len(ended)} of {trials}",
            "median_runs": statistics.median(ended) if ended else None,
        }
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("reloads", "canaries"))
    parser.add_argument("--times", type=int, default=30)
    parser.add_argument("--trials", type=int, default=500)
    options = parser.parse_args()
    gc.set_threshold(GC_THRESHOLD)
    with tempfile.TemporaryDirectory() as root:
        found = (
            uvloop.run(reloads(Path(root), options.times)) if options.what == "reloads" else canaries(options.trials)
        )
    print(json.dumps(found, indent=1))


if __name__ == "__main__":
    main()

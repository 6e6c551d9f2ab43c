"""python -m benchmarks.soak. It exits with 1 if memory grows, a visit is not answered or an error is logged."""

import argparse
import asyncio
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.soak import trial

_FLAT_MB_A_MINUTE = 0.2
_WARMING = 1 / 3
_MOST_SHOWN = 12


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak")
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--rate", type=float, default=1, help="visits a second")
    parser.add_argument("--reloads", type=int, default=10)
    parser.add_argument(
        "--keep", type=Path, help="a new folder in which to leave the workspace, store, log and samples"
    )
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        result = asyncio.run(trial.run(given.keep or Path(scratch), given.minutes * 60, given.rate, 60, given.reloads))

    warm = result.samples[round(len(result.samples) * _WARMING) :]
    minutes = [(sample["at"] - result.samples[0]["at"]) / 60 for sample in warm]
    share = (warm[-1]["cpu"] - warm[0]["cpu"]) / (warm[-1]["at"] - warm[0]["at"])
    print(f"{result.visits.total()} visits, {result.reloads} reloads, {share:.0%} of a core")
    print(f"From minute {minutes[0]:.0f} to {minutes[-1]:.0f}: first, last, and the least-squares slope a minute")
    slopes = {}
    for name in warm[0]["figures"]:
        values = [sample["figures"][name] for sample in warm]
        slopes[name] = statistics.linear_regression(minutes, values).slope
        print(f"  {name:16} {values[0]:10.0f} {values[-1]:10.0f} {slopes[name]:+10.2f}")
    growth = {
        name: statistics.linear_regression(minutes, [sample["held"].get(name, 0) for sample in warm]).slope
        for name in warm[-1]["held"]
    }
    print("Objects, and items[] of containers, that grow most a minute")
    for name in sorted(growth, key=growth.__getitem__, reverse=True)[:_MOST_SHOWN]:
        print(f"  {growth[name]:+8.1f} {name}")
    for kind, cases in (("unanswered", result.unanswered), ("errors logged", result.errors)):
        print(f"{kind}: {len(cases)}", *(f"\n  {case:.400}" for case in cases[:_MOST_SHOWN]))
    return bool(slopes["resident MB"] > _FLAT_MB_A_MINUTE or result.unanswered or result.errors)


sys.exit(main())

"""The engine's throughput and memory with many runs waiting for approval, against none."""

import argparse
import asyncio
import sys
from pathlib import Path
from statistics import median

import uvloop

from benchmarks import contestant, engine
from benchmarks.rounds import CONCURRENCY
from benchmarks.systems import sayso

# Far from the numbers of the tasks that are timed, so that those share no chat or machine with these.
_FIRST = 10_000_000
_PLAN = engine.Plan(warm_up_seconds=1, rounds=9, round_seconds=2)


async def fill(folder: Path, count: int) -> None:
    numbers = iter(range(_FIRST, _FIRST + count))
    folder.mkdir()
    async with sayso.system(folder, "") as system:

        async def lane() -> None:
            for n in numbers:
                await system.request(n)

        await asyncio.gather(*(lane() for _ in range(CONCURRENCY)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.waiting", description=__doc__)
    parser.add_argument("--runs", type=int, default=100_000)
    count = parser.parse_args().runs
    with contestant.scratch() as folder:
        print(f"Starting {count:,} runs, each in a chat of its own", file=sys.stderr)
        uvloop.run(fill(folder / "full", count))
        size = (folder / "full/sayso.db").stat().st_size
        with contestant.start("sayso", folder / "empty") as empty, contestant.start("sayso", folder / "full") as full:
            none, many = engine.take_turns({"none": empty, "many": full}, _PLAN).values()
    ratio = median(ours.rate / base.rate for ours, base in zip(many.rounds, none.rounds, strict=True))
    before, after = none.rounds[-1].megabytes, many.rounds[-1].megabytes
    print(
        f"Tasks a second: {none.rate:,.0f} with none waiting, {many.rate:,.0f} with {count:,}; by rounds {ratio:.2f}x"
    )
    print(f"Resident memory: {before:.0f} MB and {after:.0f} MB, {after / before:.2f}x")
    print(f"On disk: {size / count / 1024:.1f} KB a waiting run")


if __name__ == "__main__":
    main()

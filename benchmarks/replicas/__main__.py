"""python -m benchmarks.replicas [TRANSPORT ...]. It exits with 1 if anything failed."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.replicas import trial
from tests.standins.transports import TRANSPORTS


async def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.replicas")
    parser.add_argument("transports", nargs="*", metavar="TRANSPORT", help=f"of {', '.join(TRANSPORTS)}")
    parser.add_argument("--conversations", type=int, default=5000, help="on each transport")
    parser.add_argument("--rounds", type=int, default=5, help=f"each is one of: {', '.join(trial.FAULTS)}")
    parser.add_argument("--speed", type=float, default=30, help="how many times quicker than real the rates are")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave each workspace, store and log")
    arguments = parser.parse_args()
    if unknown := set(arguments.transports) - set(TRANSPORTS):
        parser.error(f"no such transport: {', '.join(unknown)}")

    failed, count, faults = False, arguments.conversations, trial.FAULTS * arguments.rounds
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.transports or ["telegram-webhook"]:
            async with TRANSPORTS[name](speed=arguments.speed) as platform:
                folder = (arguments.keep or Path(scratch)) / name
                result = await trial.run(platform, folder, count, faults, arguments.seed)
            print(f"{name}: {count} conversations and {result.writes} writes in {result.seconds:.0f} s")
            print("  injected:", ", ".join(f"{times} {fault}" for fault, times in result.injected.items()))
            print(f"  given up by the platform and repeated: {result.repeats}; with a copy: {result.copies}")
            print(f"  told that the write was not made, and asked again: {result.not_made}")
            print(f"  the platform's complaints: {result.complaints.total()}", *result.complaints.most_common(4))
            for kind, cases in result.failures.items():
                print(f"  {kind}: {len(cases)}", *(f"\n    {case}" for case in cases[:5]), flush=True)
                failed |= bool(cases)
    return failed


sys.exit(asyncio.run(main()))

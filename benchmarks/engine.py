"""Compare sayso's engine with its peers on one task that pauses for approval, each commit synced to disk."""

import argparse
import json
import os
import platform
import sqlite3
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from statistics import median

from rich.console import Console
from rich.table import Table

from benchmarks import contestant
from benchmarks.rounds import CONCURRENCY, Round
from benchmarks.systems import DISTRIBUTIONS


@dataclass(frozen=True)
class Plan:
    warm_up_seconds: float
    rounds: int
    round_seconds: float


QUICK = Plan(warm_up_seconds=0.3, rounds=5, round_seconds=1)
FULL = Plan(warm_up_seconds=2, rounds=9, round_seconds=4)


@dataclass(frozen=True)
class Result:
    version: str
    rounds: list[Round]

    @property
    def rate(self) -> float:
        return median(each.rate for each in self.rounds)


def take_turns(contestants: Mapping[str, contestant.Contestant], plan: Plan) -> dict[str, Result]:
    results = {name: Result(each.version, []) for name, each in contestants.items()}
    for each in contestants.values():
        each.run_round(plan.warm_up_seconds)
    for number in range(plan.rounds):
        print(f"Round {number + 1} of {plan.rounds}", file=sys.stderr)
        for name, each in contestants.items():
            results[name].rounds.append(each.run_round(plan.round_seconds))
    return results


def measure(names: Sequence[str], plan: Plan, on_servers: bool) -> dict[str, Result]:
    with contestant.scratch() as folder, ExitStack() as stack:
        redis = postgres = ""
        if on_servers:
            from tests.standins.postgresql import postgresql
            from tests.standins.redis import RedisServer

            redis = stack.enter_context(RedisServer(folder / "redis")).url
            postgres = stack.enter_context(postgresql(synced=True))
        started = (contestant.start(name, folder / name, redis if name == "sayso" else postgres) for name in names)
        return take_turns(dict(zip(names, map(stack.enter_context, started), strict=True)), plan)


def table(results: Mapping[str, Result]) -> Table:
    table = Table("System", "Version", box=None, pad_edge=False)
    for heading in ("Tasks/s", "Range", "CPU ms a task"):
        table.add_column(heading, justify="right")
    ours = results.get("sayso")
    if ours:
        table.add_column("sayso's ratio", justify="right")
    for name, result in results.items():
        rates = [each.rate for each in result.rounds]
        table.add_row(
            name,
            result.version,
            f"{result.rate:,.0f}",
            f"{min(rates):,.0f} to {max(rates):,.0f}",
            f"{median(each.cpu_ms for each in result.rounds):.2f}",
            *([f"{ours.rate / result.rate:.2f}x"] if ours else []),
        )
    return table


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="take about 30 seconds, not 3 minutes")
    parser.add_argument("--only", nargs="+", choices=DISTRIBUTIONS, metavar="NAME", help="of %(choices)s")
    parser.add_argument("--servers", action="store_true", help="sayso on Redis and the peers on PostgreSQL")
    options = parser.parse_args()
    plan = QUICK if options.quick else FULL
    try:
        names = [name for name in DISTRIBUTIONS if name in (options.only or DISTRIBUTIONS)]
        results = measure(names, plan, options.servers)
    except contestant.ContestantError as error:
        sys.exit(str(error))

    print(f"Medians of {plan.rounds} rounds of {plan.round_seconds} s, {CONCURRENCY} tasks at a time")
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores\n")
    Console().print(table(results))
    print()
    print(json.dumps({name: round(result.rate, 1) for name, result in results.items()}))


if __name__ == "__main__":
    main()

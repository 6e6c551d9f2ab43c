"""Prints seconds: one cold run, with nothing in sayso's cache, and the median of the warm runs after it."""

import argparse
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.commands import large
from sayso.bot.workspace.demo import copy_demo
from sayso.tools.files.memo import cache_folder

_SAYSO = str(Path(sys.executable).with_name("sayso"))
_NOW = ("--now", "2027-01-13T10:00:00")
_PATIENCE = 900
_MIXED = (
    "why did A327 stop {n} hours ago",
    "is B105 ok, it has run for {n} hours",
    "{n}小时前A328怎么了",
    "any CF-200 left? I need {n}",
)


class Case(NamedTuple):
    arguments: Sequence[str]
    says: str
    """What its output holds, if it has done its work."""
    lines: Sequence[str] = ()


def _mixed(count: int) -> list[str]:
    return [_MIXED[n % len(_MIXED)].format(n=n // len(_MIXED) % 48 + 1) for n in range(count)]


def cases(scale: int) -> dict[str, Case]:
    """`scale` multiplies the messages and the period."""
    period = {"device": "A327", "since": f"2027-01-{13 - scale:02}", "until": "2027-01-14"}
    return {
        "--help": Case(["--help"], "Usage"),
        "init": Case(["init", "{state}"], "Wrote a workspace"),
        "chat, one diagnosis": Case(["chat", "--jsonl", *_NOW], "Spindle overheated", ["#A327 alarmed again"]),
        "chat, mixed messages": Case(["chat", "--jsonl", *_NOW], "Spindle overheated", _mixed(8 * scale)),
        "explain": Case(["explain", "--jsonl", *_NOW], "equipment.status", _mixed(100 * scale)),
        "call": Case(["call", "read_alarms", json.dumps(period), *_NOW], "E201"),
        "check": Case(["check"], "is sound"),
        "test, one conversation": Case(["test", "-k", "a diagnosis from the data"], "1 passed, 0 failed"),
        "serve, until it listens": Case(
            ["serve", "--port", "0", "--console-port", "0", "--state", "{state}"], '"serving"'
        ),
    }


def _cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def run(case: Case, folder: Path, cache: Path) -> tuple[float, float]:
    """On the clock, and of the processor. The environment names no platform, store or model."""
    environment = {name: os.environ[name] for name in ("PATH", "HOME", "LANG", "TMPDIR") if name in os.environ}
    # The encoder, if it is installed, is not downloaded again.
    models = os.environ.get("HF_HOME") or str(cache_folder().with_name("huggingface"))
    environment |= {"XDG_CACHE_HOME": str(cache), "HF_HOME": models}
    lines = "".join(json.dumps({"user": "technician", "text": line}) + "\n" for line in case.lines)
    with tempfile.TemporaryDirectory() as state, tempfile.TemporaryFile("w+") as stdin:
        stdin.write(lines)
        stdin.seek(0)
        command = [_SAYSO, *(each.replace("{state}", state) for each in case.arguments)]
        began, used = time.perf_counter(), _cpu()
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            assert process.stdout
            try:
                if case.arguments[0] == "serve":
                    output = next((line for line in process.stdout if case.says.encode() in line), b"")
                else:
                    output = process.communicate(timeout=_PATIENCE)[0]
            finally:
                process.kill()
        took = time.perf_counter() - began, _cpu() - used
    if case.says.encode() not in output:
        sys.exit(f"{' '.join(command)} did not say {case.says!r}:\n{output.decode()[-2000:]}")
    return took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=[""], help="the commands with one of these in their name")
    parser.add_argument("--sizes", nargs="+", choices=["demo", "large"], default=["demo", "large"])
    parser.add_argument("--rounds", type=int, default=3, help="warm runs")
    parser.add_argument("--warm", action="store_true", help="empty the cache once a size, and report no cold run")
    options = parser.parse_args()
    print(f"{'':32}{'cold':>8}{'CPU':>8}{'warm':>8}{'CPU':>8}")
    with tempfile.TemporaryDirectory(prefix="sayso-commands-") as scratch:
        for size in options.sizes:
            folder, cache = Path(scratch, size), Path(scratch, f"{size}-cache")
            large.write(folder) if size == "large" else copy_demo(folder)
            for name, case in cases(10 if size == "large" else 1).items():
                if not any(part in name for part in options.only):
                    continue
                if not options.warm:
                    shutil.rmtree(cache / "sayso", ignore_errors=True)
                    shutil.rmtree(folder / ".sayso", ignore_errors=True)
                first, *later = (run(case, folder, cache) for _ in range(1 + options.rounds))
                wall, cpu = map(statistics.median, zip(*later, strict=True))
                cold = "" if options.warm else f"{first[0]:8.2f}{first[1]:8.2f}"
                print(f"{size:6}{name:26}{cold:16}{wall:8.2f}{cpu:8.2f}", flush=True)


if __name__ == "__main__":
    main()

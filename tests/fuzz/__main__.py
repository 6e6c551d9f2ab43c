"""python -m tests.fuzz TARGET [--seconds N] [SAMPLE ...]. Needs atheris. It exits with 1 if it found a fault.

It goes on after a fault, and leaves one input for each place that failed, and the slowest, in --found.
"""

import argparse
import os
import random
import re
import resource
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

from tests.fuzz.targets import TARGETS

SLOW_SECONDS = 3
_MEMORY = 4 << 30
_LONG = 1500
# Coverage does not see into a regular expression or a library's C, so whole words and values are changed too.
_TOKEN = re.compile(r'"[^"\n]{0,80}"|(?<=>)[^<>]+(?=<)|\d+|[A-Za-z_]+|.', re.S)
_VALUES = '0 -1 00 13 24 31 60 99 366 9999 0.0 1e999 1e-999 NaN Infinity inf null true [] {} [[]] [null] [1] "" "x"'
_ODD = [
    *_VALUES.split(),
    *"²①٣０İßﷺ〇万亿半两.,:-/%\\\0\u200b😀 \n",
    *('"\\ud800"', '"\\u0000"', "0001-01-01T00:00:00", "9999-12-31T23:59:59-23:59", "2027-02-30"),
    *("9" * count for count in (0, 12, 40, 4400)),
]


class TooSlow(BaseException):
    pass


def _interrupt(*_):
    raise TooSlow


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("samples", nargs="*", type=Path, help="more files to start from")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    parser.add_argument("--found", type=Path, default=Path(tempfile.gettempdir(), "sayso-fuzz"))
    given = parser.parse_args()
    folder = given.found / given.target
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    with atheris.instrument_imports(include=["sayso"]):
        read, seeds = TARGETS[given.target](Path(tempfile.mkdtemp(dir=folder)))
        seeds = [*(each.encode() for each in seeds), *(each.read_bytes() for each in given.samples)]
        read(seeds[0])
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    words = sorted({word for seed in seeds for word in _TOKEN.findall(seed.decode(errors="ignore"))})
    faults, runs, slowest, end = set(), 0, 0, time.process_time() + given.seconds

    def mutate(data, longest, seed):
        chance = random.Random(seed)
        if len(data) > _LONG and chance.random() < 0.95:  # Or the long ones would take all the time.
            data = chance.choice(seeds)
        if chance.random() < 0.25 or not (tokens := _TOKEN.findall(data.decode(errors="surrogateescape"))):
            return atheris.Mutate(data, longest)
        at = chance.randrange(len(tokens))
        new = chance.choice(chance.choice([_ODD, words, words, tokens]))
        if chance.random() < 0.02:
            new = "".join(tokens[at : at + chance.randint(1, 3)]) * chance.choice([30, 300, 3000])
        tokens[at : at + chance.choice([0, 1, 1])] = [new]
        return "".join(tokens).encode(errors="surrogateescape")[:longest]

    def attempt(data):
        nonlocal runs, slowest
        runs, began = runs + 1, time.process_time()
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS)
            try:
                read(data)
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        except (Exception, TooSlow) as error:
            frames = [each for each in traceback.extract_tb(error.__traceback__) if "-packages" not in each.filename]
            last = [each for each in frames if each.filename.startswith(os.getcwd()) and each.name != "_interrupt"][-1]
            place = "" if isinstance(error, RecursionError) else f"-{Path(last.filename).stem}-{last.lineno}"
            if (name := type(error).__name__ + place) not in faults or isinstance(error, AssertionError):
                faults.add(name)
                (folder / name).write_bytes(data)
                print(f"{name}: {error!s:.200}\n    {data.decode(errors='replace')!r:.200}", flush=True)
        if (took := time.process_time() - began) > slowest:
            slowest = took
            (folder / "slowest").write_bytes(data)
        if time.process_time() > end:
            print(
                f"{given.target}: {runs} inputs, slowest {slowest:.2f} s, {len(faults)} faults, in {folder}", flush=True
            )
            os._exit(bool(faults))

    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    signal.signal(signal.SIGVTALRM, _interrupt)
    options = ["-verbosity=0", "-max_len=24000", "-len_control=0", "-rss_limit_mb=0", f"-artifact_prefix={folder}/"]
    atheris.Setup([sys.argv[0], str(corpus), *options], attempt, custom_mutator=mutate)
    atheris.Fuzz()


main()

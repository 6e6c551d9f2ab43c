import argparse
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

from benchmarks import CHECKOUT, contestant, mishaps, peers
from benchmarks.systems import DISTRIBUTIONS


def inflict(name: str, folder: Path, mishap: str, *tasks: int) -> None:
    folder.mkdir(exist_ok=True)
    command = [str(peers.python(name)), "-m", "benchmarks.mishaps.victim", name, str(folder), mishap, *map(str, tasks)]
    done = subprocess.run(command, cwd=CHECKOUT, env=peers.variables(), capture_output=True, text=True, timeout=120)
    if done.returncode != (-signal.SIGKILL if mishap == "kill" else 0):
        sys.exit(f"{name} ended with status {done.returncode} at `{mishap}`:\n{done.stderr[-3000:]}")


def repeated(folder: Path, trials: int) -> str:
    writes = Counter((folder / "writes").read_text().split())
    if len(writes) != trials:
        sys.exit(f"{folder.name} made only {len(writes)} of {trials} writes.")
    return f"{sum(count > 1 for count in writes.values())} of {trials}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mishaps", description=mishaps.__doc__)
    parser.add_argument("--trials", type=int, default=10)
    parser.add_argument("--only", nargs="+", choices=DISTRIBUTIONS, default=DISTRIBUTIONS, metavar="NAME")
    options = parser.parse_args()
    print(f"{'Write repeated':16}{'after a kill':16}after a double click")
    with contestant.scratch() as folder:
        for name in options.only:
            killed, clicked = folder / f"{name}-killed", folder / f"{name}-clicked"
            for n in range(options.trials):
                inflict(name, killed, "kill", n)
                inflict(name, killed, "recover", n)
            inflict(name, clicked, "double", *range(options.trials))
            print(f"{name:16}{repeated(killed, options.trials):16}{repeated(clicked, options.trials)}", flush=True)


main()

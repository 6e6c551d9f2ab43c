"""A system in a process of its own, which idles until it is asked for a round."""

import json
import socket
import subprocess
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from benchmarks import CHECKOUT, peers
from benchmarks.rounds import Round
from sayso.bot.cli.main import GC_THRESHOLD

PATIENCE_SECONDS = 30
LOG_LINES = 60


class ContestantError(Exception):
    def __init__(self, name: str, what: str, log: Path) -> None:
        with log.open(errors="replace") as lines:
            super().__init__(f"{name} {what}. Its last output:\n{''.join(deque(lines, LOG_LINES))}")


class Contestant:
    def __init__(self, name: str, channel: socket.socket, answers: TextIO, log: Path) -> None:
        self.name = name
        self._channel = channel
        self._answers = answers
        self._log = log
        self.version = self._answer()

    def run_round(self, seconds: float) -> Round:
        # A process that has died is reported, with its output, when its answer fails to come.
        with suppress(ConnectionError):
            self._channel.sendall(f"{seconds}\n".encode())
        return Round(**json.loads(self._answer()))

    def _answer(self) -> str:
        try:
            line = self._answers.readline()
        except TimeoutError:
            raise ContestantError(self.name, f"gave no answer in {PATIENCE_SECONDS} s", self._log) from None
        except ConnectionError:
            line = ""
        if not line:
            raise ContestantError(self.name, "failed", self._log)
        return line.strip()


@contextmanager
def scratch() -> Iterator[Path]:
    """Not in the system's temporary folder: that is often in memory, where a sync costs nothing."""
    (disk := CHECKOUT / ".sayso").mkdir(exist_ok=True)
    with TemporaryDirectory(prefix="benchmark-", dir=disk) as folder:
        yield Path(folder)


@contextmanager
def start(name: str, store: Path, server: str = "") -> Iterator[Contestant]:
    """Start a system with this folder for its files, and require that it ends cleanly."""
    log = store.with_suffix(".log")
    store.mkdir(exist_ok=True)
    ours, theirs = socket.socketpair()
    ours.settimeout(PATIENCE_SECONDS)
    with theirs, log.open("wb") as output:
        process = subprocess.Popen(
            [
                peers.python(name),
                "-m",
                "benchmarks.rounds",
                name,
                store,
                server,
                str(theirs.fileno()),
                str(GC_THRESHOLD),
            ],
            cwd=CHECKOUT,
            env=peers.variables(),
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        with ours, ours.makefile() as answers:
            yield Contestant(name, ours, answers, log)
        if process.wait(PATIENCE_SECONDS):
            raise ContestantError(name, "failed while closing", log)
    except subprocess.TimeoutExpired:
        raise ContestantError(name, f"did not close in {PATIENCE_SECONDS} s", log) from None
    finally:
        process.kill()
        process.wait()

"""The `sayso` command in a process of its own, forked from one that has done the imports."""

import asyncio
import contextlib
import io
import multiprocessing
import multiprocessing.forkserver
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.preloaded"])
_AT_FIRST = dict(os.environ)
# Python and the libraries read these as they start, which for a fork is past.
_READ_EARLY = ("PYTHON", "LANG", "LC_", "TZ", "SSL_", "HOME", "TMP", "PATH", "MPL", "HF_", "OTEL_", "PROMETHEUS_")
_PATIENCE = 60
_STREAMS = ("stdin", "stdout", "stderr")


def can_have(environment):
    return not any(name.startswith(_READ_EARLY) for name, _ in environment.items() ^ _AT_FIRST.items())


def _command(folder, arguments, cwd, environment):
    from sayso.bot.cli.main import app

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    for number, name in enumerate(_STREAMS):
        with (folder / name).open("ab" if number else "rb") as file:
            os.dup2(file.fileno(), number)
        raw = io.FileIO(number, "w" if number else "r", closefd=False)
        stream = io.TextIOWrapper(raw if number else io.BufferedReader(raw), "utf-8", write_through=True)
        setattr(sys, name, stream)
    sys.argv = ["sayso", *arguments]
    app(prog_name="sayso")


@contextlib.contextmanager
def started(arguments, stdin, cwd, environment):
    """The process, and the folder with its `stdout` and `stderr`. It is killed at the end of the block."""
    with contextlib.chdir(Path(__file__).parent.parent):  # Where the fork server finds what it preloads.
        multiprocessing.forkserver.ensure_running()
    with tempfile.TemporaryDirectory() as name:
        for stream, text in zip(_STREAMS, (stdin, "", ""), strict=True):
            Path(name, stream).write_text(text, encoding="utf-8")
        process = _CONTEXT.Process(target=_command, args=(Path(name), arguments, cwd or os.getcwd(), environment))
        process.start()
        try:
            yield process, Path(name)
        finally:
            process.kill()
            process.join()


def run(arguments, stdin, cwd, environment, timeout):
    with started(arguments, stdin, cwd, environment) as (process, folder):
        process.join(timeout)
        printed = [(folder / stream).read_text(encoding="utf-8") for stream in _STREAMS[1:]]
        if process.is_alive():
            raise subprocess.TimeoutExpired(arguments, timeout, *printed)
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)


class Running:
    """A started command, for a test that has an event loop to keep turning."""

    def __init__(self, process, folder):
        self._process, self._folder = process, folder
        self.terminate, self.kill = process.terminate, process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    @property
    def log(self):
        return (self._folder / "stderr").read_text(encoding="utf-8", errors="replace")

    @property
    def printed(self):
        return (self._folder / "stdout").read_text(encoding="utf-8", errors="replace")

    async def logged(self, words):
        """The first whole line that has them."""
        async with asyncio.timeout(_PATIENCE):
            while True:
                ended = self.returncode is not None
                if line := next((line for line in self.log.split("\n")[:-1] if words in line), None):
                    return line
                assert not ended, self.log
                await asyncio.sleep(0.02)

    async def wait(self):
        async with asyncio.timeout(_PATIENCE):
            while self.returncode is None:
                await asyncio.sleep(0.02)
        return self.returncode


@contextlib.contextmanager
def running(*arguments, **variables):
    with started(list(map(str, arguments)), "", None, os.environ | variables) as (process, folder):
        yield Running(process, folder)

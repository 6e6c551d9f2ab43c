"""A real redis-server on loopback, set up as sayso demands.

with RedisServer(folder) as redis:
    store = await open_store(state, {"SAYSO_STORE": redis.url})
    redis.restart()  # kill -9, then start on the same port and files
    await store.close()
    redis.empty()  # the next store to open is a new one
"""

import contextlib
import shutil
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.standins.machine import HOST, absent, free_port
from tests.waiting import wait_until

SETTINGS = {"appendonly": "yes", "appendfsync": "always", "save": "", "repl-diskless-sync-delay": "0"}


class RedisServer:
    def __init__(self, folder: Path, **settings: object) -> None:
        """Settings are those of redis.conf, with _ for -."""
        if not shutil.which("redis-server"):
            absent("redis-server is not installed")
        self.folder, self.port = folder, free_port()
        self.settings = SETTINGS | {name.replace("_", "-"): str(value) for name, value in settings.items()}
        """Read at each start."""

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    @property
    def url(self) -> str:
        return f"redis://{HOST}:{self.port}/0"

    def start(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        settings = self.settings | {"bind": HOST, "port": str(self.port), "dir": str(self.folder)}
        options = [word for name, value in settings.items() for word in (f"--{name}", *value.split(" "))]
        with (self.folder / "redis.log").open("ab") as log:
            self._process = subprocess.Popen(["redis-server", *options], stdout=log, stderr=log)
        try:
            wait_until(self._answers)
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait(20)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def empty(self) -> None:
        self.command("FLUSHALL")

    def command(self, *words: object) -> Any:
        password, never = self.settings.get("requirepass"), Retry(NoBackoff(), 0)
        with redis.Redis(HOST, self.port, password=password, protocol=2, retry=never, socket_timeout=10) as client:
            return client.execute_command(*words)

    def _answers(self) -> bool:
        assert self._process.poll() is None, (self.folder / "redis.log").read_text()
        try:
            return bool(self.command("PING"))
        except redis.ConnectionError:
            return False

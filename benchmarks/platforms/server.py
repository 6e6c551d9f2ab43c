"""A `sayso serve` process that can be killed, and started again on the same port."""

import asyncio
import os
import socket
import sys
from pathlib import Path
from signal import SIGTERM
from typing import Self

from tests.standins.platform import Platform

_START_SECONDS = 120
# No other platform, store or proxy of the caller's may be reached.
_INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "PYTHONPATH", "OMP_NUM_THREADS")


class Server:
    def __init__(self, workspace: Path, platform: Platform, name: str = "server", store: str = "") -> None:
        self.log = workspace.parent / f"{name}.log"
        self._state = workspace.parent / name
        self._store = {"SAYSO_STORE": store} if store else {}
        self.up = asyncio.Event()
        self._workspace = workspace
        self._platform = platform
        self._process: asyncio.subprocess.Process | None = None
        # While the server is down, this keeps its port from going to another program.
        self._reserved = socket.socket()
        self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reserved.bind(("127.0.0.1", 0))
        self._port = self._reserved.getsockname()[1]
        self.origin = f"http://127.0.0.1:{self._port}"

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
        self._reserved.close()

    async def start(self) -> None:
        await self.launch()
        self._platform.hook(self.origin)
        await self._platform.connected()
        self.up.set()

    def command(self, serve: list[str]) -> list[str]:
        return [str(Path(sys.executable).with_name("sayso")), *serve, "--no-console"]

    async def launch(self) -> None:
        places = ["--workspace", str(self._workspace), "--state", str(self._state), "--port", str(self._port)]
        command = self.command(["serve", *places])
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ} | self._store
        with self.log.open("ab") as log:
            begins = log.tell()
            self._process = await asyncio.create_subprocess_exec(
                *command, env=environment | self._platform.environment, stdout=log, stderr=log
            )
        async with asyncio.timeout(_START_SECONDS):
            while b'"serving"' not in (written := self.log.read_bytes()[begins:]):
                if self._process.returncode is not None:
                    raise RuntimeError(f"The server ended: {written.decode()}")
                await asyncio.sleep(0.05)

    def signal(self, number: int) -> None:
        assert self._process
        self._process.send_signal(number)

    async def ended(self) -> int:
        assert self._process
        return await self._process.wait()

    async def stop(self) -> None:
        self.signal(SIGTERM)
        if status := await self.ended():
            raise RuntimeError(f"The server ended with status {status}.")

    async def kill(self) -> None:
        self.up.clear()
        if self._process and self._process.returncode is None:
            self._process.kill()
            await self._process.wait()

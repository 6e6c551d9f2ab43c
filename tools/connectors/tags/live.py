"""What the connectors that listen to a source have in common: one task that connects, and connects again."""

import asyncio
import contextlib
import contextvars
import time
from typing import Annotated, TypeAlias

from pydantic import Field

from sayso.core.clock import Clock
from sayso.tools.calls import Code, Context, ToolError
from sayso.tools.connectors.tags.feed import Feed
from sayso.tools.connectors.tags.recorder import Recorder
from sayso.tools.files.source import Source
from sayso.tools.spec import ToolSpec

Keep: TypeAlias = Annotated[int, Field(ge=10, le=1_000_000, strict=True)]
KEEP = 20_000

CONNECT_SECONDS = 6
"""Under a tool's usual time limit, so that a silent host is "never sent" and not "no reply"."""
_PARTING_SECONDS = 2
_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 30


class LiveConnector(Feed):
    kind: str
    mend: str
    """What to look at when it cannot be reached."""

    def __init__(self, keep: int) -> None:
        self.recorder = Recorder(keep)
        self.now = time.time
        self._task: asyncio.Task[None] | None = None
        self._up = self._has_heard = False
        self._failure = ToolError(Code.UNREACHABLE)
        self._changed = asyncio.Event()
        self._wanted = asyncio.Event()

    async def listen(self) -> None:
        """Connect, call `connected`, and stay until the connection is lost. Raises ToolError."""
        raise NotImplementedError

    def lost(self) -> None:
        """Called when a connection has ended, for whatever reason."""

    def connected(self) -> None:
        self._up = self._has_heard = True
        self._announce()

    def start(self, clock: Clock) -> None:
        self.now = clock.now
        self._run()

    async def ready(self) -> None:
        """Returns once it is connected. A caller does not wait out the pause between attempts."""
        self._run()
        if self._up:
            return
        self._wanted.set()
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                await self._changed.wait()
        except TimeoutError:
            raise ToolError(Code.UNREACHABLE, f"could not connect in {CONNECT_SECONDS} s") from None
        if not self._up:
            raise ToolError(self._failure.code, str(self._failure))

    async def ready_or_recorded(self) -> None:
        """What has been heard stays readable through an outage, which is a gap in it."""
        if not self._has_heard:
            await self.ready()

    def complete(self, name: str, source: Source) -> Source:
        return source

    def bind(self, spec: ToolSpec, source: Source) -> None:
        source["connector"].report(
            f"A connector of type {self.kind} is read through a tag map.",
            "Name it in the map's `source` column, and put this tool on the connector of type tags.",
        )

    async def probe(self, context: Context) -> list[str]:
        try:
            await self.ready()
            return await self.warnings(context.now.timestamp())
        except ToolError as error:
            return [f"It cannot be read: {error}. {self.mend}"]

    async def warnings(self, now: float) -> list[str]:
        return []

    async def close(self) -> None:
        task, self._task = self._task, None
        await _end(task)

    def reconnect(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = asyncio.create_task(self._keep_listening(self._task), context=contextvars.Context())

    def _run(self) -> None:
        if self._task is None:
            self._changed, self._wanted = asyncio.Event(), asyncio.Event()
            # It outlives the call that happens to start it.
            self._task = asyncio.create_task(self._keep_listening(), context=contextvars.Context())

    async def _keep_listening(self, earlier: asyncio.Task[None] | None = None) -> None:
        await _end(earlier)
        pause = _FIRST_PAUSE
        while self._task is asyncio.current_task():
            began = time.monotonic()
            try:
                await self.listen()
            except ToolError as error:
                self._failure = error
            except Exception as error:
                self._failure = ToolError(Code.UNREACHABLE, f"{type(error).__name__}: {error}")
            finally:
                self._up = False
                self.lost()
            self._wanted.clear()
            self._announce()
            pause = _FIRST_PAUSE if time.monotonic() - began > _LONGEST_PAUSE else min(pause * 2, _LONGEST_PAUSE)
            # A library may have swallowed the cancellation.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(pause if self._task is asyncio.current_task() else 0):
                    await self._wanted.wait()

    def _announce(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()


async def _end(task: asyncio.Task[None] | None) -> None:
    # asyncua can swallow a cancellation that comes as a reply does, and would then listen for ever.
    while task and not task.done():
        task.cancel()
        await asyncio.wait([task], timeout=_PARTING_SECONDS)

"""The one session with an MCP server: opened when it is needed, and again after it has died."""

import asyncio
import contextlib
import functools
import logging
import math
import os
import shutil
import ssl
from collections.abc import AsyncIterator
from pathlib import Path
from typing import TYPE_CHECKING

import anyio
import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import DEFAULT_INHERITED_ENV_VARS, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError
from mcp.shared.message import SessionMessage

from sayso.core.network import Network
from sayso.tools import sdk_http
from sayso.tools.calls import Code, ToolError
from sayso.tools.connectors.mcp.spec import McpSpec

if TYPE_CHECKING:
    from mcp.client._transport import TransportStreams

START_SECONDS = 30
LARGEST_REPLY = 10_000_000
_MOST_PAGES = 100

# The SDK logs what it cannot parse, which may be anything that the server handles.
logging.getLogger("mcp").propagate = False
logging.getLogger("mcp").addHandler(logging.NullHandler())


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > LARGEST_REPLY:
                raise httpx2.StreamError(f"the reply is over {LARGEST_REPLY:,} bytes")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _bound(response: httpx2.Response) -> None:
    """The SDK limits each event of a stream, but would read any other body whole."""
    if not response.headers.get("content-type", "").lower().startswith("text/event-stream"):
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Bounded(response.stream)


class Session:
    """Lives in a task of its own, because the SDK must be left by the task that entered it."""

    def __init__(self, spec: McpSpec, folder: Path, trust: ssl.SSLContext | None) -> None:
        self._spec = spec
        self._folder = folder
        self._trust = trust
        self._client: Client | None = None
        self._failure = "the session has ended"
        self._settled = asyncio.Event()
        self._stop = anyio.CancelScope()
        self.task = asyncio.create_task(self._keep())

    @property
    def is_over(self) -> bool:
        return self._stop.cancel_called

    def end(self) -> None:
        self._stop.cancel()

    async def client(self) -> Client:
        await self._settled.wait()
        if self._client is None:
            raise ToolError(Code.UNREACHABLE, self._failure)
        return self._client

    async def _keep(self) -> None:
        try:
            with self._stop:
                self._stop.deadline = anyio.current_time() + START_SECONDS
                async with Client(self._watched(), cache=None, validate_tool_results=False) as client:
                    # The SDK learns from the list which arguments a tool also wants as headers.
                    await _tool_names(client)
                    self._client, self._stop.deadline = client, math.inf
                    self._settled.set()
                    await anyio.sleep_forever()
        except Exception as error:
            self._failure = cause(error, self._spec)
        finally:
            self.end()
            self._client = None
            self._settled.set()

    @contextlib.asynccontextmanager
    async def _watched(self) -> AsyncIterator["TransportStreams"]:
        """The SDK shows that a server has gone only by failing the next call, whose outcome would then be unknown."""
        sender, receiver = anyio.create_memory_object_stream[SessionMessage | Exception]()
        async with self._transport() as (incoming, outgoing), anyio.create_task_group() as group:

            async def relay() -> None:
                with sender, contextlib.suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
                    async for message in incoming:
                        await sender.send(message)
                self._failure = "the server stopped"
                self.end()

            group.start_soon(relay)
            with receiver:
                yield receiver, outgoing
            group.cancel_scope.cancel()

    @contextlib.asynccontextmanager
    async def _transport(self) -> AsyncIterator["TransportStreams"]:
        spec = self._spec
        if spec.url:
            timeout, way = httpx2.Timeout(None, connect=5), sdk_http.options(Network.of(), spec.url, self._trust)
            # Bytes are counted as they arrive, so they are asked for unpacked.
            headers = spec.all_headers | {"Accept-Encoding": "identity"}
            async with (
                httpx2.AsyncClient(headers=headers, timeout=timeout, event_hooks={"response": [_bound]}, **way) as http,
                streamable_http_client(
                    spec.url, http_client=http, keep_open_on_network_error=True, max_sse_event_size=LARGEST_REPLY
                ) as streams,
            ):
                yield streams
        else:
            # Its log may hold its secrets, so it stays out of sayso's.
            with open(os.devnull, "w") as nowhere:
                async with stdio_client(self._child(), nowhere) as streams:
                    yield streams

    def _child(self) -> StdioServerParameters:
        name, *arguments = self._spec.command
        if (
            program := shutil.which(self._folder / name if "/" in name else name, path=self._spec.env.get("PATH"))
        ) is None:
            raise ToolError(Code.UNREACHABLE, f"there is no program {name}")
        # The SDK adds some of sayso's own variables, and has no way to leave them out.
        unset = [word for each in DEFAULT_INHERITED_ENV_VARS if each not in self._spec.env for word in ("-u", each)]
        return StdioServerParameters(
            command="/usr/bin/env", args=[*unset, str(program), *arguments], env=self._spec.env, cwd=self._folder
        )


class Server:
    def __init__(self, spec: McpSpec, folder: Path, trust: ssl.SSLContext | None) -> None:
        self._spec = spec
        self._open = functools.partial(Session, spec, folder, trust)
        self._sessions: list[Session] = []

    def session(self) -> Session:
        if not self._sessions or self._sessions[-1].is_over:
            self._sessions = [*(each for each in self._sessions if not each.task.done()), self._open()]
        return self._sessions[-1]

    async def listing(self) -> tuple[Client, set[str]]:
        """A client that has just been answered, and the names of the server's tools."""
        try:
            session = self.session()
            try:
                client = await session.client()
                return client, await _tool_names(client)
            except (ConnectionClosedError, SessionNotFoundError) as error:
                # With a cause it is one HTTP request that failed, and other calls may still be under way.
                if error.__cause__ is None:
                    session.end()
            client = await self.session().client()
            return client, await _tool_names(client)
        except Exception as error:
            raise ToolError(Code.UNREACHABLE, cause(error, self._spec)) from None

    async def close(self) -> None:
        sessions, self._sessions = self._sessions, []
        for session in sessions:
            session.end()
        await asyncio.gather(*(session.task for session in sessions))


async def _tool_names(client: Client) -> set[str]:
    names: set[str] = set()
    cursor = None
    for _ in range(_MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        names.update(tool.name for tool in page.tools)
        if not (cursor := page.next_cursor):
            break
    return names


def cause(error: BaseException, spec: McpSpec | None = None) -> str:
    """Other errors may quote the address with its query."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if spec and spec.url and (found := sdk_http.cause(error, Network.of(), spec.url, own_ca=bool(spec.ca))):
        return found
    return str(error) if isinstance(error, ToolError | MCPError) else type(error).__name__

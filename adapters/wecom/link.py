"""The robot's one WebSocket: subscribing, heartbeats, reconnecting, and an ack for each frame."""

import asyncio
import os
import random
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

import aiohttp
import msgspec
from msgspec import Struct

from sayso.adapters.wecom.failures import FAILURES, NETWORK, NOT_SUBSCRIBED, refusal
from sayso.adapters.wecom.settings import RobotSettings
from sayso.core import web
from sayso.core.adapter import AdapterError, Host, RetryLater, SendLost, StoreAway, Undeliverable
from sayso.core.json import JsonObject

HEARTBEAT_SECONDS = 30
ACK_SECONDS = 10
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 60
# Whoever evicted this connection would be evicted in turn, and would come straight back.
EVICTED_PAUSE, LONGEST_EVICTED_PAUSE = 300, 3600

LEASE = "sending"

_STORE_PAUSE = 1
_SLOWEST_BYTES_A_SECOND = 30_000
_EVICTED = "another connection has taken the robot, which allows only one: stop the other, or give it its own robot"


class _Headers(Struct):
    req_id: str = ""


class _Frame(Struct):
    cmd: str = ""
    headers: _Headers = msgspec.field(default_factory=_Headers)
    errcode: int = 0
    body: JsonObject | None = None


class _Evicted(Exception):
    pass


_DECODER = msgspec.json.Decoder(_Frame)


async def dial(session: aiohttp.ClientSession, settings: RobotSettings) -> aiohttp.ClientWebSocketResponse:
    """A socket evicts nobody until it subscribes."""
    try:
        async with asyncio.timeout(ACK_SECONDS):
            return await session.ws_connect(settings.url, timeout=aiohttp.ClientWSTimeout(ws_close=1))
    except NETWORK as error:
        raise RetryLater(f"WeCom was not reached: {web.cause(error)}") from None


class Link:
    def __init__(
        self,
        settings: RobotSettings,
        session: aiohttp.ClientSession,
        host: Host,
        hear: Callable[[str, JsonObject], None],
    ) -> None:
        """`hear` is given the req_id and the body of each callback."""
        self._settings, self._session, self._host, self._hear = settings, session, host, hear
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._trouble: str | None = "it has not connected yet"
        self._acks: dict[str, asyncio.Future[_Frame | None]] = {}
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._first: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._keeper: asyncio.Task[None] | None = None
        self._frames = 0
        """How many have come on this connection, bar refusals. The first is the answer to subscribing."""

    async def start(self) -> None:
        """Only a refusal of the credentials stops the start. Anything else may pass, and is tried again.

        Among replicas, one has the socket and the others stand by, so a refusal shows only in its health.
        """
        self._keeper = asyncio.create_task(self._host.keep(LEASE, self._lead, sends=True))
        if not self._host.shared and isinstance(error := await self._first, Undeliverable):
            raise AdapterError(
                f"The WeCom robot could not subscribe: {error}. Copy WECOM_BOT_ID and WECOM_BOT_SECRET from the "
                "robot's API settings, where the long connection must be chosen."
            )

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    async def call(self, cmd: str, body: JsonObject, request: str = "") -> JsonObject:
        """Returns the ack's body. `request` is the req_id of the callback that this answers."""
        request = request or os.urandom(12).hex()
        # An ack names only the req_id, and WeCom refuses frames that overlap on one.
        async with self._turns.setdefault(request, asyncio.Lock()):
            if self._trouble or self._socket is None:
                raise RetryLater(f"the robot is not connected: {self._trouble}")
            return await self._exchange(self._socket, {"cmd": cmd, "body": body}, request)

    async def _exchange(self, socket: aiohttp.ClientWebSocketResponse, frame: JsonObject, request: str) -> JsonObject:
        waiting = self._acks[request] = asyncio.get_running_loop().create_future()
        try:
            encoded = msgspec.json.encode({**frame, "headers": {"req_id": request}})
            async with asyncio.timeout(ACK_SECONDS + len(encoded) // _SLOWEST_BYTES_A_SECOND):
                await socket.send_frame(encoded, aiohttp.WSMsgType.TEXT)
                ack = await waiting
        except NETWORK:
            ack = None
        finally:
            del self._acks[request]
        if ack is None:
            raise SendLost("WeCom did not acknowledge the robot's frame")
        if ack.errcode == NOT_SUBSCRIBED:
            await socket.close()
        if ack.errcode:
            raise refusal(ack.errcode)
        return ack.body or {}

    async def _lead(self) -> None:
        try:
            await self._keep()
        finally:
            self._host.health("robot", None)

    async def _keep(self) -> None:
        pause, evicted_pause = FIRST_PAUSE, EVICTED_PAUSE
        # An earlier holder may have been paused just as it was subscribing.
        forgiving = self._host.shared
        while True:
            began, self._frames = time.monotonic(), 0
            try:
                await self._host.confirm(LEASE)
                await self._connection()
            except StoreAway:
                await asyncio.sleep(_STORE_PAUSE)
            except _Evicted:
                self._report(_EVICTED)
                if forgiving:
                    forgiving = False
                    continue
                if time.monotonic() - began > LONGEST_EVICTED_PAUSE:
                    evicted_pause = EVICTED_PAUSE
                await asyncio.sleep(evicted_pause)
                evicted_pause = min(evicted_pause * 2, LONGEST_EVICTED_PAUSE)
            except Exception as error:
                self._report(str(error) if isinstance(error, FAILURES) else type(error).__name__, error)
                # Subscribing is rate-limited, so only a connection that worked earns a quick return.
                if self._frames > 1:
                    pause = FIRST_PAUSE
                await asyncio.sleep(pause * random.uniform(0.75, 1))
                pause = min(pause * 2, LONGEST_PAUSE)

    def _report(self, trouble: str | None, error: Exception | None = None) -> None:
        self._trouble = trouble
        self._host.health("robot", trouble)
        if not self._first.done():
            self._first.set_result(error)

    async def _connection(self) -> None:
        """Ends only by raising."""
        socket = self._socket = await dial(self._session, self._settings)
        reading, beating = asyncio.create_task(self._read(socket)), asyncio.create_task(self._beat(socket))
        try:
            await asyncio.wait([reading, beating], return_when=asyncio.FIRST_COMPLETED)
            if reading.done():
                reading.result()
                # WeCom may close the socket as it refuses to subscribe, and that refusal is the cause.
                await asyncio.sleep(0)
            if beating.done():
                beating.result()
            raise RetryLater("the connection was closed")
        finally:
            self._socket, self._trouble = None, "the connection was closed"
            reading.cancel()
            beating.cancel()
            for waiting in self._acks.values():
                if not waiting.done():
                    waiting.set_result(None)
            await asyncio.gather(reading, beating, socket.close(), return_exceptions=True)

    async def _beat(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        credentials = {"bot_id": self._settings.id, "secret": self._settings.secret}
        await self._host.confirm(LEASE)
        await self._exchange(socket, {"cmd": "aibot_subscribe", "body": credentials}, os.urandom(12).hex())
        self._report(None)
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self._exchange(socket, {"cmd": "ping"}, os.urandom(12).hex())

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for message in socket:
            if message.type not in (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY):
                return
            try:
                frame = _DECODER.decode(message.data)
            except (msgspec.DecodeError, UnicodeError, RecursionError):
                self._host.warn("update ignored", "a frame to the robot is malformed")
                continue
            request, body = frame.headers.req_id, frame.body or {}
            self._frames += not frame.errcode
            if not frame.cmd:
                if (waiting := self._acks.get(request)) and not waiting.done():
                    waiting.set_result(frame)
            elif isinstance(event := body.get("event"), dict) and event.get("eventtype") == "disconnected_event":
                # The socket may stay open and go on answering pings, with nothing more delivered on it.
                raise _Evicted
            elif frame.cmd in ("aibot_msg_callback", "aibot_event_callback"):
                self._hear(request, body)

"""Socket Mode: the bot calls Slack, so it needs no public address.

The SDK's own client tells nobody when it is cut off, and closes a socket before it opens the next. Slack does not
send a click twice, so one made in that gap would be lost.
"""

import asyncio
import json
import random
import time
from contextlib import suppress

import aiohttp
import msgspec
from slack_sdk.web.async_client import AsyncWebClient

from sayso.adapters.slack import APP_TOKEN_MEND, NETWORK_MEND
from sayso.adapters.slack.failures import error_name, failure, is_refusal
from sayso.adapters.slack.receiver import Receiver
from sayso.core import web
from sayso.core.adapter import AdapterError, Host, RetryLater
from sayso.core.json import JsonObject
from sayso.core.tasks import Tasks

TRANSPORT = "socket"
# A socket that does not answer a ping within half of this is given up.
PING_SECONDS = 10.0
FIRST_PAUSE = 0.5

_LONGEST_PAUSE = 30
# A socket that lasted this long was sound, and the next is opened at once.
_SOUND_SECONDS = 5
_CLOSE_SECONDS = 1
_FAREWELLS = {
    "link_disabled": "Socket Mode is off. Switch it on, on the Slack app's Socket Mode page.",
    "too_many_websockets": "The app has the 10 sockets that Slack allows. Stop what else uses SLACK_APP_TOKEN.",
}


class _Frame(msgspec.Struct):
    type: str = ""
    reason: str = ""
    envelope_id: str = ""
    payload: object = None


async def socket_url(client: AsyncWebClient, app_token: str) -> str:
    """It holds a ticket, and so is a secret. Raises AdapterError if the token is refused, and otherwise RetryLater."""
    if not app_token.startswith("xapp-"):
        raise AdapterError(f"SLACK_APP_TOKEN does not start with xapp-. {APP_TOKEN_MEND}")
    try:
        return str((await client.apps_connections_open(app_token=app_token))["url"])
    except Exception as error:
        if is_refusal(error):
            raise AdapterError(f"Slack refused the app token: {error_name(error)}. {APP_TOKEN_MEND}") from None
        failed = failure(error)
        raise RetryLater(f"{failed}. {NETWORK_MEND}", getattr(failed, "after", None)) from None


class SocketMode:
    def __init__(
        self, client: AsyncWebClient, session: aiohttp.ClientSession, app_token: str, receiver: Receiver, host: Host
    ) -> None:
        self._client = client
        self._session = session
        self._app_token = app_token
        self._receiver = receiver
        self._host = host
        self._tasks = Tasks()

    async def start(self) -> None:
        """A refused token stops the start. Any other trouble is waited out."""
        url = None
        with suppress(RetryLater):
            url = await socket_url(self._client, self._app_token)
        settled = asyncio.Event()
        self._tasks.spawn(self._stay_connected(url, settled))
        await settled.wait()

    async def close(self) -> None:
        await self._tasks.cancel()

    async def _stay_connected(self, url: str | None, settled: asyncio.Event) -> None:
        failures = 0
        while True:
            began, asked = time.monotonic(), 0.0
            try:
                socket = await self._open(url or await socket_url(self._client, self._app_token))
                settled.set()
                spent: asyncio.Future[str | None] = asyncio.Future()
                self._tasks.spawn(self._listen(socket, spent))
                trouble = await spent
                failures = 0 if time.monotonic() - began > _SOUND_SECONDS else failures + 1
            except (AdapterError, RetryLater) as error:
                trouble, asked, failures = str(error), getattr(error, "after", None) or 0, failures + 1
            url = None
            if trouble:
                self._host.health(TRANSPORT, trouble)
            settled.set()
            pause = min(FIRST_PAUSE * 2 ** min(failures - 2, 10), _LONGEST_PAUSE) if failures > 1 else 0
            await asyncio.sleep(max(asked, pause * random.uniform(0.75, 1)))

    async def _open(self, url: str) -> aiohttp.ClientWebSocketResponse:
        try:
            return await self._session.ws_connect(
                url,
                heartbeat=PING_SECONDS,
                timeout=aiohttp.ClientWSTimeout(ws_close=_CLOSE_SECONDS),
            )
        except (aiohttp.ClientError, OSError, ValueError) as error:
            # The error's text holds the address, and with it the ticket.
            raise RetryLater(f"could not open Slack's socket: {web.cause(error)}. {NETWORK_MEND}") from None

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse, spent: asyncio.Future[str | None]) -> None:
        """Sets `spent` when another socket is needed, and goes on until Slack closes this one."""
        try:
            async for message in socket:
                frame = _frame(message)
                if frame is None:
                    if message.type is not aiohttp.WSMsgType.ERROR:
                        self._host.warn("malformed event", "not an envelope")
                elif frame.type == "hello":
                    self._host.health(TRANSPORT, None)
                elif frame.envelope_id:
                    self._tasks.spawn(self._answer(socket, frame))
                elif frame.type == "disconnect" and not spent.done():
                    spent.set_result(_FAREWELLS.get(frame.reason))
                    if frame.reason in _FAREWELLS:
                        break
        finally:
            if not spent.done():
                spent.set_result("The socket was closed.")
            await socket.close()

    async def _answer(self, socket: aiohttp.ClientWebSocketResponse, frame: _Frame) -> None:
        response = await self._receiver.take(frame.payload if isinstance(frame.payload, dict) else {})
        # With no acknowledgement Slack sends it again, which would not mend a malformed one.
        if response.status >= 500:
            return
        reply: JsonObject = {"envelope_id": frame.envelope_id}
        if response.status == 200 and response.body:
            reply["payload"] = json.loads(response.body)
        with suppress(aiohttp.ClientError, OSError):
            await socket.send_json(reply)


def _frame(message: aiohttp.WSMessage) -> _Frame | None:
    if message.type is aiohttp.WSMsgType.TEXT:
        with suppress(ValueError, RecursionError):
            # msgspec's own decoder refuses half an emoji, and the message would go with it.
            return msgspec.convert(json.loads(message.data), _Frame)
    return None

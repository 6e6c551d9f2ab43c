"""Calls to WeCom's server API, with the app's access token kept fresh."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

import aiohttp
import msgspec
from msgspec import Struct

from sayso.adapters.wecom import media
from sayso.adapters.wecom.failures import BAD_TOKEN, NETWORK, Refusal, refusal, repeatable, status_failure, unanswered
from sayso.adapters.wecom.settings import AppSettings
from sayso.core.adapter import RetryLater, SendLost, Undeliverable
from sayso.core.json import JsonObject

TIMEOUT = aiohttp.ClientTimeout(total=15, connect=5)

_T = TypeVar("_T")
_EARLY_SECONDS = 300


class Reply(Struct):
    errcode: int = 0
    errmsg: str = ""


class _Token(Struct):
    access_token: str
    expires_in: int


class Api:
    def __init__(self, settings: AppSettings, session: aiohttp.ClientSession) -> None:
        self._settings, self._session = settings, session
        self._token, self._until = "", 0.0
        self._refreshing = asyncio.Lock()

    async def token(self, dead: str = "") -> str:
        """Calls that find the same token dead share one refresh."""
        async with self._refreshing:
            if self._token == dead or time.monotonic() > self._until:
                self._token, self._until = "", 0.0
                query = {"corpid": self._settings.corp, "corpsecret": self._settings.secret}
                with repeatable():
                    fresh = await self._request("gettoken", query, None, _reader(_Token))
                lasts = max(fresh.expires_in - _EARLY_SECONDS, fresh.expires_in / 2)
                self._token, self._until = fresh.access_token, time.monotonic() + lasts
            return self._token

    async def get(self, path: str, shape: type[_T], **query: str | int) -> _T:
        with repeatable():
            return await self._call(path, query, None, _reader(shape))

    async def post(self, path: str, shape: type[_T], body: JsonObject) -> _T:
        encoded = msgspec.json.encode(body)
        return await self._call(
            path, {}, lambda: aiohttp.BytesPayload(encoded, content_type="application/json"), _reader(shape)
        )

    async def upload(self, shape: type[_T], type: str, name: str, content: bytes) -> _T:
        def form() -> aiohttp.FormData:
            fields = aiohttp.FormData(quote_fields=False)
            fields.add_field("media", content, filename=name, content_type="application/octet-stream")
            return fields

        with repeatable():
            return await self._call("media/upload", {"type": type}, form, _reader(shape))

    async def download(self, media_id: str) -> bytes:
        with repeatable():
            return await self._call("media/get", {"media_id": media_id}, None, _file)

    async def _call(
        self,
        path: str,
        query: Mapping[str, str | int],
        body: Callable[[], object] | None,
        read: Callable[[aiohttp.ClientResponse], Awaitable[_T]],
    ) -> _T:
        """`body` makes it anew for each try, since one that has been sent is empty."""
        token = await self._token_for_now()
        try:
            return await self._request(path, {**query, "access_token": token}, body, read)
        except Refusal as error:
            if error.code not in BAD_TOKEN:
                raise
        return await self._request(path, {**query, "access_token": await self._token_for_now(token)}, body, read)

    async def _token_for_now(self, dead: str = "") -> str:
        try:
            return await self.token(dead)
        except Undeliverable as error:
            # A refusal to give a token says nothing of the message.
            raise RetryLater(str(error)) from None

    async def _request(
        self,
        path: str,
        query: Mapping[str, str | int],
        body: Callable[[], object] | None,
        read: Callable[[aiohttp.ClientResponse], Awaitable[_T]],
    ) -> _T:
        try:
            async with self._session.request(
                "POST" if body else "GET",
                self._settings.url + path,
                params=query,
                data=body() if body else None,
                allow_redirects=False,
                timeout=media.TIMEOUT if path.startswith("media/") else TIMEOUT,
            ) as response:
                if response.status != 200:
                    raise status_failure(response)
                return await read(response)
        except NETWORK as error:
            raise unanswered(error) from None


def _reader(shape: type[_T]) -> Callable[[aiohttp.ClientResponse], Awaitable[_T]]:
    async def read(response: aiohttp.ClientResponse) -> _T:
        return _decoded(await response.read(), shape)

    return read


def _decoded(content: bytes, shape: type[_T]) -> _T:
    try:
        if (reply := msgspec.json.decode(content, type=Reply)).errcode:
            raise refusal(reply.errcode, reply.errmsg)
        return msgspec.json.decode(content, type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeError):
        raise SendLost("WeCom's reply is not what its API gives") from None


async def _file(response: aiohttp.ClientResponse) -> bytes:
    content = await media.content_of(response)
    # A refusal has status 200 too. A person's own JSON file comes with a name.
    if "Content-Disposition" not in response.headers and content.lstrip().startswith(b"{"):
        _decoded(content, Reply)
    return content

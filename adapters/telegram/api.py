"""Calls to the Bot API. Each makes one attempt, and none of their errors holds the token."""

import json
from contextlib import aclosing
from typing import Any, TypeVar, cast

import aiohttp
import msgspec
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.session.base import BaseSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import TelegramNetworkError
from aiogram.methods import GetFile, Response, TelegramMethod
from msgspec import Struct

from sayso.adapters.telegram import Settings
from sayso.adapters.telegram.failures import Refusal, refused, unanswered
from sayso.core import web
from sayso.core.adapter import LARGEST_FILE, RetryLater, SendLost, TooLarge, Undeliverable

CALL_SECONDS = 15
FILE_SECONDS = 120

_CONNECT_SECONDS = 5
_TOO_LARGE = f"the file is over {LARGEST_FILE >> 20} MB"

_Result = TypeVar("_Result")


class _File(Struct):
    file_path: str


class _Session(AiohttpSession):
    def __init__(self, settings: Settings) -> None:
        # aiogram's own connector needs another package for a proxy, and ignores the system's certificates.
        BaseSession.__init__(self, api=TelegramAPIServer.from_base(settings.api_url))
        self._http = web.session(settings.network)

    async def create_session(self) -> aiohttp.ClientSession:
        return self._http

    async def close(self) -> None:
        await self._http.close()

    def check_response(self, bot: Bot, method: TelegramMethod[Any], status_code: int, content: str) -> Response[Any]:
        """The result stays JSON: aiogram refuses a whole batch of updates for one field that is new to it."""
        try:
            reply = json.loads(content)
            if reply["ok"]:
                return Response.model_construct(ok=True, result=reply["result"])
            refusal = msgspec.json.decode(content.replace(bot.token.partition(":")[2], "…"), type=Refusal)
        except (ValueError, LookupError, TypeError):
            refusal = Refusal()
        raise refused(status_code, refusal)


class Api:
    def __init__(self, settings: Settings) -> None:
        self._bot = Bot(settings.token, session=_Session(settings))

    async def aclose(self) -> None:
        await self._bot.session.close()

    async def call(self, method: TelegramMethod[Any], result: type[_Result], seconds: float | None = None) -> _Result:
        """Raises RetryLater, SendLost or Undeliverable."""
        try:
            return msgspec.convert(await self._bot(method, _timeout(seconds or CALL_SECONDS)), result)
        except (TelegramNetworkError, ValueError) as error:
            raise unanswered(error.__cause__ or error) from None

    async def repeatable(self, method: TelegramMethod[Any], result: type[_Result]) -> _Result:
        """For a call that does no harm if it is made twice."""
        try:
            return await self.call(method, result)
        except SendLost as error:
            raise RetryLater(str(error)) from None

    async def download(self, file_id: str) -> bytes:
        try:
            file = await self.repeatable(GetFile(file_id=file_id), _File)
        except Undeliverable as error:
            raise (TooLarge(_TOO_LARGE) if "too big" in str(error) else error) from None
        session, content = self._bot.session, bytearray()
        url = session.api.file_url(self._bot.token, file.file_path)
        try:
            async with aclosing(session.stream_content(url, timeout=_timeout(FILE_SECONDS))) as chunks:
                async for chunk in chunks:
                    content += chunk
                    if len(content) > LARGEST_FILE:
                        raise TooLarge(_TOO_LARGE)
        except aiohttp.ClientResponseError as error:
            failure = Undeliverable if error.status == 404 else RetryLater
            raise failure(f"Telegram answered HTTP {error.status}") from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise RetryLater(str(unanswered(error))) from None
        return bytes(content)


def _timeout(seconds: float) -> int:
    """aiogram hands this to aiohttp as it is. A limit on connecting tells a call that never left from a lost one."""
    return cast(int, aiohttp.ClientTimeout(total=seconds, connect=_CONNECT_SECONDS))

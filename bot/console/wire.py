"""JSON in and out of the console's routes."""

from typing import TypeVar

import msgspec
from aiohttp import web

LANGUAGES = ("en", "zh")

_Shape = TypeVar("_Shape")


class Refusal(Exception):
    """The pages word the code in the reader's language, and show the detail beside it."""

    def __init__(self, status: int, code: str, detail: str = "") -> None:
        self.status, self.code, self.detail = status, code, detail

    def response(self) -> web.Response:
        return reply({"error": self.code, "detail": self.detail}, self.status)


def reply(value: object = None, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


async def body(request: web.Request, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise Refusal(400, "bad_request", str(error)) from None


def query(request: web.Request, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.convert({name: value for name, value in request.query.items() if value}, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(400, "bad_request", str(error)) from None

"""Webhooks that are signed as Standard Webhooks describes."""

import base64
import hashlib
import hmac
import time
from collections.abc import Callable

import msgspec

from sayso.bot.services import Services
from sayso.bot.store.port import Post, StoreError
from sayso.bot.turn import encode
from sayso.core.adapter import Webhook, WebRequest, WebResponse
from sayso.core.json import Json

PATH = "/hooks/"
_TOLERANCE_SECONDS = 300
_LONGEST_ID = 200


def signed(
    services: Services, name: str, secret: str, read: Callable[[Json], tuple[str, msgspec.Struct] | WebResponse]
) -> dict[str, Webhook]:
    """The route, by its path. `read` gives the stream and the mail that a body comes to, or else a refusal."""

    async def receive(request: WebRequest) -> WebResponse:
        if not _is_signed(request, secret):
            return WebResponse(401, "The signature is missing or wrong, or its time is over 5 minutes off.")
        try:
            found = read(msgspec.json.decode(request.body))
        except (msgspec.DecodeError, ArithmeticError, AttributeError, RecursionError, TypeError, ValueError):
            return WebResponse(400, "The body is not JSON of the shape that this webhook reads.")
        if isinstance(found, WebResponse):
            return found
        try:
            post = Post(found[0], f"hook/{name}/{request.headers['webhook-id']}", encode(found[1]))
            await services.store.accept(post, services.clock.now())
        except StoreError:
            return WebResponse(503, "It could not be stored. Send it again.")
        return WebResponse(202)

    return {PATH + name: receive}


def _is_signed(request: WebRequest, secret: str) -> bool:
    id, stamp, signatures = (request.headers.get(f"webhook-{part}", "") for part in ("id", "timestamp", "signature"))
    if not (0 < len(id) <= _LONGEST_ID and id.isprintable() and stamp.isdecimal() and len(stamp) < 20):
        return False
    key = base64.b64decode(secret.removeprefix("whsec_") + "==") if secret.startswith("whsec_") else secret.encode()
    expected = b"v1," + base64.b64encode(hmac.digest(key, f"{id}.{stamp}.".encode() + request.body, hashlib.sha256))
    signed = any(hmac.compare_digest(expected, each.encode(errors="replace")) for each in signatures.split())
    return signed and abs(time.time() - int(stamp)) <= _TOLERANCE_SECONDS

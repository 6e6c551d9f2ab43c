"""What a failed call means for the message that it carried.

WeCom's own `errmsg` is never passed on, and nor is the text of aiohttp's errors: both can quote a token.
"""

import contextlib
import re
from collections.abc import Iterator

import aiohttp

from sayso.core import web
from sayso.core.adapter import RetryLater, SendLost, Undeliverable

FAILURES = (RetryLater, SendLost, Undeliverable)
NETWORK = (aiohttp.ClientError, OSError)

BAD_TOKEN = frozenset({40014, 41001, 42001})
NOT_SUBSCRIBED = 846609
PUSH_REFUSED = 600039
UNKNOWN_CHAT = 93006
UNTRUSTED_IP = 60020

_BUSY = {
    -1: "it is busy",
    6000: "two frames overlapped",
    45009: "too many calls",
    45033: "too many calls at once",
    846607: "too many messages",
    NOT_SUBSCRIBED: "the robot is not subscribed",
}
# An operator can mend these, and the messages should still be waiting when they have.
_SETUP = {
    **dict.fromkeys(BAD_TOKEN, "the access token is not valid"),
    40001: "WECOM_SECRET is wrong",
    40013: "WECOM_CORP_ID is wrong",
    40056: "WECOM_AGENT_ID is wrong",
    301002: "WECOM_AGENT_ID is not the app that WECOM_SECRET belongs to",
    50003: "the app is disabled",
    UNTRUSTED_IP: "this server's address is not among the app's trusted IPs",
}
_FINAL = {
    40007: "the file is no longer there",
    60011: "that is outside the app's visible range",
    81013: "the person is unknown, or outside the app's visible range",
    UNKNOWN_CHAT: "the chat is unknown, or nobody has written to the robot there",
    93019: "WECOM_BOT_ID is wrong",
    846604: "the click is too old",
    846605: "the message to reply to is unknown",
    846608: "the stream has expired",
    853000: "WECOM_BOT_ID or WECOM_BOT_SECRET is wrong",
}


class Refusal(Exception):
    """WeCom answered with an errcode."""

    code: int


class _ForNow(Refusal, RetryLater):
    pass


class _ForGood(Refusal, Undeliverable):
    pass


def refusal(code: int, errmsg: str = "") -> Refusal:
    """It is also a RetryLater or an Undeliverable."""
    meaning = _BUSY.get(code) or _SETUP.get(code) or _FINAL.get(code)
    reason = f"WeCom answered {code}: {meaning}" if meaning else f"WeCom answered {code}"
    if code == UNTRUSTED_IP and (address := re.search(r"from ip: ([0-9a-f.:]{3,45})", errmsg)):
        reason += f" (it sees {address[1]})"
    error = _ForNow(reason) if code in _BUSY or code in _SETUP else _ForGood(reason)
    error.code = code
    return error


def is_wrong(error: Exception) -> bool:
    """WeCom has answered, and waiting will not change its answer."""
    return isinstance(error, Refusal) and error.code not in _BUSY


def unanswered(error: Exception) -> RetryLater | SendLost:
    """Raise the result `from None`."""
    if isinstance(error, web.NotConnected):
        return RetryLater(f"WeCom was not reached: {error}")
    return SendLost(f"no usable reply from WeCom ({type(error).__name__})")


def status_failure(response: aiohttp.ClientResponse) -> RetryLater | SendLost:
    """WeCom's API answers 200 even to refuse, so any other status is from something on the way to it."""
    reason, after = f"WeCom answered HTTP {response.status}", response.headers.get("Retry-After", "")
    if response.status >= 500:
        return SendLost(reason)
    return RetryLater(reason, float(after) if after.isdecimal() else None)


@contextlib.contextmanager
def repeatable() -> Iterator[None]:
    """Around calls that do no harm if they are made twice."""
    try:
        yield
    except SendLost as error:
        raise RetryLater(str(error)) from None

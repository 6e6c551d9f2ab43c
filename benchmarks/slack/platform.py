"""Slack, reduced to what costs the least: it signs and sends events, and takes posts. It checks no limits."""

import asyncio
import hmac
import itertools
import re
import time
from dataclasses import dataclass

import aiohttp
import msgspec
from aiohttp import web

from benchmarks.slack.questions import question

PEOPLE = 5000
TOKEN, SECRET = "xoxb-benchmark", "benchmark-signing-secret"
_IDENTITY = {"ok": True, "user_id": "UBOT", "team_id": "T1", "bot_id": "B1", "user": "bot", "team": "Benchmark"}
_ANSWER = re.compile(r"#M\d+ has \d+ rows of \w+\.")
_PATIENCE_SECONDS = 90


@dataclass(frozen=True)
class Timing:
    acknowledged: float
    answered: float


class Platform:
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session
        self._awaited: dict[str, asyncio.Future[None]] = {}
        self._stamps = itertools.count()
        self._numbers = itertools.count()

    async def take(self, request: web.BaseRequest) -> web.Response:
        reply: object = _IDENTITY
        if request.path.endswith("chat.postMessage"):
            post = msgspec.json.decode(await request.read())
            if (found := _ANSWER.search(post["text"])) and (awaited := self._awaited.pop(found[0], None)):
                awaited.set_result(None)
            reply = {"ok": True, "channel": post["channel"], "ts": self._stamp()}
        return web.Response(body=msgspec.json.encode(reply), content_type="application/json")

    async def ask(self, url: str, due: float | None = None) -> Timing:
        """The times count from when the event was due, so a bot cannot look quick by holding the sender up."""
        n, began = next(self._numbers), due or time.perf_counter()
        text, answer = question(n)
        answered = self._awaited[answer] = asyncio.get_running_loop().create_future()
        who = {"user": f"U{n % PEOPLE}", "channel": f"D{n % PEOPLE}", "channel_type": "im"}
        event = {"type": "message", "text": text, "ts": self._stamp(), **who}
        body = msgspec.json.encode({"type": "event_callback", "team_id": "T1", "event_id": f"Ev{n}", "event": event})
        now = int(time.time())
        signature = hmac.digest(SECRET.encode(), b"v0:%d:%b" % (now, body), "sha256").hex()
        headers = {
            "Content-Type": "application/json",
            "X-Slack-Request-Timestamp": str(now),
            "X-Slack-Signature": f"v0={signature}",
        }
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                async with self._session.post(url, data=body, headers=headers, raise_for_status=True):
                    acknowledged = time.perf_counter()
                await answered
        except TimeoutError:
            raise RuntimeError(f"{text!r} did not get {answer!r}") from None
        return Timing(acknowledged - began, time.perf_counter() - began)

    def _stamp(self) -> str:
        return f"{int(time.time())}.{next(self._stamps) % 1_000_000:06}"

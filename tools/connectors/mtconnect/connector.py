"""An MTConnect connector. The present is asked for each time; the past is what has been read from the buffer."""

import asyncio
import math
import ssl
import time
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import ByteSize, Field
from yarl import URL

from sayso.tools import threads
from sayso.tools.calls import Code, ToolError
from sayso.tools.connectors.endpoint import EndpointSpec, Url
from sayso.tools.connectors.http import statuses
from sayso.tools.connectors.http.client import Client, Request
from sayso.tools.connectors.http.spec import HttpSpec
from sayso.tools.connectors.mtconnect import addresses, documents
from sayso.tools.connectors.mtconnect.documents import Item, Observation, Streams
from sayso.tools.connectors.mtconnect.follower import Follower, event
from sayso.tools.connectors.tags.feed import Event, Events, Gap, Latest, Role, Series, Why
from sayso.tools.connectors.tags.live import CONNECT_SECONDS, KEEP, Keep, LiveConnector
from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Seconds, Source

_SECONDS = 8
_DRIFT = 60
_LARGEST = ByteSize(30_000_000)
_REQUESTS = ("probe", "current", "sample")


class MtconnectSpec(EndpointSpec):
    type: Literal["mtconnect"]
    url: Url
    """The agent's address."""
    poll: Annotated[Seconds, Field(ge=0.05)] = 2
    """How often it is asked for new samples."""
    keep: Keep = KEEP
    """How many readings or alarms of each address are kept in memory."""


def build(source: Source) -> "MtconnectConnector | None":
    spec = source.parse(MtconnectSpec)
    return MtconnectConnector(spec, spec.trust(source)) if spec else None


class MtconnectConnector(LiveConnector):
    kind = "mtconnect"
    confirms = True
    mend = "Check its `url`, which a browser should show as XML."

    def __init__(self, spec: MtconnectSpec, trust: ssl.SSLContext | None) -> None:
        super().__init__(spec.keep)
        url = URL(spec.url.rstrip("/"))
        self.fingerprint = str(url.parent if url.name in _REQUESTS else url.with_query(None)).rstrip("/")
        web = {"url": self.fingerprint, "headers": {"Accept": "text/xml"} | spec.all_headers, "max_reply": _LARGEST}
        self._client = Client(HttpSpec.model_validate({"type": "http"} | web), trust)
        self._poll = spec.poll
        self._declared: list[Item] = []
        self._watched: dict[tuple[str, Role], None] = {}
        self._follower = Follower(self._streams, self.recorder, self._watched, URL(self.fingerprint).name)
        self._following = asyncio.Lock()
        self._followed = self._began = -math.inf
        self._failed: ToolError | None = None

    def watch(self, address: str, role: Role) -> None:
        addresses.check(address, role)
        self._watched[address, role] = None

    async def listen(self) -> None:
        await self._streams("current")
        self.connected()
        while True:
            await self._catch_up()
            await asyncio.sleep(self._poll)

    async def latest(self, addresses: Sequence[str], now: float) -> Mapping[str, Latest]:
        current = await self._streams("current")
        return {address: _latest(address, current) for address in addresses}

    async def active(self, address: str, now: float) -> list[Event]:
        try:
            return list(filter(None, map(event, _standing(address, Role.EVENTS, await self._streams("current")))))
        except Mistake as mistake:
            raise ToolError(Code.NOT_FOUND, str(mistake)) from None

    async def series(self, address: str, since: float, until: float) -> Series:
        behind = await self._bring_up_to_date(address, Role.VALUE)
        found = self.recorder.series(address, since, until, holds=True)
        return Series(found.readings, found.gaps + behind, holds=True)

    async def events(self, address: str, since: float, until: float) -> Events:
        behind = await self._bring_up_to_date(address, Role.EVENTS)
        found = self.recorder.events(address, since, until)
        return Events(found.events, [*found.gaps, *behind, *self._unavailable(address)])

    async def trouble(self, address: str, role: Role, now: float) -> str | None:
        async with self._following:
            self._declared = self._declared or documents.items(await self._get("probe"))
        try:
            addresses.find(address, role, self._declared)
        except Mistake as mistake:
            return str(mistake)
        return None

    async def warnings(self, now: float) -> list[str]:
        if abs(drift := (await self._streams("current")).created - now) <= _DRIFT:
            return []
        return [f"The agent's clock is {abs(drift) / 60:.0f} minutes off. Set it: its times are used."]

    async def close(self) -> None:
        await super().close()
        await self._client.close()

    async def _bring_up_to_date(self, address: str, role: Role) -> list[Gap]:
        """The time since it was last read, if it cannot be read now. The buffer may yet make that good."""
        behind = []
        try:
            await self._catch_up()
        except ToolError:
            if self._followed == -math.inf:
                raise
            behind.append(Gap(self._followed, math.inf, Why.DISCONNECTED))
        if mistake := self._follower.mistakes.get((address, role)):
            raise ToolError(Code.NOT_FOUND, str(mistake))
        return behind

    async def _catch_up(self) -> None:
        asked = time.monotonic()
        async with self._following:
            # The signals of one read come here together, and share a request.
            if self._began <= asked:
                began = time.monotonic()
                try:
                    await self._follower.catch_up()
                    self._followed, self._failed = self.now(), None
                except ToolError as error:
                    self._failed = error
                self._began = began
            if self._failed:
                raise ToolError(self._failed.code, str(self._failed))

    def _unavailable(self, address: str) -> list[Gap]:
        """While a device is cut off from its agent, its conditions are not reported."""
        device = address.rpartition("/")[0]
        changes = next((some for names, some in self._follower.outages.items() if device in names), [])
        ends = [*(each.at for each in changes[1:]), math.inf]
        spans = zip(changes, ends, strict=False)
        return [Gap(each.at, end, Why.DISCONNECTED) for each, end in spans if not each.value and end > each.at]

    async def _streams(self, request: str) -> Streams:
        body = await self._get(request)
        return await threads.call("", lambda: documents.streams(body))

    async def _get(self, request: str) -> bytes:
        url = URL(f"{self.fingerprint}/{request}")
        try:
            async with (
                asyncio.timeout(_SECONDS),
                self._client.send(Request("GET", url), CONNECT_SECONDS, redirects=True) as response,
            ):
                body = await self._client.read(response)
        except TimeoutError:
            raise ToolError(Code.TIMEOUT, f"no reply in {_SECONDS} s") from None
        # An agent explains an error in a document, which old ones send with the status 200.
        if response.status != 200 and b"MTConnectError" not in body:
            raise statuses.failure(response.status, {}, datetime.fromtimestamp(self.now(), UTC), writes=False)
        return body


def _standing(address: str, role: Role, current: Streams) -> list[Observation]:
    items = addresses.find(address, role, (each.item for each in current.observations))
    return [each for each in current.observations if each.item in items]


def _latest(address: str, current: Streams) -> Latest:
    """An agent reports only changes, so a value is as fresh as the document."""
    try:
        found = _standing(address, Role.VALUE, current)[-1]
    except Mistake as mistake:
        return Latest(doubt=str(mistake).rstrip("."))
    own = [each for each in current.observations if each.is_availability and each.item.device == found.item.device]
    if own and all(each.value is None for each in own):
        return Latest(doubt="its device is UNAVAILABLE")
    return Latest(found.value, current.created, "it is UNAVAILABLE")

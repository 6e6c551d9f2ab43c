"""An MQTT connector: one subscription, and what it has heard."""

import asyncio
import contextlib
import logging
import ssl
import time
import uuid
from collections.abc import Mapping, Sequence
from datetime import tzinfo

import aiomqtt
from yarl import URL

from sayso.core.clock import Clock
from sayso.core.network import tls_trouble
from sayso.tools.calls import Code, ToolError
from sayso.tools.connectors.mqtt.payloads import Address, Payload
from sayso.tools.connectors.mqtt.spec import MqttSpec
from sayso.tools.connectors.tags.feed import NEVER, SKEW, Event, Events, Latest, Reading, Role, Series, Why
from sayso.tools.connectors.tags.live import LiveConnector
from sayso.tools.files.source import Source

_KEEPALIVE = 15
_TIMEOUT = 5
_SETTLING = 2
"""How long after connecting a read waits for a first message."""
_MOST_ROUTES = 10_000
_MOST_ACTIVE = 1000
# What goes wrong is raised, and then logged in the bot's own form.
_SILENT = logging.Logger("mqtt", logging.CRITICAL)


def build(source: Source, zone: tzinfo) -> "MqttConnector | None":
    spec = source.parse(MqttSpec)
    return MqttConnector(spec, spec.tls(source), spec.timezone or zone) if spec else None


class MqttConnector(LiveConnector):
    kind = "mqtt"
    mend = "Check its `url`, `ca` and `auth`."

    def __init__(self, spec: MqttSpec, tls: ssl.SSLContext | None, zone: tzinfo) -> None:
        super().__init__(spec.keep)
        self.fingerprint = spec.url
        self._spec = spec
        self._session: str | None = None
        self._leading, self._started = True, False
        self._tls = tls
        self._zone = zone
        self._watched: dict[tuple[str, Role], Address] = {}
        self._routes: dict[str, list[tuple[str, Role]]] = {}
        self._latest: dict[str, Latest] = {}
        self._topics: dict[str, list[str]] = {}
        """By address, up to two topics that have given it a value."""
        self._active: dict[str, dict[tuple[str, str], Event]] = {}
        self._refused: set[str] = set()
        self._settled = 0.0
        self._heard = asyncio.Event()

    def watch(self, address: str, role: Role) -> None:
        self._watched[address, role] = Address.parse(address)

    def start(self, clock: Clock) -> None:
        # A probe or a single call that took up the session would empty its queue, and throw the bot out.
        self._session, self._started = self._spec.session if self._leading else None, True
        super().start(clock)

    def lead(self, leading: bool) -> None:
        """A broker throws out whoever has a session when another takes it up."""
        self._leading, session = leading, self._spec.session if leading else None
        if self._started and session != self._session:
            self._session = session
            self.reconnect()

    async def listen(self) -> None:
        spec, url = self._spec, URL(self._spec.url)
        client = aiomqtt.Client(
            url.host or "",
            url.explicit_port or (8883 if self._tls else 1883),
            username=spec.auth.user if spec.auth else None,
            password=spec.auth.password or None if spec.auth else None,
            identifier=self._session or f"sayso{uuid.uuid4().hex[:16]}",
            clean_session=not self._session,
            tls_context=self._tls,
            keepalive=_KEEPALIVE,
            timeout=_TIMEOUT,
            logger=_SILENT,
        )
        try:
            async with contextlib.AsyncExitStack() as stack:
                # The library connects on a thread. Cancelled meanwhile, it would leave the connection open.
                entering = asyncio.ensure_future(stack.enter_async_context(client))
                try:
                    await asyncio.shield(entering)
                finally:
                    await asyncio.gather(entering, return_exceptions=True)
                if topics := list(dict.fromkeys(each.topic for each in self._watched.values())):
                    codes = await client.subscribe([(topic, 1) for topic in topics])
                    values = (code if isinstance(code, int) else code.value for code in codes)
                    self._refused = {topic for topic, code in zip(topics, values, strict=True) if code >= 0x80}
                self._settled, self._heard = time.monotonic() + _SETTLING, asyncio.Event()
                self.recorder.resume(self.now())
                self.connected()
                async for message in client.messages:
                    self._take(message)
        except aiomqtt.MqttCodeError as error:
            refused = getattr(error.rc, "value", error.rc) in (4, 5, 134, 135)
            raise ToolError(Code.REJECTED if refused else Code.UNREACHABLE, str(error)) from None
        except aiomqtt.MqttError as error:
            raise ToolError(Code.UNREACHABLE, tls_trouble(error, own_ca=bool(spec.ca)) or str(error)) from None

    def lost(self) -> None:
        # What changed meanwhile will not be told again.
        self.recorder.lose(self.now(), Why.DISCONNECTED)
        self._latest.clear()
        self._active.clear()

    async def latest(self, addresses: Sequence[str], now: float) -> Mapping[str, Latest]:
        await self.ready()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._settled - time.monotonic()):
                while not all(self._latest.get(address, Latest()).known > NEVER for address in addresses):
                    self._heard.clear()
                    await self._heard.wait()
        return {address: self._latest.get(address) or Latest(doubt="nothing has been heard") for address in addresses}

    async def series(self, address: str, since: float, until: float) -> Series:
        await self.ready_or_recorded()
        self._check_allowed(address, Role.VALUE)
        if self._topics.get(address, [])[1:]:
            raise ToolError(Code.BAD_OUTPUT, self._mixed(address))
        return self.recorder.series(address, since, until, holds=False)

    async def events(self, address: str, since: float, until: float) -> Events:
        await self.ready_or_recorded()
        self._check_allowed(address, Role.EVENTS)
        return self.recorder.events(address, since, until)

    async def active(self, address: str, now: float) -> list[Event]:
        await self.ready()
        return list(self._active.get(address, {}).values())

    async def trouble(self, address: str, role: Role, now: float) -> str | None:
        await self.ready()
        self._check_allowed(address, role)
        return None

    def _check_allowed(self, address: str, role: Role) -> None:
        if (topic := self._watched[address, role].topic) in self._refused:
            raise ToolError(Code.REJECTED, f"the broker refuses a subscription to {topic}")

    def _take(self, message: aiomqtt.Message) -> None:
        topic, now = message.topic.value, self.now()
        if (routes := self._routes.get(topic)) is None:
            if len(self._routes) > _MOST_ROUTES:
                self._routes.clear()
            routes = [key for key, each in self._watched.items() if message.topic.matches(each.topic)]
            self._routes[topic] = routes
        # A message from a kept session's queue looks just like a new one.
        may_be_old = message.retain or self._spec.session
        payload = Payload(message.payload, NEVER if may_be_old else now, self._spec, self._zone)
        for address, role in routes:
            path = self._watched[address, role].path
            if role is Role.EVENTS:
                for event, came in payload.events(path, topic, NEVER if message.retain else now):
                    self._take_event(address, event, came)
            elif latest := payload.latest(path):
                self._take_value(address, topic, latest, now)
        self._heard.set()

    def _take_value(self, address: str, topic: str, latest: Latest, now: float) -> None:
        topics = self._topics.setdefault(address, [])
        if topic not in topics and len(topics) < 2:
            topics.append(topic)
        if topics[1:]:
            self._latest[address] = Latest(doubt=self._mixed(address))
            return
        if NEVER < latest.known <= now + SKEW:
            self.recorder.add_reading(address, Reading(latest.known, latest.value))
        before = self._latest.get(address, Latest()).known
        if not NEVER < latest.known < before <= now + SKEW:
            self._latest[address] = latest

    def _take_event(self, address: str, event: Event, came: bool | None) -> None:
        if event.at == NEVER:
            return
        active, key = self._active.setdefault(address, {}), (event.origin, event.code)
        if came is False:
            active.pop(key, None)
        elif key not in active:
            self.recorder.add_event(address, event)
            if came and len(active) < _MOST_ACTIVE:
                active[key] = event

    def _mixed(self, address: str) -> str:
        return f"both {' and '.join(self._topics[address])} match its address, so their values would be mixed"

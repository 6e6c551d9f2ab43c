"""One worker's hold on one stream: the mail that it reads, and the commits that it builds up."""

import asyncio
import contextlib
import hashlib
import itertools
import os
import time
from collections.abc import Awaitable, Iterator, Sequence

import msgspec

from sayso.bot import mail, streams
from sayso.bot.crash import Point
from sayso.bot.dispatch.pool import Phase
from sayso.bot.gateway.veil import Veil
from sayso.bot.journal import Event
from sayso.bot.outbox.pacing import Pacer
from sayso.bot.services import Services
from sayso.bot.store.port import Blocked, Commit, Conflict, Entry, Lease, Mail, Post, Timer
from sayso.core.messages import Chat, Kind, Message

encode = msgspec.json.Encoder().encode

_BLOCKED_SECONDS = 0.5
_RESUME = encode(mail.Resume())
_commit_ids: Iterator[str]


def _number_commits_anew() -> None:
    """The store takes an id that it has seen for a repeat, and writes nothing. So no two processes may share them."""
    global _commit_ids
    _commit_ids = map(f"{os.urandom(6).hex()}-{{}}".format, itertools.count())


_number_commits_anew()
os.register_at_fork(after_in_child=_number_commits_anew)


class Stopping(Conflict):
    """The turn is left to another replica, or to the next start."""


def give_way() -> Awaitable[None]:
    """Let the other turns take their next stage before this one does.

    In a burst, acknowledgements then wait for a stage of each turn, not the whole. It is also about a sixth
    cheaper, since turns that run the same code one after the other find it in the processor's caches.
    """
    return asyncio.sleep(0)


class Turn:
    """Nothing added here takes effect before `commit`. A turn that fails is dropped, and its mail read again."""

    def __init__(self, services: Services, lease: Lease, *, urgent: bool = False) -> None:
        self.services = services
        self.stream = lease.stream
        self.committed_at = time.monotonic()
        self.pending = Commit("", lease.stream, lease.version, 0, lease.state)
        self.urgent = urgent
        """What it sends goes ahead of other chats' messages where a platform's budget is short."""
        self.shown: set[str] | None = None
        """The ids of the only mail that it is to see, while the cause of a failure is being looked for."""
        self.calling_until = 0.0
        """By the monotonic clock, how long a process that stops should wait for a call that it has begun."""
        self.veil: Veil | None = None
        self.events: list[tuple[str, Event]] = []
        self.told: list[mail.Delivery] = []
        """All of the turn's, whether or not they are committed."""
        self._events: dict[str, list[Event]] = {}
        self._posts: list[tuple[str, object]] = []
        self._deliveries: dict[str, list[mail.Delivery]] = {}
        self.ids = (f"v{lease.version}", 0)
        """A series of this turn's own, unless its worker goes on with an earlier one, and how many ids it has given."""

    def new_id(self) -> str:
        """Unique in the store, and the same whenever the same things have happened at the same time.

        It starts with the time, so that the rows written together lie together.
        """
        series, count = self.ids = (self.ids[0], self.ids[1] + 1)
        unique = hashlib.blake2b(f"{self.stream}/{series}/{count}".encode(), digest_size=6)
        return f"{int(self.services.clock.now()):08x}{unique.hexdigest()}"

    async def unread(self) -> Sequence[Mail]:
        unread = await self.services.store.unread(self.stream)
        if self.shown is not None:
            unread = [item for item in unread if item.id in self.shown]
        if not self.pending.consume:
            return unread
        consumed = set(self.pending.consume)
        return [item for item in unread if item.id not in consumed]

    def pacer(self) -> Pacer:
        """That of an outbox's platform."""
        return self.services.pacers[streams.subject_of(self.stream)]

    def begin_call(self, seconds: float, barred_from: Phase) -> None:
        """Before a write or a send, which a stop must not cut short. Raises Stopping if it is too late to begin."""
        if self.services.pool.phase >= barred_from:
            raise Stopping(self.stream)
        self.calling_until = time.monotonic() + seconds

    def consume(self, item: Mail) -> None:
        self.pending.consume.append(item.id)

    def post(self, stream: str, item: msgspec.Struct) -> None:
        self._posts.append((stream, item))

    def send(self, chat: Chat, message: Message) -> None:
        self.deliver(mail.Delivery(chat, message))

    def deliver(self, delivery: mail.Delivery) -> None:
        if delivery.chat.platform != streams.BACKSTAGE:
            self.told.append(delivery)
            self._deliveries.setdefault(streams.outbox_stream(delivery.chat), []).append(delivery)

    def notify(self, chat: Chat, language: str, phrase: str, /, **values: object) -> None:
        wording = self.services.workspace.phrases[phrase]
        self.send(chat, wording.message(self.new_id(), Kind.NOTICE, values, self.services.voice(language)))

    def wake(self, subject: str, due: float) -> None:
        self.pending.timers.append(Timer(subject, due, self.stream, encode(mail.Wake(subject))))

    def unwake(self, subject: str) -> None:
        if self.pending.timers:
            self.pending.timers = [timer for timer in self.pending.timers if timer.id != subject]
        self.pending.cancel.append(subject)

    def record(self, run: str, event: Event) -> None:
        event.at = self.services.clock.now()
        self.events.append((run, event))
        self._events.setdefault(run, []).append(event)

    async def commit(self, point: Point, *, unfinished: bool = False) -> None:
        services, commit = self.services, self.pending
        commit.id, commit.at = next(_commit_ids), services.steady()
        for run, events in self._events.items():
            commit.journal.append(Entry(run, self.veil.events(encode(events)) if self.veil else encode(events)))
        for stream, deliveries in self._deliveries.items():
            shown = list(map(self.veil.delivery, deliveries)) if self.veil else deliveries
            self._posts.append((stream, mail.Deliveries(services.clock.now(), shown, self.urgent)))
        for stream, item in self._posts:
            commit.posts.append(Post(stream, f"{commit.id}.{len(commit.posts)}", encode(item)))
        if unfinished:
            commit.posts.append(Post(self.stream, commit.id, _RESUME))
        services.tripwire(point, "before")
        try:
            await services.store.commit(commit)
        except Blocked as blocked:
            await self._insist(blocked)
        services.tripwire(point, "after")
        if self._events:
            services.meter.note(self._events)
        self.committed_at = time.monotonic()
        self.pending = Commit("", self.stream, commit.version + 1, 0, commit.state, commit.owner)
        self._events, self._posts, self._deliveries = {}, [], {}
        if unfinished:
            self.pending.consume.append(commit.id)

    async def _insist(self, blocked: Blocked) -> None:
        """Taken again, the turn would forget what a write has answered, and send its messages anew at each try."""
        services = self.services
        if "store" not in services.troubles:
            services.troubles["store"] = str(blocked)
            services.log.error("store unavailable", stream=self.stream, error=blocked)
        try:
            while True:
                await asyncio.sleep(_BLOCKED_SECONDS)
                with contextlib.suppress(Blocked):
                    self.pending.at = services.steady()
                    return await services.store.commit(self.pending)
        finally:
            services.troubles.pop("store", None)

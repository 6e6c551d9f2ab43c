"""What the bot does for an adapter: takes its events, keeps its notes and hears of its health."""

from collections.abc import Awaitable, Callable

import msgspec

from sayso.bot import mail, streams
from sayso.bot.crash import Point
from sayso.bot.intake import routing
from sayso.bot.services import Services
from sayso.bot.store.port import Put, Timer
from sayso.bot.turn import Turn, encode
from sayso.core.messages import Inbound


class Note(mail.Letter, frozen=True):
    """Something that an adapter must not forget."""

    key: str
    value: str | None
    """None once its time is up."""
    until: float | None = None


_DECODER = msgspec.json.Decoder(Note)


class BotHost:
    def __init__(self, services: Services, platform: str) -> None:
        self._services = services
        self._platform = platform
        self._stream = f"{streams.StreamKind.NOTES}/{platform}"
        self.shared = services.peers.counts is not None

    async def keep(self, lease: str, work: Callable[[], Awaitable[object]], *, sends: bool = False) -> None:
        outboxes = f"{streams.StreamKind.OUTBOX}/{self._platform}/" if sends else ""
        await self._services.peers.keep(f"{self._platform} {lease}", work, outboxes)

    async def holding(self, lease: str, work: Callable[[], Awaitable[object]]) -> None:
        await self._services.peers.holding(f"{self._platform} {lease}", work)

    async def confirm(self, lease: str) -> None:
        await self._services.peers.confirm(f"{self._platform} {lease}")

    async def accept(self, event: Inbound) -> None:
        await routing.accept(self._services, event)

    async def remember(self, key: str, value: str, seconds: float | None = None) -> None:
        services = self._services
        note = Note(f"{self._stream}/{key}", value, None if seconds is None else services.steady() + seconds)
        await services.post(self._stream, note)

    async def recall(self, key: str) -> str | None:
        services, key = self._services, f"{self._stream}/{key}"
        named = encode(key)
        # The mail first, since a note passes from there to the records.
        for item in reversed(await services.peers.mail(self._stream)):
            if named in item.body and (note := _DECODER.decode(item.body)).key == key and note.value is not None:
                return note.value
        record = await services.store.get(key)
        return record.body.decode() if record else None

    def warn(self, event: str, cause: str) -> None:
        self._services.log.warning(event, platform=self._platform, cause=cause)

    def health(self, transport: str, trouble: str | None) -> None:
        name, troubles = f"{self._platform} {transport}", self._services.troubles
        if trouble is None:
            if troubles.pop(name, None):
                self._services.log.info("channel is back", channel=name)
        elif troubles.get(name) != trouble:
            troubles[name] = trouble
            self._services.log.error("channel is down", channel=name, cause=trouble)


async def file_notes(turn: Turn) -> None:
    """A record can be written only in a stream's commit, so a note comes as mail."""
    notes: dict[str, Note] = {}
    for item in await turn.unread():
        turn.consume(item)
        note = _DECODER.decode(item.body)
        # An expiry is that of a note which was filed before any of these came.
        if note.value is not None or note.key not in notes:
            notes[note.key] = note
    for key, note in notes.items():
        turn.pending.puts.append(Put(key, None if note.value is None else note.value.encode()))
        turn.pending.cancel.append(key)
        if note.until is not None:
            turn.pending.timers.append(Timer(key, note.until, turn.stream, encode(Note(key, None))))
    await turn.commit(Point.REST)

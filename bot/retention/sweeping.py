"""What goes when it is old, and what stays however old it is.

Whatever unfinished work names in its state stays: ids are looked for among all of that state's strings, so a new
field that refers to something needs no rule here. A kind of record that has no rule stays too.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator

import msgspec

from sayso.bot import streams
from sayso.bot.audit import archives
from sayso.bot.conversation import memory, shelf
from sayso.bot.retention.ledger import Ledger
from sayso.bot.services import Services
from sayso.bot.store.port import Kept, Part
from sayso.bot.streams import StreamKind
from sayso.core.json import Json

_BATCH = 200
# What a person is told is kept for the workspace's `remember`.
_REMEMBERED = (memory.NOTES, memory.NAMED, shelf.FILE)
# Records that are of use only until what they belong to has ended.
_PASSING = frozenset({"card", "episode", "finding", "lead", "rating", "sent", "suspect"})


class Sweep:
    """Each deletion is right by itself and fails if its subject has just been written, so it can stop anywhere."""

    def __init__(self, services: Services, ledger: Ledger, old: int, unremembered: int) -> None:
        """The serials by which a thing must have been written to be past the retention, and past `remember`."""
        self._services = services
        self._store = services.store
        self._ledger = ledger
        self._old = old
        self._unremembered = unremembered
        self._named: set[str] = set()
        self._conversations: set[str] = set()
        self._since: dict[str, float] = {}
        self.gone = dict.fromkeys(Part, 0)

    async def run(self) -> None:
        # First, so that a ticket which is reopened at the last moment keeps all that belongs to it.
        async for page in self._pages(Part.STREAMS, self._old):
            await self._discard([each for each in page if _is_finished(each)])
        async for page in self._pages(Part.STREAMS, None):
            for stream in page:
                self._note(stream)
        self._named |= {flow.version for flow in self._services.workspace.flows.values()}
        self._named |= {version for version, position in self._ledger.flows.items() if position > self._old}
        async for page in self._pages(Part.RECORDS, self._old):
            await self._discard([each for each in page if self._is_spent(each)])
        async for page in self._pages(Part.VAULT, max(self._old, self._unremembered)):
            await self._discard([each for each in page if self._is_expired(each)])
        await self._trim_journal()

    def _note(self, stream: Kept) -> None:
        kind = streams.kind_of(stream.key)
        if kind == StreamKind.CONVERSATION:
            self._conversations.add(stream.key)
        # A closed ticket can be reopened for as long as it is there.
        if kind == StreamKind.TICKET or not _is_finished(stream):
            self._named.update(_strings(state := _decoded(stream.body)))
            if kind == StreamKind.NOTICE and state:
                self._since[stream.key] = state["since"]

    def _is_spent(self, record: Kept) -> bool:
        kind, _, name = record.key.partition("/")
        if name in self._named:
            return False
        match kind:
            case "prompt":
                return _decoded(record.body).get("subject") not in self._named
            case "thread":
                return (record.body or b"").decode() not in self._named
            case "resource":
                return not _decoded(record.body).get("holder")
            case "flow":
                return True
            case "notes":
                # Not an adapter's, which has a time of its own, but the lock on a person's.
                return "/" not in name
            case StreamKind.CONVERSATION:
                return record.key not in self._conversations
            case StreamKind.NOTICE:
                # It keeps an event from being told again, for as long as a poll could bring that event.
                at: float = _decoded(record.body)["at"]
                return at < self._since.get(record.key.partition("/told/")[0], float("inf"))
            case _:
                return kind in _PASSING

    def _is_expired(self, deposit: Kept) -> bool:
        key = deposit.key
        if key.startswith("aside/") and "ticket_set_aside" in self._named:
            return False
        if key.startswith("agent/") or key in self._named or key.partition("/")[2] in self._named:
            return False
        return deposit.written <= (self._unremembered if key.startswith(_REMEMBERED) else self._old)

    async def _trim_journal(self) -> None:
        """Only what is archived, and only whole runs."""
        base = self._ledger.base.cursor
        async for page in archives.entries(self._store, "", base):
            runs = [run for run in {entry.run for entry in page} if run and run not in self._named]
            later = await asyncio.gather(*(self._store.tail(base, run=run, limit=1) for run in runs))
            over = {"", *(run for run, more in zip(runs, later, strict=True) if not more)}
            await self._discard([Kept(Part.JOURNAL, each.run, int(each.cursor)) for each in page if each.run in over])

    async def _pages(self, part: Part, until: int | None) -> AsyncIterator[list[Kept]]:
        cursor = None
        while cursor != "":
            page, cursor = await self._store.survey(part, cursor or "", until=until)
            yield list(page)
            await asyncio.sleep(0)

    async def _discard(self, things: list[Kept]) -> None:
        for start in range(0, len(things), _BATCH):
            await self._store.discard(things[start : start + _BATCH])
        for each in things:
            self.gone[each.part] += 1


def _is_finished(stream: Kept) -> bool:
    state = _decoded(stream.body)
    match streams.kind_of(stream.key):
        case StreamKind.CONVERSATION:
            return not (state.get("runs") or state.get("tickets"))
        case StreamKind.TICKET:
            return not state or bool(state.get("closed"))
        case StreamKind.VIOLATION:
            return True
        case _:
            return stream.body is None


def _decoded(body: bytes | None) -> Json:
    try:
        return msgspec.json.decode(body or b"{}")
    except (msgspec.DecodeError, ValueError):
        # Not every stream keeps JSON. One that cannot be read may hold anything.
        return {"runs": True, "holder": True}


def _strings(value: Json) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from value
        yield from _strings(list(value.values()))
    elif isinstance(value, list):
        for part in value:
            yield from _strings(part)

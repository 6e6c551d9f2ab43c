"""The roster's records, and keeping this process's people in step with them."""

from collections.abc import AsyncIterator

import msgspec
from msgspec import Struct

from sayso.bot import streams
from sayso.bot.journal import Rested, Status
from sayso.bot.roster import letters
from sayso.bot.services import Services
from sayso.bot.store.paging import scan_all
from sayso.bot.store.port import Put, Reader
from sayso.bot.turn import Turn, encode
from sayso.bot.workspace.people import Entry
from sayso.bot.workspace.workspace import Workspace
from sayso.core.messages import Chat, Message

STREAM = f"{streams.StreamKind.ROSTER}/"
_INDEX, _REVISION = "roster", "roster-revision"
_DECODER = msgspec.json.Decoder(Entry)


class Ask(Struct):
    """A request for access that waits for an admin."""

    person: str
    name: str
    chat: Chat
    language: str
    expires: float
    copies: list[tuple[Chat, str, Message]] = []
    """Its card, with each admin's chat and language."""


class State(Struct, omit_defaults=True):
    invitations: dict[str, letters.Invite] = {}
    asks: dict[str, Ask] = {}
    declined: dict[str, float] = {}
    """Until when somebody may not ask again."""
    unsynced: bool = False
    """The directory cannot be read, and a ticket says so."""


class Roster:
    """The roster during one turn."""

    def __init__(self, turn: Turn, entries: dict[str, Entry]) -> None:
        self.turn, self.services, self.entries = turn, turn.services, entries
        self.workspace = turn.services.workspace
        self.state = msgspec.json.decode(turn.pending.state, type=State) if turn.pending.state else State()
        self.people = self.workspace.people.joined_by(entries.values())
        """As the turn has them so far."""
        self._stored = dict(entries)

    def entry(self, person: str) -> Entry:
        return self.entries.get(person) or Entry(person, accounts=self.people.own_account(person))

    def change(self, entries: list[Entry], dropped: tuple[str, ...] = ()) -> None:
        self.entries.update((entry.id, entry) for entry in entries)
        for id in dropped:
            self.entries.pop(id, None)
        self.people = self.workspace.people.joined_by(self.entries.values())

    def record(self, intent: str, status: Status, **slots: str) -> None:
        self.turn.record(self.turn.new_id(), Rested(STREAM, intent, dict(slots), status))
        self.services.log.info("roster", intent=intent, status=status, **slots)

    def stage(self) -> bool:
        """Add the changes to the turn's commit. False if no entry has changed."""
        pending, now = self.turn.pending, self.services.steady()
        self.state.invitations = {key: each for key, each in self.state.invitations.items() if each.until > now}
        self.state.declined = {person: until for person, until in self.state.declined.items() if until > now}
        pending.state = encode(self.state)
        changed = [id for id in self.entries | self._stored if self.entries.get(id) != self._stored.get(id)]
        for id in changed:
            body = encode(self.entries[id]) if id in self.entries else None
            pending.puts.append(Put(f"person/{id}", body, terms=((_INDEX, id),)))
        if changed:
            pending.puts.append(Put(_REVISION, b""))
        return bool(changed)


async def stored(store: Reader) -> AsyncIterator[Entry]:
    async for record in scan_all(store, _INDEX, page=1000):
        yield _DECODER.decode(record.body)


async def follow(services: Services) -> None:
    await follow_in(services.store, services.workspace)


async def follow_in(store: Reader, workspace: Workspace) -> None:
    """Take up what has changed, in this process or in another."""
    revision = await store.get(_REVISION)
    while (version := revision.version if revision else 0) != workspace.roster_version:
        people = workspace.people.joined_by([entry async for entry in stored(store)])
        # An earlier call that was slower must not bring back what a later one has taken away.
        read, revision = revision, await store.get(_REVISION)
        if read == revision:
            workspace.people, workspace.roster_version = people, version

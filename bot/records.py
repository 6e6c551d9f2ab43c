"""What an agent keeps between runs: its own small records, and the history of what became of its requests."""

from collections.abc import AsyncIterator
from datetime import datetime

import msgspec
from msgspec import Struct

from sayso.bot.journal import Called, Intended, Settled, events_of
from sayso.bot.store.paging import scan_all
from sayso.bot.store.port import Deposit, Put, Store
from sayso.bot.turn import Turn, encode
from sayso.core.json import Json
from sayso.tools.calls import Ok
from sayso.tools.records import Episode, Turnout, Written

_BY_TIME = "episode"


class _Noted(Struct, omit_defaults=True):
    at: float
    turnout: Turnout
    person: str
    intent: str = ""
    detail: str = ""
    run: str = ""
    """If it made writes."""


def note(
    turn: Turn, agent: str, id: str, turnout: Turnout, person: str, intent: str = "", detail: str = "", run: str = ""
) -> None:
    """Add to an agent's history. It takes the place of an earlier note with that id."""
    key, at = f"episode/{id}", turn.services.clock.now()
    body = encode(_Noted(at, turnout, person, intent, detail, run))
    turn.pending.puts = [put for put in turn.pending.puts if put.key != key]
    turn.pending.puts.append(Put(key, body, terms=((_BY_TIME, f"{agent} {at:017.3f}"),)))


class AgentRecords:
    """For one call of a function. Its changes wait for `stage`, since a commit may be under way while it runs."""

    def __init__(self, turn: Turn, agent: str) -> None:
        self._turn = turn
        self._store = turn.services.store
        self._agent = agent
        self._read: dict[str, int] = {}
        self._changed: dict[tuple[str, str], bytes] = {}

    async def get(self, key: str, *, owner: str = "") -> Json:
        key = f"agent/{self._agent}/{key}"
        body = self._changed[owner, key] if (owner, key) in self._changed else await self._stored(key, owner)
        return msgspec.json.decode(body) if body else None

    async def _stored(self, key: str, owner: str) -> bytes | None:
        pending = self._turn.pending
        if owner:
            staged = [each.body for each in pending.vault if (each.owner, each.key) == (owner, key)]
            return staged[-1] if staged else await self._store.reveal(owner, key)
        if put := next((put for put in pending.puts if put.key == key), None):
            return put.body
        record = await self._store.get(key)
        self._read.setdefault(key, record.version if record else 0)
        return record.body if record else None

    def put(self, key: str, value: Json, *, owner: str = "") -> None:
        self._changed[owner, f"agent/{self._agent}/{key}"] = b"" if value is None else encode(value)

    def stage(self) -> None:
        """The commit fails, and the turn is taken again, if another has changed a record since it was read."""
        pending = self._turn.pending
        for (owner, key), body in self._changed.items():
            if owner:
                pending.vault.append(Deposit(owner, key, body))
                continue
            version = next((put.version for put in pending.puts if put.key == key), self._read.get(key))
            pending.puts = [*(put for put in pending.puts if put.key != key), Put(key, body or None, version)]

    async def history(self, since: datetime, until: datetime) -> list[Episode]:
        services, episodes = self._turn.services, []
        async for each in self._newest_first():
            if each.at < since.timestamp():
                break
            if each.at < until.timestamp():
                name = services.workspace.people.by_id(each.person).name
                writes = await _writes(self._store, each.run) if each.run else []
                flow = services.workspace.flows.get(each.intent)
                title = (flow and flow.spec.title) or {}
                episodes.append(
                    Episode(services.moment(each.at), each.turnout, name, each.intent, title, each.detail, writes)
                )
        return episodes[::-1]

    async def _newest_first(self) -> AsyncIterator[_Noted]:
        async for record in scan_all(self._store, _BY_TIME, f"{self._agent} ", reverse=True):
            yield msgspec.json.decode(record.body, type=_Noted)


async def _writes(store: Store, run: str) -> list[Written]:
    """Those that are known to have happened, from their reply or afterwards."""
    made: dict[str, Written] = {}
    intent = None
    for event in (event for entry in await store.tail(run=run) for event in events_of(entry)):
        if isinstance(event, Intended):
            intent = event
        elif intent and (
            (isinstance(event, Called) and event.tool == intent.tool and isinstance(event.outcome, Ok))
            or (isinstance(event, Settled) and event.happened)
        ):
            made[intent.key] = Written(intent.tool, intent.args)
    return list(made.values())

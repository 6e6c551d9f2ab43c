"""The tallies of all replicas, in the store: one record a minute for a day, and one an hour for 90 days."""

import os
from collections.abc import AsyncIterator, Iterable
from typing import TypeAlias

import msgspec
from msgspec import Struct

from sayso.bot import streams
from sayso.bot.monitoring.tally import Tally
from sayso.bot.services import Services
from sayso.bot.store.paging import scan_all
from sayso.bot.store.port import Post, Put, Reader
from sayso.bot.turn import Turn
from sayso.bot.workspace.workspace import Workspace

STREAM = f"{streams.StreamKind.MONITOR}/all"
POST_SECONDS = 5
MINUTE, HOUR = 60, 3600
_KEPT = {MINUTE: 25 * HOUR, HOUR: 90 * 24 * HOUR}
# MessagePack, since a tally's keys are tuples.
_TALLY = msgspec.msgpack.Decoder(Tally)

Mark: TypeAlias = tuple[str, str]
"""The fingerprints of a whole tool or flow, and of its address and code."""


class Counted(Struct, frozen=True, tag=True):
    at: float
    tally: bytes
    down: list[str] = []
    """Channels."""
    marks: dict[str, Mark] = {}
    """Of every tool and flow, when a workspace has been loaded."""


def unpack(packed: bytes) -> Tally:
    return _TALLY.decode(packed)


async def post(services: Services) -> None:
    """Send the store what this process has counted. It is in the history once the stream has been worked on."""
    meter, workspace, now = services.meter, services.workspace, services.clock.now()
    meter.posted_at = now
    # One that has failed is sent again under the same id, and so is counted once.
    if meter.outgoing:
        await services.store.accept(meter.outgoing, now)
    tally, meter.outgoing = meter.take(), None
    marks = {} if meter.marked is workspace.tools else _marks(workspace)
    meter.marked = workspace.tools
    if tally.rows or tally.queue_age or marks or services.troubles:
        body = msgspec.json.encode(Counted(now, msgspec.msgpack.encode(tally), list(services.troubles), marks))
        meter.outgoing = Post(STREAM, os.urandom(12).hex(), body)
        await services.store.accept(meter.outgoing, now)
        meter.outgoing = None


def _marks(workspace: Workspace) -> dict[str, Mark]:
    tools = workspace.tools.items()
    marks = {name: (tool.fingerprint, tool.binding.fingerprint if tool.binding else "") for name, tool in tools}
    return marks | {intent: (flow.version, "") for intent, flow in workspace.flows.items()}


async def post_if_due(services: Services) -> None:
    pool, tally = services.pool, services.meter.unposted()
    tally.press(pool.queue_age(), pool.busy / pool.size)
    if abs(services.clock.now() - services.meter.posted_at) >= POST_SECONDS:
        await post(services)


async def file(turn: Turn, counts: Iterable[tuple[float, Tally]]) -> None:
    store, now = turn.services.store, turn.services.clock.now()
    changed: dict[tuple[int, int], Tally] = {}
    for at, counted in counts:
        for length in _KEPT if counted.rows or counted.queue_age else ():
            period = (length, int(at // length * length))
            if period not in changed:
                record = await store.get(_key(*period))
                changed[period] = _TALLY.decode(record.body) if record else Tally()
                if record is None:
                    await _drop_old(turn, length, now - _KEPT[length])
            changed[period].merge(counted)
    for (length, start), tally in changed.items():
        terms = ((f"tally{length}", _term(start)),)
        turn.pending.puts = [put for put in turn.pending.puts if put.key != _key(length, start)]
        turn.pending.puts.append(Put(_key(length, start), msgspec.msgpack.encode(tally), terms=terms))


async def _drop_old(turn: Turn, length: int, before: float) -> None:
    dropped = {put.key for put in turn.pending.puts}
    for record in await turn.services.store.scan(f"tally{length}", limit=5):
        if _start(record.key) < before and record.key not in dropped:
            turn.pending.puts.append(Put(record.key, None))


async def series(store: Reader, since: float, length: int = MINUTE) -> list[tuple[int, Tally]]:
    """By its start, oldest first, each MINUTE or HOUR that ends after `since` and in which something happened."""
    return [each async for each in _newest_first(store, since, length)][::-1]


async def read(store: Reader, since: float) -> Tally:
    """From the start of the minute of `since` or, where its hour's minutes are no longer all kept, of that hour."""
    total, hour = Tally(), int(since // HOUR * HOUR)
    hours = await series(store, since, HOUR)
    if hours and hours[0][0] == hour and hours[-1][0] + HOUR - hour <= _KEPT[MINUTE]:
        hours[:1] = [each async for each in _newest_first(store, since, MINUTE, _term(hour)[:-4])][::-1]
    for _, tally in hours:
        total.merge(tally)
    return total


async def live(services: Services, since: float) -> Tally:
    """With what this process has not posted yet. Other replicas' counts are up to POST_SECONDS behind."""
    total = await read(services.store, since)
    total.merge(services.meter.unposted())
    return total


async def _newest_first(store: Reader, since: float, length: int, prefix: str = "") -> AsyncIterator[tuple[int, Tally]]:
    async for record in scan_all(store, f"tally{length}", prefix, page=20, reverse=True):
        if (start := _start(record.key)) + length <= since:
            return
        yield start, _TALLY.decode(record.body)


def _key(length: int, start: int) -> str:
    return f"tally/{length}/{start}"


def _start(key: str) -> int:
    return int(key.rpartition("/")[2])


def _term(start: int) -> str:
    return f"{start // HOUR:08}.{start % HOUR:04}"

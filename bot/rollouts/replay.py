"""Plays recorded turns on another version of the workspace. `sayso test --replay` and a shadow both do it so."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sayso.bot import mail, streams
from sayso.bot.journal import Event, Rested, Started, events_of
from sayso.bot.rollouts import differences
from sayso.bot.rollouts import tape as tapes
from sayso.bot.rollouts.differences import Take
from sayso.bot.rollouts.sandbox import Sandbox
from sayso.bot.rollouts.status import Aspect, Change
from sayso.bot.rollouts.tape import Gap, Tape
from sayso.bot.store.paging import scan_all, tail_all
from sayso.bot.store.port import Mail, Reader, StoreError
from sayso.bot.turn import encode
from sayso.bot.workspace.workspace import Workspace

_TIME_DIGITS = 8


class Played(Struct):
    """What came of one turn."""

    at: float
    runs: dict[str, str]
    """The intent of each that it touched."""
    heard: str = ""
    """The words of its first message."""
    changes: list[Change] = []
    gap: Gap | None = None
    lacking: str = ""


async def play(workspace: Workspace, store: Reader, stream: str, chain: Sequence[Tape]) -> list[Played]:
    """The tapes follow each other, and no run was open before the first. The workspace must have been disconnected."""
    # In a task, since a turn sets context variables.
    return await asyncio.create_task(_play(workspace, store, stream, await _takes(store, chain)))


async def _play(workspace: Workspace, store: Reader, stream: str, takes: list[Take]) -> list[Played]:
    sandbox, results = Sandbox(workspace, store, stream, takes), []
    gap = Gap.INTERRUPTED if takes[0].tape.before else None
    subjects: dict[str, str] = {}
    for index, was in enumerate(takes):
        runs = {run: each.intent for run, each in was.events if isinstance(each, Started | Rested) and each.intent}
        results.append(played := Played(was.tape.at, runs, gap=gap or was.tape.gap))
        lots = None if played.gap else await _mail(store, stream, was.tape, subjects, played)
        if lots is None or len(was.events) < sum(was.tape.events.values()):
            played.gap = gap = played.gap or Gap.GONE
            continue
        try:
            would = await sandbox.play(index, lots)
        except StoreError:
            raise
        except Exception as error:
            run, intent = next(iter(runs.items()), ("", ""))
            fault = f"the turn fails with {type(error).__name__}"
            played.changes, gap = [Change(was.tape.at, run, intent, Aspect.STEPS, "no fault", fault)], Gap.PARTED
            continue
        played.changes, played.gap, played.lacking = differences.between(was, would), would.tape.gap, would.lacking
        waits = [[(each.intent, each.asking, each.needs is None) for each in take.tape.after] for take in (was, would)]
        if played.gap or waits[0] != waits[1]:
            gap = Gap.PARTED if played.changes else played.gap or Gap.PARTED
        else:
            subjects |= {
                one.subject: other.subject for one, other in zip(was.tape.after, would.tape.after, strict=True)
            }
    return results


async def _takes(store: Reader, chain: Sequence[Tape]) -> list[Take]:
    """Gives each tape its share of its runs' journals."""
    journals: dict[str, list[Event]] = {}
    takes = []
    for tape in chain:
        events = []
        for run, count in tape.events.items():
            if run not in journals:
                found = (event for entry in await store.tail(run=run) for event in events_of(entry))
                journals[run] = [each for each in found if not isinstance(each, tapes.AFTERTHOUGHTS)]
            events += [(run, event) for event in journals[run][:count]]
            del journals[run][:count]
        takes.append(Take(tape, events))
    return takes


async def _mail(
    store: Reader, stream: str, tape: Tape, subjects: dict[str, str], played: Played
) -> list[list[Mail]] | None:
    """With its words, and aimed at the replay's own cards and questions. None if the words are gone."""
    lots: list[list[Mail]] = []
    for lot in tape.mail:
        lots.append([])
        for id, raw in lot:
            body = bytes(raw)
            for recorded, own in subjects.items():
                body = body.replace(encode(recorded), encode(own))
            if isinstance(item := mail.for_conversation(body), mail.Heard):
                words = await store.reveal(streams.subject_of(stream), id)
                if not (words or item.said.files):
                    return None
                body = encode(replace(item, said=replace(item.said, text=(words or b"").decode())))
                played.heard = played.heard or (words or b"").decode()
            lots[-1].append(Mail(id, body))
    return lots


def follows(earlier: Tape, later: Tape) -> bool:
    waits = [each.subject for each in earlier.after]
    return bool(later.before) and later.number == earlier.number + 1 and later.before == waits


async def everything(workspace: Workspace, store: Reader, since: float) -> AsyncIterator[Played]:
    """Each turn since that time, and then each run of the journal that has no tape."""
    untaped, conversations = await _runs(store, since)
    async for stream in _conversations(store):
        chains: list[list[Tape]] = []
        for tape in await _tapes(store, stream, thorough=stream in conversations):
            if chains and follows(chains[-1][-1], tape):
                chains[-1].append(tape)
            else:
                chains.append([tape])
        for chain in (each for each in chains if each[-1].at >= since):
            for played in await play(workspace, store, stream, chain):
                untaped.difference_update(played.runs)
                if played.at >= since:
                    yield played
    for run in sorted(untaped):
        for event in (event for entry in await store.tail(run=run, limit=1) for event in events_of(entry)):
            if isinstance(event, Started):
                yield Played(event.at, {run: event.intent}, gap=Gap.GONE)


async def _runs(store: Reader, since: float) -> tuple[set[str], set[str]]:
    """Those that began since then, and their conversations."""
    runs, conversations, first = set[str](), set[str](), f"{int(max(since, 0)):0{_TIME_DIGITS}x}"
    async for entry in tail_all(store):
        if entry.run >= first and entry.run not in runs:
            rests = [each for each in events_of(entry) if isinstance(each, Rested) and each.version]
            if rests and not streams.is_backstage(rests[0].stream):
                runs.add(entry.run)
                conversations.add(rests[0].stream)
    return runs, conversations


async def _conversations(store: Reader) -> AsyncIterator[str]:
    async for record in scan_all(store, "conversation", page=1000):
        yield record.key


async def _tapes(store: Reader, stream: str, *, thorough: bool) -> list[Tape]:
    """Oldest first. Unless `thorough`, one that has lost its first is taken to have none."""
    if not (thorough or await tapes.read(store, stream, 0)):
        return []
    found = await asyncio.gather(*(tapes.read(store, stream, number) for number in range(tapes.MOST)))
    return sorted(filter(None, found), key=lambda tape: tape.number)

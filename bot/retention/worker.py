"""One pass of retention: count the time, seal the journal, archive, and only then delete.

It is the worker of one stream, so one replica makes each pass, and a pass that is cut short is made again.
"""

import re

import msgspec

from sayso.bot.audit import archives, chain
from sayso.bot.audit.chain import Broken, Link
from sayso.bot.crash import Point
from sayso.bot.retention import ledger, rounds
from sayso.bot.retention.ledger import Ledger, Milestone
from sayso.bot.retention.sweeping import Sweep
from sayso.bot.services import Services
from sayso.bot.store.port import DEDUPLICATION_SECONDS, Put
from sayso.bot.turn import Turn, encode

_VERSION = re.compile(rb'"version":"(\w+)"')


async def work(turn: Turn) -> None:
    services, store, now = turn.services, turn.services.store, turn.services.clock.now()
    unread, kept, pace = await turn.unread(), await ledger.read(store), rounds.pace(services.workspace)
    asked = [msgspec.json.decode(item.body, type=rounds.Pass) for item in unread]
    forced = any(each.forced for each in asked)
    # Each replica asks for a pass.
    if forced or kept.looked is None or abs(now - kept.looked) >= pace.between / 2:
        kept.count(now, max([pace.longest_step, *(each.skipped for each in asked)]))
        await _seal(services, kept)
        await _save(turn, kept)
        if forced or not kept.milestones or kept.age - kept.milestones[-1].age >= pace.milestone:
            record = await store.get(ledger.KEY)
            assert record
            kept.milestones.append(Milestone(kept.age, record.version, now, kept.tip))
            await _save(turn, kept)
        try:
            await _archive(turn, kept)
        except OSError as error:
            services.log.error("cannot archive the audit trail, so the journal is kept", error=error)
        await _sweep(turn, kept)
    for item in unread:
        turn.consume(item)
    await turn.commit(Point.CHORE)


async def _save(turn: Turn, kept: Ledger) -> None:
    turn.pending.puts.append(Put(ledger.KEY, encode(kept)))
    await turn.commit(Point.CHORE)


async def _seal(services: Services, kept: Ledger) -> None:
    async for page in archives.entries(services.store, kept.tip.cursor, await services.store.head()):
        _, kept.tip = chain.extend(kept.tip, page)
        versions = set(_VERSION.findall(b"".join(entry.body for entry in page)))
        kept.flows |= dict.fromkeys(map(bytes.decode, versions), int(kept.tip.cursor))


async def _archive(turn: Turn, kept: Ledger) -> None:
    """The chain's base moves only past what has just been read back from this replica's disk."""
    services, old = turn.services, kept.older_than(turn.services.workspace.retention)
    for start, end in kept.stretches():
        if old and end.line <= old.link.line:
            await _secure(services, start, end)
            kept.base = end
            await _save(turn, kept)
    await rounds.archive(services, kept)


async def _secure(services: Services, start: Link, end: Link) -> None:
    path = services.archives / archives.name_of(start, end)
    if await archives.holds(path, end):
        return
    try:
        await archives.write(services.store, path, start, end)
    except Broken as broken:
        # What it was is lost, and keeping what it is for ever would not bring that back.
        services.log.error("the audit trail is broken", error=broken)
        await archives.write(services.store, path.with_name(f"changed-{path.name}"), start, end, as_it_is=True)


async def _sweep(turn: Turn, kept: Ledger) -> None:
    services, workspace = turn.services, turn.services.workspace
    spans = (workspace.retention, workspace.remember, DEDUPLICATION_SECONDS)
    old, unremembered, settled = points = [kept.older_than(seconds) for seconds in spans]
    serials = (old.serial if old else 0, unremembered.serial if unremembered else 0)
    if (reach := (*serials, kept.base.line)) != kept.swept:
        await (sweep := Sweep(services, kept, *serials)).run()
        services.log.info("retention deleted", **{part.value: count for part, count in sweep.gone.items()})
        kept.swept, kept.flows = reach, {version: at for version, at in kept.flows.items() if at > serials[0]}
    await services.store.forget_accepted(
        min(settled.clock, services.clock.now() - DEDUPLICATION_SECONDS) if settled else 0
    )
    needed = min(each.serial if each else 0 for each in points)
    kept.milestones = [each for each in kept.milestones if each.serial >= needed or each.link.line > kept.base.line]
    turn.pending.puts.append(Put(ledger.KEY, encode(kept)))

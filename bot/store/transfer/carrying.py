"""The order of the steps, which is such that a kill after any of them leaves at most one store that can be used."""

import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Mapping
from pathlib import Path
from typing import IO, TypeAlias

from msgspec.structs import replace

from sayso.bot.store.opening import redis_url
from sayso.bot.store.port import StoreError
from sayso.bot.store.transfer import backup_file
from sayso.bot.store.transfer.rows import Row, Site, Standing
from sayso.bot.store.transfer.sqlite import SqliteSite

Tally: TypeAlias = Counter[type[Row]]

_RESTORING = "a restore into it did not finish. Run `sayso store restore` again"
_ARRIVING = "a move into it did not finish. Run the same `sayso store move` again"
_LEFT = "its store has moved to"


def site_of(state: Path, environment: Mapping[str, str]) -> Site:
    if not (url := redis_url(environment)):
        return SqliteSite(state / "sayso.db")
    from sayso.bot.store.transfer.redis import RedisSite

    return RedisSite(url, state / "redis.mark")


async def back_up(site: Site, file: IO[bytes]) -> Tally:
    """What a move has left behind can be backed up too, in case the store that it went to is lost."""
    standing, tally = await _source(site), Tally()
    if standing.shut and not _has_left(standing):
        raise StoreError(f"Cannot use {site.name}: {standing.shut}.")
    async with site.copy() as (progress, rows):
        await backup_file.write(file, time.time(), progress, _counted(rows, tally))
    return tally


def check(file: IO[bytes], name: str) -> tuple[backup_file.Heading, Tally]:
    heading, rows = backup_file.read(file, name)
    return heading, Counter(map(type, rows))


async def restore(site: Site, file: IO[bytes], name: str, *, overwrite: bool) -> None:
    """The file must have passed `check`."""
    async with site.alone():
        over, token = await site.standing(), secrets.token_hex(8)
        if (over.serial or over.damage) and not (overwrite or over.shut == _RESTORING):
            raise _occupied(site)
        heading, rows = backup_file.read(file, name)
        # Whoever wrote what the backup lacks may have been at work until now.
        progress = replace(heading.progress, epoch=secrets.token_hex(8), began=time.time())
        await site.load(progress, _each(rows), over, _RESTORING, token)
        await site.open(token)


async def move(source: Site, target: Site, *, overwrite: bool) -> Tally | None:
    """The epoch goes along, since nothing is lost. None if it only had to finish a move that was cut short."""
    await _source(source)
    async with source.alone(), target.alone():
        here, there, tally = await source.standing(), await target.standing(), Tally()
        if _has_left(here) and there.move == here.move:
            await target.open(here.move)
            return None
        if here.shut:
            raise StoreError(f"Cannot use {source.name}: {here.shut}.")
        # What has been shut is a part of a store, or a copy of one that is elsewhere.
        if (there.serial or there.damage) and not (overwrite or there.shut):
            raise _occupied(target)
        await source.settle()
        async with source.copy() as (progress, rows):
            token = secrets.token_hex(8)
            await target.load(progress, _counted(rows, tally), there, _ARRIVING, token)
        await source.leave(progress, f"{_LEFT} {target.name}. {_hint(target)}", token)
        await target.open(token)
        return tally


async def _source(site: Site) -> Standing:
    standing = await site.standing()
    if standing.damage:
        raise StoreError(f"Cannot use {site.name}: {standing.damage}.")
    if not standing.serial:
        raise StoreError(f"There is no store in {site.name}. Check --state and SAYSO_STORE.")
    return standing


def _has_left(standing: Standing) -> bool:
    return standing.shut.startswith(_LEFT)


def _hint(target: Site) -> str:
    return "Leave SAYSO_STORE unset" if isinstance(target, SqliteSite) else "Set SAYSO_STORE to that"


def _occupied(site: Site) -> StoreError:
    return StoreError(f"{site.name} already holds a store, and nothing was changed. To delete it, add --replace.")


async def _each(rows: Iterable[Row]) -> AsyncIterator[Row]:
    for row in rows:
        yield row


async def _counted(rows: AsyncIterator[Row], tally: Tally) -> AsyncIterator[Row]:
    async for row in rows:
        tally[type(row)] += 1
        yield row

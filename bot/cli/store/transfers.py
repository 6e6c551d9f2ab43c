"""store: back up, restore and move. None needs a workspace, which may be what is broken."""

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Coroutine, Iterator
from datetime import datetime
from pathlib import Path
from typing import IO

import uvloop

from sayso.bot.audit.chain import Broken
from sayso.bot.store import durable
from sayso.bot.store.opening import redis_url
from sayso.bot.store.port import StoreError
from sayso.bot.store.transfer import carrying, rows

STANDARD = Path("-")
# The other kinds of row may come twice, so their counts would mislead.
_NOUNS: dict[type[rows.Row], str] = {rows.Entry: "journal entries", rows.Timer: "timers", rows.Mail: "unread mail"}


def run(command: Coroutine[None, None, None]) -> None:
    try:
        uvloop.run(command)
    except (Broken, StoreError, OSError) as error:
        sys.exit(f"sayso: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


@contextlib.contextmanager
def output(path: Path) -> Iterator[IO[bytes]]:
    if path == STANDARD:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif not path.parent.is_dir():
        raise StoreError(f"There is no folder {path.parent}.")
    elif path.exists():
        raise StoreError(f"{path} exists already. Give the name of a new file.")
    else:
        with durable.writing(path) as file:
            yield file


def tell(text: str, *, beside: Path | None = None) -> None:
    print(text, file=sys.stderr if beside == STANDARD else sys.stdout)


async def back_up(path: Path, state: Path) -> None:
    if path == STANDARD and sys.stdout.isatty():
        raise StoreError("A backup is not text. Name a file, or send the output to one.")
    async with contextlib.aclosing(carrying.site_of(state, os.environ)) as site:
        with output(path) as file:
            tally = await carrying.back_up(site, file)
    tell(f"Backed up {site.name} ({_counts(tally)}).", beside=path)
    tell("The backup holds people's messages and files. Keep it private.", beside=path)


async def restore(path: Path, state: Path, overwrite: bool, only_check: bool) -> None:
    name = "The input" if path == STANDARD else str(path)
    with _input(path) as file:
        heading, tally = carrying.check(file, name)
        made = datetime.fromtimestamp(heading.made).astimezone().isoformat(" ", "seconds")
        if only_check:
            tell(f"{name} is a whole backup from {made} ({_counts(tally)}).")
            return
        async with contextlib.aclosing(carrying.site_of(state, os.environ)) as site:
            await carrying.restore(site, file, name, overwrite=overwrite)
    tell(f"Restored {site.name} as it was at {made} ({_counts(tally)}).")
    tell("Each write that was waiting or approved then now counts as unknown, and is checked before it can run.")


async def move(state: Path, to_redis: bool, overwrite: bool) -> None:
    if not redis_url(os.environ):
        raise StoreError(f"Set SAYSO_STORE to the Redis that the store is to move {'to' if to_redis else 'from'}.")
    async with (
        contextlib.aclosing(carrying.site_of(state, {})) as sqlite,
        contextlib.aclosing(carrying.site_of(state, os.environ)) as redis,
    ):
        source, target = (sqlite, redis) if to_redis else (redis, sqlite)
        tally = await carrying.move(source, target, overwrite=overwrite)
    tell(f"Moved the store from {source.name} to {target.name}{f' ({_counts(tally)})' if tally else ''}.")
    tell(f"Start sayso with SAYSO_STORE {'set' if to_redis else 'unset'}.")
    tell(
        f"The copy in {source.name} can no longer be used. It still holds personal data, so delete it when all is well."
    )


@contextlib.contextmanager
def _input(path: Path) -> Iterator[IO[bytes]]:
    """It is read twice: to check it, and to load it."""
    with contextlib.nullcontext(sys.stdin.buffer) if path == STANDARD else path.open("rb") as given:
        if given.seekable():
            yield given
            return
        with tempfile.TemporaryFile() as spool:
            shutil.copyfileobj(given, spool)
            yield spool


def _counts(tally: carrying.Tally) -> str:
    return ", ".join(f"{noun}: {tally[kind]:,}" for kind, noun in _NOUNS.items())

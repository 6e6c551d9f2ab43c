"""The audit trail on disk: a file for each stretch of the chain, named for its lines and the hashes at its ends."""

import asyncio
import gzip
import re
import zlib
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from sayso.bot.audit import chain
from sayso.bot.audit.chain import Broken, Line, Link
from sayso.bot.store import durable
from sayso.bot.store.port import Entry, Reader

_PAGE = 200
DIGITS = 12
_NAME = re.compile(r"(\d+)-(\d+)-([0-9a-f]+)-([0-9a-f]+)\.jsonl\.gz")


class Archive(Struct, frozen=True):
    path: Path
    first: int
    last: int
    prev: str
    head: str


def folder_of(state: Path, environment: Mapping[str, str]) -> Path:
    return Path(environment.get("SAYSO_ARCHIVE") or state / "audit")


def name_of(start: Link, end: Link) -> str:
    return f"{start.line + 1:012}-{end.line:012}-{start.hash[:DIGITS]}-{end.hash[:DIGITS]}.jsonl.gz"


def listed(folders: Iterable[Path]) -> dict[str, Archive]:
    paths = (path for folder in folders for path in folder.glob("*"))
    return {
        path.name: Archive(path, int(named[1]), int(named[2]), named[3], named[4])
        for path in paths
        if (named := _NAME.fullmatch(path.name))
    }


def read(path: Path) -> Iterator[Line]:
    """An archive or an export. Raises Broken."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            yield from chain.read(file, str(path))
    except EOFError:
        raise Broken(f"{path} is cut off.") from None
    except (gzip.BadGzipFile, zlib.error):
        raise Broken(f"{path} is damaged.") from None


async def entries(store: Reader, after: str, until: str | None = None) -> AsyncIterator[list[Entry]]:
    """In small pages, between which the bot goes on working."""
    while page := [
        each for each in await store.tail(after, limit=_PAGE) if until is None or int(each.cursor) <= int(until or 0)
    ]:
        yield page
        after = page[-1].cursor
        await asyncio.sleep(0)


async def write(store: Reader, path: Path, start: Link, end: Link, *, as_it_is: bool = False) -> None:
    """Raises Broken and writes nothing if the journal no longer leads to `end`, unless it is wanted `as_it_is`."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with durable.writing(path) as file:
        link = start
        with gzip.GzipFile("", "wb", 3, file, mtime=0) as packed:
            async for page in entries(store, start.cursor, end.cursor):
                lines, link = chain.extend(link, page)
                packed.write(b"".join(line.text for line in lines))
            packed.write(chain.closing(start.line + 1, end.line, end.hash))
        if link.hash != end.hash and not as_it_is:
            raise Broken(f"The journal's lines {start.line + 1} to {end.line} have changed since they were sealed.")


async def holds(path: Path, end: Link) -> bool:
    """Whether the file can be read back, and leads to `end`."""
    head = ""
    try:
        for line in read(path):
            head = line.hash
            if not line.line % _PAGE:
                await asyncio.sleep(0)
    except (Broken, FileNotFoundError):
        return False
    return head == end.hash

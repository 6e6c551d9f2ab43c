"""A scan, or the journal, to its end. The port gives a page at a time."""

from collections.abc import AsyncIterator

from sayso.bot.store.port import Entry, Reader, Record


async def scan_all(
    store: Reader, index: str, prefix: str = "", *, page: int = 100, reverse: bool = False
) -> AsyncIterator[Record]:
    cursor = ""
    while records := await store.scan(index, prefix, cursor, limit=page, reverse=reverse):
        for record in records:
            yield record
        cursor = records[-1].cursor


async def tail_all(store: Reader, cursor: str = "", *, run: str | None = None) -> AsyncIterator[Entry]:
    while entries := await store.tail(cursor, run=run):
        for entry in entries:
            yield entry
        cursor = entries[-1].cursor

"""The whole audit trail: the archives of what the store has let go, and then its journal."""

from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path

from sayso.bot.audit import archives, chain
from sayso.bot.audit.archives import Archive
from sayso.bot.audit.chain import Broken, Line, Link
from sayso.bot.retention.ledger import Ledger
from sayso.bot.store.port import Reader


class Trail:
    def __init__(self, store: Reader, ledger: Ledger, folders: Sequence[Path]) -> None:
        self._store = store
        self._ledger = ledger
        self._files = archives.listed(folders)
        self._early: list[Archive] = []
        # From the end, since after a restore there can be two files for the same lines.
        line, head = ledger.base.line, ledger.base.hash
        by_end = {(each.last, each.head): each for each in self._files.values()}
        while found := by_end.pop((line, head[: archives.DIGITS]), None):
            self._early.insert(0, found)
            line, head = found.first - 1, found.prev
        self.first = line + 1
        """The first line from which nothing is missing."""
        self.sealed = ledger.tip.line

    def strays(self) -> list[Path]:
        """The archives that are no part of this chain, and not just older than it."""
        own = {each.path.name for each in self._early} | {archives.name_of(*each) for each in self._ledger.stretches()}
        return sorted(each.path for name, each in self._files.items() if name not in own and each.last >= self.first)

    def gap(self) -> str:
        """What is missing before `first`, if anything is."""
        held = max((each.last for each in self._files.values() if each.last < self.first - 1), default=0)
        return chain.span(held + 1, self.first - 1) if self.first > 1 else ""

    async def lines(self, *, both: bool = False) -> AsyncIterator[Line]:
        """Raises Broken. What is archived is read from its archive, and with `both` compared with the journal."""
        last = None
        for archive in self._early:
            for line in _checked(archive):
                if last and line.prev != last.hash:
                    raise Broken(f"{archive.path}: line {line.line} does not follow from the archive before it.")
                yield (last := line)
        link = self._ledger.base
        if last and last.hash != link.hash:
            raise Broken(f"{self._early[-1].path} does not end with the hash that the store has.")
        for start, end in self._ledger.stretches():
            if file := self._files.get(archives.name_of(start, end)):
                for line in _checked(file):
                    yield line
                if both:
                    await self._compare(file, start, end)
            else:
                async for line in self._live(start, end):
                    yield line
            link = end
        for start, until in ((link, self._ledger.tip), (self._ledger.tip, None)):
            async for line in self._live(start, until):
                yield line

    async def _live(self, start: Link, end: Link | None) -> AsyncIterator[Line]:
        link = start
        async for page in archives.entries(self._store, start.cursor, end.cursor if end else None):
            lines, link = chain.extend(link, page)
            for line in lines:
                yield line
        if end and link.hash != end.hash:
            raise Broken(f"The store's journal has been changed within lines {start.line + 1} to {end.line}.")

    async def _compare(self, archive: Archive, start: Link, end: Link) -> None:
        archived = archives.read(archive.path)
        async for line in self._live(start, end):
            if (kept := next(archived, None)) is None or kept.hash != line.hash:
                raise Broken(f"The store's journal has been changed at line {line.line}. {archive.path} has it whole.")


def _checked(archive: Archive) -> Iterator[Line]:
    """Its name is what the store, or the next archive, vouches for."""
    count, head = 0, ""
    for line in archives.read(archive.path):
        count, head = count + 1, line.hash
        yield line
    if count != archive.last - archive.first + 1 or not head.startswith(archive.head):
        raise Broken(f"{archive.path} has been replaced: it does not hold the lines that its name stands for.")

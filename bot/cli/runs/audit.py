"""runs export and runs verify: the audit trail."""

import contextlib
import gzip
import os
import sys
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import msgspec

from sayso.bot.audit import archives, chain
from sayso.bot.audit.chain import Broken, Line
from sayso.bot.audit.trail import Trail
from sayso.bot.cli.store.transfers import STANDARD, output, tell
from sayso.bot.retention import ledger
from sayso.bot.store.opening import reading


class _Seen:
    """What is needed of a chain that is too long to hold."""

    def __init__(self, anchor: str = "") -> None:
        self.first, self.last, self.head = 1, 0, chain.Link().hash
        self._anchor, self._anchored = anchor.strip().lower(), 0

    def add(self, line: Line) -> None:
        self.first, self.last, self.head = self.first if self.last else line.line, line.line, line.hash
        if line.hash == self._anchor:
            self._anchored = line.line

    def summary(self) -> str:
        if self._anchor and not self._anchored:
            raise Broken(
                f"No line has the hash {self._anchor}. The trail has been cut or rewritten since it was noted."
            )
        lines = f"lines {self.first} to {self.last}. The last one's hash is {self.head}" if self.last else "no lines"
        return f"{lines}." + (f" The anchor is line {self._anchored}." if self._anchored else "")


@contextlib.asynccontextmanager
async def _trail(state: Path, more: Sequence[Path], partial: bool) -> AsyncIterator[Trail]:
    folders = [archives.folder_of(state, os.environ), *more]
    async with reading(state, os.environ) as store:
        trail = Trail(store, kept := await ledger.read(store), folders)
        if trail.gap() and not partial:
            raise Broken(
                f"Of the archives in {', '.join(map(str, folders))}, {trail.gap()} missing."
                f" Name the folder that has them with --archive, or start at line {trail.first} with --partial."
            )
        try:
            yield trail
        except Broken:
            if (await ledger.read(store)).base != kept.base:
                raise Broken("Retention trimmed the journal while it was being read. Run this again.") from None
            raise


async def export(path: Path, state: Path, more: Sequence[Path], partial: bool, days: int | None) -> None:
    seen, since = _Seen(), None if days is None else time.time() - days * 86400
    async with _trail(state, more, partial or days is not None) as trail:
        with output(path) as opened, contextlib.ExitStack() as stack:
            file = stack.enter_context(gzip.GzipFile("", "wb", 6, opened)) if path.suffix == ".gz" else opened
            async for line in trail.lines():
                if seen.last or since is None or msgspec.json.decode(line.text)["data"].get("at", 0) >= since:
                    seen.add(line)
                    file.write(line.text)
            if trail.gap() and not partial and seen.first == trail.first:
                raise Broken(f"Those days may begin before line {trail.first}, but {trail.gap()} not in the archives.")
            file.write(chain.closing(seen.first, seen.last, seen.head))
    tell(f"Exported {seen.summary()}", beside=path)


async def verify(path: Path | None, state: Path, more: Sequence[Path], partial: bool, anchor: str) -> None:
    seen = _Seen(anchor)
    if path:
        for line in chain.read(sys.stdin.buffer, "The input") if path == STANDARD else archives.read(path):
            seen.add(line)
        tell(f"The chain holds: {seen.summary()}")
        return
    async with _trail(state, more, partial) as trail:
        async for line in trail.lines(both=True):
            seen.add(line)
    tell(f"The chain holds: {seen.summary()}")
    if seen.last > trail.sealed:
        tell(
            f"The store has not sealed all yet: {chain.span(trail.sealed + 1, seen.last)} too new for a change to show."
        )
    for stray in trail.strays():
        tell(f"{stray} is no part of this chain. It may hold what a restore has undone.")

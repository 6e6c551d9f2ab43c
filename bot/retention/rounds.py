"""What every replica does for retention: asks for passes, keeps its own archives, and tidies its state folder."""

import asyncio
import contextlib
import os
import shutil
import time
from pathlib import Path

from msgspec import Struct

from sayso.bot import streams
from sayso.bot.audit import archives
from sayso.bot.audit.chain import Broken
from sayso.bot.retention import ledger
from sayso.bot.retention.ledger import Ledger
from sayso.bot.services import Services
from sayso.bot.store import durable
from sayso.bot.store.port import StoreError
from sayso.bot.workspace.workspace import Workspace

STREAM = f"{streams.StreamKind.KEEPER}/all"
LOG = "sayso.log"
_HOUR, _DAY = 3600, 86400
_FIRST_SECONDS = 30
_LARGEST_LOG = 10 * 2**20


class Pass(Struct, omit_defaults=True):
    forced: bool = False
    skipped: float = 0
    """How far a script has moved the clock, which is time that has passed and no jump."""


class Pace(Struct, frozen=True):
    between: float
    milestone: float
    longest_step: float
    """The most that one pass counts, however far the clock has moved."""


def pace(workspace: Workspace) -> Pace:
    shortest = min(workspace.retention, workspace.remember)
    between = max(1, min(_HOUR, shortest / 48))
    return Pace(between, min(_DAY, shortest / 24), max(2 * between, min(_DAY, shortest / 10)))


async def ask(services: Services, wanted: Pass) -> None:
    await services.post(STREAM, wanted)


async def go_round(services: Services, state: Path) -> None:
    await asyncio.sleep(min(_FIRST_SECONDS, pace(services.workspace).between))
    while True:
        try:
            await ask(services, Pass())
            await tidy(services, state)
        except StoreError as error:
            services.log.error("retention is held up", error=error)
        await asyncio.sleep(pace(services.workspace).between)


async def archive(services: Services, kept: Ledger) -> None:
    """Write the archives that this replica lacks. The journal has their lines for the whole retention."""
    for start, end in kept.stretches():
        if not (path := services.archives / archives.name_of(start, end)).exists():
            try:
                await archives.write(services.store, path, start, end)
            except Broken as broken:
                if (await ledger.read(services.store)).base.line < end.line:  # Else another has just trimmed them.
                    services.log.error("the audit trail is broken", error=broken)


async def tidy(services: Services, state: Path) -> None:
    kept = await ledger.read(services.store)
    try:
        _clear_folders(services, state, kept)
        await archive(services, kept)
    except OSError as error:
        services.log.error("cannot tidy the state folder, or archive the audit trail", error=error)


def _clear_folders(services: Services, state: Path, kept: Ledger) -> None:
    rotate_log(state)
    if old := kept.older_than(services.workspace.retention):
        for folder in _unchanged_since(state / "files", "*", min(old.clock, services.clock.now() - _DAY)):
            shutil.rmtree(folder, ignore_errors=True)
    for path in _unchanged_since(services.archives, f".*{durable.UNFINISHED}", time.time() - _DAY):
        path.unlink(missing_ok=True)


def rotate_log(state: Path) -> None:
    """It is copied and emptied, since it may be open."""
    with contextlib.suppress(FileNotFoundError):
        if (log := state / LOG).stat().st_size > _LARGEST_LOG:
            shutil.copy(log, f"{log}.1")
            os.truncate(log, 0)


def _unchanged_since(folder: Path, pattern: str, moment: float) -> list[Path]:
    return [path for path in folder.glob(pattern) if path.stat().st_mtime <= moment]

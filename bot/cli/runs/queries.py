"""runs: asks the read model, and prints what it gives."""

import contextlib
import os
import sys
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import TypeAlias, TypeVarTuple

import msgspec
from rich.console import Console

from sayso.bot.cli import launch
from sayso.bot.cli.launch import DEMO, Setting, fail
from sayso.bot.cli.runs import display
from sayso.bot.cli.runs.display import Sheet
from sayso.bot.clock import parse_moment
from sayso.bot.monitoring import history
from sayso.bot.monitoring.figures import figures_of
from sayso.bot.runs import grouping, questions, scripting, searching, showing, teaching, waiting
from sayso.bot.runs.shapes import Query, State, Written
from sayso.bot.runs.sources import Refusal, Sources
from sayso.bot.store.opening import reading
from sayso.tools.files.problems import Mistake, choose
from sayso.tools.files.source import seconds

_Rest = TypeVarTuple("_Rest")
_Report: TypeAlias = tuple[object, Sheet]
"""For a script, and for a person."""
# What a pipe gets, so that a row stays on one line.
_UNBOUNDED = 200


def run(
    report: Callable[[Sources, *_Rest], Awaitable[_Report]],
    folder: Path | None,
    state: Path | None,
    now: str | None,
    as_json: bool,
    *rest: *_Rest,
) -> None:
    async def command(given: Setting) -> None:
        kept = state or (Path() if given.workspace.folder == DEMO else given.workspace.folder) / ".sayso"
        async with reading(kept, os.environ) as store:
            sources = Sources(given.workspace, store, kept if _is_mine(kept) else given.state, given.clock.now())
            try:
                # The first report from a large store takes some seconds.
                with Console(stderr=True).status("Reading the runs"):
                    value, sheet = await report(sources, *rest)
            except Refusal as refusal:
                fail(display.styled(str(refusal)).plain)
        if as_json:
            print(msgspec.json.encode(value).decode().translate(_ESCAPED), file=given.out)
        else:
            console = Console(file=given.out, highlight=False, width=None if given.out.isatty() else _UNBOUNDED)
            for part in sheet:
                console.print(part, soft_wrap=isinstance(part, display.Verbatim))
        if isinstance(value, Written) and value.problem:
            sys.exit(1)

    launch.run(command, folder, None, now)


# JSON may hold these as they are, and a terminal would obey them.
_ESCAPED = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A))}


def _is_mine(state: Path) -> bool:
    """An index made by another user, as under sudo, would shut the server out of it."""
    with contextlib.suppress(OSError):
        state.mkdir(mode=0o700, exist_ok=True)
    return os.access(state, os.W_OK) and state.stat().st_uid == os.geteuid()


def _time(sources: Sources, written: str | None) -> float | None:
    if not written:
        return None
    with contextlib.suppress(Mistake):
        return sources.now - seconds(written)
    with contextlib.suppress(Mistake, ValueError):
        return parse_moment(written, sources.workspace.zone).timestamp()
    raise Refusal(f"`{written}` is not a time. Write it like 2027-01-13, 2027-01-13T10:00, 90m, 2h or 7d.")


async def search(
    sources: Sources, parts: Mapping[str, object], status: str, since: str | None, until: str | None
) -> _Report:
    if (status := status.lower()) and status not in list(State):
        raise Refusal(f"There is no status `{status}`. {choose(status, list(State))}")
    times = {"since": _time(sources, since), "until": _time(sources, until)}
    page = await searching.search(sources, msgspec.convert({**parts, **times, "status": status or None}, Query))
    return page, display.page(sources, page)


async def show(sources: Sources, id: str, full: bool) -> _Report:
    detail = await showing.show(sources, id)
    return detail, display.detail(sources, detail, full)


async def waits(sources: Sources) -> _Report:
    found = await waiting.waiting(sources)
    return found, display.waiting(sources, found)


async def steps(sources: Sources, since: str | None, intent: str) -> _Report:
    start = _time(sources, since) or 0
    tally = await history.read(sources.store, start)
    figures = figures_of(tally.only(intent=intent) if intent else tally)
    return figures, display.figures(sources, figures, start)


async def findings(sources: Sources, since: str | None) -> _Report:
    found = await grouping.findings(sources, _time(sources, since) or 0)
    return found, display.findings(sources, found)


async def unanswered(sources: Sources, since: str | None) -> _Report:
    found = await questions.questions(sources, _time(sources, since) or 0)
    return found, display.questions(sources, found)


async def teach(sources: Sources, id: str, intent: str, text: str | None) -> _Report:
    written = await teaching.teach(sources, id, intent, text)
    return written, display.written(written, f"Added to {written.file}: {written.text.strip()}")


async def make_test(sources: Sources, id: str) -> _Report:
    written = await scripting.make_test(sources, id)
    return written, display.written(written, f"Wrote {written.file}, which passes. Read it before you commit it.")

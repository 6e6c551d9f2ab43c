"""rollout: where rollouts stand, and the two ends of a trial. Those only move files, which a server then notices."""

import asyncio
import contextlib
import os
import sys
import tempfile
import textwrap
import time
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import msgspec

from sayso.bot.cli.launch import describe, fail, home_of, opened
from sayso.bot.rollouts import files, status
from sayso.bot.rollouts.status import Change, Count, Figure, Kind, Stage, Status, Trial
from sayso.bot.store.opening import reading
from sayso.bot.store.port import StoreError
from sayso.bot.workspace.loading import Unsound
from sayso.tools.files.problems import Mistake

_MOST_SHOWN = 10


def act(action: str, folder: Path, state: Path | None, as_json: bool) -> None:
    folder = Path(os.path.abspath(home_of(folder)))
    state = state or folder / ".sayso"
    try:
        match action:
            case "status":
                found = asyncio.run(_read(state))
                print(msgspec.json.encode(found).decode() if as_json else "\n".join(_lines(found)))
            case "promote":
                _promote(folder, state)
            case "withdraw":
                _withdraw(folder)
            case _:
                fail(f"`{action}` is not an action. Use status, promote or withdraw.")
    except Unsound as unsound:
        sys.exit(f"{describe(unsound.problems)}\nsayso: nothing was promoted.")
    except (Mistake, StoreError, OSError) as error:
        fail(str(error))


async def _read(state: Path) -> Status:
    async with reading(state, os.environ) as store:
        return await status.read(store)


def _promote(folder: Path, state: Path) -> None:
    kind, proposed = files.proposed(folder) or fail(f"{folder} has no canary/ or shadow/ that would change anything.")
    version, served = files.version_of(proposed), (state / "sayso.db").exists() or os.environ.get("SAYSO_STORE")
    if served and version in asyncio.run(_read(state)).barred:
        fail(f"Version {version} was rolled back or withdrawn, so it was not promoted. Mend it first.")
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        opened(folder / kind, Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sayso-"))), stack)
    files.promote(folder, kind, proposed)
    print(f"Moved the {kind}'s files into the workspace. A server takes them up within seconds.")


def _withdraw(folder: Path) -> None:
    kinds: list[Kind] = [kind for kind in files.KINDS if (folder / kind).is_dir()]
    for kind in kinds or fail(f"{folder} has no canary/ or shadow/."):
        kept = (folder / kind).rename(folder / f"{kind}-withdrawn-{time.strftime('%Y%m%d-%H%M%S')}")
        print(f"Withdrew the {kind}. Its files are in {kept.name}/.")


def _when(at: float) -> str:
    return datetime.fromtimestamp(at).astimezone().strftime("%Y-%m-%d %H:%M %Z")


def _lines(now: Status) -> Iterator[str]:
    if not now.version:
        yield "No server has run on this store."
        return
    yield f"Version {now.version}, since {_when(now.loaded_at)}."
    if refusal := now.refusal:
        yield f"\nAn edit of the {refusal.of} was refused at {_when(refusal.at)}:"
        yield from (f"  {problem}" for problem in refusal.problems)
    if trial := now.trial:
        yield f"\n{_heading(trial)}"
        yield f"  Files: {textwrap.shorten(', '.join(now.files), 300, placeholder=' ...')}"
        yield from _figures(now.figures, trial.why) if trial.kind == "canary" else _differences(now)


def _heading(trial: Trial) -> str:
    name = f"{trial.kind.capitalize()} {trial.version}"
    if trial.stage is Stage.RUNNING:
        return f"{name} has had {100 * trial.share:g}% of conversations since {_when(trial.began)}."
    return f"{name} was {trial.stage.replace('_', ' ')} at {_when(trial.ended or 0)}."


def _figures(figures: list[Figure], why: Figure | None) -> Iterator[str]:
    """Of a single flow, only what has ever missed."""

    def share(count: Count) -> str:
        return f"{count.good}/{count.of} {count.good / count.of:4.0%}" if count.of else "-"

    shown = [each for each in figures if not each.intent or each.canary.good < each.canary.of]
    width = max((len(each.intent) for each in shown), default=0) or len("all")
    yield f"  {'':{width + 20}}{'stable':>14}{'canary':>14}" if shown else "  No run yet."
    for each in shown:
        name = f"{each.intent or 'all':{width}}  {each.measure.replace('_', ' '):18}"
        yield f"  {name}{share(each.stable):>14}{share(each.canary):>14}{'  ← the cause' * (each == why)}"


def _differences(now: Status) -> Iterator[str]:
    yield f"  {now.changed} of {now.compared} turns differed, and {now.skipped} could not be played."
    for (at, intent, run), changes in groupby(now.differences[-_MOST_SHOWN:], attrgetter("at", "intent", "run")):
        yield f"\n  {_when(at)}  {intent or 'no run'}  {run}"
        yield from (f"  {line}" for change in changes for line in change_lines(change))


def change_lines(change: Change) -> Iterator[str]:
    yield f"  {change.aspect}"
    for sign, text in (("-", change.before), ("+", change.after)):
        yield from (f"    {sign} {printable(line)}" for line in text.splitlines())


def printable(text: str) -> str:
    """A message or a tool's result must not steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)

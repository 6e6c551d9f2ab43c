"""What every command starts from: a sound workspace, a state folder, a clock, and one way to fail."""

import contextlib
import gc
import os
import sys
import tempfile
from collections.abc import Callable, Coroutine, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, TextIO, TypeVarTuple

import uvloop

from sayso.bot.clock import MovableClock, parse_moment
from sayso.bot.rollouts import files
from sayso.bot.store.port import StoreError
from sayso.bot.workspace.demo import DEMO as DEMO
from sayso.bot.workspace.loading import SETTINGS, Unsound, load
from sayso.bot.workspace.workspace import Workspace
from sayso.core.adapter import AdapterError
from sayso.tools.files.problems import Mistake, Problem

_Rest = TypeVarTuple("_Rest")


@dataclass(frozen=True)
class Setting:
    workspace: Workspace
    state: Path
    clock: MovableClock
    out: TextIO
    """Standard output. Whatever a workspace's own Python prints goes to standard error instead."""
    folder: Path
    """As it was named, since it may be a link that is later swapped."""


def fail(text: str) -> NoReturn:
    sys.exit(f"sayso: {text}")


def describe(problems: Iterable[Problem]) -> str:
    """One problem a line, as editors and compilers write them."""

    def short(file: Path) -> Path:
        return file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file

    return "\n".join(
        f"{short(each.place.file)}:{each.place.line}: {each.text} {each.mend}" for each in sorted(problems)
    )


@contextlib.contextmanager
def _lasting() -> Iterator[None]:
    """What is made up to the end of the block lives as long as the process, so the collector need never walk it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def home_of(folder: Path) -> Path:
    """The workspace's own folder, if this is that of its canary or its shadow."""
    full = Path(os.path.abspath(folder))
    return full.parent if full.name in files.KINDS and full.is_dir() and (full.parent / SETTINGS).is_file() else folder


def required_home(folder: Path) -> Path:
    if not ((home := home_of(folder)) / SETTINGS).is_file():
        fail(f"{folder.resolve()} has no {SETTINGS}. Name a workspace with --workspace, or make one: sayso init DIR")
    return home


def opened(folder: Path, state: Path, stack: contextlib.ExitStack, *, afresh: bool = False) -> Workspace:
    """Raises Unsound. A canary or a shadow is laid over its workspace until the stack is closed."""
    home = home_of(folder)
    if home == folder or not (proposal := files.proposed(home)):
        return load(home, state, os.environ, afresh=afresh)
    view = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sayso-"))).resolve() / home.name
    files.lay_out(home, *proposal, view)
    try:
        return load(view, state, os.environ, afresh=afresh)
    except Unsound as unsound:
        unsound.problems = files.traced(unsound.problems, home, proposal[0], view)
        raise


def run(
    command: Callable[[Setting, *_Rest], Coroutine[None, None, None]],
    folder: Path | None,
    state: Path | None,
    now: str | None,
    *rest: *_Rest,
    afresh: bool = False,
) -> None:
    """With no folder, the current one if it is a workspace, else the demo. With no state, a temporary one."""
    folder = folder or (Path() if Path(SETTINGS).exists() else DEMO)
    required_home(folder)
    out = sys.stdout
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        state = state or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sayso-")))
        try:
            with _lasting():
                workspace = opened(folder, state, stack, afresh=afresh)
            clock = MovableClock(parse_moment(now, workspace.zone).timestamp() if now else None)
            state.mkdir(mode=0o700, parents=True, exist_ok=True)
            uvloop.run(command(Setting(workspace, state, clock, out, folder), *rest))
        except Unsound as unsound:
            count = len(unsound.problems)
            sys.exit(f"{describe(unsound.problems)}\nsayso: the workspace has {count} mistake{'s' * (count > 1)}.")
        except (Mistake, StoreError, AdapterError, OSError) as error:
            fail(str(error))
        except KeyboardInterrupt:
            sys.exit(130)

"""The options of the commands that look after a store and its audit trail."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

store = typer.Typer(help="Back up, restore or move the store.", no_args_is_help=True, rich_markup_mode=None)

Folder = Annotated[
    Path, typer.Option("--workspace", metavar="DIR", help="The workspace. [default: this folder]", show_default=False)
]
State = Annotated[Path | None, typer.Option(metavar="DIR", help="Where the store is. [default: WORKSPACE/.sayso]")]
Replace = Annotated[bool, typer.Option("--replace", help="Delete the store that is there.")]


class BackEnd(StrEnum):
    REDIS = "redis"
    SQLITE = "sqlite"


@store.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, or - for standard output.")],
    workspace: Folder = Path(),
    state: State = None,
) -> None:
    """Write the whole store, as it is at one moment, to a file. The bot may be running."""
    from sayso.bot.cli import storing

    storing.run(storing.back_up(file, state or workspace / ".sayso"))


@store.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, or - for standard input.")],
    workspace: Folder = Path(),
    state: State = None,
    replace: Replace = False,
    check: Annotated[bool, typer.Option("--check", help="Only see whether the backup is whole.")] = False,
) -> None:
    """Load a backup into SQLite, or into the Redis of SAYSO_STORE. Stop the bot first."""
    from sayso.bot.cli import storing

    storing.run(storing.restore(file, state or workspace / ".sayso", replace, check))


@store.command()
def move(
    to: Annotated[BackEnd, typer.Option(case_sensitive=False, help="Where the store is to be.")],
    workspace: Folder = Path(),
    state: State = None,
    replace: Replace = False,
) -> None:
    """Move the store between SQLite and the Redis of SAYSO_STORE. Stop the bot first."""
    from sayso.bot.cli import storing

    storing.run(storing.move(state or workspace / ".sayso", to is BackEnd.REDIS, replace))


Archives = Annotated[list[Path] | None, typer.Option("--archive", metavar="DIR", help="One more folder of archives.")]
Partial = Annotated[bool, typer.Option("--partial", help="If older archives are missing, start after them.")]


def export(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="A new file, or - for standard output.")] = Path("-"),
    workspace: Folder = Path(),
    state: State = None,
    days: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the last N days.")] = None,
    archive: Archives = None,
    partial: Partial = False,
) -> None:
    """Write the hash-chained audit trail as JSON Lines."""
    from sayso.bot.cli import auditing, storing

    storing.run(auditing.export(file, state or workspace / ".sayso", archive or [], partial, days))


def verify(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="An export or an archive.")] = None,
    workspace: Folder = Path(),
    state: State = None,
    anchor: Annotated[str, typer.Option(metavar="HASH", help="A hash, noted earlier, that a line must have.")] = "",
    archive: Archives = None,
    partial: Partial = False,
) -> None:
    """Check the audit trail's chain: in a file, or else in the store and its archives."""
    from sayso.bot.cli import auditing, storing

    storing.run(auditing.verify(file, state or workspace / ".sayso", archive or [], partial, anchor))

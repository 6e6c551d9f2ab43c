"""The options of `sayso store`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sayso.bot.cli.options import Folder, State

store = typer.Typer(help="Back up, restore or move the store.", no_args_is_help=True, rich_markup_mode=None)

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
    from sayso.bot.cli.store import transfers

    transfers.run(transfers.back_up(file, state or workspace / ".sayso"))


@store.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, or - for standard input.")],
    workspace: Folder = Path(),
    state: State = None,
    replace: Replace = False,
    check: Annotated[bool, typer.Option("--check", help="Only see whether the backup is whole.")] = False,
) -> None:
    """Load a backup into SQLite, or into the Redis of SAYSO_STORE. Stop the bot first."""
    from sayso.bot.cli.store import transfers

    transfers.run(transfers.restore(file, state or workspace / ".sayso", replace, check))


@store.command()
def move(
    to: Annotated[BackEnd, typer.Option(case_sensitive=False, help="Where the store is to be.")],
    workspace: Folder = Path(),
    state: State = None,
    replace: Replace = False,
) -> None:
    """Move the store between SQLite and the Redis of SAYSO_STORE. Stop the bot first."""
    from sayso.bot.cli.store import transfers

    transfers.run(transfers.move(state or workspace / ".sayso", to is BackEnd.REDIS, replace))

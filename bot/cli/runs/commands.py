"""The options of `sayso runs`."""

from pathlib import Path
from typing import Annotated

import typer

from sayso.bot.cli.options import Folder, FolderOrDemo, State

runs = typer.Typer(
    help="Search the runs, and see what waits and what goes wrong. The bot may be running.",
    rich_markup_mode=None,
    subcommand_metavar="[COMMAND]",
)

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Now = Annotated[str | None, typer.Option(metavar="ISO", help="Count back from this time.")]
Since = Annotated[str | None, typer.Option(metavar="TIME", help="An ISO date or time, or so long ago: 90m, 2h, 7d.")]
Run = Annotated[str, typer.Argument(metavar="RUN", help="Its id, or the last six characters.")]


@runs.callback(invoke_without_command=True)
@runs.command("list")
def search(
    context: typer.Context,
    words: Annotated[str, typer.Option("--search", "-s", metavar="WORDS", help="In its message or trace.")] = "",
    person: Annotated[str, typer.Option(metavar="ID", help="Who asked, or decided on a card.")] = "",
    intent: Annotated[str, typer.Option(metavar="NAME", help="An intent, or an agent.")] = "",
    status: Annotated[str, typer.Option(metavar="NAME", help="Such as failed or awaiting_approval.")] = "",
    tool: Annotated[str, typer.Option(metavar="NAME", help="A tool that it called or waits to call.")] = "",
    value: Annotated[str, typer.Option(metavar="TEXT", help="A slot's or an argument's, such as an id.")] = "",
    since: Since = None,
    until: Since = None,
    limit: Annotated[int, typer.Option(metavar="N", help="How many to show.")] = 25,
    cursor: Annotated[str, typer.Option(metavar="TEXT", help="Go on from the end of an earlier page.")] = "",
    workspace: FolderOrDemo = None,
    state: State = None,
    now: Now = None,
    json: Json = False,
) -> None:
    """List runs, newest first, as `sayso runs` alone does."""
    if name := context.invoked_subcommand:
        # What stands before the command's name holds for the command.
        context.default_map = {name: {option: given for option, given in context.params.items() if given}}
        return
    from sayso.bot.cli.runs import queries

    parts = {"words": words, "person": person, "intent": intent, "tool": tool, "value": value, "cursor": cursor}
    queries.run(queries.search, workspace, state, now, json, parts | {"limit": limit}, status, since, until)


@runs.command()
def show(
    run: Run,
    full: Annotated[bool, typer.Option("--full", help="With every step, and whole inputs and outputs.")] = False,
    workspace: FolderOrDemo = None,
    state: State = None,
    json: Json = False,
) -> None:
    """Show one run: its way through its flow, its calls and its trace."""
    from sayso.bot.cli.runs import queries

    queries.run(queries.show, workspace, state, None, json, run, full)


@runs.command()
def waiting(workspace: FolderOrDemo = None, state: State = None, now: Now = None, json: Json = False) -> None:
    """List waiting approvals, open tickets, unknown outcomes, hanging undos and events set aside."""
    from sayso.bot.cli.runs import queries

    queries.run(queries.waits, workspace, state, now, json)


@runs.command()
def steps(
    since: Since = "24h",
    intent: Annotated[str, typer.Option(metavar="NAME", help="Only this flow.")] = "",
    workspace: FolderOrDemo = None,
    state: State = None,
    now: Now = None,
    json: Json = False,
) -> None:
    """Show throughput, and the success and latency of each step."""
    from sayso.bot.cli.runs import queries

    queries.run(queries.steps, workspace, state, now, json, since, intent)


@runs.command()
def findings(
    since: Since = None, workspace: FolderOrDemo = None, state: State = None, now: Now = None, json: Json = False
) -> None:
    """Group failed checks, handovers and reviewers' decisions."""
    from sayso.bot.cli.runs import queries

    queries.run(queries.findings, workspace, state, now, json, since)


@runs.command()
def questions(
    since: Since = None, workspace: FolderOrDemo = None, state: State = None, now: Now = None, json: Json = False
) -> None:
    """List messages that were misunderstood, unanswered or badly answered."""
    from sayso.bot.cli.runs import queries

    queries.run(queries.unanswered, workspace, state, now, json, since)


@runs.command()
def teach(
    message: Annotated[str, typer.Argument(metavar="ID", help="From `sayso runs questions`, or a run's.")],
    meant: Annotated[str, typer.Argument(metavar="INTENT", help="What it asks for, or none.")],
    text: Annotated[str | None, typer.Option(metavar="WORDS", help="Other words to use for it.")] = None,
    workspace: FolderOrDemo = None,
    state: State = None,
    json: Json = False,
) -> None:
    """Turn a message into a training example."""
    from sayso.bot.cli.runs import queries

    queries.run(queries.teach, workspace, state, None, json, message, meant, text)


@runs.command()
def test(run: Run, workspace: FolderOrDemo = None, state: State = None, json: Json = False) -> None:
    """Turn a run into a conversation test."""
    from sayso.bot.cli.runs import queries

    queries.run(queries.make_test, workspace, state, None, json, run)


Archives = Annotated[list[Path] | None, typer.Option("--archive", metavar="DIR", help="One more folder of archives.")]
Partial = Annotated[bool, typer.Option("--partial", help="If older archives are missing, start after them.")]


@runs.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="A new file, or - for standard output.")] = Path("-"),
    workspace: Folder = Path(),
    state: State = None,
    days: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the last N days.")] = None,
    archive: Archives = None,
    partial: Partial = False,
) -> None:
    """Write the hash-chained audit trail as JSON Lines."""
    from sayso.bot.cli.runs import audit
    from sayso.bot.cli.store import transfers

    transfers.run(audit.export(file, state or workspace / ".sayso", archive or [], partial, days))


@runs.command()
def verify(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="An export or an archive.")] = None,
    workspace: Folder = Path(),
    state: State = None,
    anchor: Annotated[str, typer.Option(metavar="HASH", help="A hash, noted earlier, that a line must have.")] = "",
    archive: Archives = None,
    partial: Partial = False,
) -> None:
    """Check the audit trail's chain: in a file, or else in the store and its archives."""
    from sayso.bot.cli.runs import audit
    from sayso.bot.cli.store import transfers

    transfers.run(audit.verify(file, state or workspace / ".sayso", archive or [], partial, anchor))

"""The commands and their options."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from sayso.bot.cli.eval.commands import evaluate
from sayso.bot.cli.options import Folder, FolderOrDemo, State
from sayso.bot.cli.runs.commands import runs
from sayso.bot.cli.store.commands import store

# At Python's default of 700, the collector keeps walking objects that are in use: the modules at start-up, and the
# turns in flight under load. That takes a tenth of the processor's time.
GC_THRESHOLD = 20_000

app = typer.Typer(
    help="A chat bot that does real work, and nothing risky without a person's say-so.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Scratch = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where to keep the store. [default: a temporary folder]")
]
Now = Annotated[str | None, typer.Option(metavar="ISO", help="Freeze the clock at this time, and hide later data.")]
User = Annotated[str | None, typer.Option(metavar="ID", help="Who to start as. [default: the first in people.csv]")]
AsLines = Annotated[bool, typer.Option("--jsonl", help="Read and write one JSON object a line.")]
_CONSOLE_PORT = "The console's port. [default: 8700, or a free one]"


@app.callback()
def _prepare() -> None:
    gc.set_threshold(GC_THRESHOLD)


@app.command("demo")
def _demo(
    state: Scratch = None,
    now: Now = None,
    user: User = None,
    host: Annotated[str, typer.Option(help="The address that the console listens on.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help=_CONSOLE_PORT)] = None,
) -> None:
    """Chat with the demo, in this terminal or in a browser."""
    from sayso.bot.cli import console

    console.demo(state, now, user, host, port)


@app.command("init")
def _init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this bundled agent, with no demo people or data.")
    ] = None,
    new: Annotated[str | None, typer.Option(metavar="NAME", help="Only a small agent of your own, to rewrite.")] = None,
) -> None:
    """Write a workspace: a working copy of the demo, or one agent to connect to your own systems."""
    from sayso.bot.cli import init

    init.init(folder, agent, new)


@app.command("chat")
def _chat(
    workspace: FolderOrDemo = None,
    state: Scratch = None,
    now: Now = None,
    user: User = None,
    as_lines: AsLines = False,
) -> None:
    """Chat with a workspace, as any of its people."""
    from sayso.bot.cli import launch

    if as_lines:
        from sayso.bot.cli import jsonl

        launch.run(jsonl.chat, workspace, state, now)
    else:
        from sayso.bot.cli import chat

        launch.run(chat.chat, workspace, state, now, user)


@app.command("explain")
def _explain(
    workspace: FolderOrDemo = None,
    state: Scratch = None,
    now: Now = None,
    user: User = None,
    as_lines: AsLines = False,
) -> None:
    """Show how each line of input would be understood. Nothing is started."""
    from sayso.bot.cli import explain, launch

    launch.run(explain.explain, workspace, state, now, user, as_lines)


@app.command("check")
def _check(workspace: Folder = Path()) -> None:
    """Report each mistake in a workspace, with its file, line and mend."""
    from sayso.bot.cli import check, launch

    launch.run(check.check, workspace, None, None, afresh=True)


@app.command("schemas")
def _schemas(
    workspace: Folder = Path(),
    markdown: Annotated[bool, typer.Option("--markdown", help="Instead, print them as a reference.")] = False,
) -> None:
    """Write the JSON Schemas of a workspace's files to its .schemas/ folder, for editors."""
    from sayso.bot.cli import schemas

    schemas.print_reference() if markdown else schemas.write(workspace)


@app.command("index")
def _index(
    workspace: Folder = Path(),
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to keep the index. [default: WORKSPACE/.sayso]")
    ] = None,
) -> None:
    """Read what is new or changed in a workspace's knowledge/ folder."""
    from sayso.bot.cli import index, launch

    launch.run(index.index, workspace, state or workspace / ".sayso", None)


@app.command("test")
def _test(
    workspace: Folder = Path(),
    now: Now = None,
    only: Annotated[str, typer.Option("-k", metavar="WORDS", help="Only the tests with this in their name.")] = "",
    repeats: Annotated[
        int | None, typer.Option(min=2, help="How often each flow is played. [default: 100, or for 20 s]")
    ] = None,
    recorded: Annotated[bool, typer.Option("--replay", help="Instead, show which recorded runs would change.")] = False,
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="With --replay, where the store is. [default: WORKSPACE/.sayso]")
    ] = None,
    days: Annotated[int | None, typer.Option(metavar="N", min=1, help="With --replay, how far back to look.")] = None,
    json: Annotated[bool, typer.Option("--json", help="With --replay, print one JSON object.")] = False,
) -> None:
    """Play the conversations in a workspace's tests/ folder."""
    from sayso.bot.cli import launch, test

    if recorded:
        from sayso.bot.cli import replay

        # The workspace gets a temporary state folder, so that nothing of it can touch the server's.
        stored = state or launch.home_of(workspace) / ".sayso"
        launch.run(replay.replay, workspace, None, now, stored, only, days, json)
        return
    if days or json:
        launch.fail("--days and --json go with --replay.")
    launch.run(test.test, workspace, None, now, only, repeats)


@app.command("call")
def _call(
    tool: Annotated[str, typer.Argument(metavar="TOOL")],
    arguments: Annotated[str, typer.Argument(metavar="JSON")] = "{}",
    workspace: FolderOrDemo = None,
    state: Scratch = None,
    now: Now = None,
    json: Annotated[bool, typer.Option("--json", help="Print it on one line.")] = False,
    user: Annotated[str, typer.Option(metavar="ID", help="Who is asking. [default: the first in people.csv]")] = "",
) -> None:
    """Run one read tool and print its JSON."""
    from sayso.bot.cli import call, launch

    launch.run(call.call, workspace, state, now, tool, arguments, json, user)


@app.command("serve")
def _serve(
    workspace: Folder = Path(),
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to keep the store. [default: WORKSPACE/.sayso]")
    ] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="The port to listen on.")] = 8000,
    now: Now = None,
    enrol: Annotated[bool, typer.Option("--enrol", help="Print a one-time code, even if there is an admin.")] = False,
    console: Annotated[bool, typer.Option(help="Serve the web console.")] = True,
    console_host: Annotated[
        str, typer.Option(envvar="SAYSO_CONSOLE_HOST", help="The address that the console listens on.")
    ] = "127.0.0.1",
    console_port: Annotated[
        int | None, typer.Option(envvar="SAYSO_CONSOLE_PORT", metavar="N", min=0, max=65535, help=_CONSOLE_PORT)
    ] = None,
) -> None:
    """Run the bot on each platform whose variables are set."""
    from sayso.bot.cli import launch, serve

    at = (console_host, console_port) if console else None
    launch.run(serve.serve, workspace, state or workspace / ".sayso", now, host, port, enrol, at, afresh=True)


@app.command("console")
def _console(
    workspace: Folder = Path(),
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The running server's. [default: WORKSPACE/.sayso]")
    ] = None,
) -> None:
    """Print a link that logs in to a running server's console. It works once."""
    from sayso.bot.cli import console

    console.print_link(state or workspace / ".sayso")


@app.command("doctor")
def _doctor(
    workspace: FolderOrDemo = None,
    state: Scratch = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON list.")] = False,
) -> None:
    """Check each platform, connector and team, and name the mend for what is wrong."""
    from sayso.bot.cli import doctor, launch

    launch.run(doctor.examine, workspace, state, None, json)


@app.command("feedback")
def _feedback(
    workspace: Folder = Path(),
    state: State = None,
    now: Now = None,
    days: Annotated[int, typer.Option(metavar="N", min=1, help="How far back to look.")] = 30,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON list.")] = False,
) -> None:
    """List the questions that got no answer, and what people made of the answers."""
    from sayso.bot.cli import feedback, launch

    launch.run(feedback.show, workspace, state or workspace / ".sayso", now, days, json)


app.add_typer(runs, name="runs")
app.add_typer(store, name="store")


@app.command("rollout")
def _rollout(
    action: Annotated[str, typer.Argument(metavar="[status|promote|withdraw]", show_default=False)] = "status",
    workspace: Folder = Path(),
    state: State = None,
    json: Annotated[bool, typer.Option("--json", help="Print the status as one JSON object.")] = False,
) -> None:
    """Show the running version and how its canary or shadow does; promote that, or withdraw it."""
    from sayso.bot.cli import rollout

    rollout.act(action, workspace, state, json)


app.add_typer(evaluate, name="eval")

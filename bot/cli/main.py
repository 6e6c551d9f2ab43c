"""The commands and their options."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from sayso.bot.cli import runs_commands, store_commands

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

Folder = Annotated[
    Path, typer.Option("--workspace", metavar="DIR", help="The workspace. [default: this folder]", show_default=False)
]
FolderOrDemo = Annotated[
    Path | None, typer.Option("--workspace", metavar="DIR", help="The workspace. [default: this folder, else the demo]")
]
Scratch = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where to keep the store. [default: a temporary folder]")
]
Now = Annotated[str | None, typer.Option(metavar="ISO", help="Freeze the clock at this time, and hide later data.")]
User = Annotated[str | None, typer.Option(metavar="ID", help="Who to start as. [default: the first in people.csv]")]
_CONSOLE_PORT = "The console's port. [default: 8700, or a free one]"


@app.callback()
def _prepare() -> None:
    gc.set_threshold(GC_THRESHOLD)


@app.command()
def demo(
    state: Scratch = None,
    now: Now = None,
    user: User = None,
    host: Annotated[str, typer.Option(help="The address that the console listens on.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help=_CONSOLE_PORT)] = None,
) -> None:
    """Chat with the demo, in this terminal or in a browser."""
    from sayso.bot.cli import consoling

    consoling.demo(state, now, user, host, port)


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this bundled agent, with no demo people or data.")
    ] = None,
) -> None:
    """Write a workspace: a working copy of the demo, or one agent to connect to your own systems."""
    from sayso.bot.cli import starting

    starting.init(folder, agent)


@app.command()
def chat(
    workspace: FolderOrDemo = None,
    state: Scratch = None,
    now: Now = None,
    user: User = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Read and write one JSON object a line.")] = False,
) -> None:
    """Chat with a workspace, as any of its people."""
    from sayso.bot.cli import setting

    if jsonl:
        from sayso.bot.cli import scripting

        setting.run(scripting.chat, workspace, state, now)
    else:
        from sayso.bot.cli import terminal

        setting.run(terminal.chat, workspace, state, now, user)


@app.command()
def explain(
    workspace: FolderOrDemo = None,
    state: Scratch = None,
    now: Now = None,
    user: User = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Read and write one JSON object a line.")] = False,
) -> None:
    """Show how each line of input would be understood. Nothing is started."""
    from sayso.bot.cli import explaining, setting

    setting.run(explaining.explain, workspace, state, now, user, jsonl)


@app.command()
def check(workspace: Folder = Path()) -> None:
    """Report each mistake in a workspace, with its file, line and mend."""
    from sayso.bot.cli import authoring, setting

    setting.run(authoring.check, workspace, None, None, afresh=True)


@app.command()
def index(
    workspace: Folder = Path(),
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to keep the index. [default: WORKSPACE/.sayso]")
    ] = None,
) -> None:
    """Read what is new or changed in a workspace's knowledge/ folder."""
    from sayso.bot.cli import indexing, setting

    setting.run(indexing.index, workspace, state or workspace / ".sayso", None)


@app.command()
def test(
    workspace: Folder = Path(),
    now: Now = None,
    only: Annotated[str, typer.Option("-k", metavar="WORDS", help="Only the tests with this in their name.")] = "",
    repeats: Annotated[
        int | None, typer.Option(min=2, help="How often each flow is played. [default: 100, or for 20 s]")
    ] = None,
    replay: Annotated[bool, typer.Option("--replay", help="Instead, show which recorded runs would change.")] = False,
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="With --replay, where the store is. [default: WORKSPACE/.sayso]")
    ] = None,
    days: Annotated[int | None, typer.Option(metavar="N", min=1, help="With --replay, how far back to look.")] = None,
    json: Annotated[bool, typer.Option("--json", help="With --replay, print one JSON object.")] = False,
) -> None:
    """Play the conversations in a workspace's tests/ folder."""
    from sayso.bot.cli import authoring, setting

    if replay:
        from sayso.bot.cli import replaying

        # The workspace gets a temporary state folder, so that nothing of it can touch the server's.
        stored = state or setting.home_of(workspace) / ".sayso"
        setting.run(replaying.replay, workspace, None, now, stored, only, days, json)
        return
    if days or json:
        setting.fail("--days and --json go with --replay.")
    setting.run(authoring.test, workspace, None, now, only, repeats)


@app.command()
def call(
    tool: Annotated[str, typer.Argument(metavar="TOOL")],
    arguments: Annotated[str, typer.Argument(metavar="JSON")] = "{}",
    workspace: FolderOrDemo = None,
    state: Scratch = None,
    now: Now = None,
    json: Annotated[bool, typer.Option("--json", help="Print it on one line.")] = False,
    user: Annotated[str, typer.Option(metavar="ID", help="Who is asking. [default: the first in people.csv]")] = "",
) -> None:
    """Run one read tool and print its JSON."""
    from sayso.bot.cli import scripting, setting

    setting.run(scripting.call, workspace, state, now, tool, arguments, json, user)


@app.command()
def serve(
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
    from sayso.bot.cli import serving, setting

    at = (console_host, console_port) if console else None
    setting.run(serving.serve, workspace, state or workspace / ".sayso", now, host, port, enrol, at, afresh=True)


@app.command()
def console(
    workspace: Folder = Path(),
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The running server's. [default: WORKSPACE/.sayso]")
    ] = None,
) -> None:
    """Print a link that logs in to a running server's console. It works once."""
    from sayso.bot.cli import consoling

    consoling.print_link(state or workspace / ".sayso")


@app.command()
def doctor(
    workspace: FolderOrDemo = None,
    state: Scratch = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON list.")] = False,
) -> None:
    """Check each platform, connector and team, and name the mend for what is wrong."""
    from sayso.bot.cli import doctor, setting

    setting.run(doctor.examine, workspace, state, None, json)


@app.command()
def feedback(
    workspace: Folder = Path(),
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the store is. [default: WORKSPACE/.sayso]")
    ] = None,
    now: Now = None,
    days: Annotated[int, typer.Option(metavar="N", min=1, help="How far back to look.")] = 30,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON list.")] = False,
) -> None:
    """List the questions that got no answer, and what people made of the answers."""
    from sayso.bot.cli import rating, setting

    setting.run(rating.show, workspace, state or workspace / ".sayso", now, days, json)


app.add_typer(runs_commands.runs, name="runs")
app.add_typer(store_commands.store, name="store")


@app.command()
def rollout(
    action: Annotated[str, typer.Argument(metavar="[status|promote|withdraw]", show_default=False)] = "status",
    workspace: Folder = Path(),
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the store is. [default: WORKSPACE/.sayso]")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the status as one JSON object.")] = False,
) -> None:
    """Show the running version and how its canary or shadow does; promote that, or withdraw it."""
    from sayso.bot.cli import rolling

    rolling.act(action, workspace, state, json)


evaluate = typer.Typer(help="Measure sayso on labelled data.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(evaluate, name="eval")

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
NoEncoder = Annotated[bool, typer.Option("--no-encoder", help="Leave out the sentence encoder, even if installed.")]


@evaluate.command()
def intents(
    train: Annotated[Path, typer.Argument(metavar="TRAIN")],
    test: Annotated[Path, typer.Argument(metavar="TEST")],
    json: AsJson = False,
    no_encoder: NoEncoder = False,
) -> None:
    """Train the classifier on one JSON Lines file of text and intent, and score it on another."""
    from sayso.bot.cli import evaluating

    evaluating.intents(train, test, json, no_encoder)


@evaluate.command()
def answers(
    documents: Annotated[Path, typer.Argument(metavar="DOCUMENTS")],
    questions: Annotated[Path, typer.Argument(metavar="QUESTIONS")],
    json: AsJson = False,
    no_encoder: NoEncoder = False,
    encoder: Annotated[str | None, typer.Option(metavar="NAME", help="Another encoder than the default.")] = None,
) -> None:
    """Index one JSON Lines file of documents, and score the search on another of questions."""
    from sayso.bot.cli import citing

    citing.answers(documents, questions, json, no_encoder, encoder)

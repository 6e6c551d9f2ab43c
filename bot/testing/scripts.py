"""Conversation tests: scripts in a workspace's tests/ folder, played against the real runtime."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated

from msgspec import Struct
from pydantic import Field, StrictBool

from sayso.bot.clock import MovableClock, parse_moment
from sayso.bot.driver import BadLine, Driver, Line, Report
from sayso.bot.journal import Status
from sayso.bot.workspace.loading import load
from sayso.bot.workspace.workspace import Workspace
from sayso.core.json import Json, JsonObject
from sayso.tools.calls import Code, Context, ToolError
from sayso.tools.files.forms import ANY_SCALAR, SCALAR, Also
from sayso.tools.files.problems import Problems, choose
from sayso.tools.files.source import Seconds, Source, Spec, checked
from sayso.tools.spec import Effect

_Texts = Annotated[
    list[Annotated[str, ANY_SCALAR]],
    checked(lambda written: [str(each) for each in (written if isinstance(written, list) else [written])]),
    Also(SCALAR),
]


class ExpectSpec(Spec):
    intent: str | None = None
    """The last run's intent."""
    status: Status | None = None
    """Where that run stands."""
    slots: JsonObject = {}
    """Those named have these values."""
    says: _Texts = []
    """Each is in some message, in any letter case."""
    never_says: _Texts = []
    """None is in any message."""
    calls: _Texts = []
    """Each of these tools was called."""
    writes: _Texts | None = None
    """Exactly the writes that were made."""
    buttons: _Texts | None = None
    """Exactly the ids of the buttons that are shown."""


class TurnSpec(Spec):
    user: str = ""
    """Who acts. By default the test's `user`."""
    chat: str | None = None
    """A group. By default their private chat."""
    say: Annotated[str | None, checked(lambda written: written if written is None else str(written)), ANY_SCALAR] = None
    """Sends this message."""
    click: str | None = None
    """Presses the button with this id."""
    advance: Seconds | None = None
    """Moves the clock on."""
    restart: StrictBool = False
    """Stops the bot and starts it again."""
    expect: ExpectSpec = ExpectSpec()
    """What must then hold."""


class ReplySpec(Spec):
    reply: Json = None
    """What the tool gives."""
    fail: Code | None = None
    """How it fails instead."""
    args: JsonObject = Field({}, alias="with")
    """It is only for calls with these arguments."""


class StubSpec(Spec):
    reply: Json = None
    """What the tool gives."""
    fail: Code | None = None
    """How it fails instead."""
    replies: list[ReplySpec] = []
    """A call takes the first that is unused and fits its arguments, or else the last that fits."""


class ScriptSpec(Spec):
    now: str | None = None
    """The time at which the clock is frozen, in ISO form."""
    user: str = ""
    """Who acts in turns that name nobody."""
    tools: dict[str, StubSpec] = {}
    """Stand-ins, by tool."""
    turns: list[TurnSpec] = Field(min_length=1)
    """What happens, in order."""


class Script(Struct, frozen=True):
    name: str
    spec: ScriptSpec
    source: Source


class _Stub(Struct, frozen=True):
    spec: StubSpec
    fingerprint: str = "stub"
    simulated: bool = True
    used: set[int] = set()

    async def __call__(self, args: JsonObject, context: Context) -> Json:
        given: StubSpec | ReplySpec = self.spec
        if replies := self.spec.replies:
            if not (fit := [number for number, each in enumerate(replies) if each.args.items() <= args.items()]):
                raise ToolError(Code.NOT_FOUND, "none of the test's replies fits these arguments")
            self.used.add(number := next((each for each in fit if each not in self.used), fit[-1]))
            given = replies[number]
        if given.fail:
            raise ToolError(given.fail)
        return given.reply


def find(folder: Path, problems: Problems) -> Iterator[Script]:
    for file in sorted(folder.glob("tests/**/*.y*ml")):
        for name, source in Source.read(file, problems).entries():
            if spec := source.parse(ScriptSpec):
                yield Script(name, spec, source)


async def play(script: Script, folder: Path, environment: Mapping[str, str], now: float) -> None:
    """Reports each expectation that is not met as a problem at its line, and stops at the first turn with one."""
    spec, problems = script.spec, script.source.problems
    before = len(problems.found)
    with tempfile.TemporaryDirectory(prefix="sayso-test-") as state:
        workspace = load(folder, Path(state), environment)
        workspace.model = None  # A test gives the same result each time, and costs nothing.
        held_back = _stub(script, workspace)
        with script.source["now"].checking():
            now = parse_moment(spec.now, workspace.zone).timestamp() if spec.now else now
        clock = MovableClock(now)
        turns = list(enumerate(spec.turns))
        while turns and len(problems.found) == before:
            async with Driver.open(workspace, Path(state), clock, {}) as driver:
                while turns and len(problems.found) == before:
                    index, turn = turns.pop(0)
                    if turn.restart:
                        break
                    await _take(driver, turn, turn.user or spec.user, script.source["turns"][index], held_back)


def _stub(script: Script, workspace: Workspace) -> set[str]:
    """Put the script's stubs in place. Returns the writes that have none and would reach a real system."""
    for name in script.spec.tools.keys() - workspace.tools.keys():
        script.source["tools"][name].report(f"There is no tool `{name}`.", choose(name, workspace.tools))
    held_back = set()
    for name, tool in workspace.tools.items():
        if name in script.spec.tools:
            tool.binding = _Stub(script.spec.tools[name])
        elif tool.writes and tool.binding and not tool.binding.simulated:
            tool.binding = _Stub(StubSpec(fail=Code.NOT_CONNECTED))
            held_back.add(name)
    for agent in workspace.all_agents.values():
        agent.connected |= dict.fromkeys(script.spec.tools.keys() & agent.tools.keys(), True)
    return held_back


async def _take(driver: Driver, turn: TurnSpec, user: str, source: Source, held_back: set[str]) -> None:
    try:
        report = await driver.send(Line(user, turn.say, chat=turn.chat, click=turn.click, advance=turn.advance))
    except BadLine as error:
        source.report(str(error).replace("`text`", "`say`").replace("line", "turn"), "Mend the turn.")
        return
    for tool in held_back.intersection(call.tool for call in report.calls):
        source.report(
            f"`{tool}` would write to a real system, so it was not sent.", "Give it a `reply` under `tools:`."
        )
    said = "\n".join(message.text for message in report.messages)
    for field, miss in _misses(turn.expect, report, said):
        source["expect"][field].report(miss, f"The bot said:\n{said}" if said else "The bot said nothing.")


def _misses(expect: ExpectSpec, report: Report, said: str) -> Iterator[tuple[str, str]]:
    found: JsonObject = {
        "intent": report.intent,
        "status": report.status,
        "slots": {name: report.slots.get(name) for name in expect.slots},
        "writes": [call.tool for call in report.calls if call.effect is not Effect.READ],
        "buttons": list(dict.fromkeys(button.id for message in report.messages for button in message.buttons)),
    }
    for field in sorted(found.keys() & expect.model_fields_set):
        if found[field] != getattr(expect, field):
            yield field, f"Expected {field} {getattr(expect, field)}, but got {found[field]}."
    for words in expect.says:
        if words.casefold() not in said.casefold():
            yield "says", f"Expected the words {words!r}."
    for words in expect.never_says:
        if words.casefold() in said.casefold():
            yield "never_says", f"Did not expect the words {words!r}."
    for tool in set(expect.calls).difference(call.tool for call in report.calls):
        yield "calls", f"Expected a call of {tool}."

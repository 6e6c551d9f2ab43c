"""Three checks that hold for any workspace. `sayso test` makes them on the first example of each flow."""

import contextlib
import tempfile
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from sayso.agents.flow import Flow
from sayso.agents.parser.text import normalise
from sayso.bot.clock import MovableClock
from sayso.bot.driver import Driver, Line, Report
from sayso.bot.journal import Status
from sayso.bot.understanding import Unreadable
from sayso.bot.workspace.workspace import Workspace
from sayso.core.json import Json, JsonObject
from sayso.core.messages import Kind
from sayso.core.people import Person
from sayso.tools import schema
from sayso.tools.calls import Binding, Code, Context, ToolError
from sayso.tools.files.problems import Problems

_GARBAGE = "<html>502 g4rbage</html>"
_SAMPLES = {"text": "test", "number": "1", "amount": "1.00", "currency": "1 EUR", "since": "today", "until": "today"}
_MOST_TURNS = 12
REPEATS = 100
_FEWEST_REPEATS = 3
_REPEAT_SECONDS = 20


@dataclass
class _Recorder:
    """Calls a tool's system once for each set of arguments, and never writes to a real one."""

    binding: Binding | None
    fingerprint: str = "recorded"
    simulated: bool = True
    garbled: bool = False
    replies: dict[bytes, Json | Exception] = field(default_factory=dict)

    async def __call__(self, args: JsonObject, context: Context) -> Json:
        if self.garbled:
            return _GARBAGE
        # A write's key is new each time, and is no part of the data.
        key = msgspec.json.encode({name: value for name, value in args.items() if name != "key"})
        if key not in self.replies:
            try:
                self.replies[key] = await self.binding(args, context) if self.binding else ToolError(Code.NOT_CONNECTED)
            except Exception as error:
                self.replies[key] = error
        if isinstance(reply := self.replies[key], Exception):
            raise reply
        return reply


class Audit:
    """Each method reports what it finds at the flow or tool that it concerns. It takes the workspace over."""

    def __init__(self, workspace: Workspace, now: float, problems: Problems) -> None:
        self._workspace = workspace
        workspace.model = None
        self.repeated = 0
        self._now = now
        self._problems = problems
        self._recorders: dict[str, _Recorder] = {}
        for name, tool in workspace.tools.items():
            if tool.binding:
                tool.binding = self._recorders[name] = _Recorder(
                    tool.binding if not tool.writes or tool.binding.simulated else None
                )
        self.openings = [
            (flow, person, example)
            for agent in workspace.agents.values()
            if (person := next(filter(agent.admits, workspace.people), None))
            for flow in agent.flows.values()
            if flow.steps and (example := next((each for some in flow.spec.examples.values() for each in some), None))
        ]

    @contextlib.asynccontextmanager
    async def _driver(self) -> AsyncIterator[Driver]:
        with tempfile.TemporaryDirectory(prefix="sayso-audit-") as state:
            async with Driver.open(self._workspace, Path(state), MovableClock(self._now), {}) as driver:
                yield driver

    async def _converse(self, flow: Flow, person: Person, example: str) -> list[tuple[JsonObject, Report]]:
        """Say the example, answer each question and confirm each card. Each report comes with the slots given."""
        async with self._driver() as driver:
            agent = self._workspace.agents[flow.agent]
            reader = await driver.runtime.services.understanding.reader([agent], self._now, lambda _: None)
            given = reader.goal(normalise(example), flow).slots
            turns = [(dict(given), report := await driver.send(Line(person.id, example)))]
            approvers, denied = list(self._workspace.people), False
            while len(turns) < _MOST_TURNS + len(approvers):
                missing = next(
                    (slot for slot in flow.slots.values() if not slot.spec.optional and slot.name not in report.slots),
                    None,
                )
                if report.status is Status.ASKING and missing and missing.name not in given:
                    known = reader.dictionaries[agent.name].get(missing.spec.type)
                    sample = _SAMPLES.get(missing.spec.type) if missing.spec.min is None else str(missing.spec.min)
                    sample = "1 hour" if flow.plans and missing.name == flow.plans[1] else sample
                    if not (answer := sample or (known and known.values and known.values[0])):
                        break
                    given[missing.name], line = answer, Line(person.id, answer)
                elif approvers and (
                    report.status is Status.AWAITING_APPROVAL or (report.status is Status.REFUSED and denied)
                ):
                    line = Line(approvers.pop(0).id, click="confirm")
                else:
                    break
                turns.append((dict(given), report := await driver.send(line)))
                # A click that was not this person's to make gets a notice, and leaves the card open.
                denied = all(each.kind is Kind.NOTICE for each in report.messages)
            return turns

    async def slots_are_asked_once(self) -> None:
        for flow, person, example in self.openings:
            for given, report in await self._converse(flow, person, example):
                at = flow.source["examples"].place
                if report.intent != flow.intent:
                    self._problems.add(
                        at, f"{example!r} does not start `{flow.intent}`.", "Add a `match`, or more examples."
                    )
                    break
                if report.status is Status.ASKING and (again := given.keys() - report.slots.keys()):
                    self._problems.add(
                        at, f"After {example!r}, `{min(again)}` was asked for though it was given.", "Check its type."
                    )

    async def repeats_give_one_trace(self, repeats: int | None) -> None:
        """Unless told how often, it stops early where many flows would take too long. `repeated` has the count."""
        first: dict[Flow, list[str]] = {}
        steady, began = list(self.openings), time.monotonic()
        while self.repeated < (repeats or REPEATS):
            self.repeated += 1
            for opening in list(steady):
                flow, _, example = opening
                reports = [report for _, report in await self._converse(*opening)]
                said = [each.text for one in reports for each in one.messages if each.kind in (Kind.TRACE, Kind.ANSWER)]
                if first.setdefault(flow, said) != said:
                    text = f"{example!r} gives different steps or words on the same data."
                    self._problems.add(flow.source.place, text, "Look for chance, a clock or a set in its functions.")
                    steady.remove(opening)
            if repeats is None and self.repeated >= _FEWEST_REPEATS and time.monotonic() - began > _REPEAT_SECONDS:
                break

    async def malformed_replies_are_handled(self) -> None:
        """A tool that no example reaches must at least have a schema that such a reply breaks."""
        reached: dict[str, tuple[Flow, Person, str]] = {}
        for opening in self.openings:
            reached |= {call.tool: opening for _, report in await self._converse(*opening) for call in report.calls}
        fault = self._workspace.words("fault", "en")
        for name, recorder in self._recorders.items():
            tool = self._workspace.tools[name]
            if not tool.writes and not schema.violation(tool.output, _GARBAGE):
                self._problems.add(
                    tool.source.place,
                    f"`{name}` would take any reply for a good one.",
                    "Give it an `output` with `type: object`.",
                )
            elif name in reached:
                recorder.garbled = True
                said = await self._words(reached[name])
                recorder.garbled = False
                if not said or "g4rbage" in said or fault in said:
                    text = f"A malformed reply from `{name}` does not end in a friendly message: {said[-200:]!r}."
                    self._problems.add(tool.source.place, text, "Check its `output` schema, and what uses its result.")

    async def _words(self, opening: tuple[Flow, Person, str]) -> str:
        try:
            reports = [report for _, report in await self._converse(*opening)]
        except Unreadable:
            async with self._driver() as driver:
                reports = [await driver.send(Line(opening[1].id, opening[2]))]
        return "\n".join(each.text for each in reports[-1].messages if each.kind is not Kind.TRACE)

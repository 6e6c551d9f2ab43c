"""Says what a run does next. It is pure: the same flow and state always give the same command."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct

from sayso.agents.flow import Flow
from sayso.agents.steps import (
    Answer,
    Call,
    Cards,
    Compute,
    Escalate,
    Invoke,
    Move,
    Phrase,
    Preflight,
    Question,
    Slot,
    Step,
    Tell,
    Value,
)
from sayso.core.json import Json, JsonObject
from sayso.tools.contract import Tool
from sayso.tools.language.evaluation import Scope
from sayso.tools.language.voice import Voice


class Loop(Struct):
    """A step that is being repeated. Its list is fixed when it begins."""

    step: str
    name: str
    items: list[Json]
    results: list[Json] = []


class Progress(Struct, omit_defaults=True):
    """How far a run has come through a flow."""

    asked: str
    """When the request was made, which is what "last night" and the like were resolved against."""
    input: JsonObject = {}
    results: JsonObject = {}
    """By step. A step that was skipped, or was optional and failed, has null."""
    failed: dict[str, str] = {}
    """Why each optional step that failed did, in the run's language."""
    loop: Loop | None = None

    def scope(self, setting: Scope) -> Scope:
        """`setting` is what the run knows besides. A step may have taken one of its names."""
        scope = {**setting, **self.results, "input": self.input, "asked": self.asked, "failed": self.failed}
        if loop := self.loop:
            scope[loop.name] = loop.items[len(loop.results)]
        return scope

    def keep(self, step: str, result: Json) -> None:
        """A step's result, or that for the item whose turn it is."""
        if loop := self.loop:
            loop.results.append(result)
            if len(loop.results) < len(loop.items):
                return
            self.loop, result = None, loop.results
        self.results[step] = result


class Ask(Struct, frozen=True):
    slot: Slot


class Skip(Struct, frozen=True):
    """The step's result takes no work."""

    step: str
    result: Json = None


class Undecidable(Struct, frozen=True):
    """A step's condition is unknown, and the flow does not say what then."""

    step: str


class Read(Struct, frozen=True):
    """Reads that do not depend on each other, to be made together."""

    calls: list[tuple[Call, JsonObject]]


class Write(Struct, frozen=True):
    step: Call
    args: JsonObject
    spent: list[str]
    """The results that are no longer needed."""


class Evaluate(Struct, frozen=True):
    step: Compute
    args: JsonObject


Command: TypeAlias = (
    Ask
    | Skip
    | Undecidable
    | Loop
    | Read
    | Write
    | Evaluate
    | Cards
    | Tell
    | Preflight
    | Question
    | Invoke
    | Move
    | Answer
    | Escalate
)


def next_command(flow: Flow, tools: Mapping[str, Tool], progress: Progress, scope: Scope, voice: Voice) -> Command:
    for slot in flow.slots.values():
        if not slot.spec.optional and slot.name not in progress.input:
            return Ask(slot)
    reads: list[tuple[Call, JsonObject]] = []
    unread: set[str] = set()
    for step in flow.steps:
        if step.id in progress.results:
            continue
        if reads and not (
            isinstance(step, Call)
            and not (step.each or progress.loop or tools[step.tools[0]].writes)
            and unread.isdisjoint(step.args.names)
            and (step.when is None or unread.isdisjoint(step.when.names))
        ):
            break
        if step.each and not progress.loop and step.when and step.each.name in step.when.names:
            return _begin(step, scope, voice)
        holds = step.when.evaluate(scope, voice) if step.when else True
        if holds is None and step.spec.if_unknown == "fail":
            return Read(reads) if reads else Undecidable(step.id)
        if not (step.spec.if_unknown == "go" if holds is None else holds):
            return Skip(step.id)
        if step.each and not progress.loop:
            return _begin(step, scope, voice)
        match step:
            case Call() if tools[step.tools[0]].writes:
                return Write(step, step.args.evaluate(scope, voice), flow.spent[step.id])
            case Call():
                reads.append((step, step.args.evaluate(scope, voice)))
                unread.add(step.id)
                if step.spec.optional:
                    unread.add("failed")
            case Compute():
                return Evaluate(step, step.args.evaluate(scope, voice))
            case Phrase():
                return Skip(step.id, step.wording and step.wording.text(scope, voice))
            case Value():
                return Skip(step.id, step.expression.evaluate(scope, voice))
            case Preflight() | Cards() | Tell() | Question() | Invoke() | Move() | Answer() | Escalate():
                return step
    return Read(reads)


def _begin(step: Step, scope: Scope, voice: Voice) -> Loop | Skip:
    assert step.each
    items = step.each.items(scope, voice)
    return Loop(step.id, step.each.name, items) if items else Skip(step.id, items)

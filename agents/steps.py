"""The kinds of step, compiled from their YAML."""

from collections.abc import Collection
from typing import TypeAlias

from msgspec import Struct

from sayso.agents.repeats import Each
from sayso.agents.replies import Naming, Reply, names_in, read_reply
from sayso.agents.spec import SlotSpec, StepSpec
from sayso.agents.wording import Catalogue, Wording
from sayso.tools.files.source import Source
from sayso.tools.language.expressions import Arguments, Written
from sayso.tools.reflection import Reflection
from sayso.tools.spec import FindingKind

_KINDS = (
    "call",
    "run",
    "text",
    "value",
    "preconditions",
    "cards",
    "tell",
    "ask",
    "flow",
    "move",
    "answer",
    "result",
    "delegate",
    "refuse",
    "escalate",
)
_BELONGS = {
    "with": ("call", "run", "preconditions", "flow", "delegate"),
    "for": ("call", "run", "text", "value", "flow", "ask", "tell"),
    "optional": ("call", "run", "flow"),
    **dict.fromkeys(("instead", "declined"), ("call",)),
    "to": ("tell",),
    "trace": ("run",),
    "reflect": ("call", "run", "answer", "result"),
    "deadline": ("flow", "delegate"),
    "buttons": ("answer", "refuse", "tell"),
    **dict.fromkeys(("files", "unanswered"), ("answer",)),
    **dict.fromkeys(("type", "accept", "ahead", "choices", "options", "several", "if_one"), ("ask",)),
}


class Slot(Struct, frozen=True):
    name: str
    spec: SlotSpec
    ask: Wording | None
    alone: bool
    """A value of its type anywhere in a message is meant for it."""
    built_in: str
    """Its type, unless the agent declares one of that name."""


class _Step(Struct, frozen=True):
    id: str
    spec: StepSpec
    source: Source
    when: Written | None
    reflection: Reflection
    each: Each | None


class Call(_Step, frozen=True):
    tools: list[str]
    """One, or alternatives."""
    args: Arguments
    instead: Reply | None
    declined: Reply | None


class Compute(_Step, frozen=True):
    function: str
    args: Arguments
    trace: Wording | None


class Preflight(_Step, frozen=True):
    """Reads a write's preconditions, and gives what stands in its way. It writes nothing."""

    tool: str
    args: Arguments


class Phrase(_Step, frozen=True):
    """Its result is some wording, as text."""

    wording: Wording | None


class Value(_Step, frozen=True):
    """Its result is an expression's."""

    expression: Written


class Cards(_Step, frozen=True):
    """Lists the open cards of a write that the person asked for or has a say in."""

    tool: str


class Tell(_Step, frozen=True):
    """Writes to somebody else in private. Its result is whether they can be reached."""

    reply: Reply
    to: Written


class Choices(Struct, frozen=True):
    each: Each
    label: Wording | None
    words: Written | None

    @property
    def names(self) -> set[str]:
        return names_in((self.each, self.label, self.words))


class Question(_Step, frozen=True):
    """Asks for a value of a type, for an item of a list, or for one of some fixed options."""

    wording: Wording | None
    slot: Slot | None
    choices: Choices | None
    options: dict[str, Wording | None]


class Invoke(_Step, frozen=True):
    """Runs another flow."""

    intent: str
    args: Arguments
    delegates: bool
    """The other flow's ending is this one's."""


class Move(_Step, frozen=True):
    """In a group, starts the request again in the person's private chat."""


class Answer(_Step, frozen=True):
    """Ends the flow."""

    reply: Reply
    refuses: bool
    result: Written | None


class Escalate(_Step, frozen=True):
    """Ends the run with a ticket."""

    team: str | None
    reason: Wording | None


Step: TypeAlias = (
    Call | Compute | Phrase | Value | Preflight | Cards | Tell | Question | Invoke | Move | Answer | Escalate
)


def ends(step: Step) -> bool:
    return isinstance(step, Answer | Escalate) or (isinstance(step, Invoke) and step.delegates)


def names_of(step: Step) -> set[str]:
    """What it reads, bar its checks and its `instead`."""
    parts: list[Naming | None]
    match step:
        case Call() | Preflight() | Invoke():
            parts = [step.args]
        case Compute():
            parts = [step.args, step.trace]
        case Phrase():
            parts = [step.wording]
        case Value():
            parts = [step.expression]
        case Question():
            parts = [step.wording, step.choices, *step.options.values()]
        case Tell():
            parts = [step.reply, step.to]
        case Move() | Cards():
            parts = []
        case Answer():
            parts = [step.reply, step.result]
        case Escalate():
            parts = [step.reason]
    return names_in((step.when, step.each, *parts))


def read_step(
    agent: str, types: Collection[str], index: int, spec: StepSpec, source: Source, catalogue: Catalogue
) -> Step | None:
    kinds = [kind for kind in _KINDS if getattr(spec, kind) is not None]
    if len(kinds) != 1 and kinds != ["answer", "result"]:
        has = f"both `{kinds[0]}` and `{kinds[1]}`" if kinds else "nothing to do"
        source.report(f"This step has {has}.", f"Give it exactly one of: {', '.join(_KINDS)}.")
        return None
    kind, id = kinds[0], spec.id or f"_{index + 1}"
    for field, owners in _BELONGS.items():
        if field in source.data and kind not in owners:
            source[field].report(f"`{field}` has no meaning beside `{kind}`.", f"Use it with `{owners[0]}`.")
    finding = FindingKind.RULE if kind in ("answer", "result") else FindingKind.PLAN
    reflection, each = Reflection(spec.reflect, source["reflect"], finding), Each.if_any(source["for"])
    common = (id, spec, source, Written.if_any(source["when"]), reflection, each)
    args = Arguments(spec.args, source["with"])
    if spec.call is not None:
        instead = read_reply(source["instead"], "say", spec.instead.buttons, catalogue) if spec.instead else None
        declined = read_reply(source["declined"], "say", spec.declined.buttons, catalogue) if spec.declined else None
        return Call(*common, spec.call, args, instead, declined)
    if spec.cards is not None:
        return Cards(*common, spec.cards)
    if spec.tell is not None:
        return Tell(*common, read_reply(source, "tell", spec.buttons, catalogue), Written(source["to"]))
    if spec.run is not None:
        return Compute(*common, spec.run, args, catalogue.resolve(source["trace"]))
    if spec.preconditions is not None:
        return Preflight(*common, spec.preconditions, args)
    if spec.text is not None:
        return Phrase(*common, catalogue.resolve(source["text"]))
    if spec.value is not None:
        return Value(*common, Written(source["value"]))
    if spec.ask is not None:
        return Question(*common, catalogue.resolve(source["ask"]), *_asked(id, types, spec, source, catalogue))
    if kind in ("flow", "delegate"):
        name = source[kind].data
        return Invoke(*common, name if "." in name else f"{agent}.{name}", args, kind == "delegate")
    if spec.move:
        return Move(*common)
    if spec.escalate:
        return Escalate(*common, spec.escalate.to, catalogue.resolve(source["escalate"]["reason"]))
    reply = read_reply(source, "refuse" if kind == "refuse" else "answer", spec.buttons, catalogue)
    return Answer(*common, reply, kind == "refuse", Written.if_any(source["result"]))


def _asked(
    id: str, types: Collection[str], spec: StepSpec, source: Source, catalogue: Catalogue
) -> tuple[Slot | None, Choices | None, dict[str, Wording | None]]:
    if sum(map(bool, (spec.type, spec.choices, spec.options))) != 1:
        source.report("A question must say what it takes.", "Give it exactly one of: type, choices, options.")
    for field in ("several", "if_one") if spec.type else ("accept", "ahead"):
        if field in source.data:
            source[field].report(f"`{field}` has no meaning for this kind of question.", "Remove it.")
    at, slot = source["choices"], None
    if kind := spec.type:
        slot = Slot(
            id, SlotSpec(type=kind, accept=spec.accept, ahead=spec.ahead), None, True, "" if kind in types else kind
        )
    choices = None
    if spec.choices:
        choices = Choices(Each(at["for"]), catalogue.resolve(at["label"]), Written.if_any(at["words"]))
    return slot, choices, {value: catalogue.resolve(label) for value, label in source["options"].entries()}

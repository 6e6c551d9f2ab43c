"""An agent and its flows as they are written in YAML."""

import re
from decimal import Decimal
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictBool

from sayso.core.json import Json, JsonObject
from sayso.core.messages import Style
from sayso.tools.calls import Code
from sayso.tools.files.forms import Also, named
from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Spec, Wait, checked
from sayso.tools.language.templates import Translations, by_language
from sayso.tools.spec import Condition, Name, ReflectionSpec, Texts


def _regex(written: Json) -> re.Pattern[str]:
    try:
        return re.compile(written, re.IGNORECASE)
    except (re.error, TypeError) as error:
        raise Mistake(f"This is not a regular expression: {error}.", "Mend it, and put it in single quotes.") from None


Regex: TypeAlias = Annotated[re.Pattern[str], checked(_regex), named("pattern", r"\bR\d+", type="string")]
WordingSpec: TypeAlias = Annotated[
    Json, checked(lambda written: written if isinstance(written, str) else by_language(written)), named("wording")
]
"""A key of the agent's wording.yaml, or the wording itself by language."""


class TableSpec(Spec):
    each: str = Field(alias="for")
    """`ITEM in LIST`: a row for each item."""
    columns: dict[str, str] = Field(min_length=1)
    """A template for each cell, by its column's heading."""


class LayoutSpec(Spec):
    title: str = ""
    """The message's title."""
    text: str = ""
    """Its main words."""
    facts: dict[str, str] = {}
    """Labelled values. One that comes out empty is left out."""
    table: TableSpec | None = None
    """Rows and columns."""
    citations: str | None = None
    """An expression that gives a list of `{source, mark, place, snippet, url}`."""
    note: str = ""
    """A last line."""


class ButtonSpec(Spec):
    """Has `start`, `feedback` or both, or else `human` or `confirm`."""

    id: Name | None = None
    """By default its `feedback` or `start`."""
    start: str | None = None
    """The flow that it starts, for whoever presses it."""
    feedback: Name | None = None
    """A word to record with the run."""
    human: StrictBool = False
    """It opens a ticket for the asker."""
    confirm: str | None = None
    """An expression that gives the ids of cards, from a `cards` step."""
    label: WordingSpec
    """The words on it."""
    say: WordingSpec = None
    """What feedback or a confirmation is acknowledged with."""
    args: JsonObject = Field({}, alias="with")
    """An expression for each slot of the flow that it starts."""
    when: Condition | None = None
    """It is shown only if this is true."""
    each: str | None = Field(None, alias="for")
    """`ITEM in LIST`: a button for each item."""
    style: Style = Style.PLAIN
    """`choice` is for a long label that must be shown whole."""


class EscalationSpec(Spec):
    to: str | None = None
    """The team that gets the ticket. By default the agent's."""
    reason: WordingSpec
    """What the ticket says."""


class InsteadSpec(Spec):
    """Another way to the goal, offered when a call fails and the run has been undone."""

    on: Annotated[
        list[Code],
        checked(lambda written: [written] if isinstance(written, str) else written),
        Also({"enum": list(Code)}),
    ] = []
    """The codes of failure that it is for. With none, any."""
    say: WordingSpec
    """What the bot says."""
    buttons: list[ButtonSpec] = []
    """Shown under those words."""


class DeclinedSpec(Spec):
    """What is said when a call's card is rejected, expires or is overtaken, and the run has been undone."""

    say: WordingSpec
    """What the bot says. It can use `decision.why` and `decision.by`."""
    buttons: list[ButtonSpec] = []
    """Shown under those words."""


class ChoicesSpec(Spec):
    each: str = Field(alias="for")
    """`ITEM in LIST`: a choice for each item."""
    label: WordingSpec
    """What an item is called."""
    words: str | None = None
    """An expression that gives an item's other names."""


class StepSpec(Spec):
    """Has exactly one of the fields that name a kind of step. An `answer` may have a `result` too."""

    id: Name | None = None
    """Names its result for later steps."""
    when: Condition | None = None
    """It is skipped unless this is true."""
    if_unknown: Literal["fail", "skip", "go"] = "fail"
    """What to do when `when` is neither true nor false."""
    each: str | None = Field(None, alias="for")
    """`ITEM in LIST`: it is repeated for each item, and its result is the list of theirs."""

    call: Texts | None = Field(None, min_length=1)
    """Calls a tool. Several reads are alternatives."""
    run: str | None = None
    """Calls `file.function` in the agent's folder."""
    preconditions: str | None = None
    """Reads what this write `requires`, and gives its obstacles in words."""
    args: JsonObject = Field({}, alias="with")
    """An expression for each argument or slot."""
    optional: StrictBool = False
    """If it fails, its result is null and the run goes on."""
    instead: InsteadSpec | None = None
    """What is offered if the call fails."""
    declined: DeclinedSpec | None = None
    """What is said if the call's card is not confirmed."""
    trace: WordingSpec = None
    """The line that a `run` step adds to the trace."""
    reflect: list[ReflectionSpec] = []
    """Checks on its result."""

    text: WordingSpec = None
    """Gives these words as text."""
    value: Json = None
    """Gives the value of this expression."""

    ask: WordingSpec = None
    """Asks the person, for a `type`, one of `choices` or one of `options`."""
    type: str | None = None
    """The type of slot that the answer is read as."""
    accept: Texts = []
    """For a question that takes files: `image`, or extensions."""
    ahead: StrictBool = False
    """For a question that takes a time: it may lie in the future."""
    choices: ChoicesSpec | None = None
    """The items of a list to pick from."""
    options: dict[str, WordingSpec] = {}
    """Fixed answers to pick from, each with its label."""
    several: StrictBool = False
    """More than one may be picked."""
    if_one: Literal["ask", "take"] = "ask"
    """Whether a lone choice is asked about."""

    cards: str | None = None
    """Gives this write's open cards that the person asked for or has a say in."""
    tell: WordingSpec = None
    """Writes to the person in `to`, in private."""
    to: str | None = None
    """An expression that gives a person's id."""

    flow: str | None = None
    """Runs `AGENT.FLOW`, or a flow of this agent, for its result."""
    delegate: str | None = None
    """Ends the run as that flow ends."""
    deadline: Wait | None = None
    """How long the other flow may take."""
    move: Literal["private"] | None = None
    """In a group, starts the request again in the person's private chat."""

    answer: WordingSpec = None
    """Ends the run with these words."""
    result: Json = None
    """An expression for what the flow gives to its caller."""
    refuse: WordingSpec = None
    """Undoes the run, and ends it with these words."""
    buttons: list[ButtonSpec] = []
    """Shown under an `answer`, a `refuse` or a `tell`."""
    files: Texts = []
    """Expressions that give files to attach to the answer."""
    unanswered: StrictBool = False
    """The answer is listed by `sayso feedback` as having found nothing."""
    escalate: EscalationSpec | None = None
    """Ends the run with a ticket, and undoes nothing."""


class SlotSpec(Spec):
    type: str
    """One of the agent's `types`, or a built-in one such as `number`, `amount`, `since`, `text` or `file`."""
    ask: WordingSpec = None
    """The question for it, if the message does not give it."""
    optional: StrictBool = False
    """It is not asked for."""
    personal: StrictBool = False
    """The flow goes on in a private chat."""
    ahead: StrictBool = False
    """For a time: it may lie in the future, and "Friday" is the next one."""
    recall: StrictBool = False
    """If the message names none, it is the one that was named last."""
    alike: StrictBool = False
    """What has the type's pattern but is not listed is asked about only if it has the shape of a listed id."""
    nearest: StrictBool = False
    """Of several values, it takes the first after the action's words, else the last before them, and does not ask."""
    amends: StrictBool = False
    """For a message: a correction to the run's open card is added after an empty line, and the run starts again."""
    accept: Texts = []
    """For files: `image`, or extensions. With none, any."""
    starts: StrictBool = False
    """A message that is only such a file asks for the flow."""

    words: list[Regex] = []
    """For a number or an amount: the words that name it, before or after the figure."""
    follows: list[Regex] = []
    """The words, such as verbs, that name only a figure after them."""
    unless: list[Regex] = []
    """A figure in a clause with one of these is not for this slot."""
    unit: Literal["minutes", "hours", "days", "weeks", "months", "years"] | None = None
    """For a number: it is a length of time, counted in these."""
    per: Literal["hour", "day", "week", "month", "year"] | None = None
    """It is a rate, and is converted to this period."""
    currency: str | None = Field(default=None, pattern="^[A-Z]{3}$")
    """For an amount: one in another currency is asked about."""
    min: Decimal | None = None
    """A smaller figure is asked about. With 0, words such as "none" are read as that."""
    max: Decimal | None = None
    """A larger figure is asked about."""


DESCRIBING = ("words", "follows", "unless", "unit", "per", "currency", "min", "max")
"""The fields of a slot that tell its figure from the others in a message."""


class ExitSpec(Spec):
    when: Condition | None = None
    """What must be true for the run to give its answer."""
    otherwise: WordingSpec = None
    """What is said if it is not."""
    deadline: Wait | None = None
    """How long the run may take. By default an hour, and the time that its questions and cards may wait."""
    calls: int = Field(default=100, ge=1, strict=True)
    """The most calls that the run may make."""


class FlowSpec(Spec):
    title: Translations | None = None
    """What the flow is called in help, buttons and tickets."""
    intent: StrictBool = True
    """If not, only a button, a trigger or another flow starts it."""
    public: StrictBool = False
    """Of a flow that is no intent: anybody may be led to it, whoever its agent is for."""
    fallback: StrictBool = False
    """It takes a message that nothing else does."""
    answers_questions: StrictBool = False
    """Though it writes, a message that is no order starts it. It may then only read."""
    joinable: StrictBool = False
    """Whoever asks for the same while a run of it is under way gets that run's answer."""
    lasting: StrictBool = False
    """Its card waits for days. "Stop" spares it once the person has moved on."""
    examples: dict[str, list[str]] = {}
    """Messages that ask for it, by language."""
    match: list[Regex] = []
    """Any of these decides that a message asks for this flow."""
    cues: list[Regex] = []
    """The words that name its action. They decide only beside a name from a dictionary."""
    soft_cues: StrictBool = False
    """Its cues are words that other flows use too, so they never overrule a classifier that is sure."""
    covers: list[Regex] = []
    """A part of the message that has one of these says more of this request, and is no second one."""
    input: dict[Name, SlotSpec] = {}
    """Its slots."""
    steps: list[StepSpec] = []
    """With none, the intent is understood, and is said not to be connected."""
    exit: ExitSpec = ExitSpec()
    """What the run must meet, and its bounds."""


class DictionarySpec(Spec):
    read: str
    """The tool that lists them."""
    items: str
    """An expression over `result` that gives a list of objects, each with an `id` and perhaps an `alias`."""


class TypeSpec(Spec):
    title: Translations | None = None
    """What a value of this type is called."""
    pattern: Regex | None = None
    """What its ids look like."""
    values: dict[str, list[str]] = {}
    """Fixed values, each with the other names that people use for it."""
    known: DictionarySpec | None = None
    """Where to read the list of its values."""
    numbered: Regex | None = None
    """How people name one by its digits alone, which are the group."""
    others: StrictBool = False
    """What has the `pattern` but is unlike every listed id may be something else. Examples write it as `{id}`."""


class CareSpec(Spec):
    """How an agent looks after people who are not in its team."""

    offers_person: StrictBool = True
    """Somebody who sounds upset, or was failed twice, gets a button for a person."""
    rating: StrictBool = True
    """A rating is asked for after a resolved ticket or a confirmed change."""
    shows: str | None = None
    """A flow whose answer the team sees under each ticket."""
    suggests: str | None = None
    """A flow that is given the requester's `question`, and whose answer the team may send if its `result` is true."""
    chores: list[str] = []
    """Flows that are left out of its history, whose refusal is no failure, and whose digits reach no ticket."""


class AgentSpec(Spec):
    roles: list[str] = []
    """Who may use it. With none, everybody in people.csv."""
    public: StrictBool = False
    """Anybody may use it, strangers included."""
    team: str | None = None
    """The team that takes its tickets. By default the first."""
    read_only: StrictBool = False
    """Each of its writes becomes a ticket."""
    tools: list[str] = []
    """The only tools that it may call."""
    uses: list[str] = []
    """The other agents whose flows it calls."""
    trusted: list[str] = []
    """Its functions that read a source by themselves, so that their text is a quotation."""
    force: dict[str, JsonObject] = {}
    """By tool, the arguments that always come from who is asking."""
    check: str | None = None
    """A function that is given the workspace's folder and Problems, and reports mistakes in the agent's data files."""
    care: CareSpec | None = None
    """How it looks after people who are not in its team."""
    types: dict[Name, TypeSpec] = {}
    """Its own types of slot."""
    flows: JsonObject = {}
    """Its flows by name, beside those in `flows/`."""

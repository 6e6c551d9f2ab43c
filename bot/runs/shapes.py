"""The values that are shown. Times are seconds since 1970, people are ids, and any text may be a stranger's."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from sayso.bot.tickets.opening import OpenTicket
from sayso.core.json import Json, JsonObject
from sayso.core.messages import Mark
from sayso.tools.approval import Need
from sayso.tools.spec import Effect


class State(StrEnum):
    """The journal's statuses, and one for a run that is at work."""

    RUNNING = "running"
    DONE = "done"
    ASKING = "asking"
    AWAITING_APPROVAL = "awaiting_approval"
    ESCALATED = "escalated"
    REFUSED = "refused"
    CANCELLED = "cancelled"
    FAILED = "failed"
    IDLE = "idle"


class Query(Struct, frozen=True, kw_only=True):
    """A run must meet every part that is given. Letter case does not count."""

    words: str = ""
    """Each is in its id, intent, person, slots, tools or trace, or in the message that asked for it."""
    person: str = ""
    """Who asked, or decided on a card."""
    intent: str = ""
    """An intent, or an agent."""
    status: State | None = None
    tool: str = ""
    value: str = ""
    """The whole of a slot's value, or of an argument's."""
    since: float | None = None
    until: float | None = None
    cursor: str = ""
    limit: int = 25


class Approval(Struct):
    card: str
    step: str
    tool: str
    args: JsonObject
    needs: list[Need]
    posted: float
    expires: float
    confirmed: list[str] = []


class Doubt(Struct):
    """A write that is not known to have happened, or an undo that has not worked yet."""

    tool: str
    args: JsonObject
    since: float
    code: str


class Summary(Struct):
    id: str
    started: float
    updated: float
    intent: str = ""
    """Empty for a message that the gateway stopped."""
    person: str = ""
    status: State = State.RUNNING
    slots: JsonObject = {}
    version: str = ""
    message: str = ""
    """The key of the request in the person's vault."""
    step: str = ""
    """Where it ended or waits."""
    line: str = ""
    """The last of its trace."""
    failure: str = ""
    """The last line of its trace that went wrong."""
    code: str = ""
    """Why it could not come to an end that its flow provides for."""
    ended: bool = False
    """Its flow is over."""
    tools: list[str] = []
    calls: int = 0
    milliseconds: float = 0
    """Spent in calls."""
    approvers: list[str] = []
    approval: Approval | None = None
    """The card that it waits on."""
    unknown: Doubt | None = None
    undo: Doubt | None = None


class Page(Struct):
    runs: list[Summary]
    """Newest first."""
    total: int
    cursor: str
    """For the next page. Empty on the last."""


class NodeState(StrEnum):
    DONE = "done"
    SKIPPED = "skipped"
    FAILED = "failed"
    UNKNOWN = "unknown"
    WAITING = "waiting"
    STOPPED = "stopped"
    """The run was cancelled or refused here."""
    UNREACHED = "unreached"


class Node(Struct):
    id: str
    """A step's id, after those of the steps that called its flow: `orders/read`. The first node is `input`."""
    kind: str
    """input, read, write, run, text, preconditions, cards, tell, ask, flow, move, answer, refuse, escalate, undo."""
    label: str
    """Its tools, function, flow, team or slots."""
    state: NodeState = NodeState.UNREACHED
    when: str = ""
    """Its condition, as written."""
    depth: int = 0
    """How many flows it is inside of."""
    branch: bool = False
    """It ends the flow if its condition holds, so the way on passes it by."""
    milliseconds: float = 0


class Edge(Struct):
    source: str
    target: str
    taken: bool


class Graph(Struct):
    """Nodes are in the order in which they would run. Only the flows that were called are opened out."""

    nodes: list[Node]
    edges: list[Edge]
    failing: str | None
    """The node at which the run failed or was handed over."""


class Call(Struct):
    node: str
    tool: str
    effect: Effect
    at: float
    milliseconds: float
    input: JsonObject
    outcome: Literal["ok", "failed", "unknown"]
    output: Json = None
    code: str = ""
    detail: str = ""
    cached: bool = False
    approvers: list[str] = []
    happened: bool | None = None
    """What an unknown outcome turned out to be."""
    settled_by: str = ""


class Line(Struct):
    at: float
    mark: Mark
    text: str


class Detail(Struct):
    run: Summary
    title: dict[str, str]
    """The flow's, by language."""
    said: str | None
    """The request, veiled. None if there was no message, or it is erased."""
    layer: str
    confidence: float
    graph: Graph
    calls: list[Call]
    trace: list[Line]


class Open(Struct):
    """An unknown outcome or a hanging undo. It has no ticket while sayso is still trying by itself."""

    run: Summary | None
    ticket: OpenTicket | None


class Waiting(Struct):
    """Each list is oldest first, and a ticket is in only one."""

    approvals: list[Summary]
    """Each has its `approval`."""
    tickets: list[OpenTicket]
    unknown: list[Open]
    undos: list[Open]
    set_aside: list[OpenTicket]


class Finding(Struct):
    id: str
    source: Literal["reflection", "handover", "reviewer"]
    subject: str
    """A tool, an intent, or an intent and its step."""
    cause: str
    """A code, such as `freshness`, `timeout` or `rejected`."""
    text: str
    """The cause in words, in the language that was asked for."""
    count: int
    first: float
    last: float
    runs: list[str]
    """A few of the latest."""
    mend: str = ""


class Question(Struct):
    """Messages in the same words."""

    id: str
    """For `teaching.teach`."""
    kind: str
    """misunderstood, unanswered, or the feedback that an answer got, such as wrong."""
    text: str
    count: int
    last: float
    people: list[str]
    intents: list[str]
    """The one that took it, or those that were offered."""
    run: str = ""
    taught: str = ""
    """The intent that it is an example of by now."""


class Written(Struct):
    """What was added to a workspace."""

    file: str
    """From the workspace's folder."""
    text: str
    problem: str = ""
    """If the workspace could not be written to: why, and that `text` is to be added to `file` by hand."""

"""A tool as it is written in YAML."""

import re
from enum import StrEnum
from typing import Annotated, TypeAlias

from pydantic import Field, StrictBool, WithJsonSchema

from sayso.core.json import Json, JsonObject
from sayso.tools.calls import Code
from sayso.tools.files.forms import TEXT, Also, named
from sayso.tools.files.problems import Mistake, choose
from sayso.tools.files.source import Seconds, Spec, Wait, checked
from sayso.tools.language.templates import Translations

Name: TypeAlias = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
Condition: TypeAlias = Annotated[str | bool, named("condition", "input.amount > 50", type=["string", "boolean"])]
Texts: TypeAlias = Annotated[
    list[str],
    checked(lambda written: [written] if isinstance(written, str) else written),
    named("texts", "one", ["one", "two"], type=["string", "array"], items=TEXT),
]


class Effect(StrEnum):
    READ = "read"
    STATE = "state"
    FINANCIAL = "financial"
    IRREVERSIBLE = "irreversible"


class CheckSpec(Spec):
    that: Condition
    """What must be true of `result`."""
    otherwise: Translations
    """What is said if it is false."""
    unknown: Translations | None = None
    """What is said if it cannot be told."""


class ReadSpec(Spec):
    read: str
    """A tool that only reads."""
    args: JsonObject = Field({}, alias="with")
    """An expression for each of its arguments."""


class RequirementSpec(ReadSpec):
    id: Name | None = None
    """Names the read's result in the approval."""
    checks: list[CheckSpec] = Field(min_length=1)
    """All must be true."""
    met: Translations | None = None
    """Shown on the card when they are."""


class NeedSpec(Spec):
    by: str
    """`requester`, `manager` or a role."""
    count: int = Field(1, ge=1, le=20, strict=True)
    """How many different people must confirm."""
    scope: str | None = None
    """An expression. A role that is held as `role@scope` counts only for that value."""
    may_be_requester: StrictBool = False
    """The requester may fill one of the places."""


class TierSpec(NeedSpec):
    when: Condition
    """The tier applies unless this is false."""


class ApprovalSpec(NeedSpec):
    granted: Condition | None = None
    """A rule that stands in for this approval, though not for the tiers."""
    also: list[TierSpec] = []
    """Further approvers, each under a condition."""
    expires: Wait = 900
    """How long the card stays open."""
    remind: Wait | None = None
    """When approvers are reminded. By default after half of `expires`, and at least daily."""
    preview: Translations | None = None
    """What the card says will happen."""
    risk: Translations | None = None
    """The card's warning."""
    files: Texts = []
    """The arguments that hold files for the approvers to see."""
    listed: StrictBool = False
    """Its open cards can be read by a `cards` step."""
    unlisted: Texts = []
    """Arguments that the card does not list, since its wording shows them in another form."""


class UndoSpec(Spec):
    call: str
    """The write that takes this one back."""
    args: JsonObject = Field({}, alias="with")
    """Expressions over `input`, `output`, `before` and `key`."""


class Then(StrEnum):
    FALLBACK = "fallback"
    STOP = "stop"
    ESCALATE = "escalate"


class ReactionSpec(Spec):
    retries: int = Field(default=0, ge=0, le=10, strict=True)
    """How many more attempts are made."""
    then: Then = Then.STOP
    """What follows the last."""


class FindingKind(StrEnum):
    DATA = "data"
    PLAN = "plan"
    RULE = "rule"


class ReflectionSpec(Spec):
    """Has exactly one of `completeness`, `consistency` and `freshness`."""

    completeness: Texts = []
    """Expressions that must have a value."""
    consistency: Texts = []
    """Conditions that must be true."""
    freshness: str | None = None
    """An expression for a time, which must be no older than `within`."""
    within: Seconds | None = None
    """The greatest age for `freshness`."""
    threshold: float = Field(1, gt=0, le=1)
    """The share of the expressions that must hold."""
    optional: StrictBool = False
    """It is skipped for a tool whose last 20 calls were all good."""
    kind: FindingKind | None = None
    """How a miss is filed. By default `data` on a tool, `plan` on a step and `rule` on an answer."""
    mend: Translations | None = None
    """What a miss proposes to do about it."""


def _rate(written: Json) -> tuple[int, float]:
    if not (match := re.fullmatch(r"([1-9]\d*) ?/ ?(\d*)([smhd])", str(written))):
        raise Mistake(f"`{written}` is not a rate.", "Write calls and a time, like 10/s, 100/m or 1/3s.")
    return int(match[1]), int(match[2] or 1) * {"s": 1, "m": 60, "h": 3600, "d": 86400}[match[3]]


class Method(StrEnum):
    LOOKUP = "lookup"
    IDEMPOTENT = "idempotent"
    ASK = "ask"


class SettleSpec(Spec):
    by: Method = Method.LOOKUP
    """How the outcome is learnt."""
    lookup: str | None = None
    """A read that finds the write."""
    args: JsonObject = Field({}, alias="with")
    """Expressions over `input`, `key` and `since`."""
    found: Condition | None = None
    """True of `result` if the write happened."""
    output: Json = None
    """What stands in for the write's lost reply."""
    trust_not_found: StrictBool = False
    """A 404 means that there is no such write, and not that the address is wrong."""
    grace: Seconds = 30
    """How long after its timeout the system may still carry a call out."""


def _settle(written: Json) -> Json:
    if not isinstance(written, str):
        return written
    if written not in (Method.ASK, Method.IDEMPOTENT):
        raise Mistake(f"`settle` cannot be `{written}`.", choose(written, ["ask", "idempotent", "{lookup: ...}"]))
    return {"by": written}


class ToolSpec(Spec):
    effect: Effect
    """What a call does. It may be left to an agent's contract or to the connector."""
    input: JsonObject = {"type": "object", "properties": {}}
    """The JSON Schema of its arguments."""
    output: JsonObject = {}
    """The JSON Schema of its result."""
    timeout: Seconds = 10
    """For one attempt."""
    action: Translations | None = None
    """What it does, as it would follow "could not"."""
    trace: Translations | None = None
    """The line that a call adds to the trace."""

    rename: dict[str, Texts] = {}
    """Fields of the output, by path, each with the other names that the system has for it."""
    reflect: list[ReflectionSpec] = []
    """Checks on each result."""
    rate: Annotated[tuple[int, float] | None, checked(_rate), WithJsonSchema(TEXT)] = None
    """The most calls, such as `10/s` or `1/3s`. Further calls wait."""
    cache: Seconds | None = None
    """How long a read's result is reused."""
    fallback: str | None = None
    """Another tool with the same input and output."""
    on_failure: dict[
        Code,
        Annotated[
            ReactionSpec,
            checked(lambda written: {"then": written} if isinstance(written, str) else written),
            Also({"enum": list(Then)}),
        ],
    ] = {}
    """What follows a failure, by its code."""

    requires: list[RequirementSpec] = []
    """What must hold before a write. It is read before the card, and again after the click."""
    once: Texts = []
    """Templates for business keys, each of which is written once across all runs."""
    once_for: str | None = None
    """A list. Each of `once` is then a key for each `item` of it."""
    snapshot: ReadSpec | None = None
    """Read just before the write, for the undo's `before`."""
    undo: UndoSpec | None = None
    """How the write is taken back."""
    resource: str | None = None
    """A template for what it changes. One write holds it at a time."""
    approval: ApprovalSpec | None = None
    """Who must confirm it."""
    settle: Annotated[SettleSpec | None, checked(_settle), Also({"enum": [Method.ASK, Method.IDEMPOTENT]})] = None
    """How to learn what became of a write whose reply was lost."""

    function: str | None = None
    """`file.function` in `tools/`."""
    connector: str | None = None
    """One of the `connectors` in sayso.yaml."""
    sql: Texts = []
    """For `sql`: statements, run in one transaction. `:name` is an argument."""
    into: str | None = None
    """The field of the output that takes the list of rows."""
    # Each of these is read, and checked, by its own kind of connector.
    http: Json = None
    """For `http`: the request, such as `GET /orders/{order}`."""
    operation: str | None = None
    """For `http` with an OpenAPI file: an `operationId`, or a method and a path."""
    mcp: Json = None
    """For `mcp`: the remote tool."""
    table: Json = None
    """For `table`: the file."""
    bibtex: Json = None
    """For `bibtex`: the search."""
    tags: Json = None
    """For `tags`: what to read, such as `latest`, or a method to call."""

"""What a conversation keeps between turns. It holds real values, so it lives in the person's vault."""

from enum import StrEnum

from msgspec import Struct

from sayso.agents.interpreter import Progress
from sayso.agents.parser.goals import Doubt
from sayso.agents.parser.picking import Option
from sayso.bot.gateway.rules import Breach
from sayso.bot.journal import Status
from sayso.bot.mail import Request, Waiter, Why
from sayso.bot.ratings import Reaction
from sayso.core.json import Json, JsonObject
from sayso.core.messages import Chat, Mark, Message
from sayso.tools.approval import Need
from sayso.tools.calls import Code, Decision
from sayso.tools.masking import Detail


class Stage(StrEnum):
    PROPOSED = "proposed"
    CARDED = "carded"
    APPROVED = "approved"
    SENT = "sent"
    """Its intent is committed. Found in this stage by a new turn, it was interrupted."""
    UNKNOWN = "unknown"


class Copy(Struct, frozen=True):
    """A card as one chat has it."""

    chat: Chat
    language: str
    message: Message
    approver: str = ""
    """Whose private chat it was sent to, if not the requester's."""


class Card(Struct, omit_defaults=True):
    id: str
    expires: float
    needs: list[Need]
    epoch: str
    """The store's, when the card was last known not to have been acted on."""
    copies: list[Copy] = []
    approvers: list[str] = []


class Write(Struct, omit_defaults=True):
    step: str
    tool: str
    args: JsonObject
    action: str
    """What it does, in words that may be personal, and so are not for the trace."""
    stage: Stage = Stage.PROPOSED
    digest: str = ""
    """Of the arguments, the contract, the target and the code, as they were proposed."""
    resource: str = ""
    resource_writes: int = 0
    """How many writes the resource had seen when the card was posted; from the intent on, with this one."""
    once: list[str] = []
    claimed: bool = False
    """It holds its resource and its business keys."""
    undoes: bool = False
    """It is the undo of the last of the run's writes."""
    before: Json = None
    failures: int = 0
    """Attempts that provably did nothing."""
    card: Card | None = None
    owed: list[Need] = []
    """Of an earlier card, which was for the tool as it then was. An edit must not leave the write with no card."""
    key: str = ""
    intended: float = 0
    provable_at: float = 0
    """From then on, not finding the write proves that it did not happen."""
    tries: int = 0
    told: bool = False
    """The person has been told that its outcome is not known."""
    epoch: str = ""
    """For an undo, the store's when it was last known not to have been made."""


class Done(Struct, frozen=True, omit_defaults=True):
    """A write that took effect."""

    action: str
    irreversible: bool = False
    undo: str = ""
    undo_args: JsonObject | None = None
    """None if they could not be worked out, as when the reply was lost."""
    once: list[str] = []
    exactly: str = ""
    """Its call and its reply, for a ticket."""
    epoch: str = ""
    """Its run's, then."""


class Offers(Struct, frozen=True, omit_defaults=True):
    """What an answer's buttons lead to, by their ids."""

    requests: dict[str, Request] = {}
    reactions: dict[str, Reaction] = {}


class Ending(Struct, frozen=True, omit_defaults=True):
    """How a run that cannot reach its answer will end, once its writes have been undone."""

    status: Status
    message: Message
    offers: Offers | None = None
    ticket: bool = False
    team: str | None = None
    bare: bool = False
    """It is the flow's own wording, which need not be followed by "nothing was changed"."""
    undoing: bool = False
    failure: str = ""
    """The last line of the trace that went wrong."""


class Frame(Struct, omit_defaults=True):
    """A flow that another has called."""

    intent: str
    version: str
    progress: Progress
    step: str
    """The caller's."""
    outer_deadline: float
    """The run's, to go back to."""
    most_calls: int
    """How many the run may have made in all, before this flow ends."""
    delegated: bool = False
    optional: bool = False


class Incoming(Struct, omit_defaults=True):
    """Files that are still on their platform."""

    name: str
    """Of the slot, or the step, that takes them."""
    files: list[JsonObject]
    several: bool
    of_step: bool = False
    tries: int = 0


class Sharing(Struct, omit_defaults=True):
    """Of a run that can join another, or be joined."""

    keys: list[str]
    """The records under which a run with the same answer is found."""
    slots: JsonObject
    """Those that the keys stand for. A correction may change the run's."""
    settled: bool = False
    held: list[str] = []
    joined: str = ""
    joiners: list[Waiter] = []


class Run(Struct, omit_defaults=True):
    id: str
    intent: str
    version: str
    chat: Chat
    language: str
    progress: Progress
    deadline: float
    frames: list[Frame] = []
    """The flows that it is inside of, the innermost last."""
    ordered: bool = True
    """False if it was started by a question, and so may only read."""
    recalled: list[str] = []
    """The slots that the message did not state."""
    incoming: list[Incoming] = []
    made: list[str] = []
    """The ids of the files that it has made."""
    unsaid: list[str] = []
    """The person's own words, and the names of their files, which are kept out of the journal."""
    confided: bool = False
    """In private, it has read a document that not everybody may be quoted."""
    calls: int = 0
    tried: dict[str, list[str]] = {}
    """By step, the alternatives that have failed."""
    pauses: dict[str, int] = {}
    """By step, how often it has waited as a system asked."""
    partial: list[str] = []
    """The reads that gave only a part, in words."""
    coined: list[Breach] = []
    """What its functions wrote that breaks a rule, and that no source holds."""
    waits_for: str = ""
    """The question, card, ticket or timer that it rests on. Empty while it has work to do."""
    asking: str = ""
    """The slot or, with `asks_step`, the step."""
    asks_step: bool = False
    options: list[Option] = []
    several: bool = False
    doubt: Doubt | None = None
    """What was wrong with the last answer to a step's question."""
    question: Message | None = None
    interrupted: bool = False
    """Something else was asked while its question waited, so the question is to be put again."""
    doubts: dict[str, Doubt] = {}
    write: Write | None = None
    done: list[Done] = []
    undone: list[str] = []
    stuck: list[Done] = []
    """Writes whose undo has been given up."""
    ending: Ending | None = None
    decision: Decision | None = None
    passed: bool = False
    """A later request has ended while this one was open."""
    stopped: bool = False
    """Told to stop while a write's outcome was unknown."""
    watchers: list[Chat] = []
    """Approvers' private chats, which hear how it ends."""
    decided: list[tuple[Chat, Message]] = []
    """Closed cards, to go out with the next showing of the trace."""
    trace: list[tuple[Mark, str]] = []
    shown: bool = False
    """Its trace has been posted."""
    sources: list[str] = []
    """The messages that started it or gave it a value."""
    report_to: Waiter | None = None
    sharing: Sharing | None = None
    canary: str = ""
    """The trial whose canary it has run on."""
    epoch: str = ""
    """The store's, when the run was last known to have got no further than it shows."""
    began: float = 0
    woke: float = 0
    """When it began, or last stopped waiting."""
    fault: Code | None = None
    reflected: bool = False
    untraced: bool = False

    @property
    def frame(self) -> "Frame | Run":
        """That of the flow whose turn it is."""
        return self.frames[-1] if self.frames else self

    @property
    def stack(self) -> "list[Frame | Run]":
        """Its own flow, and then each that it is inside of."""
        return [self, *self.frames]


class Mentioned(Struct, frozen=True):
    thread: str
    type: str
    value: str
    at: float
    source: str


class Past(Struct, frozen=True, omit_defaults=True):
    """The run that ended last: what "why", "again" and a late correction refer to."""

    run: str
    intent: str
    version: str
    slots: JsonObject
    at: float
    done: list[Done] = []
    ordered: bool = True


class Conversation(Struct, omit_defaults=True):
    runs: list[Run] = []
    """The open ones, oldest first."""
    mentioned: list[Mentioned] = []
    """What "it" may mean, oldest first."""
    typed: dict[str, Detail] = {}
    """The latest personal details that they wrote."""
    limited_until: float = 0
    """The end of the last wait that they were told of, for writing too fast."""
    language: str = ""
    stopped_at: float = 0
    """When the last "stop" was written, by the platform's clock."""
    last: Past | None = None
    undoable: Past | None = None
    """The run whose undo has been offered."""
    fragment: tuple[str, float] | None = None
    """The last message and its time, if it came to nothing by itself."""
    loose: tuple[list[JsonObject], float] | None = None
    """The last files and their time, if they came with no word of what they are for."""
    misread: str = ""
    """The id of the last message, if it was not understood."""
    recent: list[str] = []
    """The last few messages, for a ticket."""
    team: str | None = None
    """That of the agent that was last used."""
    misunderstood: int = 0
    tickets: dict[str, bool] = {}
    """Its open tickets, the most recently active last, and whether a person has the conversation through each."""
    whys: list[Why] = []
    ids: tuple[str, int] | None = None
    tapes: int = 0
    """How many of its turns have been kept for replay."""
    letdowns: list[float] = []
    """When the bot has lately failed to help, since it last did help."""
    owed_person: tuple[Chat, str] | None = None
    """Where, and in which words, a person is to be offered at the end of the turn."""
    offered_person: float = 0
    asked_rating: float = 0

    @property
    def held(self) -> bool:
        return any(self.tickets.values())

    @property
    def ticket(self) -> str:
        """The one that hears what the person writes, if the bot may not or cannot use it."""
        return next(reversed([id for id, held in self.tickets.items() if held] or list(self.tickets)), "")

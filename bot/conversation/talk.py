"""A conversation during one turn."""

from collections.abc import AsyncIterator, Sequence

import msgspec
from msgspec import Struct

from sayso.agents.agent import Agent
from sayso.agents.flow import Flow
from sayso.agents.parser.reading import Reader
from sayso.bot import mail, streams
from sayso.bot.conversation.shelf import Shelf
from sayso.bot.conversation.state import Conversation, Frame, Run
from sayso.bot.crash import Point
from sayso.bot.gateway import veil
from sayso.bot.journal import Called
from sayso.bot.rollouts.tape import Taping
from sayso.bot.store.paging import scan_all
from sayso.bot.store.port import Put, Store
from sayso.bot.turn import Turn, encode
from sayso.core.messages import Chat, Said
from sayso.tools.calls import Ok
from sayso.tools.executor import Attempt

_BY_PERSON = "conversation"
_DECODER = msgspec.json.Decoder(Conversation)


class Origin(Struct, frozen=True):
    """Where a request came from, and how it was understood."""

    chat: Chat
    at: float
    message: str = ""
    """Its key in the person's vault. Empty for a button or a trigger."""
    layer: str = ""
    confidence: float = 1
    report_to: mail.Waiter | None = None


async def chats_of(store: Store, person: str) -> AsyncIterator[str]:
    """The streams of a person's conversations."""
    async for record in scan_all(store, _BY_PERSON, f"{person} "):
        yield record.key


class Talk:
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.state = _DECODER.decode(turn.pending.state) if turn.pending.state else Conversation()
        # How often a turn commits depends on how long its steps take, and a card's code must not.
        turn.ids = self.state.ids or turn.ids
        self.services = turn.services
        self.person = turn.services.workspace.people.by_id(streams.subject_of(turn.stream))
        self.urgent = False
        """A write's outcome is not yet on disk."""
        self.heard: Said | None = None
        """The message that is being read, if one is."""
        self.epoch = ""
        """That of the mail that is being read, if it has one."""
        self.claimed: set[str] = set()
        """The handles of its files that something has taken."""
        self.shelf = Shelf(turn, self.person.id)
        self.taping = Taping(turn, self.state, self.person.id)
        self._pinning: list[Flow] = []
        if self.state.typed:
            self.draw_veil()

    def draw_veil(self) -> None:
        self.turn.veil = veil.Veil(self.state.typed)
        veil.current.set(self.turn.veil)

    @property
    def language(self) -> str:
        return self.state.language or self.person.language or self.services.workspace.language

    def ready(self) -> Run | None:
        """The oldest run that has work to do."""
        for run in self.state.runs:
            if not run.waits_for:
                return run
        return None

    async def reader(self, agents: Sequence[Agent], at: float) -> Reader:
        """Raises Unreadable."""
        return await self.services.understanding.reader(agents, at, self._note_listing)

    def _note_listing(self, attempt: Attempt) -> None:
        tool, outcome = attempt.tool, attempt.outcome
        if not isinstance(outcome, Ok):
            self.services.log.warning("call failed", tool=tool.name, code=outcome.code, error=outcome.detail)
        elif not (tool.personal or attempt.cached):
            self.turn.pending.puts.append(Put(f"list/{tool.name}", encode(outcome.output)))  # For replay.
        # The list itself would swell the journal every half minute, and no answer rests on it.
        noted = Ok(None) if isinstance(outcome, Ok) else outcome
        self.turn.record("", Called("", tool.name, tool.spec.effect, {}, noted, round(attempt.seconds * 1000, 2)))

    def enrol(self) -> None:
        """Note a new conversation, so that the person's others can reach it."""
        if self.turn.pending.version == 0 and not streams.is_backstage(self.turn.stream):
            self.turn.pending.puts.append(Put(self.turn.stream, b"", terms=((_BY_PERSON, f"{self.person.id} "),)))

    async def tell_other_chats(self, item: Struct) -> bool:
        """False if the person has none."""
        others = [each async for each in chats_of(self.services.store, self.person.id) if each != self.turn.stream]
        for stream in others:
            self.turn.post(stream, item)
        return bool(others)

    def pin(self, flow: Flow) -> None:
        """Store the flow's definition with the first run that needs it."""
        if flow.version not in self.services.flows and flow not in self._pinning:
            self.turn.pending.puts.append(Put(f"flow/{flow.version}", flow.pinned))
            self._pinning.append(flow)
            for callee in flow.callees:
                self.pin(callee)

    def known(self, version: str) -> Flow | None:
        """A flow that need not be read from the store."""
        return self.services.flows.get(version) or next(
            (each for each in self._pinning if each.version == version), None
        )

    async def flow(self, run: Run | Frame) -> Flow | None:
        """The version that the run began with."""
        if flow := self.known(run.version):
            return flow
        record = await self.services.store.get(f"flow/{run.version}")
        if record and (flow := Flow.unpin(run.intent, record.body)):
            self.services.flows[run.version] = flow
        return flow

    async def commit(self, point: Point) -> None:
        self.shelf.save()
        self.state.ids = self.turn.ids
        self.turn.pending.state = encode(self.state)
        await self.turn.commit(point, unfinished=self.ready() is not None)
        self.urgent = False
        while self._pinning:
            flow = self._pinning.pop()
            self.services.flows[flow.version] = flow

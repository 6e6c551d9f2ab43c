"""Gives the goal parser what it needs from outside: the classifier, the systems' lists of names, and a model."""

import asyncio
import weakref
from collections.abc import Callable, Sequence

from msgspec import Struct

from sayso.agents.agent import Agent
from sayso.agents.classifier import Classifier, load
from sayso.agents.parser import besides, examples, modelled
from sayso.agents.parser.goals import Calendar
from sayso.agents.parser.reading import Reader, Reading
from sayso.agents.parser.slots import Dictionary, SlotType
from sayso.bot.workspace.workspace import Workspace
from sayso.core.clock import Clock
from sayso.tools.calls import Code, Context, Failed, Ok
from sayso.tools.contract import Tool
from sayso.tools.executor import Attempt, Executor
from sayso.tools.files.memo import cache_folder
from sayso.tools.language.voice import Voice

_FRESH_SECONDS = 30
_trained: dict[int, Classifier] = {}
"""By workspace, for as long as it lives. `sayso test` starts hundreds of runtimes on one."""


class Unreadable(Exception):
    """A list of names has never been read, and cannot be now."""

    def __init__(self, tool: Tool, code: Code) -> None:
        super().__init__(f"{tool.name} failed ({code})")
        self.tool = tool
        self.code = code


class Opinion(Struct, frozen=True):
    """What came of asking the language model."""

    intent: str = ""
    """A declared one, or "none"."""
    reading: Reading | None = None
    failure: Failed | None = None


class Understanding:
    def __init__(self, workspace: Workspace, executor: Executor, clock: Clock) -> None:
        self._workspace = workspace
        self._executor = executor
        self._clock = clock
        self._lists: dict[tuple[str, str], tuple[float, Dictionary]] = {}
        self._classifier: asyncio.Future[Classifier] | None = None

    async def reader(self, agents: Sequence[Agent], at: float, note: Callable[[Attempt], None]) -> Reader:
        """`at` is when the message was sent. `note` hears of each call that is made for a list."""
        workspace = self._workspace
        dictionaries = {
            agent.name: {
                name: await self._listed(agent, kind, note) if kind.spec.known else kind.fixed
                for name, kind in agent.types.items()
            }
            for agent in agents
        }
        return Reader(agents, dictionaries, Calendar(workspace.moment(at), workspace.shifts, workspace.night))

    async def guess(self, reader: Reader, text: str) -> Reading:
        """For a message that no rule has taken."""
        return reader.by_classifier(text, await self.classifier(), self._workspace.agents.values())

    async def widen(self, reader: Reader, text: str, reading: Reading) -> None:
        """Add to a reading what else its message asks."""
        if parts := besides.other_parts(reader, text, reading):
            classifier, everyone = await self.classifier(), self._workspace.agents.values()
            besides.take_up(reader, text, reading, parts, lambda words: reader.rank(words, classifier, everyone))

    def would_consult(self, reader: Reader, reading: Reading) -> bool:
        return self._workspace.model is not None and modelled.is_open(reader, reading)

    async def consult(self, reader: Reader, text: str, unsure: Reading) -> Opinion:
        """Ask the language model about a message that the other layers read as `unsure`."""
        assert self._workspace.model
        prompts, wanted = modelled.prompts(reader, text), modelled.schema(reader)
        outcome = await self._workspace.model.ask(prompts, wanted, self._clock, self._executor.tally)
        if isinstance(outcome, Failed):
            return Opinion(failure=outcome)
        return Opinion(outcome.output["intent"], modelled.read(reader, text, outcome.output, unsure))

    def classifier(self) -> asyncio.Future[Classifier]:
        """Trained, or read from the cache, when it is first asked for."""
        if self._classifier is None:
            self._classifier = asyncio.ensure_future(asyncio.to_thread(self._train))
        return asyncio.shield(self._classifier)

    def _train(self) -> Classifier:
        if known := _trained.get(id(self._workspace)):
            return known
        agents = list(self._workspace.agents.values())
        written = examples.written(agents, self._workspace.folder)
        trained = load(examples.prepared(written, agents), cache_folder(), self._workspace.encoder)
        _trained[id(self._workspace)] = trained
        weakref.finalize(self._workspace, _trained.pop, id(self._workspace), None)
        return trained

    async def _listed(self, agent: Agent, kind: SlotType, note: Callable[[Attempt], None]) -> Dictionary:
        assert kind.spec.known
        workspace, key, now = self._workspace, (agent.name, kind.name), self._clock.now()
        cached = self._lists.get(key)
        if cached and 0 <= now - cached[0] < _FRESH_SECONDS:
            return cached[1]
        if cached:
            # Other conversations go on with the old list while this one reads the new.
            self._lists[key] = (now, cached[1])
        tool = agent.tools[kind.spec.known.read]
        for attempt in await self._executor.read(
            tool, {}, Context(workspace.moment(now), workspace.settings, folder=workspace.folder)
        ):
            note(attempt)
        if isinstance(attempt.outcome, Ok):
            self._lists[key] = (
                now,
                kind.dictionary(attempt.outcome.output, Voice(workspace.language, now, workspace.zone)),
            )
        elif not cached:
            raise Unreadable(tool, attempt.outcome.code)
        return self._lists[key][1]

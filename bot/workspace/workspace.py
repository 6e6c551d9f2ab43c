"""A workspace that has been loaded and found sound."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from sayso.agents.agent import Agent
from sayso.bot.dispatch.pool import CapacitySpec
from sayso.bot.gateway.rules import Rules
from sayso.bot.monitoring.spec import MonitoringSpec
from sayso.bot.workspace.alerts import Alert
from sayso.bot.workspace.notices import Notice
from sayso.bot.workspace.people import People
from sayso.bot.workspace.phrases import Phrases
from sayso.bot.workspace.rota import Rota
from sayso.bot.workspace.spec import DirectorySpec, TeamSpec
from sayso.bot.workspace.triggers import Trigger
from sayso.core.clock import Clock
from sayso.core.json import JsonObject
from sayso.tools.connectors import Connector, Leading, Listening
from sayso.tools.contract import Tool
from sayso.tools.files.functions import Functions
from sayso.tools.knowledge.tool import Knowledge
from sayso.tools.language.templates import Words
from sayso.tools.language.voice import Voice
from sayso.tools.model import Model
from sayso.tools.secrets import Secrets


@dataclass
class Workspace:
    folder: Path
    name: str
    zone: ZoneInfo
    language: str
    shifts: Mapping[str, tuple[timedelta, timedelta]]
    night: tuple[timedelta, timedelta]
    remember: float
    retention: float
    encoder: str | None
    knowledge: Knowledge
    model: Model | None
    settings: JsonObject
    people: People
    rota: Rota
    triggers: Mapping[str, Trigger]
    alerts: Mapping[str, Alert]
    notices: Mapping[str, Notice]
    roles: Mapping[str, Words]
    teams: Mapping[str, TeamSpec]
    agents: Mapping[str, Agent]
    """Those that people can ask things of."""
    all_agents: Mapping[str, Agent]
    """Also those that only other agents call."""
    tools: Mapping[str, Tool]
    connectors: Mapping[str, Connector]
    phrases: Phrases
    secrets: Secrets
    gateway: Rules
    directory: DirectorySpec | None
    rates: Mapping[str, float]
    monitoring: MonitoringSpec
    capacity: CapacitySpec
    leading: bool = field(default=True, init=False)
    shares: Mapping[str, float]
    """Of the conversations, for a canary and for a shadow."""
    wiring: Mapping[str, str]
    """For each connector that listens, a digest of all that defines it."""
    functions: Functions
    """Kept, since their modules go when they do."""
    read_at: int
    """When its files began to be read, in the nanoseconds of their own times."""
    version: str = ""
    """Of its files, where they are followed."""
    roster_version: int = 0
    """Of what has been laid over its people."""
    turns: int = 0
    """How many are using it."""
    _privacy: dict[str, tuple[bool, frozenset[str]]] = field(init=False)

    def __post_init__(self) -> None:
        self.words = functools.lru_cache(maxsize=1024)(self._words)
        self.flows = {flow.intent: flow for agent in self.all_agents.values() for flow in agent.all_flows.values()}
        self.carers = {name: agent for name, agent in self.agents.items() if agent.spec.care}
        self.deadlines: dict[str, float] = {}
        """Unless a flow says, an hour, and the time that each of its questions and cards may wait."""
        self._privacy = {}
        for intent, flow in self.flows.items():
            parts = [(self.all_agents[each.agent], each) for each in (flow, *flow.callees)]
            self.deadlines[intent] = flow.spec.exit.deadline or 3600 + sum(agent.waits(each) for agent, each in parts)
            hidden = frozenset(name for name, slot in flow.slots.items() if slot.spec.personal)
            self._privacy[intent] = (any(agent.is_personal(each) for agent, each in parts), hidden)

    def _words(self, phrase: str, language: str, **values: str | int) -> str:
        """A phrase that speaks of no time, and so can be remembered."""
        return self.phrases[phrase].text(values, Voice(language, 0, self.zone))

    def moment(self, at: float) -> datetime:
        return datetime.fromtimestamp(at, self.zone)

    def privacy(self, intent: str) -> tuple[bool, frozenset[str]]:
        """Whether a flow handles personal details, and which of its slots are such."""
        return self._privacy.get(intent, (False, frozenset()))

    def team(self, name: str | None) -> TeamSpec | None:
        """The first team takes whatever names none."""
        return self.teams.get(name or "") or next(iter(self.teams.values()), None)

    def role_title(self, role: str, voice: Voice) -> str:
        return self.roles[role].render({}, voice) if role in self.roles else role.replace("_", " ")

    def lead(self, leading: bool) -> None:
        """Whether this is the one replica that may use what a source allows only one client."""
        self.leading = leading
        for connector in self.connectors.values():
            if isinstance(connector, Leading):
                connector.lead(leading)

    def take_people(self, other: "Workspace") -> None:
        self.people, self.roster_version = other.people, other.roster_version

    def start(self, clock: Clock) -> None:
        for connector in self.connectors.values():
            if isinstance(connector, Listening):
                connector.start(clock)

    async def aclose(self, sparing: Sequence["Workspace"] = ()) -> None:
        """Versions of a workspace share what has not changed."""
        spared = {id(part) for other in sparing for part in (other.knowledge, *other.connectors.values())}
        if id(self.knowledge) not in spared:
            await self.knowledge.close()
        for connector in self.connectors.values():
            if id(connector) not in spared:
                await connector.close()
        if self.model:
            await self.model.close()

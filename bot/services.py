"""What every worker works with."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import msgspec
from structlog.typing import FilteringBoundLogger

from sayso.agents.flow import Flow
from sayso.bot.clock import Onward
from sayso.bot.crash import Tripwire
from sayso.bot.dispatch.pool import Pool
from sayso.bot.gateway.traffic import Traffic
from sayso.bot.monitoring.meter import Meter
from sayso.bot.outbox.pacing import Pacer
from sayso.bot.rollouts.status import Kind, Trial
from sayso.bot.store.peers import Peers, peers_of
from sayso.bot.store.port import Post, Store
from sayso.bot.understanding import Understanding
from sayso.bot.workspace.workspace import Workspace
from sayso.core.adapter import Adapter
from sayso.core.clock import Clock
from sayso.core.messages import Chat
from sayso.core.people import Person
from sayso.tools.calls import Context
from sayso.tools.executor import Executor
from sayso.tools.language.voice import Voice


@dataclass(frozen=True)
class Candidate:
    """A version of the workspace that is ready to be tried."""

    kind: Kind
    version: str
    workspace: Workspace
    understanding: Understanding


@dataclass
class Services:
    """A reload changes it in place. Each turn has a copy, so what a turn must share belongs in a field's object."""

    workspace: Workspace
    store: Store
    clock: Clock
    executor: Executor
    understanding: Understanding
    adapters: Mapping[str, Adapter]
    log: FilteringBoundLogger
    tripwire: Tripwire
    archives: Path
    """The folder of this process's copy of the audit trail."""
    traffic: Traffic = field(default_factory=Traffic)
    meter: Meter = field(default_factory=Meter)
    flows: dict[str, Flow] = field(default_factory=dict)
    """By version: today's, and the earlier ones that waiting runs are pinned to."""
    pacers: dict[str, Pacer] = field(default_factory=dict)
    pool: Pool = field(default_factory=Pool)
    candidate: Candidate | None = None
    trial: Trial | None = None
    """In a conversation's copy, the one that is running."""
    canary: str = ""
    """In a conversation's copy, the trial's id if the workspace is its canary."""
    skipping_to: float = 0
    """Where a script is moving the clock. A poll that would find the same in the end need not be made on the way."""
    troubles: dict[str, str] = field(default_factory=dict)
    """Why a channel is down, by its name."""
    peers: Peers = field(init=False)
    _onward: Onward = field(default_factory=Onward)

    def __post_init__(self) -> None:
        self.peers = peers_of(self.store)

    def frozen(self) -> "Services":
        """A copy that no reload changes. `copy.copy` takes ten times as long."""
        twin = object.__new__(Services)
        twin.__dict__ = self.__dict__.copy()
        return twin

    async def post(self, stream: str, letter: object) -> None:
        """From outside any turn. It has no id to be known again by, so one that is posted twice is read twice."""
        await self.store.accept(Post(stream, os.urandom(12).hex(), msgspec.json.encode(letter)), self.clock.now())

    def steady(self) -> float:
        """The time for deadlines and timers. Unlike the clock, it never goes back."""
        now, stored = self.clock.now(), self.store.time
        return now if now >= stored and not self._onward.is_ahead else self._onward.time(now, stored)

    def by_clock(self, steady: float) -> datetime:
        """What the clock will show at a deadline."""
        return self.moment(steady - round(self.steady() - self.clock.now()))

    def moment(self, at: float | None = None) -> datetime:
        return datetime.fromtimestamp(self.clock.now() if at is None else at, self.workspace.zone)

    def voice(self, language: str) -> Voice:
        return Voice(language, self.clock.now(), self.workspace.zone)

    def context(self, key: str = "") -> Context:
        return Context(self.moment(), self.workspace.settings, key, self.workspace.folder, self.workspace.shifts)

    def chat_of(self, person: Person, groups: Mapping[str, str]) -> Chat | None:
        """The first of these groups, by platform, whose platform is running. Else a private chat with the person."""
        running = (Chat(platform, id, False) for platform, id in groups.items() if platform in self.adapters)
        return next(running, None) or self.direct(person)

    def chats_of(self, groups: Mapping[str, str], role: str, preferred: str = "") -> list[Chat]:
        """Those of the groups whose platform is running. Else private chats with the role's people who are on duty."""
        if chats := [Chat(platform, id, False) for platform, id in groups.items() if platform in self.adapters]:
            return chats
        people = self.workspace.people.with_role(role)
        people = [each for each in people if self.workspace.rota.is_on_duty(each, self.moment())] or people
        return [chat for each in people if (chat := self.direct(each, preferred))]

    def direct(self, person: Person, preferred: str = "") -> Chat | None:
        """A private chat with the person, on the preferred platform if they are on it."""
        for platform in (preferred, *self.adapters):
            if platform in self.adapters and platform in person.accounts:
                return self.adapters[platform].direct(person.accounts[platform])
        return None

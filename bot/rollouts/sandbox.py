"""A place where the real engine takes a recorded turn again, and nothing that it does leaves the process."""

import io
import os
from collections import Counter
from collections.abc import Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any, cast

import msgspec

from sayso.bot import streams
from sayso.bot.clock import MovableClock
from sayso.bot.conversation import worker
from sayso.bot.crash import tripwire
from sayso.bot.journal import Called, Chose, Computed, Intended, events_of
from sayso.bot.log import open_log
from sayso.bot.rollouts import tape as tapes
from sayso.bot.rollouts.differences import Take, alike
from sayso.bot.rollouts.tape import Call, Gap, Tape
from sayso.bot.services import Services
from sayso.bot.store.peers import Peers
from sayso.bot.store.port import Commit, Entry, Lease, Mail, Reader, Record, Store
from sayso.bot.turn import Turn
from sayso.bot.understanding import Understanding
from sayso.bot.workspace.workspace import Workspace
from sayso.core.adapter import Adapter, Undeliverable
from sayso.core.json import Json, JsonObject
from sayso.core.messages import Attachment, Chat
from sayso.tools.calls import Binding, Code, Context, Extent, Failed, Ok, Outcome, Partial, Patchy, ToolError
from sayso.tools.executor import Executor
from sayso.tools.renaming import rename

_CALL = msgspec.json.Decoder(Call)
_current: ContextVar["Sandbox"] = ContextVar("sandbox")


def disconnect(workspace: Workspace, *, shadowing: Workspace | None = None) -> None:
    """From now on its tools give recorded results, and it has no model.

    A shadow's read goes to the real system if it was never recorded, or is not the stable version's. What the stable
    version knows for a write is never sent, whatever the shadow calls it.
    """
    workspace.model = None
    for name, tool in workspace.tools.items():
        if tool.binding:
            stable = shadowing.tools.get(name) if shadowing else None
            reads = shadowing is not None and not (tool.writes or (stable and stable.writes))
            edited = not stable or stable.fingerprint != tool.fingerprint
            tool.binding = _Recorded(name, tool.binding, tool.spec.rename, reads, edited)
            # What is recorded has been renamed already, and has been through the cache and the rate.
            tool.spec = tool.spec.model_copy(update={"rename": {}, "cache": None, "rate": None})


class _Recorded(Patchy):
    simulated = True

    def __init__(self, name: str, real: Binding, renaming: Any, may_read: bool, edited: bool) -> None:
        self.fingerprint = real.fingerprint
        self._name, self._real, self._renaming = name, real, renaming
        self._may_read, self._edited = may_read, edited

    def lacks(self, args: JsonObject) -> str | None:
        return self._real.lacks(args) if isinstance(self._real, Patchy) else None

    async def __call__(self, args: JsonObject, context: Context) -> Json | Partial:
        sandbox = _current.get()
        live = self._may_read and not sandbox.has_written
        found = Gap.UNRECORDED if live and self._edited else await sandbox.recorded(self._name, args)
        if isinstance(found, Gap) and live:
            return await self._read(args, context)
        if isinstance(found, Gap):
            sandbox.stumble(found, self._name)
            raise ToolError(Code.NOT_FOUND)
        if not isinstance(found, Ok):
            raise ToolError(found.code, retry_after=found.retry_after if isinstance(found, Failed) else None)
        return Partial(found.output) if found.extent is Extent.PARTIAL else found.output

    async def _read(self, args: JsonObject, context: Context) -> Json | Partial:
        reply = await self._real(args, context)
        if not self._renaming:
            return reply
        return (
            Partial(rename(reply.output, self._renaming)) if type(reply) is Partial else rename(reply, self._renaming)
        )


class _Services(Services):
    def __post_init__(self) -> None:
        self.peers = Peers(self.store)


class _Platform:
    """All that a conversation asks of an adapter."""

    def __init__(self, platform: str, sandbox: "Sandbox") -> None:
        self.platform, self._sandbox = platform, sandbox

    def direct(self, account: str) -> Chat:
        return Chat(self.platform, account, private=True)

    async def fetch(self, attachment: Attachment) -> bytes:
        sandbox = self._sandbox
        id = next(
            (each.tape.files[attachment.handle] for each in sandbox.takes if attachment.handle in each.tape.files), ""
        )
        if not (content := await sandbox.reveal(streams.subject_of(sandbox.stream), f"file/{id}")):
            raise Undeliverable("it was not recorded")
        return content


class Sandbox:
    """One conversation, from a moment when it had no open run. It is also the store that its turns see."""

    epoch, epoch_began = "", 0.0

    def __init__(self, workspace: Workspace, real: Reader, stream: str, takes: Sequence[Take]) -> None:
        self.stream, self.takes = stream, takes
        self.time = 0.0
        self._workspace, self._real = workspace, real
        self._clock = MovableClock(takes[0].tape.at)
        self._state: bytes | None = bytes(takes[0].tape.state)
        self._own: dict[str, bytes | None] = {}
        """What it has written, to records and to the vault."""
        self._journal: list[Entry] = []
        self._calls = [_calls_of(take) for take in takes]
        self._keys = {each.key for take in takes for _, each in take.events if isinstance(each, Intended)}
        self._index, self._has_faked = 0, False
        self._mail: list[Mail] = []
        self._taped: Tape | None = None
        self._stumble: tuple[Gap, str] | None = None
        self.has_written = bool(self._keys)
        """The recorded turns have, and so a real system no longer shows what they saw."""

    async def play(self, index: int, lots: Sequence[Sequence[Mail]]) -> Take:
        """Take the turn with this index again, as this mail leads to it."""
        _current.set(self)
        self._index, self._stumble, self._has_faked = index, None, False
        tape, began = self.takes[index].tape, len(self._journal)
        self._clock.advance_to(tape.at)
        played = msgspec.structs.replace(tape, said=[], calls=[], personal=False)
        services = self._services()
        for lot in lots:
            self._mail, self._taped = list(lot), None
            await worker.work(Turn(services.frozen(), Lease(self.stream, tape.version, self._state)))
            if self._taped:
                played.said += self._taped.said
                played.personal, played.after = played.personal or self._taped.personal, self._taped.after
        events = [(entry.run, event) for entry in self._journal[began:] if entry.run for event in events_of(entry)]
        if self._has_faked and any(isinstance(each, Computed) and each.failure for _, each in events):
            self.stumble(Gap.FILE)
        played.gap, lacking = self._stumble or (None, "")
        return Take(played, events, lacking, self._keys)

    def _services(self) -> Services:
        workspace, clock = self._workspace, self._clock
        executor, chosen = Executor(workspace.secrets, clock), dict[str, str]()
        for _, event in self.takes[self._index].events:
            if isinstance(event, Chose) and event.step not in chosen and event.tool in workspace.tools:
                # Among alternatives the healthiest goes first, and it is to be the one that did.
                chosen[event.step] = event.tool
                executor.health(workspace.tools[event.tool]).recent.append(True)
        platforms = [self.stream.split("/")[2], *(name for take in self.takes for name in take.tape.platforms)]
        return _Services(
            workspace,
            cast(Store, self),
            clock,
            executor,
            Understanding(workspace, executor, clock),
            {name: cast(Adapter, _Platform(name, self)) for name in platforms},
            open_log(io.BytesIO(), workspace.secrets),
            tripwire({}),
            Path(os.devnull),
        )

    def stumble(self, gap: Gap, tool: str = "") -> None:
        self._stumble = self._stumble or (gap, tool)

    async def recorded(self, tool: str, args: JsonObject) -> Outcome | Gap:
        """The next outcome of this call in this turn; else its last there; else that in the nearest other turn."""
        nearest = sorted(range(len(self.takes)), key=lambda index: (abs(index - self._index), -index))
        for calls in (self._calls[index] for index in nearest):
            same = [each for each in calls if each[1].tool == tool and alike(each[1].args, args, self._keys)]
            if not same:
                continue
            at, call = same[0]
            if calls is self._calls[self._index]:
                self._clock.advance_to(at)
                if len(same) > 1:
                    calls.remove(same[0])
            whole = not (isinstance(call.outcome, Ok) and _is_abridged(call.outcome.output))
            return msgspec.json.decode(msgspec.json.encode(call), type=Call).outcome if whole else Gap.ABRIDGED
        kinds = (kind for agent in self._workspace.all_agents.values() for kind in agent.types.values())
        if args or not any(kind.spec.known and kind.spec.known.read == tool for kind in kinds):
            return Gap.UNRECORDED
        listed = await self._real.get(f"list/{tool}")
        return Ok(msgspec.json.decode(listed.body)) if listed else Gap.LIST

    async def unread(self, stream: str) -> Sequence[Mail]:
        return self._mail

    async def commit(self, commit: Commit) -> None:
        self._state, self.time = commit.state, commit.at
        self._mail = [each for each in self._mail if each.id not in commit.consume]
        self._journal += commit.journal
        self._own |= {put.key: put.body for put in commit.puts}
        for deposit in commit.vault:
            if deposit.key.startswith(tapes.PREFIX) and deposit.body:
                self._taped = tapes.decode(deposit.body)
            self._own[f"vault/{deposit.owner}/{deposit.key}"] = deposit.body
        self._keys |= {each.key for entry in commit.journal for each in events_of(entry) if isinstance(each, Intended)}

    def _noted(self, key: str) -> tuple[int, bytes] | None:
        return self.takes[self._index].tape.records.get(key)

    async def get(self, key: str) -> Record | None:
        """As the turn found it; else as the sandbox has left it; else as it is today, unless the turn made it so."""
        if (noted := self._noted(key)) and not (key.startswith("agent/") and key in self._own):
            return Record(key, *noted) if noted[0] else None
        if key in self._own:
            return None if (body := self._own[key]) is None else Record(key, 1, body)
        return await self._real.get(key) if key.startswith((*tapes.LASTING, "agent/")) else None

    async def reveal(self, owner: str, key: str) -> bytes | None:
        if (own := self._own.get(f"vault/{owner}/{key}")) is not None:
            return own
        if owner == streams.subject_of(self.stream) and (noted := self._noted(f"vault/{key}")):
            return noted[1]
        found = await self._real.reveal(owner, key)
        if not found and key.startswith("file/"):
            if "-" in key:  # A tool made it, and it was dropped as its run ended. Mostly it is only passed on.
                self._has_faked = True
                return b"?"
            self.stumble(Gap.FILE)
        return found

    async def scan(self, index: str, prefix: str = "", cursor: str = "", **how: Any) -> Sequence[Record]:
        noted = self.takes[self._index].tape.scans.get(f"{index} {prefix} {cursor}")
        return await self._real.scan(index, prefix, cursor, **how) if noted is None else noted

    async def tail(self, cursor: str = "", *, run: str | None = None, limit: int = 1000) -> Sequence[Entry]:
        return [each for each in self._journal if each.run == run] or await self._real.tail(
            cursor, run=run, limit=limit
        )

    async def erase(self, owner: str) -> None:
        self._own.clear()


def _calls_of(take: Take) -> list[tuple[float, Call]]:
    """With the time of each. Where the journal has hidden a call's values, the tape has them."""
    hidden = {(call.run, call.place): call for call in map(_CALL.decode, take.tape.calls)}
    calls, places = [], Counter[str]()
    for run, event in take.events:
        if isinstance(event, Called):
            own = hidden.get((run, places[run]))
            calls.append((event.at, own or Call(run, places[run], event.tool, event.args, event.outcome)))
        places[run] += 1
    return calls


def _is_abridged(output: Json) -> bool:
    return isinstance(output, dict) and output.get("abridged") is True and "sha256" in output

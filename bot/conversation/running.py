"""A run during one turn: how it shows its progress, speaks and waits."""

import time
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

import msgspec

from sayso.agents.agent import Agent
from sayso.agents.flow import Flow
from sayso.bot.conversation import meanwhile, unsaid
from sayso.bot.conversation.shelf import RunFiles
from sayso.bot.conversation.state import Copy, Run
from sayso.bot.conversation.talk import Talk
from sayso.bot.crash import Point
from sayso.bot.journal import End, Event, Rested, Returned, Status
from sayso.bot.log import current_run
from sayso.bot.mail import Delivery
from sayso.core.json import Json, JsonObject
from sayso.core.messages import Kind, Mark, Message, Steps
from sayso.tools import schema
from sayso.tools.calls import Code, Context
from sayso.tools.contract import Tool
from sayso.tools.language.evaluation import Scope

_T = TypeVar("_T")
# A trace that is already in the chat is edited no more often than this.
_TRACE_SECONDS = 0.5


class Running:
    def __init__(self, talk: Talk, run: Run) -> None:
        self.talk = talk
        self.run = run
        self.turn = talk.turn
        self.services = talk.services
        self.workspace = talk.services.workspace
        self.voice = self.services.voice(run.language)
        self.handles_details, self._hidden = self.workspace.privacy(run.intent)
        self.unattended: list[Copy] = []
        """Approvers' cards that have been sent, and whose files have yet to be."""
        current_run.set(run.id)
        self.focus()

    @property
    def personal(self) -> bool:
        """What it says is for its asker, and is copied to nobody."""
        return self.handles_details or self.run.confided

    def focus(self) -> None:
        """Turn to the flow whose turn it is: the run's own, or the innermost that it has called."""
        frame = self.run.frame
        self.progress = frame.progress
        self.agent = self._agent_of(frame.intent)
        self.flow: Flow | None = None
        """The version that the run began with, once the run has been stepped."""

    def leave(self, depth: int, result: Json, failure: str = "") -> None:
        """Go back to the caller of the frame at that depth."""
        run, frame = self.run, self.run.frames[depth]
        del run.frames[depth:]
        run.deadline, run.tried, run.pauses, run.doubts, run.incoming = frame.outer_deadline, {}, {}, {}, []
        self.focus()
        self.keep(frame.step, result, failure)
        self.record(Returned(frame.step, depth, bool(failure)))

    def _agent_of(self, intent: str) -> Agent | None:
        return self.workspace.all_agents.get(intent.partition(".")[0])

    def is_admitted(self) -> bool:
        """By today's settings, to the run's flow and to each that it is inside of."""
        person, flows = self.talk.person, self.workspace.flows
        if self.agent and not self.run.frames and self.agent.admits(person):
            return True
        for frame in self.run.stack:
            agent = self._agent_of(frame.intent)
            if not (agent and (agent.admits(person) or (frame.intent in flows and flows[frame.intent].spec.public))):
                return False
        return True

    def is_read_only(self) -> bool:
        """An agent that may not write may not have another write for it."""
        return any((agent := self._agent_of(each.intent)) and agent.spec.read_only for each in self.run.stack)

    @property
    def team(self) -> str | None:
        """The innermost that any of the run's agents names, else that of the agent that the person used last."""
        agents = (self._agent_of(each.intent) for each in reversed(self.run.stack))
        return next((agent.spec.team for agent in agents if agent and agent.spec.team), self.talk.state.team)

    def scope(self) -> Scope:
        run, person = self.run, self.talk.person
        who = {
            "id": person.id,
            "name": person.name,
            "roles": sorted(person.roles),
            "language": run.language,
            "stranger": person.stranger,
            "group": None if run.chat.private else run.chat.id,
        }
        connected = self.agent and self.agent.connected
        return self.progress.scope(
            {"person": who, "ordered": run.ordered, "recalled": run.recalled, "connected": connected}
        )

    def context(self, key: str = "") -> Context:
        run, talk = self.run, self.talk
        files = RunFiles(talk.shelf, run.id, run.made)
        return msgspec.structs.replace(
            self.services.context(key),
            person=talk.person,
            group=not run.chat.private,
            files=files,
            approvers=run.write.card.approvers if run.write and run.write.card else (),
            decision=run.decision,
        )

    def keep(self, step: str, result: Json, failure: str = "") -> None:
        """`failure` is why an optional step has none."""
        run = self.run
        self.progress.keep(step, result)
        if failure:
            self.progress.failed[step] = failure
        if run.tried or run.pauses:
            run.tried.pop(step, None)
            run.pauses.pop(step, None)

    def take_answer(self, name: str, value: Json, *, of_step: bool) -> None:
        if of_step:
            self.keep(name, value)
        else:
            self.progress.input[name] = value
            self.run.doubts.pop(name, None)

    def patience(self, most: float) -> float:
        """How long something that changes nothing may take. A called flow's deadline cuts it short."""
        return min(most, self.run.deadline - self.services.steady()) if self.run.frames else most

    def phrase(self, key: str, /, **values: object) -> str:
        return self.workspace.phrases[key].text(values, self.voice)

    def reason(self, code: Code) -> str:
        return self.workspace.words(f"reason_{code}", self.run.language)

    def action(self, tool: Tool, args: JsonObject) -> str:
        return tool.action(tool.public(tool.spec.input, args), self.voice)

    def bind(self, tool: Tool, args: JsonObject) -> JsonObject:
        """The arguments, with those that the agent forces."""
        if not (self.agent and (forced := self.agent.force.get(tool.name))):
            return args
        own = {name: value for name, value in args.items() if name not in forced.written}
        return own | forced.evaluate(self.scope(), self.voice)

    def record(self, event: Event, mark: Mark = Mark.DONE, line: str = "") -> None:
        """Add to the journal and, if there is a line, to the trace."""
        event.human_readable_trace = line
        if self.run.unsaid:
            unsaid.hide(event, self.run.unsaid)
        self.turn.record(self.run.id, event)
        if line:
            self.run.trace.append((mark, line))

    def together(
        self, work: Sequence[Callable[[], Awaitable[_T]]], calls: Sequence[tuple[str, Tool, JsonObject]] = ()
    ) -> Awaitable[list[_T]]:
        """Only if the work really takes time is the run's progress committed and shown meanwhile."""

        async def show(unfinished: list[int]) -> None:
            doing = [self.action(*calls[index][1:]) for index in unfinished if calls]
            self.show_trace([self.phrase("trace_doing", action=action) for action in doing])
            await self.talk.commit(Point.PROGRESS)

        at_once = self.talk.urgent or not self.run.shown
        return meanwhile.together(
            work, 0 if at_once else self.turn.committed_at + _TRACE_SECONDS - time.monotonic(), show
        )

    def show_trace(self, waiting: Sequence[str] = (), *, final: bool = False) -> None:
        run = self.run
        for chat, card in run.decided:
            self.turn.deliver(Delivery(chat, card, self.personal, replaces=True))
        run.decided = []
        if run.report_to:
            run.shown = True
        elif lines := (*run.trace, *[(Mark.WAITING, line) for line in waiting]):
            message = Message(f"{run.id}-trace", Kind.TRACE, blocks=(Steps(lines),))
            self.turn.deliver(Delivery(run.chat, message, replaces=run.shown, final=final))
            run.shown = True

    def message(self, kind: Kind, phrase: str, /, **values: object) -> Message:
        return self.workspace.phrases[phrase].message(self.turn.new_id(), kind, values, self.voice)

    def say(self, message: Message) -> None:
        self.turn.deliver(Delivery(self.run.chat, message, self.personal))

    def wait(self, subject: str, status: Status, due: float | None, line: str = "") -> None:
        """Rest until the subject is answered or due. A ticket has no `due` here, since it keeps its own timer."""
        self.run.waits_for = subject
        if due is not None:
            self.turn.wake(subject, due)
        self.show_trace([line] if line else [])
        self.rest(status)

    def pause(self, seconds: float, phrase: str) -> None:
        due = self.services.steady() + seconds
        self.wait(self.turn.new_id(), Status.IDLE, due, self.phrase(phrase, seconds=seconds))

    def resume(self) -> None:
        if self.run.waits_for:
            self.turn.unwake(self.run.waits_for)
            self.run.waits_for = self.run.asking = ""
            self.run.options, self.run.woke = [], self.services.clock.now()

    @property
    def slots(self) -> JsonObject:
        """As the journal may have them."""
        slots = self.run.progress.input
        if (flow := self.workspace.flows.get(self.run.intent)) and flow.brought:
            slots = {name: value for name, value in slots.items() if all(slot.name != name for slot in flow.brought)}
        return slots | dict.fromkeys(self._hidden.intersection(slots), schema.MASK) if self._hidden else slots.copy()

    def _step_in_turn(self) -> str:
        results, flow = self.progress.results, self.flow or self.talk.known(self.run.frame.version)
        if flow is None or any(
            not (slot.spec.optional or slot.name in self.progress.input) for slot in flow.slots.values()
        ):
            return ""
        return next((step.id for step in flow.steps if step.id not in results), "")

    def rest(self, status: Status, event: type[Rested] = Rested, end: End | None = None) -> None:
        run = self.run
        rested = event(self.turn.stream, run.intent, self.slots, status, version=run.version, woke=run.woke, end=end)
        rested.step = self._step_in_turn()
        self.record(rested)
        self.services.log.info("run rested", run=self.run.id, intent=self.run.intent, status=status)

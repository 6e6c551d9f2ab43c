"""What the bot remembers of a person, in three layers, and which of them a message points at.

The last turns are in the conversation's state. What each day's tasks were about, and what the person asked to have
remembered, are in their vault. Nothing is kept under any key but theirs.
"""

from datetime import date

import msgspec
from msgspec import Struct

from sayso.agents.flow import Flow
from sayso.agents.parser.goals import Goal
from sayso.agents.parser.references import Reference, may_mean_the_last, reference_of
from sayso.bot.conversation.state import Mentioned
from sayso.bot.conversation.talk import Talk
from sayso.bot.journal import MemoryLayer, Recalled
from sayso.bot.store.port import Deposit
from sayso.bot.turn import encode
from sayso.core.json import JsonObject
from sayso.core.messages import Chat, Said

NOTES = "notes"
NAMED = "named/"
_LASTS_SECONDS = 12 * 3600
_MOST = 20


class Note(Struct, frozen=True):
    """Something that the person asked to have remembered."""

    text: str
    values: dict[str, str]
    """By type, as `agent.type`."""
    at: float
    source: str


async def notes(talk: Talk) -> list[Note]:
    """Oldest first, without those that have had their time."""
    pending = [each.body for each in talk.turn.pending.vault if each.key == NOTES]
    stored = pending[-1] if pending else await talk.services.store.reveal(talk.person.id, NOTES)
    oldest = talk.services.clock.now() - talk.services.workspace.remember
    return [note for note in msgspec.json.decode(stored or b"[]", type=list[Note]) if note.at > oldest]


async def complete(talk: Talk, goal: Goal, said: Said) -> list[Recalled]:
    """Fill a goal's missing slots from what it points at. Returns what was recalled, for the run's journal."""
    recalled = []
    agent = talk.services.workspace.agents[goal.flow.agent]
    for name, slot in goal.flow.slots.items():
        if name in goal.slots or (slot.spec.optional and not slot.spec.recall) or slot.spec.type not in agent.types:
            continue
        kind = f"{agent.name}.{slot.spec.type}"
        # Inside a thread, "it" is what that thread is about, which may be somebody else's subject.
        turns = [
            each
            for each in talk.state.mentioned
            if each.type == kind and (each.thread == said.chat.thread or not said.in_thread)
        ]
        reference = None if name in goal.doubts else reference_of(goal, agent)
        if (
            slot.spec.recall
            and not reference
            and name not in goal.doubts
            and _is_fresh(talk, turns)
            and may_mean_the_last(goal)
        ):
            reference = Reference.IT
        if reference and (found := await _recall(talk, goal, kind, reference, turns)):
            goal.slots[name] = found[1].value
            recalled.append(Recalled(name, found[0], found[1].source))
            if reference is Reference.THAT_DAY:
                # The day said which thing, not which time.
                goal.slots = {
                    key: value
                    for key, value in goal.slots.items()
                    if goal.flow.slots[key].spec.type not in ("since", "until")
                }
        elif not slot.spec.optional or name in goal.doubts:
            talk.state.mentioned = [each for each in talk.state.mentioned if each not in turns]
    return recalled


def _is_fresh(talk: Talk, turns: list[Mentioned]) -> bool:
    return bool(turns) and turns[-1].at > talk.services.clock.now() - _LASTS_SECONDS


async def _recall(
    talk: Talk, goal: Goal, kind: str, reference: Reference, turns: list[Mentioned]
) -> tuple[MemoryLayer, Mentioned] | None:
    if reference is Reference.THAT_DAY:
        assert goal.period
        stored = await talk.services.store.reveal(talk.person.id, _day_key(goal.period.since.date(), kind))
        return (MemoryLayer.TASKS, msgspec.json.decode(stored, type=Mentioned)) if stored else None
    found = []
    if reference is Reference.IT and _is_fresh(talk, turns):
        found.append((MemoryLayer.TURNS, turns[-1]))
    # What somebody once asked to have remembered is too far from "it" to base a write on.
    if reference is Reference.MINE or not (found or goal.flow.guarded):
        found += [
            (MemoryLayer.NOTES, Mentioned("", kind, note.values[kind], note.at, note.source))
            for note in await notes(talk)
            if kind in note.values
        ]
    return found[-1] if found else None


def note(talk: Talk, flow: Flow, slots: JsonObject, chat: Chat, source: str, *, task: bool = True) -> None:
    """Remember what a message named. If it starts a `task`, that is kept under its day too."""
    types, now = talk.services.workspace.all_agents[flow.agent].types, talk.services.clock.now()
    for name, value in slots.items():
        if name in flow.slots and flow.slots[name].spec.type in types:
            new = Mentioned(chat.thread, f"{flow.agent}.{flow.slots[name].spec.type}", value, now, source)
            kept = [each for each in talk.state.mentioned if each.type != new.type or each.thread != new.thread]
            talk.state.mentioned = [*kept[1 - _MOST :], new]
            if task:
                key = _day_key(talk.services.moment(now).date(), new.type)
                talk.turn.pending.vault.append(Deposit(talk.person.id, key, encode(new)))


def _day_key(day: date, kind: str) -> str:
    return f"{NAMED}{day}/{kind}"

"""What a message comes to: a request, an answer, a correction, a stop, something for a person, or none of those."""

from sayso.agents.agent import Agent
from sayso.agents.parser import chat
from sayso.agents.parser.chat import Remark
from sayso.agents.parser.goals import Goal
from sayso.agents.parser.reading import Layer, Reader, Reading
from sayso.agents.parser.stance import Stance, stance_of
from sayso.agents.parser.text import language_of, normalise
from sayso.bot import suggestions
from sayso.bot.alerts import mutes
from sayso.bot.conversation import (
    cards,
    care,
    consulting,
    handover,
    inputs,
    memory,
    notebook,
    overhearing,
    questions,
    remarks,
    repair,
    requests,
    revisions,
)
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.talk import Origin, Talk
from sayso.bot.intake import codes
from sayso.bot.journal import Misread
from sayso.bot.mail import Heard
from sayso.bot.roster import commands, entries
from sayso.bot.store.port import Deposit
from sayso.bot.tickets import opening
from sayso.bot.triggers import timers
from sayso.bot.understanding import Unreadable
from sayso.core.messages import Said

_FRAGMENT_SECONDS = 60
_RECENT = 4
_LONGEST_QUOTE = 80
_PLEASANTRIES = (Remark.GREETING, Remark.THANKS, Remark.HELP)
_MOST_MISUNDERSTOOD = 3


async def hear(talk: Talk, id: str, heard: Heard) -> None:
    said, turn, state = heard.said, talk.turn, talk.state
    text = normalise(said.text)
    revised = revisions.runs_of(talk, heard.revises) if heard.revises else []
    if heard.revises and not revised and (heard.revises != state.misread or state.held):
        return
    _note_language(talk, text)
    turn.pending.vault.append(Deposit(talk.person.id, id, said.text.encode()))
    state.recent = [*state.recent[1 - _RECENT :], care.quotable(talk, text[:300])]
    remark, origin = chat.remark_of(text), Origin(said.chat, heard.at, id)
    if (errand := commands.errand_of(text, said, talk.person.id, talk.language)) and not care.claims(talk, text):
        turn.post(entries.STREAM, errand)
        return
    if talk.services.workspace.alerts and (asked := mutes.command(text, talk.person.id, said.chat, talk.language)):
        turn.post(timers.ALERTS, asked)
        return
    if typed := codes.typed_press(text):
        turn.notify(said.chat, talk.language, "no_such_code", code=typed[0])
        return
    if (reply := chat.reply_of(text)) and await handover.reply(talk, said, reply[0]):
        return
    if state.held and not revised:
        handover.forward(talk, said)
        if remark is Remark.STOP and state.runs:
            await requests.withdraw(talk, said)
        return
    before, source = {run.id: dict(run.progress.input) for run in state.runs}, heard.revises or id
    misunderstood = state.misunderstood
    try:
        if heard.revises:
            state.fragment, state.misunderstood = None, max(0, state.misunderstood - 1)
        if not revised or await revisions.revise(talk, origin, revised, text):
            await _converse(talk, origin, heard, text, remark)
    except Unreadable as error:
        requests.excuse(talk, said.chat, error)
        revisions.retract(talk, heard.revises)
    care.hear(talk, said.chat, text)
    if state.misunderstood > misunderstood:
        care.let_down(talk, said.chat)
    state.misread = source if state.fragment else ""
    for run in state.runs:
        if run.progress.input != before.get(run.id) and source not in run.sources:
            run.sources.append(source)


def _note_language(talk: Talk, text: str) -> None:
    shown, own = language_of(text), talk.person.language
    if shown:
        # Latin letters do not say which language they spell, so the person's own choice stands.
        talk.state.language = own if shown == "en" and own and not own.startswith("zh") else shown


async def _converse(talk: Talk, origin: Origin, heard: Heard, text: str, remark: Remark | None) -> None:
    said, state = heard.said, talk.state
    agents = [agent for agent in talk.services.workspace.agents.values() if agent.admits(talk.person)]
    misunderstood, fragment = state.misunderstood, state.fragment
    state.misunderstood, state.fragment = 0, None
    if (state.runs or said.files) and await overhearing.attempt(talk, origin, said, text, agents):
        return
    if remark is Remark.STOP and (_is_about_the_last_answer(talk, text) or questions.means_none(talk, said.chat, text)):
        remark = None
    if remark and not (remark is Remark.ASSENT and questions.pending(talk, said.chat)):
        await remarks.answer(talk, said, remark, agents)
        return
    reader = await talk.reader(agents, heard.at)
    reading = reader.by_rule(text)
    if await _is_aside(talk, origin, said, text, reader, reading):
        return
    reading = reading or await talk.services.understanding.guess(reader, text) if agents else Reading(Layer.RULE)
    if agents and fragment and heard.at - fragment[1] < _FRAGMENT_SECONDS and not _is_whole(reading):
        # People send one request as several quick messages.
        joined = f"{fragment[0]} {text}"
        together = reader.by_rule(joined) or await talk.services.understanding.guess(reader, joined)
        if together.goals and together.goals[0].flow.intent == (reading.intent or together.intent):
            reading = together
    reading = await consulting.consult(talk, said.chat, reader, text, reading)
    if said.files and (goal := overhearing.captioned(said, text, reader, reading, agents)):
        await _request(talk, Origin(origin.chat, origin.at, origin.message, "file"), said, [goal])
        return
    asking = questions.pending(talk, said.chat)
    if reading.goals and not (asking and await questions.goes_on(talk, asking, text, reader, reading.goals)):
        await talk.services.understanding.widen(reader, text, reading)
        await _request(
            talk, Origin(origin.chat, origin.at, origin.message, reading.layer, reading.confidence), said, reading.goals
        )
        if reading.left:
            parts = [care.quotable(talk, part[:_LONGEST_QUOTE]) for part in reading.left[:_RECENT]]
            talk.turn.notify(said.chat, talk.language, "part_left", parts=parts)
    elif reading.remark:
        if not (reading.remark in _PLEASANTRIES and care.soothe(talk, said.chat, text)):
            await remarks.answer(talk, said, reading.remark, agents)
    elif asking:
        if not await questions.answer(Running(talk, asking), text, origin, reader):
            state.misunderstood = misunderstood + 1
            if state.misunderstood == _MOST_MISUNDERSTOOD and talk.services.workspace.teams:
                handover.call_person(talk, said, agents, "ticket_misunderstood")
    elif not handover.give_reason(talk, origin.message, said, "", said.text):
        if goal := _fallback(talk, reader, text, reading):
            await _request(talk, origin, said, [goal])
            return
        state.misunderstood = misunderstood + 1
        _give_up(talk, origin, said, text, agents, reader, reading)


def _fallback(talk: Talk, reader: Reader, text: str, reading: Reading) -> Goal | None:
    """Where the message may well be for another flow, the one that takes the rest is only one more candidate."""
    flow = next((flow for flow in reader.flows.values() if flow.spec.fallback), None)
    if flow is None or (talk.state.ticket and not reading.candidates):
        return None
    if others := [goal for goal in reading.candidates if goal.flow is not flow]:
        reading.candidates = [*others, reader.goal(text, flow)]
        return None
    return reader.goal(text, flow)


def _is_about_the_last_answer(talk: Talk, text: str) -> bool:
    """With nothing to stop, "cancel it" after an answer about some thing is what a rule of that agent makes of it."""
    last, workspace = talk.state.last, talk.services.workspace
    flow = workspace.flows.get(last.intent) if last and not talk.state.runs else None
    if not (last and flow) or (flow.guarded and last.ordered):
        return False
    agent = workspace.all_agents[flow.agent]
    named = any(name in last.slots and slot.spec.type in agent.types for name, slot in flow.slots.items())
    return named and any(rule.search(text) for each in agent.flows.values() for rule in each.spec.match)


def _is_whole(reading: Reading) -> bool:
    goal = reading.goals[0] if reading.goals else None
    return bool(
        reading.remark
        or (
            goal
            and all(
                slot.spec.optional or slot.name in goal.slots or slot in goal.flow.brought
                for slot in goal.flow.slots.values()
            )
        )
    )


async def _is_aside(talk: Talk, origin: Origin, said: Said, text: str, reader: Reader, ruled: Reading | None) -> bool:
    """Deal with a message that belongs to something earlier, or to the memory, and so needs no classifier."""
    if (reason := chat.reason_of(text)) and handover.give_reason(talk, origin.message, said, *reason):
        pass
    elif note := chat.note_of(text):
        await notebook.remember(talk, origin.message, said, note, reader)
    elif (words := chat.unwanted_note_of(text)) and await notebook.forget(talk, said, words, reader):
        pass
    elif (asking := questions.pending(talk, said.chat)) and await (
        questions.goes_on(talk, asking, text, reader, ruled.goals)
        if ruled
        else questions.is_answer(talk, asking, text, reader)
    ):
        await questions.answer(Running(talk, asking), text, origin, reader)
    else:
        return repair.attempt(talk, origin, text, reader, ruled.goals if ruled else [])
    return True


async def _request(talk: Talk, origin: Origin, said: Said, goals: list[Goal]) -> None:
    """Reads go first, so that a write in the same message comes after what they find."""
    services, waiting = talk.services, questions.pending(talk, said.chat)
    late = requests.is_late(talk, origin)
    for goal in sorted(goals, key=lambda goal: goal.flow.guarded):
        recalled = await memory.complete(talk, goal, said) if len(goal.slots) < len(goal.flow.slots) else []
        stance = stance_of(goal) if goal.flow.guarded else Stance.ORDER
        only_reads = goal.flow.spec.answers_questions and stance is not Stance.NEGATED
        if only_reads or (stance is Stance.ORDER and not (late and goal.flow.guarded)):
            requests.start(talk, goal, origin, recalled)
            continue
        memory.note(talk, goal.flow, goal.slots, said.chat, origin.message, task=False)
        if stance is Stance.NEGATED:
            await requests.withdraw(talk, said, goal)
        elif stance is Stance.ORDER:
            requests.offer(talk, goal, said.chat, "late_request", at=services.moment(origin.at).isoformat())
        else:
            requests.offer(talk, goal, said.chat, "not_scheduled" if stance is Stance.LATER else "only_talk")
    inputs.excuse_files(talk)
    if waiting:
        waiting.interrupted = True


def _give_up(
    talk: Talk, origin: Origin, said: Said, text: str, agents: list[Agent], reader: Reader, reading: Reading
) -> None:
    state, candidates = talk.state, reading.candidates
    # It may have named another machine or order, so "it" is no longer safe to guess.
    state.mentioned, state.last, state.fragment = [], None, (text[:500], origin.at)
    for goal in candidates[:1]:
        memory.note(talk, goal.flow, goal.slots, said.chat, origin.message, task=False)
    if agents and text and (candidates or not state.ticket):
        talk.turn.record("", Misread(talk.person.id, origin.message, [goal.flow.intent for goal in candidates]))
    if state.ticket and not candidates:
        handover.forward(talk, said)
        talk.turn.notify(said.chat, talk.language, "added_to_ticket", number=opening.number(state.ticket))
    elif not agents:
        remarks.turn_away(talk, said)
    elif state.misunderstood >= _MOST_MISUNDERSTOOD and talk.services.workspace.teams and not state.ticket:
        handover.call_person(talk, said, agents, "ticket_misunderstood")
    else:
        waiting = [run.write.action for run in state.runs if run.write and cards.is_open(run)]
        if reading.layer is Layer.MODEL:
            requests.offer_choice(talk, candidates, said.chat, "only_guessed")
        elif candidates:
            requests.offer_choice(talk, candidates, said.chat, "unsure", waiting=waiting)
        elif not care.soothe(talk, said.chat, text):
            values = {"examples": suggestions.examples(agents, talk.language, reader.dictionaries), "waiting": waiting}
            talk.turn.notify(
                said.chat, talk.language, "not_understood", **values, files=[file.name for file in said.files]
            )

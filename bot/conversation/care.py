"""For an agent with `care`: offering a person, asking for a rating, and noting how each request turned out."""

import re

import msgspec

from sayso.agents.agent import Agent
from sayso.agents.parser.mood import is_upset
from sayso.bot import mail, ratings, records
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Offers
from sayso.bot.conversation.talk import Talk
from sayso.bot.intake import prompts
from sayso.bot.journal import Status
from sayso.bot.tickets import briefing
from sayso.core.messages import Button, Chat, Kind
from sayso.tools.records import Turnout

_MOST_LETDOWNS = 2
# A failure counts towards the next for so long, and after an offer there is no other for so long.
_SPELL_SECONDS = 30 * 60
_RATING_SECONDS = 24 * 3600
_HUMAN = "human"
_TURNOUTS = {
    Status.DONE: Turnout.ANSWERED,
    Status.REFUSED: Turnout.REFUSED,
    Status.FAILED: Turnout.FAILED,
    Status.ESCALATED: Turnout.ESCALATED,
    Status.CANCELLED: Turnout.CANCELLED,
}


def _agent(talk: Talk) -> Agent | None:
    """The one whose team a call for a person would reach, if it cares for this person."""
    workspace = talk.services.workspace
    if not workspace.carers:
        return None
    theirs = (agent.spec.team for agent in workspace.agents.values() if agent.admits(talk.person))
    return briefing.carer(workspace, talk.state.team or next(filter(None, theirs), None), talk.person)


def claims(talk: Talk, text: str) -> bool:
    """Whether an outsider's words are the agent's, though they are also a command of the roster's."""
    agent = _agent(talk)
    if agent is None or (agent.spec.public and not talk.person.stranger):
        return False
    return any(pattern.search(text) for flow in agent.flows.values() for pattern in flow.spec.match)


def quotable(talk: Talk, text: str) -> str:
    """A message as a ticket may show it. What a chore has asked for may be a one-time code."""
    for run in talk.state.runs:
        name, _, flow = run.intent.partition(".")
        agent = talk.services.workspace.carers.get(name)
        if run.asking and agent and agent.spec.care and flow in agent.spec.care.chores:
            return re.sub(r"\d", "•", text)
    return text


def hear(talk: Talk, chat: Chat, text: str) -> None:
    """The offer follows whatever the bot can do about the message, and never takes its place."""
    if _agent(talk) and is_upset(text):
        talk.state.owed_person = (chat, "offer_person_upset")


def soothe(talk: Talk, chat: Chat, text: str) -> bool:
    """Answer an outburst that asks for nothing with the offer alone. False if none was made."""
    hear(talk, chat, text)
    return offer_person(talk)


def let_down(talk: Talk, chat: Chat) -> None:
    if _agent(talk):
        state, now = talk.state, talk.services.clock.now()
        state.letdowns = [*(at for at in state.letdowns[-_MOST_LETDOWNS:] if at > now - _SPELL_SECONDS), now]
        if len(state.letdowns) >= _MOST_LETDOWNS:
            state.owed_person = state.owed_person or (chat, "offer_person_failed")


def offer_person(talk: Talk) -> bool:
    """At the end of a turn, if one is owed."""
    state, now = talk.state, talk.services.clock.now()
    owed, state.owed_person, agent = state.owed_person, None, _agent(talk)
    if not (owed and agent and agent.spec.care and agent.spec.care.offers_person):
        return False
    if state.ticket or now < state.offered_person + _SPELL_SECONDS or not talk.services.workspace.teams:
        return False
    state.offered_person = now
    question = state.recent[-1] if state.recent else ""
    answered = ratings.Answered("", question, [], agent.spec.team, {_HUMAN: ratings.Reaction(human=True)})
    _put(talk, owed[0], talk.turn.new_id(), owed[1], answered)
    return True


def _put(talk: Talk, chat: Chat, id: str, phrase: str, answered: ratings.Answered) -> None:
    turn, workspace = talk.turn, talk.services.workspace
    buttons = tuple(Button(each, workspace.words(f"button_{each}", talk.language)) for each in answered.reactions)
    message = workspace.phrases[phrase].message(
        turn.new_id(), Kind.NOTICE, {}, talk.services.voice(talk.language), buttons
    )
    ratings.keep(turn, talk.person.id, id, answered)
    turn.pending.puts.append(prompts.put(chat, message, turn.stream, ratings.SUBJECT + id))
    turn.send(chat, message)


def see_off(running: Running, status: Status, offers: Offers | None, *, unanswered: bool) -> None:
    """A run has said its last."""
    run, talk = running.run, running.talk
    flow = running.workspace.flows.get(run.intent)
    agent = flow and running.workspace.carers.get(flow.agent)
    if not (flow and agent and agent.spec.care):
        return
    parts = (flow, *flow.callees)
    changed = bool(run.done) and any(
        tool.approval for each in parts for name in each.tools if (tool := running.workspace.tools.get(name))
    )
    # What a trigger starts, and what only sets something up, is no request that was met or missed.
    if not (changed or (flow.spec.intent and flow.name not in agent.spec.care.chores)):
        return
    turnout = Turnout.UNANSWERED if unanswered else _TURNOUTS[status]
    records.note(running.turn, agent.name, run.id, turnout, talk.person.id, run.intent, run=run.id if changed else "")
    if turnout in (Turnout.UNANSWERED, Turnout.REFUSED, Turnout.FAILED):
        let_down(talk, run.chat)
    elif turnout is Turnout.ANSWERED:
        talk.state.letdowns = []
    if offers and any(each.human for each in offers.reactions.values()):
        talk.state.owed_person = None
    if changed and status is Status.DONE and agent.spec.care.rating and _agent(talk) is agent:
        _ask_rating(running)


def _ask_rating(running: Running) -> None:
    """Not in the middle of other business, nor of somebody who is about to be offered a person."""
    talk, run, state, now = running.talk, running.run, running.talk.state, running.services.clock.now()
    if state.runs or state.ticket or state.owed_person or now < state.asked_rating + _RATING_SECONDS:
        return
    state.asked_rating = now
    reactions = {
        briefing.GOOD: ratings.Reaction(briefing.GOOD, say=running.phrase("rated_good")),
        briefing.BAD: ratings.Reaction(briefing.BAD),
    }
    asked = next(iter(run.unsaid or state.recent[-1:]), "")
    _put(
        talk,
        run.chat,
        f"{run.id}-rating",
        "rate_request",
        ratings.Answered(run.intent, asked, [], running.team, reactions),
    )


def note_rating(talk: Talk, pressed: mail.Press, id: str, answered: ratings.Answered, feedback: str) -> None:
    """A later tap takes the place of an earlier one."""
    agent = talk.services.workspace.carers.get(answered.intent.partition(".")[0])
    if agent is None or pressed.person != talk.person.id:
        return
    records.note(talk.turn, agent.name, f"{id}/rated", Turnout.RATED, pressed.person, answered.intent, feedback)
    if feedback == briefing.BAD:
        if talk.state.ticket or not talk.services.workspace.teams:
            talk.turn.notify(pressed.chat, talk.language, "feedback_noted")
        else:
            offer = msgspec.structs.replace(answered, reactions={_HUMAN: ratings.Reaction(human=True)})
            _put(talk, pressed.chat, talk.turn.new_id(), "rated_bad", offer)

"""What an agent adds to its team's tickets: facts about the requester, a suggested reply, and a rating at the end.

Its flows run as the requester, in a conversation that has no platform, so they read nothing that the requester may not.
"""

import msgspec

from sayso.agents.agent import Agent
from sayso.agents.parser.chat import remark_of
from sayso.bot import mail, records, streams
from sayso.bot.intake import prompts
from sayso.bot.journal import Rated
from sayso.bot.tickets.desk import Desk
from sayso.bot.workspace.workspace import Workspace
from sayso.core.messages import Button, Chat, Kind, Message, Style, Text
from sayso.core.people import Person
from sayso.tools.records import Turnout

GOOD, BAD = "good", "bad"
SEND_REPLY = "send_reply"
_SHOWS, _SUGGESTS = "shows", "suggests"
# A longer call for a person says what it is about, too.
_LONGEST_REMARK = 40


def carer(workspace: Workspace, team: str | None, person: Person) -> Agent | None:
    """The agent that looks after this person for that team. Its own members need no looking after."""
    spec = workspace.team(team)
    if spec and spec.role in person.roles:
        return None
    theirs = (agent for agent in workspace.carers.values() if agent.admits(person))
    return next((agent for agent in theirs if workspace.team(agent.spec.team) is spec), None)


def _agent(desk: Desk) -> Agent | None:
    return carer(desk.workspace, desk.ticket.team, desk.requester) if desk.ticket.stream else None


def note(desk: Desk, turnout: Turnout, detail: str = "") -> None:
    """Add to the history of each agent of its team, whoever the requester is."""
    workspace, ticket = desk.workspace, desk.ticket
    for agent in workspace.carers.values() if ticket.requester else ():
        if workspace.team(agent.spec.team) is workspace.team(ticket.team):
            id, said = f"{ticket.id}/{agent.name}/{turnout}", f"{desk.number} {detail}".strip()
            records.note(desk.turn, agent.name, id, turnout, ticket.requester, detail=said)


def begin(desk: Desk) -> None:
    note(desk, Turnout.TICKET_OPENED)
    if (agent := _agent(desk)) and agent.spec.care:
        if agent.spec.care.shows:
            _start(desk, f"{agent.name}.{agent.spec.care.shows}", _SHOWS, {})
        told = [text for text in desk.ticket.facts.get("said", ()) if _says_something(text)]
        suggest(desk, told[-1] if told else "")


def _says_something(text: str) -> bool:
    return len(text) > _LONGEST_REMARK or not remark_of(text)


def suggest(desk: Desk, text: str) -> None:
    if (agent := _agent(desk)) and agent.spec.care and agent.spec.care.suggests and _says_something(text):
        _start(desk, f"{agent.name}.{agent.spec.care.suggests}", _SUGGESTS, {"question": text})


def _start(desk: Desk, intent: str, purpose: str, slots: dict[str, str]) -> None:
    chat, waiter = Chat(streams.BACKSTAGE, desk.ticket.id, True), mail.Waiter(desk.turn.stream, purpose)
    request = mail.Request(intent, slots, chat, desk.ticket.language, ordered=False, report_to=waiter)
    desk.turn.post(streams.conversation_stream(desk.ticket.requester, chat), request)


def show(desk: Desk, answered: mail.Answered) -> None:
    if desk.state.closed or answered.delivery is None:
        return
    state, message = desk.state, answered.delivery.message
    if answered.subject == _SHOWS:
        state.brief = Message("", Kind.TICKET, message.title, message.blocks)
        _post(desk, state.brief, _team_copies(desk))
    elif answered.result is True and (state.suggestion is None or state.suggestion.blocks != message.blocks):
        state.suggestion = Message(desk.turn.new_id(), Kind.NOTICE, message.title, message.blocks)
        _offer(desk, state.suggestion, _team_copies(desk))


def repeat(desk: Desk, known: int) -> None:
    """Bring the copies after the first `known` up to date."""
    copies = [copy for copy in _team_copies(desk) if copy in desk.state.copies[known:]]
    if desk.state.brief:
        _post(desk, desk.state.brief, copies)
    if desk.state.suggestion:
        _offer(desk, desk.state.suggestion, copies)


def _team_copies(desk: Desk) -> list[tuple[Chat, str]]:
    return [(chat, id) for chat, id in desk.state.copies if chat != desk.ticket.chat]


def _offer(desk: Desk, suggestion: Message, copies: list[tuple[Chat, str]]) -> None:
    button = Button(SEND_REPLY, desk.phrase("button_send_reply"), Style.PRIMARY)
    title = desk.phrase("suggested_reply", name=desk.requester.name)
    _post(desk, Message("", Kind.TICKET, title, suggestion.blocks, (button,)), copies, suggestion.id)


def _post(desk: Desk, message: Message, copies: list[tuple[Chat, str]], subject: str = "") -> None:
    for chat, under in copies:
        copy = msgspec.structs.replace(message, id=desk.turn.new_id())
        if copy.buttons:
            desk.turn.pending.puts.append(prompts.put(chat, copy, desk.turn.stream, subject))
        desk.turn.deliver(mail.Delivery(chat, copy, under=under, heading=desk.phrase("ticket_heading")))


def take_suggestion(desk: Desk, press: mail.Press, person: Person) -> Message | None:
    """The reply as the requester is to get it. None if it has been sent, or another has been suggested since."""
    suggestion = desk.state.suggestion
    if suggestion is None or suggestion.id != press.subject:
        return None
    desk.state.suggestion = None
    signed = Text(desk.phrase("staff_said", name=person.name, text="").strip())
    return msgspec.structs.replace(suggestion, blocks=(signed, *suggestion.blocks))


def rating_buttons(desk: Desk) -> list[Button]:
    agent = _agent(desk)
    wanted = agent and agent.spec.care and agent.spec.care.rating
    return [Button(each, desk.phrase(f"button_{each}")) for each in (GOOD, BAD)] if wanted else []


def rate(desk: Desk, press: mail.Press) -> None:
    if press.person != desk.ticket.requester:
        desk.turn.notify(press.chat, desk.ticket.language, "question_not_yours", name=desk.requester.name)
        return
    desk.turn.record(desk.ticket.id, Rated(press.person, press.button))
    note(desk, Turnout.RATED, press.button)
    desk.tell_requester("rated_good" if press.button == GOOD else "ticket_rated_bad")
    if press.button == BAD and desk.state.rating != BAD:
        desk.tell_team("ticket_was_rated_bad", name=desk.requester.name)
    desk.state.rating = press.button

"""Reads a ticket's mail: its team's buttons, its timer, and what is said in and to it."""

import msgspec

from sayso.bot import mail
from sayso.bot.conversation import resources
from sayso.bot.crash import Point
from sayso.bot.gateway import review
from sayso.bot.intake import prompts
from sayso.bot.roster import entries
from sayso.bot.tickets import briefing, opening, relay
from sayso.bot.tickets import desk as buttons
from sayso.bot.tickets.desk import Desk, State
from sayso.bot.tickets.letters import Open, TicketMail
from sayso.bot.turn import Turn, encode
from sayso.core.messages import Button, Chat, Kind, Message
from sayso.core.people import Person
from sayso.tools.records import Turnout

_MAIL = msgspec.json.Decoder(TicketMail)
_TO_PERSON, _TO_TEAM = "person:", "team:"
_MOST_CHOICES = 20


async def work(turn: Turn) -> None:
    desk = Desk(turn, msgspec.json.decode(turn.pending.state, type=State)) if turn.pending.state else None
    for item in await turn.unread():
        turn.consume(item)
        received = _MAIL.decode(item.body)
        if isinstance(received, Open):
            desk = Desk(turn, State(received.ticket))
        if desk:
            await _read(desk, received)
        elif isinstance(received, mail.Press):  # Retention has taken the ticket.
            workspace = turn.services.workspace
            turn.notify(
                received.chat, workspace.people.by_id(received.person).language or workspace.language, "no_longer_open"
            )
    if desk:
        state, team = desk.state, "".join(desk.state.teams[-1:])
        turn.pending.state = encode(state)
        turn.pending.puts.append(
            opening.index_record(desk.ticket, team, state.owner, decided=state.verdict_given, closed=state.closed)
        )
    await turn.commit(Point.TICKET)


async def _read(desk: Desk, item: TicketMail) -> None:
    match item:
        case Open():
            _give_to(desk, item.ticket.team)
            briefing.begin(desk)
        case mail.Answered():
            briefing.show(desk, item)
        case mail.Press() if item.button in (briefing.GOOD, briefing.BAD):
            briefing.rate(desk, item)
        case mail.Press():
            _press(desk, item)
        case mail.Wake():
            _climb(desk)
        case mail.Spoke():
            await (relay.from_requester(desk, item.said) if item.as_requester else relay.from_thread(desk, item))
        case mail.Receipt():
            relay.acknowledge(desk, item)
        case mail.Recheck():
            await entries.follow(desk.services)
            if desk.state.owner and desk.workspace.people.by_id(desk.state.owner) not in desk.members():
                _let_go(desk)
                desk.update("ticket_owner_left")
                _give_to(desk, desk.state.teams[-1] if desk.state.teams else None)


def _give_to(desk: Desk, team: str | None) -> None:
    desk.state.reminders, known = 0, len(desk.state.copies)
    desk.give_to(team)
    briefing.repeat(desk, known)
    desk.set_timer()
    if opens := desk.opens():
        desk.tell_requester("team_is_away", opens=opens)


def _climb(desk: Desk) -> None:
    """At the last level it can only remind, and does so ever less often."""
    state = desk.state
    if state.closed:
        return
    team = desk.workspace.team(state.teams[-1]) if state.teams else None
    if team and team.next:
        _let_go(desk)
        desk.update("ticket_climbed", team=team.next)
        desk.tell_requester("ticket_climbed_for_you")
        _give_to(desk, team.next)
    elif desk.needs_review:
        review.decide(desk, None, send=False)
        _close(desk, None, "ticket_not_reviewed")
    else:
        desk.tell_team("ticket_reminder", owner=desk.workspace.people.by_id(state.owner).name if state.owner else None)
        if state.held:
            # The bot is silent while a person has the conversation, so one who has gone quiet cannot keep it.
            desk.hand(mail.Custody.BOT)
            desk.update("ticket_gone_quiet")
        if not state.reminders:
            desk.tell_requester("ticket_still_waits")
        state.reminders += 1
        desk.set_timer()


def _let_go(desk: Desk) -> None:
    desk.state.owner = ""
    desk.hand(mail.Custody.BOT)


def _press(desk: Desk, press: mail.Press) -> None:
    state, button, person = desk.state, press.button, desk.workspace.people.by_id(press.person)
    language = person.language or desk.ticket.language
    is_verdict = button in (buttons.HAPPENED, buttons.DID_NOT_HAPPEN)
    if not (person in desk.members() or (button == buttons.REOPEN and person.id == desk.ticket.requester)):
        desk.turn.notify(press.chat, language, "ticket_not_yours")
    elif state.closed != (button == buttons.REOPEN) or (is_verdict and not desk.needs_verdict):
        desk.turn.notify(press.chat, language, "no_longer_open")
    elif button in (buttons.SEND, buttons.DISCARD) and desk.needs_review:
        review.decide(desk, person, send=button == buttons.SEND)
        _close(desk, person, f"ticket_{button}")
    elif button == buttons.RESOLVE and desk.needs_review:
        desk.turn.notify(press.chat, language, "review_first")
    elif button == buttons.RESOLVE and desk.needs_verdict:
        desk.turn.notify(press.chat, language, "verdict_first")
    elif button == buttons.DID_NOT_HAPPEN and (wait := (desk.ticket.provable_at or 0) - desk.services.steady()) > 0:
        desk.turn.notify(press.chat, language, "too_early_to_tell", seconds=wait)
    elif button == buttons.CLAIM and state.held:
        desk.turn.notify(press.chat, language, "already_claimed", name=desk.workspace.people.by_id(state.owner).name)
    elif button == briefing.SEND_REPLY:
        if reply := briefing.take_suggestion(desk, press, person):
            relay.to_requester(desk, person, reply, press.chat)
        else:
            desk.turn.notify(press.chat, language, "suggestion_is_gone")
    elif is_verdict:
        state.verdict_given = True
        desk.turn.post(desk.ticket.stream, mail.Verdict(desk.ticket.id, button == buttons.HAPPENED, person.id))
        _close(desk, person, f"ticket_{button}")
    else:
        _act(desk, button, person, press.chat)


def _act(desk: Desk, button: str, person: Person, chat: Chat) -> None:
    if button == buttons.CLAIM:
        desk.claim(person)
    elif button == buttons.RESOLVE:
        _close(desk, person, "ticket_resolved")
        if desk.ticket.chat:
            rating, reopen = briefing.rating_buttons(desk), Button(buttons.REOPEN, desk.phrase("button_reopen"))
            closed = desk.message(Kind.NOTICE, "ticket_closed_rate" if rating else "ticket_closed", name=person.name)
            _offer(desk, desk.ticket.chat, closed, [*rating, reopen])
    elif button == buttons.UNDONE and not desk.state.verdict_given:
        desk.state.verdict_given = True
        resources.free(desk.turn, desk.ticket.hanging)
        _close(desk, person, "ticket_undone")
        desk.tell_requester("ticket_closed", name=person.name)
    elif button == buttons.REOPEN:
        desk.state.closed, desk.state.reminders = False, 0
        _let_go(desk)
        desk.update("ticket_reopened", person)
        desk.tell_team("ticket_reopened", name=person.name, at=desk.services.moment().isoformat())
        desk.tell_requester("ticket_open_again")
        desk.set_timer()
    elif button == buttons.HAND_BACK and desk.state.held:
        desk.hand(mail.Custody.BOT)
        desk.update("ticket_handed_back", person)
        desk.tell_requester("bot_is_back", name=person.name)
    elif button == buttons.REASSIGN:
        people = [Button(_TO_PERSON + each.id, each.name) for each in desk.members() if each.id != desk.state.owner]
        teams = [Button(_TO_TEAM + name, name) for name in desk.workspace.teams if [name] != desk.state.teams[-1:]]
        _offer(desk, chat, desk.message(Kind.TICKET, "reassign_to"), [*teams, *people][:_MOST_CHOICES])
    elif button.startswith(_TO_TEAM):
        _let_go(desk)
        desk.update("ticket_moved", person, team=button.removeprefix(_TO_TEAM))
        _give_to(desk, button.removeprefix(_TO_TEAM))
    elif (owner := desk.workspace.people.by_id(button.removeprefix(_TO_PERSON))) in desk.members():
        desk.claim(owner, by=person)
        if direct := desk.services.direct(owner, chat.platform):
            desk.turn.send(
                direct, desk.message(Kind.TICKET, "ticket_is_yours", name=person.name, summary=desk.ticket.summary)
            )
    else:
        desk.turn.notify(chat, person.language or desk.ticket.language, "no_longer_open")


def _offer(desk: Desk, chat: Chat, message: Message, choices: list[Button]) -> None:
    message = msgspec.structs.replace(message, buttons=tuple(choices))
    desk.turn.pending.puts.append(prompts.put(chat, message, desk.turn.stream, desk.ticket.id))
    desk.turn.send(chat, message)


def _close(desk: Desk, person: Person | None, status: str) -> None:
    desk.state.closed, desk.state.brief, desk.state.suggestion = True, None, None
    briefing.note(desk, Turnout.TICKET_RESOLVED)
    desk.turn.unwake(desk.ticket.id)
    desk.hand(mail.Custody.CLOSED)
    desk.update(status, person)

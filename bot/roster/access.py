"""Somebody asks for access, and an admin's card gives them a role."""

import asyncio
import contextlib
from collections.abc import Sequence

from msgspec.structs import replace

from sayso.bot import mail
from sayso.bot.conversation.faces import noted
from sayso.bot.intake import prompts
from sayso.bot.intake.codes import CONFIRM, REJECT, code_of
from sayso.bot.journal import Status
from sayso.bot.roster import letters
from sayso.bot.roster.entries import STREAM, Ask, Roster
from sayso.bot.switches import ADMIN
from sayso.core.adapter import Directory, RetryLater, Undeliverable
from sayso.core.messages import Button, Kind, Style, Text
from sayso.core.people import Person
from sayso.tools.approval import MANAGER, REQUESTER

_OPEN_SECONDS = 7 * 86400
_DECLINED_SECONDS = 86400
_NAME_SECONDS = 5
_MOST_OPEN = 100
_MOST_ROLES = 20


async def ask(roster: Roster, asked: letters.Enrolling) -> None:
    state, person = roster.state, roster.people.by_id(asked.person)
    admins = [each for each in roster.people.with_role(ADMIN) if roster.services.direct(each)]
    if any(each.person == person.id for each in state.asks.values()):
        phrase = "access_waits"
    elif state.declined.get(person.id, 0) > roster.services.steady():
        phrase = "access_declined"
    elif not admins or len(state.asks) >= _MOST_OPEN:
        phrase = "access_has_no_admin"
    else:
        phrase = "access_asked"
        post_card(roster, asked, await _name(roster, asked) if person.stranger else person.name, admins)
    if phrase != "access_asked":
        roster.record("chat.access", Status.REFUSED, person=person.id)
    roster.turn.notify(asked.chat, asked.language, phrase, account=asked.account)


async def _name(roster: Roster, asked: letters.Enrolling) -> str:
    adapter = roster.services.adapters.get(asked.chat.platform)
    if not asked.name and isinstance(adapter, Directory):
        with contextlib.suppress(RetryLater, Undeliverable, TimeoutError):
            members = await asyncio.wait_for(adapter.members(), _NAME_SECONDS)
            return next((each.name for each in members if each.account == asked.account), asked.account)
    return asked.name or asked.account


def _roles(roster: Roster, person: Person) -> list[str]:
    """Those that mean something here. Nobody goes from stranger to admin by one press."""
    workspace = roster.workspace
    needs = (need for tool in workspace.tools.values() if (card := tool.spec.approval) for need in (card, *card.also))
    roles = [
        *(role for agent in workspace.agents.values() for role in agent.spec.roles),
        *(team.role for team in workspace.teams.values()),
        *(need.by for need in needs if need.by not in (REQUESTER, MANAGER)),
        *(role for each in roster.people for role in sorted(each.roles)),
    ]
    open_to = [role for role in dict.fromkeys(roles) if role != ADMIN][:_MOST_ROLES] or ["member"]
    return [role for role in (*open_to, *(() if person.stranger else (ADMIN,))) if not person.holds(role)]


def post_card(roster: Roster, asked: letters.Enrolling, name: str, admins: Sequence[Person]) -> None:
    services, turn, workspace = roster.services, roster.turn, roster.workspace
    id, person = turn.new_id(), roster.people.by_id(asked.person)
    request = roster.state.asks[id] = Ask(
        person.id, name, asked.chat, asked.language, services.steady() + _OPEN_SECONDS
    )
    roles = _roles(roster, person)
    values = {"name": name, "platform": asked.chat.platform, "account": asked.account, "note": asked.words}
    for admin in admins:
        if chat := services.direct(admin, asked.chat.platform):
            voice = services.voice(asked.language if admin == person else admin.language or workspace.language)
            buttons = [Button(f"{CONFIRM}:{role}", workspace.role_title(role, voice), Style.CHOICE) for role in roles]
            buttons.append(Button(REJECT, workspace.words("button_reject", voice.language), Style.DANGER))
            # The first copy has the request's id, and so its code.
            message = workspace.phrases["access_card"].message(
                turn.new_id() if request.copies else id,
                Kind.CARD,
                values | {"roles": sorted(person.roles)},
                voice,
                tuple(buttons),
            )
            how = workspace.phrases["access_code"].text({"code": code_of(id), "roles": roles}, voice)
            message = replace(message, blocks=(*message.blocks, Text(how)))
            expires = 0 if request.copies else request.expires
            prompt = prompts.Prompt(message.id, chat, [each.id for each in buttons], STREAM, id, {}, expires)
            turn.pending.puts.append(prompts.put_prompt(prompt))
            turn.deliver(mail.Delivery(chat, message, final=False))
            request.copies.append((chat, voice.language, message))
    turn.wake(id, request.expires)
    roster.record("chat.access", Status.AWAITING_APPROVAL, person=person.id)


def press(roster: Roster, pressed: mail.Press) -> None:
    turn, admin, request = roster.turn, roster.people.by_id(pressed.person), roster.state.asks.get(pressed.subject)
    language = admin.language or roster.workspace.language
    if request and request.expires <= roster.services.steady():
        expire(roster, pressed.subject)
    elif request is None:
        turn.notify(pressed.chat, language, "no_longer_open")
    elif not admin.holds(ADMIN):
        roster.record("chat.access", Status.REFUSED, person=request.person, by=admin.id)
        turn.notify(pressed.chat, language, "not_yours")
    elif pressed.button == CONFIRM:
        roles = _roles(roster, roster.people.by_id(request.person))
        turn.notify(pressed.chat, language, "access_code", code=code_of(pressed.subject), roles=roles)
    elif pressed.button == REJECT:
        close(roster, pressed.subject, "card_rejected", name=admin.name)
        roster.record("chat.access", Status.CANCELLED, person=request.person, by=admin.id)
        if admin.id != request.person:
            roster.state.declined[request.person] = roster.services.steady() + _DECLINED_SECONDS
            turn.notify(request.chat, request.language, "access_declined")
    else:
        role, entry = pressed.button.partition(":")[2], roster.entry(request.person)
        roster.change([replace(entry, name=request.name, granted=entry.granted | {role}, left=False)])
        close(roster, pressed.subject, "access_given", name=admin.name, role=role)
        roster.record("chat.access", Status.DONE, person=request.person, role=role, by=admin.id)
        person = roster.people.by_id(request.person)
        turn.notify(request.chat, request.language, "enrolled", name=person.name, roles=sorted(person.roles))


def expire(roster: Roster, id: str) -> None:
    if request := roster.state.asks.get(id):
        close(roster, id, "card_expired")
        roster.record("chat.access", Status.CANCELLED, person=request.person)
        roster.turn.notify(request.chat, request.language, "access_expired")


def close(roster: Roster, id: str, phrase: str, /, **values: object) -> None:
    services = roster.services
    roster.turn.unwake(id)
    for chat, language, message in roster.state.asks.pop(id).copies:
        note = roster.workspace.phrases[phrase].text(
            values | {"at": services.moment().isoformat()}, services.voice(language)
        )
        roster.turn.deliver(mail.Delivery(chat, noted(message, note, closed=True), replaces=True))

"""Reads the roster's mail, and moves on what waited for those who have lost a right."""

import msgspec
from msgspec.structs import replace

from sayso.bot import mail, streams
from sayso.bot.crash import Point
from sayso.bot.intake import prompts
from sayso.bot.journal import Status
from sayso.bot.roster import access, directory, entries, invitations, letters
from sayso.bot.roster.entries import STREAM, Roster
from sayso.bot.roster.letters import Errand
from sayso.bot.switches import ADMIN
from sayso.bot.tickets import opening
from sayso.bot.turn import Turn
from sayso.bot.workspace.people import Entry
from sayso.core.messages import Kind, Message, Table

_MAIL = msgspec.json.Decoder(letters.RosterMail)
_MOST_LISTED = 100


async def work(turn: Turn) -> None:
    services = turn.services
    roster = Roster(turn, {entry.id: entry async for entry in entries.stored(services.store)})
    before = roster.people
    for item in await turn.unread():
        turn.consume(item)
        await _read(roster, _MAIL.decode(item.body))
    if roster.stage() and (
        fallen := [each.id for each in before if not roster.people.by_id(each.id).has_the_rights_of(each)]
    ):
        await _move_on(turn, fallen)
    await turn.commit(Point.REST)
    await entries.follow(services)


async def _read(roster: Roster, item: letters.RosterMail) -> None:
    match item:
        case letters.Invite():
            invitations.keep(roster, item)
        case letters.Enrolling():
            await _run(roster, item)
        case mail.Press():
            access.press(roster, item)
        case mail.Wake():
            access.expire(roster, item.subject)
        case mail.Tick():
            _forget_the_deleted(roster)
            await directory.sync(roster)
        case mail.Remind():
            pass


def _forget_the_deleted(roster: Roster) -> None:
    """An id that has been taken out of people.csv may later be given to somebody else."""
    people = roster.people
    deleted = [
        each for each in roster.entries.values() if not people.is_in_file(each.id) and not people.own_account(each.id)
    ]
    roster.change(
        [Entry(each.id, left=True) for each in deleted if each.left],
        tuple(each.id for each in deleted if not each.left),
    )


async def _run(roster: Roster, asked: letters.Enrolling) -> None:
    match asked.errand:
        case Errand.REDEEM:
            invitations.redeem(roster, asked)
        case Errand.LINK:
            invitations.offer_link(roster, asked)
        case Errand.ASK:
            await access.ask(roster, asked)
        case Errand.LIST | Errand.REMOVE:
            if not roster.people.by_id(asked.person).holds(ADMIN):
                roster.record(f"admin.{asked.errand}", Status.REFUSED)
                roster.turn.notify(asked.chat, asked.language, "not_yours")
            elif not asked.chat.private:
                roster.turn.notify(asked.chat, asked.language, "write_privately")
            else:
                (_list if asked.errand is Errand.LIST else _remove)(roster, asked)


def _list(roster: Roster, asked: letters.Enrolling) -> None:
    workspace, people = roster.workspace, list(roster.people)
    # Those whom `remove` can act on come first.
    people.sort(key=lambda person: not roster.entry(person.id).granted)
    rows = tuple((each.name, each.id, ", ".join(each.written_roles())) for each in people[:_MOST_LISTED])
    columns = tuple(workspace.words("people_columns", asked.language).split("|"))
    title = workspace.words("people_listed", asked.language, shown=len(rows), count=len(people))
    roster.turn.send(asked.chat, Message(roster.turn.new_id(), Kind.ANSWER, title, (Table(columns, rows),)))
    roster.record("admin.people", Status.DONE)


def _remove(roster: Roster, asked: letters.Enrolling) -> None:
    person = next((each for each in roster.people if each.id.casefold() == asked.words.casefold()), None)
    if person is None:
        roster.turn.notify(asked.chat, asked.language, "no_such_person", person=asked.words)
        return
    own = roster.people.own_account(person.id)
    roster.change([replace(roster.entry(person.id), granted=frozenset(), accounts=own)])
    invitations.withdraw(roster, person.id)
    roster.record("admin.remove", Status.DONE, person=person.id, by=asked.person)
    kept = roster.people.by_id(person.id).written_roles()
    roster.turn.notify(asked.chat, asked.language, "person_removed", name=person.name, kept=kept)


async def _move_on(turn: Turn, fallen: list[str]) -> None:
    async for card in prompts.open_cards(turn.services):
        if card.stream != STREAM:
            turn.post(card.stream, mail.Recheck(card.subject))
    for person in fallen:
        for ticket in await opening.held_by(turn.services.store, person):
            turn.post(streams.ticket_stream(ticket), mail.Recheck(ticket))

"""One-time codes: from the server's terminal for an admin, and from a person's own chat for their next account."""

import hashlib
import secrets

from msgspec.structs import replace

from sayso.bot.conversation.talk import chats_of
from sayso.bot.journal import Status
from sayso.bot.roster import access, letters
from sayso.bot.roster.entries import STREAM, Roster
from sayso.bot.services import Services
from sayso.bot.store.port import Post
from sayso.bot.switches import ADMIN
from sayso.bot.turn import encode

MINUTES = 30
_SIGNS = "23456789BCDFGHJKMNPQRSTVWXZ"


def _new(services: Services, person: str) -> tuple[str, letters.Invite]:
    code = "-".join("".join(secrets.choice(_SIGNS) for _ in range(4)) for _ in range(3))
    return code, letters.Invite(_digest(code), person, services.steady() + 60 * MINUTES)


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


async def has_an_admin(services: Services) -> bool:
    """One who has written to the bot on a running platform. An account in people.csv may be only an example."""
    for admin in services.workspace.people.with_role(ADMIN):
        async for stream in chats_of(services.store, admin.id):
            if stream.split("/")[2] in services.adapters:
                return True
    return False


async def invite_admin(services: Services) -> str:
    code, invite = _new(services, "")
    await services.store.accept(Post(STREAM, invite.digest, encode(invite)), services.clock.now())
    return code


def keep(roster: Roster, invite: letters.Invite) -> None:
    """It voids the earlier code for the same purpose."""
    others = {key: each for key, each in roster.state.invitations.items() if each.person != invite.person}
    roster.state.invitations = others | {invite.digest: invite}


def withdraw(roster: Roster, person: str) -> None:
    """Neither a code nor a card from before somebody lost their rights may bring those back."""
    state = roster.state
    state.invitations = {key: each for key, each in state.invitations.items() if each.person != person}
    for id in [id for id, request in state.asks.items() if request.person == person]:
        access.close(roster, id, "card_void")


def offer_link(roster: Roster, asked: letters.Enrolling) -> None:
    if roster.people.by_id(asked.person).stranger:
        roster.turn.notify(asked.chat, asked.language, "not_yours")
    elif not asked.chat.private:
        roster.turn.notify(asked.chat, asked.language, "write_privately")
    else:
        code, invite = _new(roster.services, asked.person)
        keep(roster, invite)
        roster.turn.notify(asked.chat, asked.language, "link_code", code=code, minutes=MINUTES)


def redeem(roster: Roster, asked: letters.Enrolling) -> None:
    people, invite = roster.people, roster.state.invitations.get(_digest(asked.code))
    wanted = people.by_id((invite and invite.person) or asked.words.casefold() or asked.person)
    if invite is None or invite.until <= roster.services.steady():
        refusal = "code_unknown"
    elif wanted.stranger and (invite.person or asked.words):
        refusal = "no_such_person"
    elif wanted.id != asked.person and people.is_in_file(asked.person):
        refusal = "account_is_taken"
    else:
        del roster.state.invitations[invite.digest]
        (_link if invite.person or asked.words else _make_admin)(roster, asked, wanted.id)
        return
    if invite and not asked.chat.private and refusal != "code_unknown":
        # The whole group has read it.
        del roster.state.invitations[invite.digest]
        refusal = "code_seen"
    roster.record("admin.enrol", Status.REFUSED, person=asked.person)
    roster.turn.notify(asked.chat, asked.language, refusal, person=wanted.id, you=asked.person)


def _link(roster: Roster, asked: letters.Enrolling, id: str) -> None:
    entry, platform = roster.entry(id), asked.chat.platform
    if id != asked.person:
        earlier = roster.entry(asked.person)
        rest = {name: account for name, account in earlier.accounts.items() if name != platform}
        roster.change([replace(earlier, accounts=rest)], () if rest else (earlier.id,))
    roster.change([replace(entry, accounts=entry.accounts | {platform: asked.account})])
    person = roster.people.by_id(id)
    roster.record("admin.enrol", Status.DONE, person=id, platform=platform, account=asked.account)
    roster.turn.notify(asked.chat, asked.language, "enrolled", name=person.name, roles=sorted(person.roles))


def _make_admin(roster: Roster, asked: letters.Enrolling, id: str) -> None:
    entry = roster.entry(id)
    roster.change([replace(entry, name=entry.name or asked.name, granted=entry.granted | {ADMIN}, left=False)])
    person = roster.people.by_id(id)
    roster.record("admin.enrol", Status.DONE, person=id, role=ADMIN)
    roster.turn.notify(asked.chat, asked.language, "enrolled", name=person.name, roles=sorted(person.roles))
    if person.roles == {ADMIN}:
        access.post_card(roster, replace(asked, words=""), person.name, [person])

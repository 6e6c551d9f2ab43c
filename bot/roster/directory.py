"""Brings the roster into step with a platform's directory."""

from collections.abc import Sequence

from msgspec.structs import replace

from sayso.bot import mail
from sayso.bot.journal import Status
from sayso.bot.roster import invitations
from sayso.bot.roster.entries import STREAM, Roster
from sayso.bot.services import Services
from sayso.bot.store.port import Timer
from sayso.bot.tickets import opening
from sayso.bot.turn import encode
from sayso.bot.workspace.people import Entry
from sayso.bot.workspace.spec import DirectorySpec
from sayso.core.adapter import Directory, Member, RetryLater, Undeliverable

_RETRY_SECONDS = 300
# If more than this many, and more than half, vanish at once, the app has more likely lost sight of them.
_FEW = 5


async def start(services: Services) -> None:
    if services.workspace.directory or services.workspace.roster_version:
        await services.post(STREAM, mail.Tick())


async def sync(roster: Roster) -> None:
    services, spec = roster.services, roster.workspace.directory
    if spec is None:
        # Nothing would take these roles away from a leaver any more.
        roster.change([replace(each, synced=frozenset(), listed=False) for each in roster.entries.values()])
        return
    adapter, due = services.adapters.get(spec.platform), services.steady() + spec.every
    try:
        if not isinstance(adapter, Directory):
            raise Undeliverable(f"{spec.platform} is not running, or has no directory")
        _apply(roster, spec, await adapter.members())
        roster.state.unsynced = False
    except (RetryLater, Undeliverable) as error:
        services.log.error("directory not read", platform=spec.platform, error=error)
        due = min(due, services.steady() + _RETRY_SECONDS)
        if isinstance(error, Undeliverable) and adapter and not roster.state.unsynced:
            roster.state.unsynced = True
            opening.open_notice(roster.turn, "ticket_directory", platform=spec.platform, cause=str(error))
    roster.turn.pending.timers.append(Timer(STREAM, due, STREAM, encode(mail.Tick())))


def _apply(roster: Roster, spec: DirectorySpec, members: Sequence[Member]) -> None:
    owners = {account: each.id for each in roster.entries.values() if (account := each.accounts.get(spec.platform))}

    def id_of(account: str) -> str:
        """Also of somebody who has left."""
        return (
            roster.people.owner_in_file(spec.platform, account) or owners.get(account) or f"{spec.platform}:{account}"
        )

    groups = {name.casefold(): roles for name, roles in spec.groups.items()}
    entries: dict[str, Entry] = {}
    # Of a person's old and new account, the one that works decides.
    for member in sorted(members, key=lambda member: member.active):
        entry = roster.entry(id_of(member.account))
        roles = [*spec.everyone, *(role for group in member.groups for role in groups.get(group.casefold(), ()))]
        if member.active or entry.id in roster.entries or roster.people.is_in_file(entry.id):
            entries[entry.id] = replace(
                entry,
                name=member.name,
                synced=frozenset(() if member.guest else roles),
                manager=member.manager and id_of(member.manager),
                listed=True,
                left=not member.active,
            )
    listed = [each for each in roster.entries.values() if each.listed and not each.left]
    # Somebody whose account now goes by another id, or who has none here any more, has not left.
    for each in listed:
        account = roster.people.by_id(each.id).accounts.get(spec.platform) or each.accounts.get(spec.platform)
        if each.id not in entries and (not account or id_of(account) != each.id):
            entries[each.id] = replace(each, synced=frozenset(), listed=False)
    gone = [each for each in listed if each.id not in entries]
    if len(gone) > max(_FEW, len(listed) / 2) or not members:
        raise Undeliverable(f"{len(gone)} of {len(listed)} people are missing from it, so I have changed nothing")
    entries |= {each.id: replace(each, left=True) for each in gone}
    for entry in entries.values():
        if entry.left and not roster.entry(entry.id).left:
            roster.record("admin.leave", Status.DONE, person=entry.id)
            invitations.withdraw(roster, entry.id)
    # What an admin gave does not come back with an account that is opened again.
    none = frozenset[str]()
    roster.change([replace(each, granted=none, synced=none) if each.left else each for each in entries.values()])

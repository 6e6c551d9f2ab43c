"""A shadow: each turn is played again on another version, just after the stable one has taken it."""

from msgspec.structs import replace

from sayso.bot.conversation.unsaid import without
from sayso.bot.rollouts import replay, tape
from sayso.bot.rollouts.letters import Shadowed
from sayso.bot.rollouts.status import Change
from sayso.bot.services import Services
from sayso.bot.workspace.workspace import Workspace

_LONGEST_CHAIN = 20


async def play(services: Services, workspace: Workspace, turn: Shadowed) -> list[Change] | None:
    """None if the turn cannot be played. One that finds a run open is played after those that led to it."""
    store, chain = services.store, list[tape.Tape]()
    while not chain or chain[0].before:
        number = turn.number - len(chain)
        earlier = await tape.read(store, turn.stream, number) if len(chain) < _LONGEST_CHAIN else None
        if not (earlier and earlier.number == number and (not chain or replay.follows(earlier, chain[0]))):
            return None
        chain.insert(0, earlier)
    workspace.take_people(services.workspace)
    played = (await replay.play(workspace, store, turn.stream, chain))[-1]
    if played.gap and not played.changes:
        return None
    # The status is a record that nobody can erase.
    heard = [played.heard] if played.heard else []
    return [
        replace(each, before=without(each.before, heard), after=without(each.after, heard)) for each in played.changes
    ]

"""Which version takes a conversation's turn, and what a trial is told of it."""

import hashlib

import msgspec

from sayso.bot.conversation.state import Conversation
from sayso.bot.journal import Started
from sayso.bot.rollouts import figures, status
from sayso.bot.rollouts.letters import Sample, Shadowed, Tally
from sayso.bot.rollouts.status import Measure
from sayso.bot.services import Services
from sayso.bot.store.port import Lease
from sayso.bot.turn import Turn
from sayso.bot.workspace.workspace import Workspace


def is_chosen(stream: str, share: float) -> bool:
    """The same on every replica. A greater share only adds conversations."""
    return int.from_bytes(hashlib.blake2b(stream.encode(), digest_size=4).digest()) < share * 2**32


def hold(services: Services) -> list[Workspace]:
    """The versions that a turn may use. Their connections stay open until it has taken itself off their `turns`."""
    held = [services.workspace, services.candidate.workspace] if services.candidate else [services.workspace]
    for workspace in held:
        workspace.turns += 1
    return held


async def assign(services: Services, lease: Lease) -> None:
    """Set up a turn's own Services for the trial that is running. A conversation changes sides only between runs."""
    trial, candidate = (await status.standing(services.store)).trial, services.candidate
    if not (trial and candidate and (trial.kind, trial.version) == (candidate.kind, candidate.version)):
        return
    services.trial, stable = trial, services.workspace
    runs = msgspec.json.decode(lease.state, type=Conversation).runs if lease.state else []
    chosen = any(run.canary == trial.id for run in runs) if runs else is_chosen(lease.stream, trial.share)
    if trial.kind == "canary" and chosen:
        candidate.workspace.take_people(stable)
        services.workspace, services.understanding = candidate.workspace, candidate.understanding
        services.canary = trial.id


def report(turn: Turn, misunderstood: bool, tape: int | None) -> None:
    """`tape` is the number of the turn's, if it has one."""
    trial = turn.services.trial
    assert trial
    if trial.kind == "canary":
        samples = list(figures.samples(turn.events))
        if misunderstood or any(type(event) is Started and event.message for _, event in turn.events):
            samples.append(Sample("", Measure.UNDERSTOOD, int(not misunderstood), 1, doubtful=True))
        if samples:
            turn.post(status.STREAM, Tally(trial.version, turn.stream, bool(turn.services.canary), samples))
    elif tape is not None and is_chosen(turn.stream, trial.share):
        turn.post(status.STREAM, Shadowed(trial.version, turn.stream, tape))


async def report_failure(turn: Turn) -> None:
    """A canary's turn has failed or hung, and so has committed no tally."""
    services = turn.services
    assert services.trial
    tally = Tally(services.trial.version, turn.stream, True, [Sample("", Measure.FINISHED, 0, 1, doubtful=True)])
    await services.post(status.STREAM, tally)

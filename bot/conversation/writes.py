"""A write, from its proposal to its outcome. Its intent is on disk before it is sent, and it is sent once."""

import secrets
import time

from sayso.bot import switches
from sayso.bot.conversation import attempts, cards, outcomes, resources
from sayso.bot.conversation.resources import Resource
from sayso.bot.conversation.running import Running
from sayso.bot.conversation.state import Stage, Write
from sayso.bot.crash import Point
from sayso.bot.dispatch.pool import Phase
from sayso.bot.journal import Intended, Status
from sayso.bot.rollouts.tape import Gap
from sayso.bot.turn import give_way
from sayso.core.json import Json, JsonObject
from sayso.tools.calls import Code, Extent, Failed, Ok, Unknown
from sayso.tools.contract import Tool, digest
from sayso.tools.executor import Attempt
from sayso.tools.language.voice import Voice

# How long after its intent a write may still be sent. A worker that was paused for longer sends nothing.
SEND_SECONDS = 10
_MOST_PAUSES = 10
_COMMITS_SECONDS = 5


async def advance(running: Running, write: Write) -> None:
    tool, card, turn = running.workspace.tools.get(write.tool), write.card, running.turn
    if tool is None or (write.owed and not tool.approval):
        outcomes.blocked(running, write, Status.REFUSED, "no_longer_allowed")
        return
    if card and write.digest != fingerprint(tool, write):
        cards.reopen(running, write, card.needs)
        return
    if not card and (refusal := running.services.executor.refusal(tool, write.args)):
        attempts.record(running, write.step, write.args, Attempt(tool, refusal))
        outcomes.failed(running, write, tool, refusal)
        return
    if not card:
        _name_claims(running, write, tool)
    if await is_switched_off(running):
        details = [f"{name}: {running.voice.text(value)}" for name, value in write.args.items()]
        outcomes.blocked(running, write, Status.ESCALATED, "read_only", details=details)
        return
    await give_way()
    if (write.resource or write.once) and resources.is_pending(turn):
        await running.talk.commit(Point.PROGRESS)
    # The commit demands the resource as it is read here, so nothing can slip in after the preconditions.
    resource = await Resource.read(turn, write.resource) if write.resource else None
    if resource and card and resource.writes != write.resource_writes:
        cards.void(running)
    elif resource and resource.held:
        outcomes.blocked(running, write, Status.REFUSED, "busy")
    elif write.once and (claims := await resources.claims_on(turn, write.once)):
        outcomes.blocked(running, write, Status.REFUSED, "already_done" if resources.SPENT in claims else "busy")
    else:
        await _check_and_go(running, write, tool, resource)


async def _check_and_go(running: Running, write: Write, tool: Tool, resource: Resource | None) -> None:
    await give_way()
    obstacles, results = await read_preconditions(running, write, tool) if tool.requires else ([], [])
    if running.run.waits_for:
        return
    if obstacles:
        outcomes.blocked(running, write, Status.REFUSED, "preconditions_unmet", obstacles=obstacles)
        return
    card, needs = write.card, cards.needs_of(running, write, tool, results)
    if not card and _may_be_forgotten(running, write):
        doubt(running, write, tool)
        write.stage, write.intended = Stage.UNKNOWN, running.run.began
    elif needs and not card:
        cards.post(running, write, tool, needs, results)
        await cards.send_files(running)
        if resource and write.card:
            write.resource_writes = resource.writes
            resource.add_card(write.card.id, write.card.expires)
    elif card and (needs != card.needs or not cards.is_approved(running, card)):
        cards.reopen(running, write)
    elif tool.snapshot and not await _take_snapshot(running, write, tool):
        return
    elif card and running.services.steady() >= card.expires:
        cards.expire(running)
    elif not await running.turn.unread():
        if resource:
            write.resource_writes = resource.writes + 1
            resource.take(running.run.id, card.id if card else "")
        resources.claim(running.turn, write.once)
        write.claimed, write.intended = True, running.services.clock.now()
        running.run.epoch = running.services.store.epoch
        attempt = await send(running, write, tool)
        if isinstance(attempt.outcome, Ok):
            outcomes.succeeded(running, write, attempt.outcome.output, sound=not attempt.misses)
        elif isinstance(attempt.outcome, Failed):
            outcomes.failed(running, write, tool, attempt.outcome)


def _may_be_forgotten(running: Running, write: Write) -> bool:
    """Whether the store has lost commits since the run could first have made it. A replay's store has no epoch."""
    then, now = write.epoch if write.undoes else running.run.epoch, running.services.store.epoch
    return bool(then and now and then != now)


def doubt(running: Running, write: Write, tool: Tool) -> None:
    """Nothing proves that it was not made, for as long as a writer of the lost commits may be sending it."""
    services, running.talk.taping.tape.gap = running.services, Gap.RESTORED
    if (began := services.store.epoch_began) and tool.spec.settle:
        # The store's time is the system's, which is the bot's too unless the clock is frozen.
        lapse = SEND_SECONDS + tool.spec.timeout + tool.spec.settle.grace
        write.provable_at = services.steady() + began + lapse - time.time()


def _name_claims(running: Running, write: Write, tool: Tool) -> None:
    # A claim must read the same whoever asks, in whichever language, on whichever day.
    neutral = Voice("en", 0, running.workspace.zone)
    resource = tool.resource.render({"input": write.args}, neutral) if tool.resource else ""
    names = [resource, *tool.claims(write.args, neutral)]
    write.resource, *write.once = [digest(name) if name and tool.personal else name for name in names]
    # Fixed before the card, so that a store that was restored can still ask the system about it.
    write.digest, write.key = fingerprint(tool, write), secrets.token_hex(16)


def fingerprint(tool: Tool, write: Write) -> str:
    return digest(tool.fingerprint, write.args)


async def is_switched_off(running: Running) -> bool:
    return running.is_read_only() or await switches.writes_are_paused(running.services.store)


async def read_preconditions(running: Running, write: Write, tool: Tool) -> tuple[list[str], list[Json]]:
    """Why the write may not go ahead, if it may not, and what each read gave. The run may be paused instead."""
    calls = _required(running, write.step, tool, write.args)
    made = await attempts.read(running, calls, fresh=True)
    pause = max((each.outcome.retry_after or 0 for each in made if isinstance(each.outcome, Failed)), default=0)
    if pause and outcomes.may_wait(running, write, pause, _MOST_PAUSES):
        running.pause(pause, "trace_told_to_wait")
        return [], []
    return _judge(running, tool, write.args, calls, made)


async def obstacles_to(running: Running, step: str, tool: Tool, args: JsonObject) -> list[str]:
    """Why such a write could not go ahead now."""
    calls = _required(running, step, tool, args)
    return _judge(running, tool, args, calls, await attempts.read(running, calls, fresh=True))[0] if calls else []


def _required(running: Running, step: str, tool: Tool, args: JsonObject) -> list[tuple[str, Tool, JsonObject]]:
    tools = running.workspace.tools
    reads = [(tools[each.tool], each.args.evaluate({"input": args}, running.voice)) for each in tool.requires]
    return [(step, read, running.bind(read, own)) for read, own in reads]


def _judge(
    running: Running, tool: Tool, given: JsonObject, calls: list[tuple[str, Tool, JsonObject]], made: list[Attempt]
) -> tuple[list[str], list[Json]]:
    voice, obstacles, results = running.services.voice(running.run.language), [], []
    for requirement, (_, read, args), attempt in zip(tool.requires, calls, made, strict=True):
        outcome = attempt.outcome
        if isinstance(outcome, Ok) and outcome.extent is not Extent.PARTIAL:
            obstacles += requirement.obstacles(given, outcome.output, voice)
            results.append(outcome.output)
        else:
            reason = running.reason(Code.TOO_LARGE if isinstance(outcome, Ok) else outcome.code)
            obstacles.append(running.phrase("precondition_unread", action=running.action(read, args), reason=reason))
    return obstacles, results


async def _take_snapshot(running: Running, write: Write, tool: Tool) -> bool:
    assert tool.snapshot
    read = running.workspace.tools[tool.snapshot.tool]
    args = running.bind(read, tool.snapshot.args.evaluate({"input": write.args}, running.voice))
    (attempt,) = await attempts.read(running, [(write.step, read, args)], fresh=True)
    if isinstance(attempt.outcome, Ok) and attempt.outcome.extent is not Extent.PARTIAL:
        write.before = attempt.outcome.output
        return True
    code = Code.TOO_LARGE if isinstance(attempt.outcome, Ok) else attempt.outcome.code
    outcomes.blocked(running, write, Status.FAILED, "no_snapshot", reason=running.reason(code))
    return False


async def send(running: Running, write: Write, tool: Tool) -> Attempt:
    """Commit the intent, then make the call. Unless the caller concludes otherwise, the outcome is left unknown."""
    assert tool.spec.settle
    services, commit, grace = running.services, running.turn.pending, tool.spec.settle.grace
    running.turn.begin_call(tool.spec.timeout + _COMMITS_SECONDS, Phase.NO_WRITES)
    send_by = services.steady() + SEND_SECONDS
    write.stage, write.provable_at = Stage.SENT, send_by + tool.spec.timeout + grace
    running.record(Intended(write.step, tool.name, tool.public(tool.spec.input, write.args), write.key, send_by))
    commit.quiet, commit.deadline = True, write.card.expires if write.card else None
    await running.talk.commit(Point.INTENT)

    async def call() -> Attempt:
        services.tripwire(Point.WRITE, "before")
        attempt = await services.executor.write(
            tool, write.args, running.context(write.key), lambda: services.steady() > send_by
        )
        services.tripwire(Point.WRITE, "after")
        return attempt

    (attempt,) = await running.together([call], [(write.step, tool, write.args)])
    await give_way()
    write.stage, running.talk.urgent = Stage.UNKNOWN, True
    if isinstance(attempt.outcome, Unknown):
        write.provable_at = services.steady() + grace
    attempts.record(running, write.step, write.args, attempt)
    return attempt
